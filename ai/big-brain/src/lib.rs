//! Skirmish's YAML brains as [big-brain](big_brain) Scorers, Actions and Thinkers.
//!
//! 1. Add [`SkirmishPlugin`] beside `BigBrainPlugin`, on the same schedule.
//! 2. Give each actor a [`Brain`]. It brings a Thinker with one Scorer and one Action for each option.
//! 3. Before [`BigBrainSet::Scorers`], fill in [`Brain::perception`].
//! 4. In [`BigBrainSet::Actions`], carry out each [`BrainAction`] and drive its `ActionState`, as for any
//!    big-brain Action.
//!
//! The scores are Skirmish's own, so a brain behaves as it was tuned; big-brain picks among them and runs the
//! actions. `examples/battle.rs` is a whole game.

mod action;
mod brain;
mod scorer;
mod thinker;

use bevy::{
    ecs::{intern::Interned, schedule::ScheduleLabel},
    prelude::*,
};
use big_brain::BigBrainSet;

pub use crate::{action::BrainAction, brain::Brain};

/// Scores every [`Brain`], and keeps its running action's target current.
#[derive(Clone, Debug)]
pub struct SkirmishPlugin {
    schedule: Interned<dyn ScheduleLabel>,
}

impl SkirmishPlugin {
    /// `schedule` is the one that `BigBrainPlugin` was given.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Plugin for SkirmishPlugin {
    fn build(&self, app: &mut App) {
        let scoring = (brain::think, scorer::publish_scores).chain().in_set(BigBrainSet::Scorers);
        let following = action::follow_brains.after(BigBrainSet::Thinkers).before(BigBrainSet::Actions);
        app.add_observer(thinker::attach_thinker).add_systems(self.schedule, (scoring, following));
    }
}
