//! A world's `tests:` and `doctor:` as they are written. The lab gives their names meaning.

use crate::{Location, Override};

/// A name, and where it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub text: String,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct TestSpec {
    /// Default `test N`.
    pub name: String,
    pub runs: Option<u32>,
    /// Never less than `runs`.
    pub max_runs: Option<u32>,
    pub seed: Option<u64>,
    /// For [`crate::World::with`], whose errors then point at the test.
    pub set: Vec<Override>,
    pub expect: Vec<Expectation>,
    pub events: Vec<EventRule>,
    pub location: Location,
}

/// `win_rate: {watch: {min: 0.4}}` has the figure `[win_rate, watch]`. At least one bound is given.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub figure: Vec<Word>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct EventRule {
    /// True for `always`, false for `never`.
    pub always: bool,
    /// The event's `type`.
    pub kind: Word,
    /// Its other fields. Numbers (`30%` too) and flags are typed; `{min, max}` and nested fields are objects.
    pub fields: Vec<(Word, serde_json::Value)>,
    /// Seconds from the start.
    pub within: Option<f64>,
    pub location: Location,
}
