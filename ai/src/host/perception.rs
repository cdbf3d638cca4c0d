//! What a game tells a brain.

use std::{borrow::Cow, fmt};

use skirmish_sim::UnitId;

/// What one unit knows as it thinks: inputs about itself, and about each enemy and ally that it could act on.
#[derive(Clone, Debug, Default)]
pub struct Perception {
    pub(super) own: Inputs,
    pub(super) enemies: Vec<(UnitId, Inputs)>,
    pub(super) allies: Vec<(UnitId, Inputs)>,
    time: Option<f32>,
}

/// The inputs about one unit.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub(super) values: Vec<(Cow<'static, str>, f32)>,
    pub(super) ruled_out: Vec<Cow<'static, str>>,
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

    /// Gives the game's time in seconds, which cooldowns and states go by. Without it, each think is taken to come
    /// one think period (1 ÷ `rules.think_rate`) after the last. Time never runs backward for an agent.
    pub fn set_time(&mut self, seconds: f32) -> &mut Self {
        self.time = Some(seconds);
        self
    }

    pub(super) fn time(&self) -> Option<f32> {
        self.time
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.own.values.clear();
        self.own.ruled_out.clear();
        self.enemies.clear();
        self.allies.clear();
        self.time = None;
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
    /// An input that was set, or an action that was ruled out, is not in the world's [`Vocabulary`](crate::Vocabulary).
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
