//! "Is this encounter still right?": a world's `tests:`, judged on evidence.

mod bounds;
mod events;
mod patterns;
mod report;

use serde::Serialize;
use skirmish_worlds::{Error, Problem, TestSpec, World, suggest_name};

pub use self::report::{junit, report};
use self::{
    bounds::{Bounds, figure_name},
    events::Rule,
};
use super::{FIRST_SEED, Mistake, Progress, Seeds, sampling::default_runs};
use crate::{
    batch::{Experiment, Sighting},
    report::printable,
    stats::{Estimate, RISK},
};

const USUAL_RUNS: u64 = 200;

/// How many times its `runs` a test may run, if it gives no `max_runs`.
const USUAL_GROWTH: u64 = 16;

/// A test whose names have been checked.
pub struct Test {
    name: String,
    /// `file:line`
    place: String,
    experiment: Experiment,
    seeds: Seeds,
    max_runs: u64,
    bounds: Vec<Bounds>,
    rules: Vec<Rule>,
}

/// How a test came out.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    world: String,
    name: String,
    place: String,
    passed: bool,
    close: bool,
    pub(super) runs: u64,
    /// Those of its figures, and then those of its events.
    pub(super) checks: Vec<Check>,
}

/// How one expectation came out.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Check {
    /// The figure, or the rule about events.
    expectation: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub passed: bool,
    /// The most runs allowed did not settle it, so it was judged on the estimate.
    pub close: bool,
    #[serde(flatten)]
    pub estimate: Option<Estimate>,
    #[serde(skip)]
    fraction: bool,
    /// Whether one battle is enough to break it.
    #[serde(skip)]
    pub is_absolute: bool,
    /// All of that in a sentence.
    pub message: String,
    /// A battle that shows the failure.
    pub example: Option<Sighting>,
}

pub(super) fn validate(world: &World) -> Vec<Problem> {
    Test::all(world).err().map(|error| error.problems().to_vec()).unwrap_or_default()
}

/// The index of a world's test.
pub(super) fn position(world: &World, name: &str) -> Result<usize, Mistake> {
    world.tests().iter().position(|test| test.name == name).ok_or_else(|| {
        let help = suggest_name(name, world.tests().iter().map(|test| &test.name));
        format!(
            "there is no test `{name}`\n  help: {}",
            printable(help.as_deref().unwrap_or("the world has no tests"))
        )
        .into()
    })
}

impl Test {
    /// A world's tests, or all that is wrong with them.
    pub fn all(world: &World) -> Result<Vec<Self>, Error> {
        let mut problems = Vec::new();
        let tests = world.tests().iter().filter_map(|spec| Self::new(world, spec, &mut problems)).collect();
        Error::unless_empty(problems).map(|()| tests)
    }

    fn new(world: &World, spec: &TestSpec, problems: &mut Vec<Problem>) -> Option<Self> {
        let world = if spec.set.is_empty() { Ok(world.clone()) } else { world.with(&spec.set) };
        let world = world.map_err(|error| problems.extend_from_slice(error.problems())).ok()?;
        let mut refuse = |message: &str| problems.push(Problem::new(spec.location.clone(), message));
        if spec.expect.is_empty() && spec.events.is_empty() {
            refuse("this test cannot fail: give it `expect` or `events`");
        }
        let names: Vec<_> = spec.expect.iter().map(figure_name).collect();
        let experiment = Experiment::of_their_measures(&world, &names);
        let experiment = experiment.map_err(|_| refuse("this test has nobody to fight")).ok()?;
        let bounds = spec.expect.iter().map(|expectation| Bounds::new(expectation, &experiment));
        let bounds: Vec<_> =
            bounds.filter_map(|bounds| bounds.map_err(|problem| problems.push(*problem)).ok()).collect();
        let rules = spec.events.iter().filter_map(|rule| Rule::new(rule, &world, problems)).collect();
        let most = spec.max_runs.map(u64::from);
        let runs = spec
            .runs
            .map_or_else(|| default_runs(&world, USUAL_RUNS).min(most.unwrap_or(u64::MAX)), u64::from);
        Some(Self {
            name: spec.name.clone(),
            place: format!("{}:{}", spec.location.file, spec.location.line),
            experiment: experiment.keeping(|label| names.contains(&label.name)),
            seeds: Seeds { first: spec.seed.unwrap_or(FIRST_SEED), count: runs },
            max_runs: most.unwrap_or(runs * USUAL_GROWTH),
            bounds,
            rules,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// `None` if it was stopped before it came to a verdict.
    pub fn run(&self, progress: &Progress) -> Option<Verdict> {
        self.run_up_to(self.max_runs, progress)
    }

    /// Judges it on its first `runs` alone, however close they are.
    pub(super) fn glance(&self, progress: &Progress) -> Option<Verdict> {
        self.run_up_to(self.seeds.count, progress)
    }

    /// Judges it on just these battles.
    pub(super) fn run_on(self, seeds: Seeds, progress: &Progress) -> Option<Verdict> {
        Self { seeds, ..self }.glance(progress)
    }

    fn run_up_to(&self, max_runs: u64, progress: &Progress) -> Option<Verdict> {
        let (mut runs, mut checks) = (self.seeds.count, Vec::new());
        if !self.bounds.is_empty() {
            // Every look at the evidence is a chance to be misled by it, so the looks share the risk.
            let looks = 1 + max_runs.div_ceil(runs).next_power_of_two().ilog2();
            let risk = RISK / f64::from(looks);
            let mut batch = self.experiment.batch();
            loop {
                self.experiment.top_up(&mut batch, Seeds { count: runs, ..self.seeds }, progress);
                checks = self
                    .bounds
                    .iter()
                    .filter_map(|bounds| Some(bounds.judge(batch.find(&bounds.figure)?, risk)))
                    .collect();
                let refuted = checks.iter().any(|check: &Check| !check.passed && !check.close);
                if refuted
                    || runs >= max_runs
                    || !checks.iter().any(|check| check.close)
                    || progress.is_stopped()
                {
                    break;
                }
                runs = (runs * 2).min(max_runs);
            }
        }
        checks.extend(events::judge(&self.rules, &self.experiment.world, self.seeds, progress));
        let passed = checks.iter().all(|check| check.passed);
        let refuted = checks.iter().any(|check| !check.passed && !check.close);
        (!progress.is_stopped()).then(|| Verdict {
            world: self.experiment.world.origin().into(),
            name: self.name.clone(),
            place: self.place.clone(),
            passed,
            close: !refuted && checks.iter().any(|check| check.close),
            runs,
            checks,
        })
    }
}

impl Verdict {
    /// How badly it failed: each missed bound by its share of the figure, and 1 for each broken rule.
    pub(super) fn shortfall(&self) -> f64 {
        let miss = |check: &Check| {
            let value = check.estimate?.value;
            let bound = check.min.filter(|&min| value < min).or(check.max)?;
            Some((value - bound).abs() / value.max(bound))
        };
        self.checks.iter().filter(|check| !check.passed).map(|check| miss(check).unwrap_or(1.0)).sum()
    }

    /// The test's name and what was wrong, if it failed.
    pub(super) fn failure(&self) -> Option<String> {
        let check = self.checks.iter().find(|check| !check.passed)?;
        Some(format!("\"{}\": {}", self.name, check.message))
    }
}
