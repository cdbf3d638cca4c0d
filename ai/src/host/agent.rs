//! One unit's brain, outside any battle.

use std::{fmt, sync::Arc};

use skirmish_sim::{UnitId, random::mix};

use super::{
    brain_of::BrainOf,
    intent::Intent,
    perception::{Perception, ThinkError, Told},
};
use crate::{
    brain::BrainId,
    compiled::CompiledWorld,
    explanation::Explanation,
    inputs::Input,
    utility::{Choice, Course, Subject},
};

/// A YAML brain that thinks for one of a game's units. `World::agent` makes one.
///
/// It remembers only its last choice, for the commitment bonus. A clone goes on exactly as the original would.
#[derive(Clone)]
pub struct Agent {
    brain: BrainOf,
    unit: UnitId,
    course: Course,
    luck: u64,
}

impl Agent {
    /// Scores every option and chooses one.
    pub fn think(&mut self, perception: &Perception) -> Result<Intent, ThinkError> {
        let intent = self.weigh(perception)?;
        (self.course.choice, self.luck) = (intent.explanation().choice, mix(self.luck, 1));
        Ok(intent)
    }

    /// The name of its brain.
    pub fn brain_name(&self) -> &str {
        &self.brain.brain().name
    }

    /// The name of each of the brain's options, with the name of its action.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        (0..self.brain.brain().options.len()).map(|index| self.brain.option(index))
    }

    /// The inputs that a [`Perception`] must have for this brain, and whom each is about.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, Subject)> {
        let vocabulary = self.brain.vocabulary();
        // The scorer works `priority` out for itself.
        let needed = vocabulary.all_inputs().filter(|&input| {
            input != Input::Priority && self.brain.brain().inputs().any(|named| named == input)
        });
        needed.map(|input| (vocabulary.input_name(input), vocabulary.input_subject(input)))
    }
}

#[doc(hidden)]
impl Agent {
    pub fn new(compiled: Arc<CompiledWorld>, brain: BrainId, unit: UnitId, seed: u64) -> Self {
        Self {
            brain: BrainOf(compiled, brain),
            unit,
            course: Course::default(),
            luck: mix(seed, unit.0.into()),
        }
    }

    /// A think that commits to nothing, for a caller that picks for itself.
    pub fn weigh(&self, perception: &Perception) -> Result<Intent, ThinkError> {
        let told = Told::new(perception, self.brain.vocabulary())?;
        let mut explanation =
            Explanation { unit: self.unit, previous: self.course.choice, ..Default::default() };
        let pick = self.brain.scorer().choose(&told, &self.course, self.luck, &mut explanation.reasons);
        explanation.choice = pick.map(|pick| pick.choice);
        told.missing.into_inner().map_or_else(|| Ok(Intent::new(self.brain.clone(), explanation)), Err)
    }

    /// Gives the commitment bonus to the option at this index.
    pub fn commit(&mut self, option: Option<usize>, target: Option<UnitId>) {
        self.course.choice = option.map(|option| Choice { option: option as u16, target });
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
