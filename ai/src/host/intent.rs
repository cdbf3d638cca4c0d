//! What a brain tells a game.

use std::fmt;

use skirmish_sim::UnitId;

use super::brain_of::BrainOf;
use crate::{
    explanation::Explanation,
    utility::{Choice, Verdict},
};

/// What an [`Agent`](crate::Agent) chose, with the reasons that a trace records.
#[derive(Clone)]
pub struct Intent {
    brain: BrainOf,
    explanation: Explanation,
}

impl Intent {
    pub(super) fn new(brain: BrainOf, explanation: Explanation) -> Self {
        Self { brain, explanation }
    }

    /// The name of the action to carry out. `None` if every option was closed or scored zero.
    pub fn action(&self) -> Option<&str> {
        Some(self.brain.option(self.explanation.choice?.option.into()).1)
    }

    /// The name of the option that won. Several options can share an action.
    pub fn option(&self) -> Option<&str> {
        Some(self.brain.option(self.explanation.choice?.option.into()).0)
    }

    /// The enemy or ally to do it to.
    pub fn target(&self) -> Option<UnitId> {
        self.explanation.choice?.target
    }

    /// Each open option's name, target and score, in the brain's order.
    pub fn scores(&self) -> impl Iterator<Item = (&str, Option<UnitId>, f32)> {
        self.open().map(|(choice, score)| (self.brain.option(choice.option.into()).0, choice.target, score))
    }

    fn open(&self) -> impl Iterator<Item = (Choice, f32)> {
        self.explanation.reasons.options.iter().filter_map(|scored| match scored.verdict {
            Verdict::Score(score) => Some((scored.choice, score)),
            Verdict::Gated(_) | Verdict::NoTarget | Verdict::Impossible(_) => None,
        })
    }
}

#[doc(hidden)]
impl Intent {
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// The best target and score of the option at this index, if it scores above zero.
    pub fn best_of(&self, option: usize) -> Option<(Option<UnitId>, f32)> {
        let own = self.open().filter(|(choice, score)| usize::from(choice.option) == option && *score > 0.0);
        own.reduce(|best, next| if next.1 > best.1 { next } else { best })
            .map(|(choice, score)| (choice.target, score))
    }

    /// The same think, had it chosen the option at this index.
    pub fn with_option(&self, option: Option<usize>) -> Self {
        let choice =
            option.and_then(|option| Some(Choice { option: option as u16, target: self.best_of(option)?.0 }));
        Self::new(self.brain.clone(), Explanation { choice, ..self.explanation.clone() })
    }
}

impl fmt::Debug for Intent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Intent")
            .field("option", &self.option())
            .field("target", &self.target())
            .finish_non_exhaustive()
    }
}
