//! The learning environment's battles, stepped into numpy arrays.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use skirmish_lab::learning::{self, AtEnd, Options, Setup, Step};

use crate::{
    arguments::{self, whole},
    errors::raise,
    threads::{Threads, Workers},
    world::World,
};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The fields of a [`Step`], in order and flat. Nothing is copied.
#[derive(IntoPyObject)]
struct Arrays<'py>(
    Array<'py, f32>,
    Array<'py, bool>,
    Array<'py, bool>,
    Array<'py, f32>,
    Array<'py, bool>,
    Array<'py, bool>,
    Array<'py, bool>,
    Array<'py, i32>,
);

impl<'py> Arrays<'py> {
    fn of(py: Python<'py>, step: Step) -> Self {
        let Step { observations, masks, alive, rewards, refused, terminated, truncated, winners } = step;
        Self(
            observations.into_pyarray(py),
            masks.into_pyarray(py),
            alive.into_pyarray(py),
            rewards.into_pyarray(py),
            refused.into_pyarray(py),
            terminated.into_pyarray(py),
            truncated.into_pyarray(py),
            winners.into_pyarray(py),
        )
    }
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

    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<i64>) -> PyResult<Arrays<'py>> {
        // A copy, since other threads may write to the array once the GIL is let go.
        let actions = actions.as_array().to_vec();
        Ok(Arrays::of(py, self.workers.run(py, || self.episodes.step(&actions))?.map_err(raise)?))
    }

    fn save_trace(&mut self, py: Python, path: PathBuf, battle: i128, finished: bool) -> PyResult<()> {
        let battle = whole("battle", battle, 0..=self.episodes.battles() - 1)?;
        self.workers.run(py, || self.episodes.save_trace(battle, finished, &path))?.map_err(raise)
    }
}
