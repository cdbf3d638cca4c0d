//! Who is run by which brain or script.

use skirmish_sim::{SpawnId, defs::Defs};

use crate::{
    brain::{Brain, BrainId},
    inputs::Input,
    knowledge::{Duty, Names, Of, Probe},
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
    pub names: Names,
}

#[derive(Clone, Debug, Default)]
pub struct SpawnPlan {
    /// Overrides the creature's brain.
    pub brain: Option<BrainId>,
    /// Replaces the brain. In order of time.
    pub script: Option<Vec<ScriptStep>>,
    pub duty: Option<Duty>,
}

impl Playbook {
    pub fn input_name(&self, defs: &Defs, brain: &Brain, probe: Probe<Input>) -> String {
        let prefix = if self.vocabulary.is_shadowed(probe.input) { "library/" } else { "" };
        prefix.to_owned() + &self.reading_name(defs, brain, self.vocabulary.input_name(probe.input), probe.of)
    }

    /// What an input is called in traces and by a host, given its own name: `has_status(burn)`, if it has an `of`.
    pub fn reading_name(&self, defs: &Defs, brain: &Brain, input: &str, of: Of) -> String {
        let of = match of {
            Of::Nothing => return input.to_owned(),
            Of::Status(status) => &defs[status].name,
            Of::Attack(name) => &self.names.attacks[usize::from(name.0)].0,
            Of::Signal(signal) => &defs[signal],
            Of::SWITCHED_OFF => "switched off",
            Of::Option(option) => &brain.options[usize::from(option)].name,
            Of::Landmark(landmark) => &self.names.landmarks[usize::from(landmark.0)].0,
        };
        format!("{input}({of})")
    }

    pub fn brain_of(&self, defs: &Defs, spawn: SpawnId) -> BrainId {
        self.spawns[spawn.index()].brain.unwrap_or(self.creature_brains[defs[spawn].creature.index()])
    }
}
