//! A handle on one of a world's brains.

use std::sync::Arc;

use crate::{
    actions::Behaviour,
    brain::{Brain, BrainId},
    compiled::CompiledWorld,
    inputs::Input,
    utility::Scorer,
    vocabulary::Vocabulary,
};

#[derive(Clone)]
pub struct BrainOf(pub Arc<CompiledWorld>, pub BrainId);

impl BrainOf {
    pub fn brain(&self) -> &Brain {
        self.0.brain(self.1).0
    }

    pub fn scorer(&self) -> &Scorer<Input, Behaviour> {
        self.0.brain(self.1).1
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.0.playbook().vocabulary
    }

    /// An option's name, and its action's.
    pub fn option(&self, index: usize) -> (&str, &str) {
        let option = &self.brain().options[index];
        (&option.name, self.vocabulary().action_name(option.action))
    }
}
