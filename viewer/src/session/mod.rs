//! What is being looked at: a trace, or a live battle.

mod bench;
mod watch;

use std::{path::Path, sync::Arc};

use skirmish_trace::{Decision, Recording, Tick, is_trace};
use skirmish_worlds::World;

pub use self::bench::{Bench, Report};

/// A trace or a live battle.
pub struct Session(Source);

enum Source {
    Trace(Box<Recording>),
    Live(Box<Bench>),
}

impl Session {
    /// A battle that is run as it is watched.
    pub fn live(world: World, seed: u64) -> Self {
        Self(Source::Live(Box::new(Bench::new(world, seed))))
    }

    /// A recorded battle.
    pub fn trace(recording: Recording) -> Self {
        Self(Source::Trace(Box::new(recording)))
    }

    pub(crate) fn open(path: &Path, seed: u64) -> Result<Self, String> {
        if is_trace(path) {
            Recording::open(path).map(Self::trace).map_err(|error| error.to_string())
        } else {
            World::load(path).map(|world| Self::live(world, seed)).map_err(|error| error.to_string())
        }
    }

    pub(crate) fn recording(&self) -> &Recording {
        match &self.0 {
            Source::Trace(recording) => recording,
            Source::Live(bench) => bench.live.recording(),
        }
    }

    pub(crate) fn bench(&self) -> Option<&Bench> {
        if let Source::Live(bench) = &self.0 { Some(bench) } else { None }
    }

    pub(crate) fn bench_mut(&mut self) -> Option<&mut Bench> {
        if let Source::Live(bench) = &mut self.0 { Some(bench) } else { None }
    }

    /// Whether the recording will grow no longer.
    pub(crate) fn is_complete(&self) -> bool {
        self.bench().is_none_or(|bench| bench.live.is_over())
    }

    pub(crate) fn run_to(&mut self, tick: Tick) {
        if let Some(bench) = self.bench_mut() {
            bench.live.run_to(tick);
        }
    }

    /// A unit's latest think of those that were kept. With a `rerun`, a live battle has them all.
    pub(crate) fn think(&self, unit: usize, tick: Tick, rerun: bool) -> Option<Arc<Decision>> {
        match self.bench().filter(|_| rerun) {
            Some(bench) => bench.live.think_at(unit, tick),
            None => self.recording().decision_at(unit, tick).cloned(),
        }
    }
}
