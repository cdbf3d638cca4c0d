//! What is being looked at: a trace, or a live battle.
//!
//! Only this module uses `skirmish-battle` and `skirmish-worlds`. The rest of the viewer speaks in the names
//! and records of a trace.

pub mod edits;
mod live;
mod player;
mod watch;

use std::{path::Path, sync::Arc, time::Duration};

pub use skirmish_battle::explain;
use skirmish_trace::{Decision, Name, Recording, Tick, is_trace};
pub use skirmish_worlds::{Error as WorldError, Number, Override, World, suggest_name};

pub use self::live::{LiveBattle, Report};
use crate::frame_view::FrameView;

/// A trace or a live battle.
pub struct Session(Source);

enum Source {
    Trace(Box<Recording>),
    Live(Box<LiveBattle>),
}

impl Session {
    /// A battle that is run as it is watched.
    pub fn battle(world: World, seed: u64) -> Self {
        Self(Source::Live(Box::new(LiveBattle::new(world, seed))))
    }

    /// A recorded battle.
    pub fn trace(recording: Recording) -> Self {
        Self(Source::Trace(Box::new(recording)))
    }

    pub(crate) fn open(path: &Path, seed: u64) -> Result<Self, String> {
        if is_trace(path) {
            Recording::open(path).map(Self::trace).map_err(|error| error.to_string())
        } else {
            World::load(path).map(|world| Self::battle(world, seed)).map_err(|error| error.to_string())
        }
    }

    pub(crate) fn recording(&self) -> &Recording {
        match &self.0 {
            Source::Trace(recording) => recording,
            Source::Live(live) => live.recording(),
        }
    }

    pub(crate) fn live(&self) -> Option<&LiveBattle> {
        if let Source::Live(live) = &self.0 { Some(live) } else { None }
    }

    pub(crate) fn live_mut(&mut self) -> Option<&mut LiveBattle> {
        if let Source::Live(live) = &mut self.0 { Some(live) } else { None }
    }

    /// Whether the recording will grow no longer.
    pub(crate) fn is_complete(&self) -> bool {
        self.live().is_none_or(|live| live.is_over())
    }

    pub(crate) fn run_to(&mut self, tick: Tick) {
        if let Some(live) = self.live_mut() {
            live.run.run_to(tick);
        }
    }

    /// Runs as far ahead as the window would.
    pub(crate) fn run_ahead(&mut self) {
        while self.live_mut().is_some_and(|live| live.advance(0, Duration::ZERO, true)) {}
    }

    /// The battle at `time`, and the earlier run at the same moment.
    pub(crate) fn views(
        &self,
        time: f64,
        selected: Option<Name>,
        with_ghost: bool,
        rerun: bool,
    ) -> (FrameView<'_>, Option<FrameView<'_>>) {
        let mut view = FrameView::new(self.recording(), time, selected);
        let unit = selected.and_then(|unit| view.actor(unit));
        view.think = unit.and_then(|actor| self.think(actor.index, view.tick, rerun));
        let ghost = self.live().and_then(LiveBattle::ghost).filter(|_| with_ghost);
        let ghost = ghost.filter(|ghost| ghost.end().is_some() || view.tick <= ghost.last_tick());
        (view, ghost.map(|ghost| FrameView::new(ghost, time, None)))
    }

    /// A unit's latest think of those that were kept. With a `rerun`, a live battle has them all.
    fn think(&self, unit: usize, tick: Tick, rerun: bool) -> Option<Arc<Decision>> {
        match self.live().filter(|_| rerun) {
            Some(live) => live.run.think_at(unit, tick),
            None => self.recording().decision_at(unit, tick).cloned(),
        }
    }
}
