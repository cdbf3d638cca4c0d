//! One of a world's brains, as a game sees it.

use std::sync::Arc;

use crate::{
    brain::{Brain, BrainId},
    compiled::CompiledWorld,
    inputs::Input,
    knowledge::Probe,
    program::Program,
    vocabulary::{Vocabulary, is_original},
};

pub struct BrainOf {
    world: Arc<CompiledWorld>,
    id: BrainId,
    /// What it asks of the game, each once and sorted.
    pub inputs: Vec<Asked>,
}

pub struct Asked {
    pub probe: Probe<Input>,
    pub name: String,
    /// Only the library reads it, and the first release did not have it. A game need not know of it.
    pub optional: bool,
}

impl BrainOf {
    pub fn new(world: Arc<CompiledWorld>, id: BrainId) -> Self {
        let (brain, playbook) = (world.brain(id).0, world.playbook());
        // An agent works these out for itself.
        let own = [Input::Priority, Input::SinceState, Input::SinceOption];
        let mut probes: Vec<_> = brain.inputs().filter(|probe| !own.contains(&probe.input)).collect();
        probes.sort();
        probes.dedup();
        let asked = |probe: Probe<Input>| Asked {
            probe,
            name: playbook.input_name(world.defs(), brain, probe),
            optional: !is_original(probe.input)
                && brain.readings().all(|(read, source)| read != probe || source.built_in),
        };
        Self { inputs: probes.into_iter().map(asked).collect(), world, id }
    }

    pub fn brain(&self) -> &Brain {
        self.world.brain(self.id).0
    }

    pub fn program(&self) -> &Program {
        self.world.brain(self.id).1
    }

    pub fn world(&self) -> &CompiledWorld {
        &self.world
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.world.playbook().vocabulary
    }

    /// An option's name, and its action's.
    pub fn option(&self, index: usize) -> (&str, &str) {
        let option = &self.brain().options[index];
        (&option.name, self.vocabulary().action_name(option.action))
    }
}
