//! One failure, and whether a world still has it.

use serde_json::{Value, json};
use skirmish_sim::Ticks;
use skirmish_worlds::World;

use crate::{
    batch::{Progress, Seeds, Sighting},
    mistake::Mistake,
    questions::{
        FIRST_SEED, Sampling, doctor,
        test::{self, Test},
    },
};

/// What is wrong with the world.
#[derive(Clone, Copy)]
pub enum Complaint<'a> {
    Test(&'a str),
    Finding(&'a str, Sampling),
}

pub(super) struct Failure {
    pub kind: Kind,
    /// The battles that showed it in the world as given.
    pub seeds: Seeds,
    /// Whether one battle is enough to show it.
    pub is_absolute: bool,
}

pub(super) enum Kind {
    /// The test, with only the bound or rule that it broke.
    Test(Value),
    Finding {
        name: String,
        subject: Option<String>,
        is_disuse: bool,
    },
}

pub(super) enum Showing {
    Fails(Evidence),
    Passes,
    /// It can't be told: what it is about is gone, or the work was stopped.
    Moot,
}

#[derive(Clone)]
pub(super) struct Evidence {
    pub message: String,
    pub seed: u64,
    pub tick: Ticks,
    pub unit: Option<String>,
    /// It is only the estimate that is out of bounds, and not the whole interval.
    pub is_close: bool,
}

impl Evidence {
    fn new(message: String, example: Option<Sighting>, seeds: Seeds, is_close: bool) -> Self {
        let (seed, tick, unit) = example.map_or((seeds.first, 0, None), |it| (it.seed, it.tick, it.unit));
        Self { message, seed, tick, unit, is_close }
    }
}

impl Showing {
    pub fn evidence(self) -> Option<Evidence> {
        if let Self::Fails(evidence) = self { Some(evidence) } else { None }
    }
}

/// A failure, the world that has it, and what shows it.
type Found = Option<(Failure, World, Evidence)>;

impl Failure {
    /// `None` if the world does not have it.
    pub fn find(world: &World, complaint: Complaint, progress: &Progress) -> Result<Found, Mistake> {
        match complaint {
            Complaint::Test(name) => Self::of_test(world, name, progress),
            Complaint::Finding(name, sampling) => {
                let seeds = sampling.seeds(world, doctor::USUAL_RUNS);
                let signs = doctor::look_for(world, name, seeds, progress)?;
                Ok(signs.cases.into_iter().next().filter(|_| !progress.is_stopped()).map(|case| {
                    let kind = Kind::Finding {
                        name: name.into(),
                        subject: case.subject,
                        is_disuse: signs.is_disuse,
                    };
                    let evidence = Evidence::new(case.message, case.example, seeds, signs.is_close);
                    (Self { kind, seeds, is_absolute: false }, world.clone(), evidence)
                }))
            }
        }
    }

    fn of_test(world: &World, name: &str, progress: &Progress) -> Result<Found, Mistake> {
        let index = test::position(world, name)?;
        let (spec, verdict) = (&world.tests()[index], Test::all(world)?[index].run(progress));
        let Some(verdict) = verdict else { return Ok(None) };
        let failed = verdict.checks.into_iter().enumerate().filter(|(_, check)| !check.passed);
        let Some((place, check)) = failed.min_by_key(|(_, check)| check.close) else { return Ok(None) };
        let mut test = json!({"name": name, "runs": 1});
        if let Some(expectation) = spec.expect.get(place) {
            let is_under = |min: &f64| check.max.is_none() || check.estimate.is_none_or(|it| it.value < *min);
            let bound =
                check.min.filter(is_under).map_or(json!({"max": check.max}), |min| json!({"min": min}));
            test["expect"] = expectation.figure.iter().rfold(bound, |inner, word| json!({&word.text: inner}));
        } else {
            test["events"] = json!([world.resolved()["tests"][index]["events"][place - spec.expect.len()]]);
        }
        let seeds = Seeds { first: spec.seed.unwrap_or(FIRST_SEED), count: verdict.runs };
        let failure = Self { kind: Kind::Test(test), seeds, is_absolute: check.is_absolute };
        Ok(Some((
            failure,
            world.with(&spec.set)?,
            Evidence::new(check.message, check.example, seeds, check.close),
        )))
    }

    /// The test that a world must have for [`Self::judge`].
    pub fn test(&self) -> Option<&Value> {
        if let Kind::Test(test) = &self.kind { Some(test) } else { None }
    }

    /// Whether it is that something happens which never should, other than an ending.
    pub fn forbids_an_event(&self) -> bool {
        self.test()
            .and_then(|test| test["events"][0]["never"]["type"].as_str())
            .is_some_and(|kind| kind != "end")
    }

    pub fn is_of_a_figure(&self) -> bool {
        self.test().is_some_and(|test| !test["expect"].is_null())
    }

    /// What is never used, if that is the failure.
    pub fn unused(&self) -> Option<&str> {
        if let Kind::Finding { subject, is_disuse: true, .. } = &self.kind {
            subject.as_deref()
        } else {
            None
        }
    }

    pub fn judge(&self, world: &World, seeds: Seeds, progress: &Progress) -> Showing {
        let showing =
            match &self.kind {
                Kind::Test(_) => judge_test(world, seeds, progress),
                Kind::Finding { name, subject, .. } => doctor::look_for(world, name, seeds, progress)
                    .ok()
                    .map(|signs| match signs.cases.into_iter().find(|case| case.subject == *subject) {
                        Some(case) => {
                            Showing::Fails(Evidence::new(case.message, case.example, seeds, signs.is_close))
                        }
                        None if subject.as_ref().is_none_or(|it| signs.subjects.contains(it)) => {
                            Showing::Passes
                        }
                        None => Showing::Moot,
                    }),
            };
        showing.filter(|_| !progress.is_stopped()).unwrap_or(Showing::Moot)
    }
}

/// By the world's one test, which has one check.
pub(super) fn judge_test(world: &World, seeds: Seeds, progress: &Progress) -> Option<Showing> {
    let check = Test::all(world).ok()?.pop()?.run_on(seeds, progress)?.checks.pop()?;
    let is_unmeasured = check.estimate.is_none() && check.min.or(check.max).is_some();
    match check.passed {
        true if is_unmeasured => None,
        true => Some(Showing::Passes),
        false => Some(Showing::Fails(Evidence::new(check.message, check.example, seeds, check.close))),
    }
}
