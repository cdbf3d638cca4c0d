//! The component that holds an actor's YAML brain.

use bevy::prelude::*;
use skirmish_ai::{Agent, Intent, Perception, ThinkError};

/// An actor's YAML brain. Adding it to an entity adds a big-brain Thinker made from its options.
#[derive(Component, Debug)]
pub struct Brain {
    pub(crate) agent: Agent,
    perception: Perception,
    /// Whether the game has touched the perception since it was last scored.
    fresh: bool,
    weighed: Option<Result<Intent, ThinkError>>,
    /// What big-brain is running: an index in the brain's options.
    pub(crate) running: Option<usize>,
}

impl Brain {
    /// `World::agent` makes an agent.
    pub fn new(agent: Agent) -> Self {
        Self { agent, perception: Perception::default(), fresh: false, weighed: None, running: None }
    }

    /// An empty perception to fill in. The options are scored again after each call, and only then, so the
    /// game sets how often an actor thinks.
    pub fn perception(&mut self) -> &mut Perception {
        self.perception.clear();
        self.fresh = true;
        &mut self.perception
    }

    /// The last think, with the option that big-brain is running as its choice: what a trace should hold.
    pub fn intent(&self) -> Option<Intent> {
        Some(self.weighed()?.with_option(self.running))
    }

    /// Why the last perception could not be scored. Every option then scores zero.
    pub fn error(&self) -> Option<&ThinkError> {
        self.weighed.as_ref()?.as_ref().err()
    }

    pub(crate) fn weighed(&self) -> Option<&Intent> {
        self.weighed.as_ref()?.as_ref().ok()
    }
}

pub(crate) fn think(mut brains: Query<&mut Brain>) {
    for mut brain in brains.iter_mut().filter(|brain| brain.fresh) {
        let brain = &mut *brain;
        let weighed = brain.agent.think_with_same_luck(&brain.perception);
        if let Err(error) = &weighed
            && brain.error() != Some(error)
        {
            bevy::log::error!("{error}");
        }
        (brain.weighed, brain.fresh) = (Some(weighed), false);
    }
}
