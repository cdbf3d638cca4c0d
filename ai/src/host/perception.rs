//! What a game tells a brain, and the scorer's view of it.

use std::{borrow::Cow, cell::OnceCell, fmt};

use skirmish_sim::UnitId;

use crate::{
    actions::{Action, Behaviour},
    inputs::Input,
    reason::Reason,
    utility::{Candidate, Facts, Subject, Target},
    vocabulary::Vocabulary,
};

/// What one unit knows as it thinks: inputs about itself, and about each enemy and ally that it could act on.
#[derive(Clone, Debug, Default)]
pub struct Perception {
    own: Inputs,
    enemies: Vec<(UnitId, Inputs)>,
    allies: Vec<(UnitId, Inputs)>,
}

/// The inputs about one unit.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    values: Vec<(Cow<'static, str>, f32)>,
    ruled_out: Vec<Cow<'static, str>>,
}

impl Perception {
    /// The inputs about the unit itself.
    pub fn own(&mut self) -> &mut Inputs {
        &mut self.own
    }

    /// The inputs about an enemy, which this adds if it is new. Of two with the same priority, the one that
    /// was added first comes first.
    pub fn enemy(&mut self, unit: UnitId) -> &mut Inputs {
        entry(&mut self.enemies, unit)
    }

    /// The inputs about an ally, which this adds if it is new. Add the neediest first: only as many as the
    /// brain's `candidates` are weighed.
    pub fn ally(&mut self, unit: UnitId) -> &mut Inputs {
        entry(&mut self.allies, unit)
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.own.values.clear();
        self.own.ruled_out.clear();
        self.enemies.clear();
        self.allies.clear();
    }
}

fn entry(list: &mut Vec<(UnitId, Inputs)>, unit: UnitId) -> &mut Inputs {
    let index = list.iter().position(|known| known.0 == unit).unwrap_or_else(|| {
        list.push((unit, Inputs::default()));
        list.len() - 1
    });
    &mut list[index].1
}

impl Inputs {
    /// Gives an input its value, in the input's own units.
    pub fn set(&mut self, input: impl Into<Cow<'static, str>>, value: f32) -> &mut Self {
        let input = input.into();
        self.values.retain(|known| known.0 != input);
        self.values.push((input, value));
        self
    }

    /// Closes the options that have this action: against this unit or, for the thinker itself, altogether.
    pub fn rule_out(&mut self, action: impl Into<Cow<'static, str>>) -> &mut Self {
        self.ruled_out.push(action.into());
        self
    }
}

/// Why a perception could not be scored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum ThinkError {
    /// The brain names an `input` that was not set, or is NaN, for `target` or (with none) the unit itself.
    MissingInput { input: String, target: Option<UnitId> },
    /// An input that was set, or an action that was ruled out, is not in the world's [`Vocabulary`].
    UnknownName { name: String },
}

impl fmt::Display for ThinkError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MissingInput { input, target } => {
                let whom =
                    target.map_or("the unit itself".to_owned(), |unit| format!("unit {}", unit.index()));
                write!(f, "the brain needs a number for the input `{input}` about {whom}")
            }
            Self::UnknownName { name } => write!(f, "`{name}` is not in the world's vocabulary"),
        }
    }
}

impl std::error::Error for ThinkError {}

/// A perception as the scorer reads it.
pub(super) struct Told<'a> {
    perception: &'a Perception,
    vocabulary: &'a Vocabulary,
    /// The first input that was asked for in vain.
    pub missing: OnceCell<ThinkError>,
}

impl<'a> Told<'a> {
    pub fn new(perception: &'a Perception, vocabulary: &'a Vocabulary) -> Result<Self, ThinkError> {
        let others = perception.enemies.iter().chain(&perception.allies).map(|other| &other.1);
        for Inputs { values, ruled_out } in others.chain([&perception.own]) {
            let inputs = values.iter().map(|value| &value.0);
            let inputs = inputs
                .filter(|name| vocabulary.all_inputs().all(|input| vocabulary.input_name(input) != *name));
            let actions = ruled_out
                .iter()
                .filter(|name| vocabulary.all_actions().all(|one| vocabulary.action_name(one) != *name));
            if let Some(name) = inputs.chain(actions).next() {
                return Err(ThinkError::UnknownName { name: name.to_string() });
            }
        }
        Ok(Self { perception, vocabulary, missing: OnceCell::new() })
    }

    fn about(&self, target: Target) -> (Option<UnitId>, &'a Inputs) {
        let (unit, inputs) = match target {
            Target::Nobody => return (None, &self.perception.own),
            Target::Enemy(index) => &self.perception.enemies[index],
            Target::Ally(index) => &self.perception.allies[index],
        };
        (Some(*unit), inputs)
    }

    fn allows(&self, action: Action, target: Target) -> Result<(), Reason> {
        let name = self.vocabulary.action_name(action);
        if self.about(target).1.ruled_out.iter().any(|out| out == name) {
            Err(Reason::RuledOut)
        } else {
            Ok(())
        }
    }
}

impl Facts for Told<'_> {
    type Input = Input;
    type Behaviour = Behaviour;
    type Plan = ();
    type Reason = Reason;

    fn enemies(&self) -> usize {
        self.perception.enemies.len()
    }

    fn allies(&self) -> usize {
        self.perception.allies.len()
    }

    fn unit(&self, target: Target) -> Option<UnitId> {
        self.about(target).0
    }

    fn knows(&self, _: Input) -> bool {
        true
    }

    fn input(&self, input: Input, Candidate { target, priority }: Candidate) -> f32 {
        if input == Input::Priority {
            return priority;
        }
        let own = self.vocabulary.input_subject(input) == Subject::Own;
        let (target, inputs) = self.about(if own { Target::Nobody } else { target });
        let name = self.vocabulary.input_name(input);
        let value = inputs.values.iter().find(|known| known.0 == name && !known.1.is_nan());
        value.map(|known| known.1).unwrap_or_else(|| {
            self.missing.get_or_init(|| ThinkError::MissingInput { input: name.to_owned(), target });
            f32::NAN
        })
    }

    fn equipped(&self, behaviour: &Behaviour) -> Result<(), Reason> {
        self.allows(behaviour.action, Target::Nobody)
    }

    fn plan(&self, behaviour: &Behaviour, target: Target) -> Result<(), Reason> {
        self.allows(behaviour.action, target)
    }
}
