//! A whole brain as a big-brain Thinker.

use bevy::prelude::*;
use big_brain::prelude::*;

use crate::{Brain, BrainAction, scorer::OptionScorer};

pub(crate) fn attach_thinker(added: Trigger<OnAdd, Brain>, brains: Query<&Brain>, mut commands: Commands) {
    let Ok(brain) = brains.get(added.entity()) else { return };
    // `Highest` takes the first of equal scores and never a zero, as Skirmish does.
    let mut thinker = Thinker::build().label(brain.agent.brain_name()).picker(Highest);
    for (index, (option, action)) in brain.agent.options().enumerate() {
        thinker = thinker.when(OptionScorer::new(index, option), BrainAction::new(index, option, action));
    }
    commands.entity(added.entity()).insert(thinker);
}
