//! What a brain tells a game.

use std::{fmt, sync::Arc};

use skirmish_sim::{StateId, UnitId};

use super::brain_of::BrainOf;
use crate::{
    brain::BrainOption,
    explanation::Explanation,
    utility::{Choice, Verdict},
};

/// What an [`Agent`](crate::Agent) chose, with the reasons that a trace records.
#[derive(Clone)]
pub struct Intent {
    brain: Arc<BrainOf>,
    explanation: Explanation,
    entered: Vec<StateId>,
    starts: bool,
}

impl Intent {
    pub(super) fn new(brain: Arc<BrainOf>, explanation: Explanation, entered: Vec<StateId>) -> Self {
        Self { brain, explanation, entered, starts: false }
    }

    pub(super) fn starting(self, starts: bool) -> Self {
        Self { starts, ..self }
    }

    fn chosen(&self) -> Option<&BrainOption> {
        Some(self.brain.brain().option(self.explanation.choice?))
    }

    /// The name of the state that the brain is in, if it has states. Giving a state's `effects` is the game's.
    pub fn state(&self) -> Option<&str> {
        Some(&self.brain.brain().states[self.explanation.state?.index()].name)
    }

    /// The attack that the option names, as it is written.
    pub fn attack(&self) -> Option<&str> {
        Some(&self.brain.world().playbook().names.attacks[usize::from(self.chosen()?.attack?.0)].0)
    }

    /// The name of the place query that the option goes by. Finding the place is the game's.
    pub fn place(&self) -> Option<&str> {
        Some(&self.brain.brain().places[usize::from(self.chosen()?.place?)].name)
    }

    /// The signals that this think raised, by entering a state or starting an option.
    pub fn signals(&self) -> impl Iterator<Item = &str> {
        let by_states = self.entered.iter().map(|state| self.brain.brain().states[state.index()].signal);
        let by_option = self.chosen().filter(|_| self.starts).map(|option| option.signal);
        by_states.chain(by_option).flatten().map(|signal| self.brain.world().defs()[signal].as_str())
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
            Verdict::Gated(_) | Verdict::Barred(_) | Verdict::Impossible(_) => None,
        })
    }
}

#[doc(hidden)]
impl Intent {
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// The states that this think entered.
    pub fn entered(&self) -> &[StateId] {
        &self.entered
    }

    /// The best target and score of the option at this index, if it scores above zero or is held.
    pub fn best_of(&self, option: usize) -> Option<(Option<UnitId>, f32)> {
        if let Some((choice, score)) =
            self.open().find(|open| Some(open.0) == self.explanation.choice && open.1 == 0.0)
        {
            return (usize::from(choice.option) == option)
                .then_some((choice.target, score.max(f32::MIN_POSITIVE)));
        }
        let own = self.open().filter(|(choice, score)| usize::from(choice.option) == option && *score > 0.0);
        own.reduce(|best, next| if next.1 > best.1 { next } else { best })
            .map(|(choice, score)| (choice.target, score))
    }

    /// The same think, had it chosen the option at this index.
    pub fn with_option(&self, option: Option<usize>) -> Self {
        let choice =
            option.and_then(|option| Some(Choice { option: option as u16, target: self.best_of(option)?.0 }));
        Self { explanation: Explanation { choice, ..self.explanation.clone() }, ..self.clone() }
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
