//! What is being looked at: a trace, or a live battle.
//!
//! Only this module uses `skirmish-battle` and `skirmish-worlds`. The rest of the viewer speaks in the names
//! and records of a trace.

pub mod edits;
mod followed;
mod inquiries;
mod live;
mod player;
mod series;
mod trial;
mod watch;

use std::{cell::RefCell, path::Path, sync::Arc, time::Duration};

pub use skirmish_battle::{
    explain,
    live::{Findings, Origin},
};
use skirmish_trace::{Decision, Name, Recording, Tick, TraceError, is_trace};
pub use skirmish_worlds::{Error as WorldError, Number, Override, World, suggest_name};

use self::{followed::Followed, inquiries::Inquiries, series::Histories};
pub use self::{
    live::{LiveBattle, Odds, Report},
    trial::{Ending, Estimate, RUNS},
};
use crate::{
    frame_view::{FrameView, Heat},
    gauges::{Gauge, Sample},
};

/// A trace or a live battle.
pub struct Session {
    source: Source,
    /// What has been worked out from the recording, and the revision of that which it holds for.
    inquiries: RefCell<Inquiries>,
    histories: Histories,
    revision: u64,
}

enum Source {
    Trace(Box<Recording>),
    Followed(Box<Followed>),
    Live(Box<LiveBattle>),
}

impl Source {
    fn parts(&self) -> (&Recording, Option<&skirmish_battle::live::Live>) {
        match self {
            Self::Trace(recording) => (recording, None),
            Self::Followed(followed) => (&followed.recording, None),
            Self::Live(live) => (live.recording(), Some(&live.run)),
        }
    }
}

impl Session {
    fn new(source: Source) -> Self {
        Self { source, inquiries: RefCell::default(), histories: Histories::default(), revision: 0 }
    }

    /// An empty arena and two teams, to build on.
    pub(crate) fn blank(seed: u64) -> Self {
        Self::battle(World::parse(include_str!("blank.yaml")).expect("the blank world loads"), seed)
    }

    /// A battle that is run as it is watched.
    pub fn battle(world: World, seed: u64) -> Self {
        Self::new(Source::Live(Box::new(LiveBattle::new(world, seed))))
    }

    /// A recorded battle.
    pub fn trace(recording: Recording) -> Self {
        Self::new(Source::Trace(Box::new(recording)))
    }

    /// A trace that a game is writing, or is about to. It calls `waiting` if it has to wait for that.
    pub fn following(path: &Path, waiting: impl FnOnce()) -> Result<Self, TraceError> {
        Ok(Self::new(Source::Followed(Box::new(Followed::open(path, waiting)?))))
    }

    pub(crate) fn followed_mut(&mut self) -> Option<&mut Followed> {
        if let Source::Followed(followed) = &mut self.source { Some(followed) } else { None }
    }

    /// Whether a game is writing the recording, as far as is known.
    pub(crate) fn is_being_written(&self) -> bool {
        matches!(&self.source, Source::Followed(followed) if followed.recording.end().is_none())
    }

    pub(crate) fn open(path: &Path, seed: u64) -> Result<Self, String> {
        if is_trace(path) {
            Recording::open(path).map(Self::trace).map_err(|error| error.to_string())
        } else {
            World::load(path).map(|world| Self::battle(world, seed)).map_err(|error| error.to_string())
        }
    }

    pub(crate) fn recording(&self) -> &Recording {
        self.source.parts().0
    }

    pub(crate) fn live(&self) -> Option<&LiveBattle> {
        if let Source::Live(live) = &self.source { Some(live) } else { None }
    }

    pub(crate) fn live_mut(&mut self) -> Option<&mut LiveBattle> {
        if let Source::Live(live) = &mut self.source { Some(live) } else { None }
    }

    /// Whether the recording will grow no longer.
    pub(crate) fn is_complete(&self) -> bool {
        !self.is_being_written() && self.live().is_none_or(|live| live.is_over())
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

    /// Drops what was worked out from a recording that has since been replaced. Returns whether it has.
    pub(crate) fn forget_the_replaced(&mut self) -> bool {
        let revision = match &self.source {
            Source::Trace(_) => 0,
            Source::Followed(followed) => followed.revision,
            Source::Live(live) => live.revision,
        };
        let is_replaced = std::mem::replace(&mut self.revision, revision) != revision;
        if is_replaced {
            (self.inquiries, self.histories) = Default::default();
        }
        is_replaced
    }

    /// Gathers the values of these gauges: up to `needed` at once, and on for a moment. Returns whether there are more.
    pub(crate) fn follow(&mut self, gauges: &[Gauge], needed: Tick) -> bool {
        let (recording, live) = self.source.parts();
        self.histories.follow(gauges, recording, live, needed)
    }

    /// The values of a gauge that is being followed, and the tick that they reach to.
    pub(crate) fn history(&self, gauge: Gauge) -> (&[Sample], Tick) {
        self.histories.of(gauge)
    }

    /// What the inputs of a think were made from. `None` for a trace that does not run again as it was recorded.
    pub(crate) fn origins(&self, think: &Decision) -> Option<Arc<Findings>> {
        let (recording, live) = self.source.parts();
        self.inquiries.borrow_mut().origins(recording, live, think)
    }

    /// The open query of a view, over all the ground round it. `None` likewise.
    pub(crate) fn heat(&self, view: &FrameView) -> Option<Arc<Heat>> {
        self.inquiries.borrow_mut().heat(view, self.source.parts().1)
    }

    /// A unit's latest think of those that were kept. With a `rerun`, a live battle has them all.
    fn think(&self, unit: usize, tick: Tick, rerun: bool) -> Option<Arc<Decision>> {
        match self.live().filter(|_| rerun) {
            Some(live) => live.run.think_at(unit, tick),
            None => self.recording().decision_at(unit, tick).cloned(),
        }
    }
}
