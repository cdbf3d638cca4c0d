//! All that a search has learnt, between two generations.

use serde::{Deserialize, Serialize};

use super::{
    cmaes::{Point, Strategy},
    safeguards::TestId,
};

/// A search that goes on from this does exactly what it would have done without a break.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// A digest of the worlds, values, goal and settings that it belongs to.
    pub(super) question: String,
    /// False until its result has been reported.
    pub finished: bool,
    pub(super) strategy: Strategy,
    /// The tests that passed at the start, and so must pass at the end.
    pub(super) kept: Vec<TestId>,
    /// Those of them that the search has run into. Only they are run on every candidate.
    pub(super) watched: Vec<TestId>,
    /// The best candidate of each of the latest generations.
    pub(super) champions: Vec<Point>,
    pub(super) history: Vec<Generation>,
}

/// How one generation's candidates did.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Generation {
    pub average: f64,
    pub best: f64,
    /// As a share of its range, the standard deviation of the value that is least settled.
    pub spread: f64,
    /// Candidates that failed a test.
    pub failing: usize,
}

impl Checkpoint {
    pub fn generations(&self) -> usize {
        self.history.len()
    }
}
