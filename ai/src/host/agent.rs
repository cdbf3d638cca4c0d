//! One unit's brain, outside any battle.

use std::{fmt, sync::Arc};

use skirmish_sim::{UnitId, random::mix};

use super::{Intent, Perception, ThinkError, perception::Told};
use crate::{BrainId, Choice, CompiledWorld, Explanation, Input, Scorer, Subject, Vocabulary};

/// A YAML brain that thinks for one of a game's units. `World::agent` makes one.
///
/// It remembers only its last choice, for the commitment bonus. A clone goes on exactly as the original would.
#[derive(Clone)]
pub struct Agent {
    brain: BrainOf,
    unit: UnitId,
    previous: Option<Choice>,
    luck: u64,
}

/// One of a world's brains.
#[derive(Clone)]
pub(super) struct BrainOf(Arc<CompiledWorld>, BrainId);

impl BrainOf {
    fn scorer(&self) -> &Scorer {
        &self.0.scorers[usize::from(self.1.0)]
    }

    fn words(&self) -> &Vocabulary {
        &self.0.playbook().vocabulary
    }

    /// An option's name, and its action's.
    pub fn option(&self, index: usize) -> (&str, &str) {
        let option = &self.scorer().brain.options[index];
        (&option.name, self.words().action_name(option.action))
    }
}

impl Agent {
    /// Scores every option and chooses one.
    pub fn think(&mut self, perception: &Perception) -> Result<Intent, ThinkError> {
        let intent = self.weigh(perception)?;
        (self.previous, self.luck) = (intent.explanation().choice, mix(self.luck, 1));
        Ok(intent)
    }

    /// The name of its brain.
    pub fn brain_name(&self) -> &str {
        &self.brain.scorer().brain.name
    }

    /// The name of each of the brain's options, with the name of its action.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        (0..self.brain.scorer().brain.options.len()).map(|index| self.brain.option(index))
    }

    /// The inputs that a [`Perception`] must have for this brain, and whom each is about.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, Subject)> {
        let words = self.brain.words();
        // The scorer works `priority` out for itself.
        let needed =
            words.all_inputs().filter(|&input| input != Input::Priority && self.brain.scorer().names(input));
        needed.map(|input| (words.input_name(input), words.input_subject(input)))
    }
}

#[doc(hidden)]
impl Agent {
    pub fn new(compiled: Arc<CompiledWorld>, brain: BrainId, unit: UnitId, seed: u64) -> Self {
        Self { brain: BrainOf(compiled, brain), unit, previous: None, luck: mix(seed, unit.0.into()) }
    }

    /// A think that commits to nothing, for a caller that picks for itself.
    pub fn weigh(&self, perception: &Perception) -> Result<Intent, ThinkError> {
        let mut told = Told::new(perception, self.brain.words())?;
        let choice = self.brain.scorer().choose(&mut told, self.previous, self.luck).map(|pick| pick.choice);
        let mut thought = Explanation { unit: self.unit, choice, ..Explanation::default() };
        self.brain.scorer().explain(&mut told, self.previous, &mut thought);
        told.missing.map_or_else(|| Ok(Intent::new(self.brain.clone(), thought)), Err)
    }

    /// Gives the commitment bonus to the option at this index.
    pub fn commit(&mut self, option: Option<usize>, target: Option<UnitId>) {
        self.previous = option.map(|option| Choice { option: option as u16, target });
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Agent")
            .field("unit", &self.unit)
            .field("brain", &self.brain_name())
            .finish_non_exhaustive()
    }
}
