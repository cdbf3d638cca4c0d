//! The learning environment's battles, stepped into numpy arrays.

use std::path::PathBuf;

use numpy::{
    Element, IntoPyArray, PyArray, PyArray1, PyArray2, PyArray3, PyReadonlyArray2,
    ndarray::{Array, IntoDimension},
};
use pyo3::prelude::*;
use skirmish_lab::learning::{self, AtEnd, Options, Setup, Step};

use crate::{
    arguments::{self, whole},
    errors::raise,
    threads::{Threads, Workers},
    world::World,
};

/// The fields of a [`Step`], in order. Nothing is copied.
#[derive(IntoPyObject)]
struct Arrays<'py>(
    Bound<'py, PyArray3<f32>>,
    Bound<'py, PyArray3<bool>>,
    Bound<'py, PyArray2<bool>>,
    Bound<'py, PyArray2<f32>>,
    Bound<'py, PyArray2<bool>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<i32>>,
);

impl<'py> Arrays<'py> {
    fn of(py: Python<'py>, step: Step) -> Self {
        let Step { observations, masks, alive, rewards, refused, terminated, truncated, winners } = step;
        let (battles, agents) = (winners.len(), alive.len() / winners.len());
        Self(
            shaped(py, (battles, agents, observations.len() / alive.len()), observations),
            shaped(py, (battles, agents, masks.len() / alive.len()), masks),
            shaped(py, (battles, agents), alive),
            shaped(py, (battles, agents), rewards),
            shaped(py, (battles, agents), refused),
            terminated.into_pyarray(py),
            truncated.into_pyarray(py),
            winners.into_pyarray(py),
        )
    }
}

fn shaped<T: Element, S: IntoDimension>(py: Python, shape: S, flat: Vec<T>) -> Bound<PyArray<T, S::Dim>> {
    Array::from_shape_vec(shape, flat).expect("each agent has as many").into_pyarray(py)
}

#[pyclass(module = "skirmish._native")]
pub struct Episodes {
    episodes: learning::Episodes,
    workers: Workers,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Plan {
    teams: Vec<String>,
    step_seconds: Option<f64>,
    damage_reward: f32,
    battles: i128,
    restarts: bool,
    jobs: Option<i128>,
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(py: Python, world: &World, plan: Plan) -> PyResult<Self> {
        let options =
            Options { teams: &plan.teams, step: plan.step_seconds, damage_reward: plan.damage_reward };
        let battles = whole("battles", plan.battles, 1..=usize::MAX)?;
        let at_end = if plan.restarts { AtEnd::Restart } else { AtEnd::Stay };
        let mut workers = Workers::new(Threads::new(plan.jobs)?);
        let begin = || learning::Episodes::new(Setup::new(&world.0, &options)?, battles, at_end);
        Ok(Self { episodes: workers.run(py, begin)?.map_err(raise)?, workers })
    }

    fn agents(&self) -> Vec<(&str, &str)> {
        self.episodes.setup().agents().collect()
    }

    fn feature_names(&self) -> Vec<String> {
        self.episodes.setup().feature_names().to_vec()
    }

    fn action_names(&self) -> Vec<String> {
        self.episodes.setup().action_names().to_vec()
    }

    fn step_seconds(&self) -> f64 {
        self.episodes.setup().step_seconds()
    }

    fn seeds(&self) -> Vec<u64> {
        self.episodes.seeds().collect()
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: i128) -> PyResult<Arrays<'py>> {
        let seed = arguments::seed(seed)?;
        Ok(Arrays::of(py, self.workers.run(py, || self.episodes.reset(seed))?))
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray2<i64>) -> PyResult<Arrays<'py>> {
        // A copy, since other threads may write to the array once the GIL is let go.
        let actions: Vec<_> = actions.as_array().iter().copied().collect();
        Ok(Arrays::of(py, self.workers.run(py, || self.episodes.step(&actions))?.map_err(raise)?))
    }

    fn save_trace(&mut self, py: Python, path: PathBuf, battle: i128, finished: bool) -> PyResult<()> {
        let battle = whole("battle", battle, 0..=self.episodes.battles() - 1)?;
        self.workers.run(py, || self.episodes.save_trace(battle, finished, &path))?.map_err(raise)
    }
}
