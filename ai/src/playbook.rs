//! Who is run by which brain or script.

use skirmish_sim::{SpawnId, defs::Defs};

use crate::{
    brain::{Brain, BrainId},
    order::ScriptStep,
    vocabulary::Vocabulary,
};

/// The AI's half of a checked world.
#[derive(Clone, Debug, Default)]
pub struct Playbook {
    pub brains: Vec<Brain>,
    /// By `CreatureId`. YAML: a creature's `brain`, a name or a brain written in place. Default `fighter`.
    pub creature_brains: Vec<BrainId>,
    /// By `SpawnId`.
    pub spawns: Vec<SpawnPlan>,
    pub vocabulary: Vocabulary,
}

#[derive(Clone, Debug, Default)]
pub struct SpawnPlan {
    /// Overrides the creature's brain.
    pub brain: Option<BrainId>,
    /// Replaces the brain. In order of time.
    pub script: Option<Vec<ScriptStep>>,
}

impl Playbook {
    pub fn brain_of(&self, defs: &Defs, spawn: SpawnId) -> BrainId {
        self.spawns[spawn.index()].brain.unwrap_or(self.creature_brains[defs[spawn].creature.index()])
    }
}
