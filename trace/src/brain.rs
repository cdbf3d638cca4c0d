//! Brains as the header holds them: enough to work out every score from a decision's inputs.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Name, Tick, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Brain {
    pub name: Name,
    /// The previous choice scores this share more.
    pub commitment: f32,
    pub compensation: bool,
    /// Options within this share of the best score are picked among at random.
    pub randomness: f32,
    /// Their product is an enemy's priority.
    pub targets: Vec<Consideration>,
    pub options: Vec<BrainOption>,
    /// A unit starts in the first.
    #[serde(skip_serializing_if = "is_default")]
    pub states: Vec<State>,
    /// The queries that its options use.
    #[serde(skip_serializing_if = "is_default")]
    pub places: Vec<Query>,
    pub source: Source,
}

impl Brain {
    pub fn option(&self, name: Name) -> Option<&BrainOption> {
        self.options.iter().find(|option| option.name == name)
    }

    /// The query that the option with this name uses.
    pub fn query_of(&self, option: Name) -> Option<&Query> {
        let name = self.option(option)?.place?;
        self.places.iter().find(|query| query.name == name)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub name: Name,
    /// The first whose gates are all open is taken.
    pub exits: Vec<Exit>,
    #[serde(skip_serializing_if = "is_default")]
    pub signal: Option<Name>,
    pub source: Source,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exit {
    pub to: Name,
    pub gates: Vec<Gate>,
    pub source: Source,
}

/// A place's score is the plain product of the considerations. Their inputs are in the header's `place_inputs`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Query {
    pub name: Name,
    /// The place that a unit is going to, or has come to, scores this share more.
    pub commitment: f32,
    pub gates: Vec<Gate>,
    pub considerations: Vec<Consideration>,
    pub source: Source,
}

/// Where something is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    pub file: Name,
    pub line: u32,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BrainOption {
    pub name: Name,
    pub action: Name,
    pub weight: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub place: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub states: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "is_default")]
    pub cooldown: Tick,
    #[serde(skip_serializing_if = "is_default")]
    pub once: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub then: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub min_time: Tick,
    #[serde(skip_serializing_if = "is_default")]
    pub max_time: Option<Tick>,
    #[serde(skip_serializing_if = "is_default")]
    pub urgent: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub slots: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub signal: Option<Name>,
    pub gates: Vec<Gate>,
    pub considerations: Vec<Consideration>,
    pub source: Source,
}

/// Closes its option unless the input is from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    pub name: Name,
    pub input: Name,
    pub min: Option<f32>,
    pub max: Option<f32>,
    /// The looser `min` and `max` that apply while its option is the present choice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stay: Option<[Option<f32>; 2]>,
    pub source: Source,
}

impl Gate {
    /// The gate as it applies to an option that is, or is not, the present choice.
    pub fn applied(self, staying: bool) -> Self {
        self.stay.filter(|_| staying).map_or(self, |[min, max]| Self { min, max, ..self })
    }

    /// How far an input is from the nearer bound.
    pub fn shortfall(&self, input: f32) -> f32 {
        self.min.into_iter().chain(self.max).map(|bound| (bound - input).abs()).fold(f32::INFINITY, f32::min)
    }

    pub fn admits(&self, input: f32) -> bool {
        self.min.is_none_or(|min| input >= min) && self.max.is_none_or(|max| input <= max)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Consideration {
    pub name: Name,
    pub input: Name,
    pub curve: Curve,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    #[serde(flatten)]
    pub shape: CurveShape,
    /// The inputs at which it starts and ends; it is flat beyond.
    pub range: [f32; 2],
    /// The scores at the bottom and top of the shape.
    pub output: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum CurveShape {
    Linear,
    Power { exponent: f32 },
    Logistic { midpoint: f32, steepness: f32 },
    Step { midpoint: f32 },
    Bell { midpoint: f32, width: f32 },
    Points { points: Vec<[f32; 2]> },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputInfo {
    pub name: Name,
    pub measure: Measure,
    /// What it means, in a sentence.
    pub doc: Name,
}

/// What an input's number means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// From 0 to 1.
    Share,
    /// 0 or 1.
    Flag,
    Metres,
    Seconds,
    #[default]
    #[serde(other)]
    Number,
}

impl Measure {
    /// A value with its unit: `31%`, `4.2 m`, `yes`.
    pub fn show(self, value: f32) -> String {
        self.show_finer(value, 1.0)
    }

    /// Two values, with as many more digits as it takes to tell them apart.
    pub fn show_apart(self, a: f32, b: f32) -> (String, String) {
        let show = |finer| (self.show_finer(a, finer), self.show_finer(b, finer));
        [1.0, 10.0, 100.0].map(show).into_iter().find(|(a, b)| a != b).unwrap_or_else(|| show(1.0))
    }

    fn show_finer(self, value: f32, finer: f32) -> String {
        if value.abs() >= 1e9 {
            return if value > 0.0 { "∞" } else { "-∞" }.to_owned();
        }
        let short = |value: f32, scale: f32| (value * scale * finer).round() / (scale * finer) + 0.0;
        match self {
            Self::Share => format!("{}%", short(value * 100.0, 1.0)),
            Self::Flag => if value >= 0.5 { "yes" } else { "no" }.to_owned(),
            Self::Metres => format!("{} m", short(value, 10.0)),
            Self::Seconds => format!("{} s", short(value, 100.0)),
            Self::Number => short(value, 100.0).to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_round_alike_get_more_digits() {
        assert_eq!(Measure::Share.show_apart(1.0, 0.999), ("100%".into(), "99.9%".into()));
        assert_eq!(Measure::Metres.show_apart(4.26, 2.0), ("4.3 m".into(), "2 m".into()));
    }
}
