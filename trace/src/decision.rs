//! One think of one unit, with its reasons.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Name, Point, Tick, is_default};

/// It was made on what the unit knew at the end of the tick before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub tick: Tick,
    pub unit: Name,
    /// The action of the chosen option. `None` if every option was closed.
    pub action: Option<Name>,
    pub option: Option<Name>,
    pub target: Option<Name>,
    /// The choice that had the commitment bonus.
    #[serde(skip_serializing_if = "is_default")]
    pub previous: Option<Choice>,
    /// The state that its brain was in, if that has states.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: Option<Name>,
    /// Why the choice did not have to outscore the others, if it did not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: Option<Hold>,
    /// The unit was in a swing, stunned or busy, so what it chose had to wait.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// The inputs that are about the unit itself.
    #[serde(default)]
    pub inputs: Readings,
    /// The enemies that it knows of, highest priority first, then any other targets of its options.
    #[serde(default)]
    pub candidates: Vec<Candidate>,
    /// Every option, once for each of its targets, in the brain's order.
    #[serde(default)]
    pub options: Vec<Scored>,
    /// The place queries of the options whose gates were open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub queries: Vec<QueryRun>,
    #[serde(default)]
    pub mind: Mind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    /// Its attack had begun.
    UnderWay,
    /// Another option's `then` led to it.
    Chained,
    MinTime,
}

impl Hold {
    /// Why the choice stood, to follow "because".
    pub fn reason(self) -> &'static str {
        match self {
            Self::UnderWay => "its attack was under way",
            Self::Chained => "another option's `then` led to it",
            Self::MinTime => "its `min_time` had not run out",
        }
    }
}

/// A place query, as one option ran it against one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueryRun {
    pub option: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<Name>,
    /// The place that it came to, if any passed.
    pub at: Option<Point>,
    /// The tick on which it came to that. An answer is kept until something that it rests on changes.
    pub since: Tick,
    /// The candidates, as they score in this think.
    pub places: Vec<Spot>,
}

/// One candidate of a query. It has one of `score`, `gate` and `impossible`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spot {
    pub at: Point,
    #[serde(skip_serializing_if = "is_default")]
    pub score: Option<f32>,
    /// The name of the gate that closed it.
    #[serde(skip_serializing_if = "is_default")]
    pub gate: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub impossible: Option<Name>,
    /// What the query's gates read, and then its considerations, in the header's order.
    #[serde(skip_serializing_if = "is_default")]
    pub inputs: Vec<f32>,
}

impl Decision {
    pub fn choice(&self) -> Option<Choice> {
        self.option.map(|option| Choice { option, target: self.target })
    }

    /// The query that an option ran against its target, if it got as far as that.
    pub fn query(&self, choice: Choice) -> Option<&QueryRun> {
        self.queries.iter().find(|run| (run.option, run.target) == (choice.option, choice.target))
    }

    /// An input as an option with this target read it.
    pub fn input(&self, input: Name, target: Option<Name>) -> Option<f32> {
        self.target_input(input, target).or_else(|| self.inputs.get(input))
    }

    /// An input, if it is one about the target and not about the unit itself.
    pub fn target_input(&self, input: Name, target: Option<Name>) -> Option<f32> {
        self.candidates.iter().find(|candidate| Some(candidate.name) == target)?.inputs.get(input)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub option: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<Name>,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.target {
            Some(target) => write!(f, "{} on {target}", self.option),
            None => write!(f, "{}", self.option),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub name: Name,
    /// Only enemies have one.
    #[serde(skip_serializing_if = "is_default")]
    pub priority: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub inputs: Readings,
}

/// How one option fared against one target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "ScoredFields")]
pub struct Scored {
    pub option: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<Name>,
    #[serde(flatten)]
    pub verdict: Verdict,
    /// For an option that the brain's own rules or its query closed: which of them, whatever the figures in its reason.
    #[serde(skip_serializing_if = "is_default")]
    pub cause: Option<Cause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It is not open in the brain's state.
    State,
    Cooldown,
    Once,
    MaxTime,
    Slots,
    /// Another option was being kept.
    Held,
    /// No place passed its query.
    Place,
}

/// Reading a flattened enum would buffer every field, and a trace has millions of these.
#[derive(Deserialize)]
struct ScoredFields {
    option: Name,
    target: Option<Name>,
    score: Option<f32>,
    gate: Option<Name>,
    impossible: Option<Name>,
    cause: Option<Cause>,
}

impl TryFrom<ScoredFields> for Scored {
    type Error = &'static str;

    fn try_from(
        ScoredFields { option, target, score, gate, impossible, cause }: ScoredFields,
    ) -> Result<Self, &'static str> {
        let verdict =
            score.map(Verdict::Score).or(gate.map(Verdict::Gate)).or(impossible.map(Verdict::Impossible));
        Ok(Self {
            option,
            target,
            cause,
            verdict: verdict.ok_or("an option has no `score`, `gate` or `impossible`")?,
        })
    }
}

impl Scored {
    pub fn choice(&self) -> Choice {
        Choice { option: self.option, target: self.target }
    }

    pub fn score(&self) -> Option<f32> {
        if let Verdict::Score(score) = self.verdict { Some(score) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Score(f32),
    /// The name of the first gate that closed it.
    Gate(Name),
    /// Why the action could not be done.
    Impossible(Name),
}

/// What a unit had in mind: for looking through its eyes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mind {
    #[serde(skip_serializing_if = "is_default")]
    pub sees: Vec<Name>,
    /// Heard but not seen.
    #[serde(skip_serializing_if = "is_default")]
    pub hears: Vec<Sighting>,
    /// Neither seen nor heard.
    #[serde(skip_serializing_if = "is_default")]
    pub remembers: Vec<Sighting>,
    /// The waypoints ahead.
    #[serde(skip_serializing_if = "is_default")]
    pub path: Vec<Point>,
    /// The places that the chosen action weighed: x, y and score.
    #[serde(skip_serializing_if = "is_default")]
    pub places: Vec<[f32; 3]>,
    /// The outer radii of the close and the mid range band.
    pub bands: [f32; 2],
}

/// Where a unit was thought to be, and since when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub name: Name,
    pub at: Point,
    pub tick: Tick,
}

/// Inputs and their values. In a file, an object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Readings(pub Vec<(Name, f32)>);

impl Readings {
    pub fn get(&self, input: Name) -> Option<f32> {
        self.0.iter().find(|reading| reading.0 == input).map(|reading| reading.1)
    }
}

impl Serialize for Readings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl<'de> Deserialize<'de> for Readings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;

        impl<'de> de::Visitor<'de> for Entries {
            type Value = Readings;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object of inputs and their values")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Readings, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Readings)
            }
        }

        deserializer.deserialize_map(Entries)
    }
}

impl Decision {
    /// Gives back spare capacity: a recording keeps a great many of these.
    pub(crate) fn shrink(&mut self) {
        self.inputs.0.shrink_to_fit();
        self.options.shrink_to_fit();
        self.candidates.shrink_to_fit();
        self.candidates.iter_mut().for_each(|candidate| candidate.inputs.0.shrink_to_fit());
    }
}
