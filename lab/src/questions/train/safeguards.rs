//! The worlds' own tests, which a search must not break.

use skirmish_worlds::World;

use super::{
    fights::{Adjustable, Values},
    knobs::Knob,
};
use crate::{
    batch::Progress,
    mistake::Mistake,
    questions::test::{Test, Verdict},
};

/// The index of a world, and of a test in it.
pub type TestId = (usize, usize);

pub struct Safeguards<'a> {
    worlds: Vec<Adjustable>,
    progress: &'a Progress,
}

/// A test that some values fail.
pub struct Failure {
    pub test: TestId,
    /// By how much, as a share of the bounds missed.
    pub shortfall: f64,
    pub message: String,
}

/// How long a test may go on.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Its `runs`, and no more however close it is.
    Glance,
    Full,
}

impl<'a> Safeguards<'a> {
    pub fn new(worlds: &[World], knobs: &[Knob], progress: &'a Progress) -> Result<Self, Mistake> {
        let adjustable = |world| {
            Test::all(world)?;
            Adjustable::new(world, knobs)
        };
        Ok(Self { worlds: worlds.iter().map(adjustable).collect::<Result<_, _>>()?, progress })
    }

    pub fn all(&self) -> Vec<TestId> {
        let counts = self.worlds.iter().map(|it| it.world.tests().len());
        counts.enumerate().flat_map(|(world, count)| (0..count).map(move |test| (world, test))).collect()
    }

    /// Those of `tests` that fail with these values.
    pub fn failures(&self, tests: &[TestId], values: &Values, depth: Depth) -> Vec<Failure> {
        let mut failures = Vec::new();
        for ids in tests.chunk_by(|a, b| a.0 == b.0) {
            let adjustable = &self.worlds[ids[0].0];
            let loaded = adjustable.with(values).and_then(|world| Test::all(&world));
            for &test in ids {
                let failure = match &loaded {
                    Ok(loaded) => {
                        self.run(&loaded[test.1], depth).and_then(|it| Some((it.shortfall(), it.failure()?)))
                    }
                    Err(error) => Some((f64::INFINITY, format!("its tests do not load: {error}"))),
                };
                failures.extend(failure.map(|(shortfall, message)| Failure {
                    test,
                    shortfall,
                    message: format!("{}: {message}", adjustable.world.origin()),
                }));
            }
        }
        failures
    }

    fn run(&self, test: &Test, depth: Depth) -> Option<Verdict> {
        if depth == Depth::Glance { test.glance(self.progress) } else { test.run(self.progress) }
    }
}
