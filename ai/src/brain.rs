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

use std::sync::Arc;

use crate::{Action, Curve, Input};

/// The most enemies, allies or items that an option is scored against.
pub const MAX_CANDIDATES: usize = 8;

/// An index in [`crate::Playbook::brains`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BrainId(pub u16);

/// Where something is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub file: Arc<str>,
    pub line: u32,
}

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
    /// [`MAX_CANDIDATES`].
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

/// How an option that attacks goes about it. These keys stand directly on the option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Default `best`.
    pub choose: Choose,
    /// Start the wind-up early, so that the blow lands as the target comes into reach. Default true.
    pub anticipate: bool,
    /// Hold an attack that would hit an ally. Default true.
    pub spare_allies: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { choose: Choose::Best, anticipate: true, spare_allies: true }
    }
}

/// Which of its usable attacks a unit picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choose {
    /// The highest expected value for its time, from the real odds.
    Best,
    /// The highest listed damage.
    Strongest,
    Random,
}

/// Closes its option unless the input is from `min` to `max`, both included.
#[derive(Clone, Debug)]
pub struct Gate {
    pub name: String,
    pub input: Input,
    /// Minus infinity when not given.
    pub min: f32,
    /// Infinity when not given.
    pub max: f32,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct Consideration {
    pub name: String,
    pub input: Input,
    pub curve: Curve,
    pub source: Source,
}

/// What one of `count` considerations multiplies its option's weight by, when compensation is on.
///
/// A product of many scores under 1 is small, so each gets back part of what it lacks.
#[inline]
pub fn compensated(score: f32, count: usize) -> f32 {
    score + (1.0 - score) * (1.0 - 1.0 / count as f32) * score
}
