//! A brain as data. A field has the name of its YAML key unless its comment gives another.
//!
//! ```yaml
//! brains:
//!   wary:
//!     extends: fighter
//!     targets:
//!       near: {input: distance, range: [1, 20], output: [1, 0.2]}
//!     options:
//!       flank: {enabled: false}
//!       disengage:
//!         weight: 1.5
//!         gates:
//!           cornered: {max: 0}
//!         considerations:
//!           health: {curve: logistic, output: [1, 0], midpoint: 40%}
//! ```
//!
//! Options, gates and considerations are maps, so that each can be overridden by name. Any of them is left
//! out when it has `enabled: false`. A name that is an action or an input needs no `action` or `input` key.

use crate::{
    actions::{Action, Behaviour},
    inputs::Input,
    tactics::attacks::Style,
    utility::{self, Alternative, Choice, Criteria, Scorer, Source, Temperament},
    vocabulary::Vocabulary,
};

pub type Gate = utility::Gate<Input>;
pub type Consideration = utility::Consideration<Input>;

/// An index in the playbook's brains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BrainId(pub u16);

#[derive(Clone, Debug)]
pub struct Brain {
    pub name: String,
    /// The option and target that a unit has already chosen score this share more. Default 0.15.
    pub commitment: f32,
    /// Whether scores are raised to make up for the number of considerations. Default true.
    pub compensation: bool,
    /// Options within this share of the best score are picked among at random. Default 0.
    pub randomness: f32,
    /// How many of the enemies with the highest priority each option is scored against. Default 2; from 1 to
    /// [`utility::MAX_CANDIDATES`].
    pub candidates: u8,
    /// Their product is an enemy's priority. With none, the nearest comes first.
    pub targets: Vec<Consideration>,
    /// Of two equal scores, the earlier option wins. With none, the unit only perceives.
    pub options: Vec<BrainOption>,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct BrainOption {
    pub name: String,
    pub action: Action,
    /// Default 1.
    pub weight: f32,
    pub style: Style,
    pub gates: Vec<Gate>,
    pub considerations: Vec<Consideration>,
    pub source: Source,
}

impl BrainOption {
    /// The inputs of its gates and considerations.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.gates.iter().map(|gate| gate.input).chain(self.considerations.iter().map(|each| each.input))
    }
}

impl Brain {
    #[inline]
    pub fn option(&self, choice: Choice) -> &BrainOption {
        &self.options[usize::from(choice.option)]
    }

    /// Every input that it names, as often as it does.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.targets.iter().map(|each| each.input).chain(self.options.iter().flat_map(BrainOption::inputs))
    }

    pub(crate) fn scorer(&self, vocabulary: &Vocabulary) -> Scorer<Input, Behaviour> {
        let alternative = |option: &BrainOption| Alternative {
            behaviour: Behaviour::new(option.action, option.style, option.inputs()),
            subject: vocabulary.action_subject(option.action),
            weight: option.weight,
            criteria: Criteria::of(&option.gates, &option.considerations, self.compensation),
        };
        let Self { commitment, randomness, candidates, .. } = *self;
        Scorer::new(
            Temperament { commitment, randomness, candidates },
            Criteria::of(&[], &self.targets, false),
            self.options.iter().map(alternative).collect(),
            |input| vocabulary.input_subject(input),
        )
    }
}
