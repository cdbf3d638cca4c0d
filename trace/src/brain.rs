//! Brains as the header holds them: enough to work out every score from a decision's inputs.

use std::{collections::HashMap, fmt};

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

    pub(crate) fn take_sources(&mut self, other: &Self) {
        let known: HashMap<_, _> =
            other.clone().sources().into_iter().map(|(path, it)| (path, *it)).collect();
        for (path, source) in self.sources() {
            *source = known.get(&path).copied().unwrap_or(*source);
        }
    }

    /// Where each of its parts is written, by a path that names the part.
    fn sources(&mut self) -> Vec<(String, &mut Source)> {
        let mut parts = vec![(String::new(), &mut [][..], &mut self.targets[..], &mut self.source)];
        for it in &mut self.options {
            parts.push((
                format!("options.{}", it.name),
                &mut it.gates,
                &mut it.considerations,
                &mut it.source,
            ));
        }
        for it in &mut self.places {
            parts.push((
                format!("places.{}", it.name),
                &mut it.gates,
                &mut it.considerations,
                &mut it.source,
            ));
        }
        for State { name, exits, source, .. } in &mut self.states {
            parts.push((format!("states.{name}"), &mut [], &mut [], source));
            for (index, exit) in exits.iter_mut().enumerate() {
                parts.push((format!("states.{name}.{index}"), &mut exit.gates, &mut [], &mut exit.source));
            }
        }
        let mut all = Vec::new();
        for (path, gates, curves, source) in parts {
            all.extend(
                gates.iter_mut().map(|it: &mut Gate| (format!("{path}.gates.{}", it.name), &mut it.source)),
            );
            all.extend(curves.iter_mut().map(|it| (format!("{path}.curves.{}", it.name), &mut it.source)));
            all.push((path, source));
        }
        all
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

    /// What it read, with digits enough to show on which side of its bounds that lies. `open` is its verdict,
    /// which was reached before the input was rounded for the record.
    pub fn show_reading(&self, measure: Measure, input: f32, open: bool) -> String {
        let gap = |bound: &f32| (bound - input).abs();
        let nearer = self.min.into_iter().chain(self.max).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let Some(bound) = nearer.filter(|_| measure != Measure::Flag) else { return measure.show(input) };
        let is_true_to_it = |&finer: &f32| {
            let shown = measure.rounded(input, finer);
            self.admits(shown) == open && (input == bound || shown != measure.rounded(bound, finer))
        };
        match FINER.into_iter().find(is_true_to_it).filter(|_| open == self.admits(input)) {
            Some(finer) => measure.show_finer(input, finer),
            None if open && input == bound => measure.show_exactly(bound),
            None => {
                let side = if open == (self.min == Some(bound)) { "over" } else { "under" };
                format!("just {side} {}", measure.show_exactly(bound))
            }
        }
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

/// How many times finer than usual a value may be shown.
const FINER: [f32; 5] = [1.0, 1e1, 1e2, 1e3, 1e4];

impl Measure {
    /// A value with its unit: `31%`, `4.2 m`, `yes`.
    pub fn show(self, value: f32) -> String {
        self.show_finer(value, 1.0)
    }

    /// Two values, with as many more digits as it takes to tell them apart.
    pub fn show_apart(self, a: f32, b: f32) -> (String, String) {
        let show = |finer| (self.show_finer(a, finer), self.show_finer(b, finer));
        FINER.map(show).into_iter().find(|(a, b)| a != b).unwrap_or_else(|| show(1.0))
    }

    /// A value that somebody wrote, with all of its digits.
    pub fn show_exactly(self, value: f32) -> String {
        let finer = FINER.into_iter().find(|&finer| self.rounded(value, finer) == value);
        self.show_finer(value, finer.unwrap_or(FINER[FINER.len() - 1]))
    }

    /// The value that [`Self::show_finer`] writes.
    fn rounded(self, value: f32, finer: f32) -> f32 {
        let steps = finer * if self == Self::Metres { 10.0 } else { 100.0 };
        (value * steps).round() / steps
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
    fn a_reading_is_never_rounded_to_the_other_side_of_its_gate() {
        let (name, source) = (Name::default(), Source::default());
        let gate = Gate { name, input: name, min: Some(0.125), max: Some(0.5), stay: None, source };
        let cases = [
            (0.3, true, "30%"),
            (0.5, true, "50%"),
            (0.5004, false, "50.04%"),
            (0.4999, true, "49.99%"),
            (0.1249, false, "12%"),
            (0.5, false, "just over 50%"),
            (0.125, false, "just under 12.5%"),
        ];
        for (input, open, shown) in cases {
            assert_eq!(gate.show_reading(Measure::Share, input, open), shown);
        }
    }

    #[test]
    fn values_that_round_alike_get_more_digits() {
        assert_eq!(Measure::Share.show_apart(1.0, 0.999), ("100%".into(), "99.9%".into()));
        assert_eq!(Measure::Metres.show_apart(4.26, 2.0), ("4.3 m".into(), "2 m".into()));
    }
}
