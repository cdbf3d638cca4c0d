//! The questions that can be split into shards.

use pyo3::prelude::*;
use skirmish_lab::questions::{self, AnyStudy, Mistake, Progress, Sampling, Shard};

use crate::{
    arguments::{all_parsed, fraction, whole},
    errors::raise,
    job::Job,
    report::Report,
    world::World,
};

#[pyclass(frozen, module = "skirmish._native")]
pub struct Study {
    study: AnyStudy,
    shard: Option<Shard>,
}

#[pymethods]
impl Study {
    fn report(&self, py: Python) -> Report {
        py.detach(|| self.study.report()).into()
    }

    fn to_shard(&self) -> PyResult<String> {
        self.study.to_shard(self.shard.ok_or_else(|| raise("this study is not a shard"))?).map_err(raise)
    }
}

fn study<S: Into<AnyStudy> + Send>(
    py: Python,
    job: &Job,
    ask: impl FnOnce(Sampling, &Progress) -> Result<S, Mistake> + Send,
) -> PyResult<Study> {
    let study = job.work(py, |progress| ask(job.sampling, progress))?.into();
    Ok(Study { study, shard: job.sampling.shard })
}

#[pyfunction]
pub fn run(
    py: Python,
    job: &Job,
    world: &World,
    figures: Vec<String>,
    precision: Option<f64>,
) -> PyResult<Study> {
    let precision = precision.map(|it| fraction("precision", it)).transpose()?;
    if precision.is_some() && job.sampling.shard.is_some() {
        return Err(raise("a run to a `precision` cannot be split, as its size is not known at the start"));
    }
    study(py, job, |sampling, progress| {
        let options =
            questions::run::Options { sampling, precision, figures: &figures, rows: None, player: None };
        questions::run::ask(&world.0, options, progress)
    })
}

#[pyfunction]
pub fn compare(py: Python, job: &Job, a: &World, b: &World, figures: Vec<String>) -> PyResult<Study> {
    study(py, job, |sampling, progress| questions::compare::ask([&a.0, &b.0], &figures, sampling, progress))
}

#[pyfunction]
pub fn doctor(py: Python, job: &Job, world: &World) -> PyResult<Study> {
    study(py, job, |sampling, progress| questions::doctor::ask(&world.0, sampling, progress))
}

#[pyfunction]
pub fn sweep(
    py: Python,
    job: &Job,
    world: &World,
    vary: Vec<String>,
    figures: Vec<String>,
) -> PyResult<Study> {
    let vary = all_parsed("vary", &vary)?;
    study(py, job, |sampling, progress| questions::sweep::ask(&world.0, &vary, &figures, sampling, progress))
}

#[pyfunction]
pub fn rank(
    py: Python,
    job: &Job,
    world: &World,
    paths: Vec<String>,
    step: f64,
    figure: Option<&str>,
) -> PyResult<Study> {
    let options = questions::rank::Options { paths: &paths, step: fraction("step", step)?, figure };
    study(py, job, |sampling, progress| questions::rank::ask(&world.0, &options, sampling, progress))
}

#[pyfunction]
pub fn matrix(py: Python, job: &Job, world: &World, creatures: Vec<String>, count: i128) -> PyResult<Study> {
    let (entrants, count) = (all_parsed("creatures", &creatures)?, whole("count", count, 1..=u32::MAX)?);
    study(py, job, |sampling, progress| {
        questions::matrix::ask(&world.0, &entrants, count, sampling, progress)
    })
}

#[pyfunction]
pub fn merge(py: Python, shards: Vec<String>) -> PyResult<Report> {
    let named = shards.into_iter().enumerate().map(|(index, text)| Ok((format!("shards[{index}]"), text)));
    py.detach(|| AnyStudy::merge(named).map(|study| study.report().into())).map_err(raise)
}
