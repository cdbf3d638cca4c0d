//! One option as a big-brain Action.

use std::sync::Arc;

use bevy::prelude::*;
use big_brain::prelude::*;
use skirmish_sim::UnitId;

use crate::Brain;

/// The component of an Action entity whose option the Thinker has picked.
///
/// The game carries it out: it moves the `ActionState` from `Requested` to `Executing`, and from `Cancelled`
/// to `Failure` once it has stopped. An action that ends in `Success` starts again if it is still the best.
#[derive(Clone, Component, Debug)]
pub struct BrainAction {
    index: usize,
    option: Arc<str>,
    action: Arc<str>,
    target: Option<UnitId>,
}

impl BrainAction {
    pub(crate) fn new(index: usize, option: &str, action: &str) -> Self {
        Self { index, option: option.into(), action: action.into(), target: None }
    }

    /// The name of the option in the brain's YAML.
    pub fn option(&self) -> &str {
        &self.option
    }

    /// The name of the action to carry out.
    pub fn action(&self) -> &str {
        &self.action
    }

    /// Whom to do it to. It follows the best target while the action runs.
    pub fn target(&self) -> Option<UnitId> {
        self.target
    }
}

impl ActionBuilder for BrainAction {
    fn build(&self, commands: &mut Commands, action: Entity, _actor: Entity) {
        commands.entity(action).insert(self.clone());
    }

    fn label(&self) -> Option<&str> {
        Some(&self.option)
    }
}

/// Gives each running action its target.
pub(crate) fn follow_brains(
    mut brains: Query<&mut Brain>,
    mut actions: Query<(&Actor, &mut BrainAction, &mut ActionState)>,
) {
    for (Actor(actor), mut action, mut state) in &mut actions {
        let Ok(mut brain) = brains.get_mut(*actor) else { continue };
        let under_way = matches!(*state, ActionState::Init | ActionState::Requested | ActionState::Executing);
        let best = brain.weighed().and_then(|intent| intent.best_of(action.index));
        match best {
            Some((target, _)) => action.target = target,
            // With every option closed, a Thinker would let the last action run on.
            None if under_way => *state = ActionState::Cancelled,
            None => {}
        }
        brain.running = best.filter(|_| under_way).map(|_| action.index);
    }
}
