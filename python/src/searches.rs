//! The questions that search for a better or a smaller world.

use pyo3::prelude::*;
use skirmish_lab::questions::{
    self,
    shrink::Complaint,
    train::{Goal, Training},
};

use crate::{
    arguments::{all_parsed, parsed, positive, whole},
    errors::raise,
    job::Job,
    report::Report,
    world::World,
};

/// What reports call the files that they come to, as the command line does.
const TRAINED: &str = "trained.yaml";
const SHRUNK: &str = "shrunk.yaml";

#[pyfunction]
pub fn tune(
    py: Python,
    job: &Job,
    world: &World,
    vary: &str,
    target: Option<&str>,
    test: Option<&str>,
    tolerance: Option<f64>,
) -> PyResult<Report> {
    if target.is_none() && test.is_none() {
        return Err(raise("give a `target`, or a `test` to take one from"));
    }
    let (vary, target) = (parsed("vary", vary)?, target.map(|it| parsed("target", it)).transpose()?);
    let (tolerance, runs) = (tolerance.map(|it| positive("tolerance", it)).transpose()?, job.runs()?);
    job.work(py, |progress| {
        let (target, seed) = (target.as_ref(), job.sampling.seed);
        let options =
            questions::tune::Options { vary: &vary, target, test, tolerance, seed, runs, news: &|_| {} };
        Ok(questions::tune::ask(&world.0, &options, progress)?.report.into())
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct TrainingPlan {
    vary: Vec<String>,
    maximise: Option<String>,
    minimise: Option<String>,
    target: Option<String>,
    variants: Vec<String>,
    keep_tests: bool,
    generations: i128,
    population: Option<i128>,
    confirm: i128,
}

#[pyfunction]
pub fn train(py: Python, job: &Job, worlds: Vec<PyRef<World>>, plan: TrainingPlan) -> PyResult<Report> {
    let goal = match (&plan.maximise, &plan.minimise, &plan.target) {
        (Some(figure), None, None) => Goal::maximise(figure),
        (None, Some(figure), None) => Goal::minimise(figure),
        (None, None, Some(target)) => Goal::target(target),
        _ => Err("give one of `maximise`, `minimise` and `target`".into()),
    };
    if plan.vary.is_empty() {
        return Err(raise("`vary` must name at least one value to search"));
    }
    let options = questions::train::Options {
        vary: &all_parsed("vary", &plan.vary)?,
        goal: &goal.map_err(raise)?,
        variants: &all_parsed("variants", &plan.variants)?,
        keep_tests: plan.keep_tests,
        seed: job.sampling.seed,
        runs: whole("runs", job.runs()?.into(), 1..=100_000)?,
        population: plan.population.map(|it| whole("population", it, 4..=10_000)).transpose()?,
    };
    let generations = whole("generations", plan.generations, 1..=usize::MAX)?;
    let confirm = whole("confirm", plan.confirm, 2..=1_000_000)?;
    let worlds: Vec<_> = worlds.iter().map(|world| world.0.clone()).collect();
    job.work(py, |progress| {
        let mut training = Training::new(&worlds, &options, None, progress)?;
        while training.checkpoint().generations() < generations
            && !training.has_settled()
            && training.advance()?
        {}
        let trained = training.conclude(confirm, TRAINED)?;
        Ok(Report::with_yaml(trained.report, trained.file))
    })
}

#[pyfunction]
pub fn shrink(
    py: Python,
    job: &Job,
    world: &World,
    test: Option<&str>,
    finding: Option<&str>,
) -> PyResult<Report> {
    let complaint = match (test, finding) {
        (Some(test), None) => Complaint::Test(test),
        (None, Some(finding)) => Complaint::Finding(finding, job.sampling),
        (Some(_), Some(_)) | (None, None) => return Err(raise("give either a `test` or a `finding`")),
    };
    job.work(py, |progress| {
        let options = questions::shrink::Options { complaint, out: SHRUNK, news: &|_| {} };
        let shrunk = questions::shrink::ask(&world.0, &options, progress)?;
        Ok(Report::with_yaml(shrunk.report, shrunk.file))
    })
}
