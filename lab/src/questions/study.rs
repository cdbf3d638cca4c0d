//! A question, with the sums that answer it.

use serde::{Deserialize, Serialize};

use crate::{
    batch::{Batch, Pair, Seeds, Sighting},
    report::Report,
};

/// What was asked, which knows how to read the sums.
pub trait Reportable {
    fn report<Q>(&self, study: &Study<Q>) -> Report;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study<Q> {
    pub(super) question: Q,
    pub(super) seeds: Seeds,
    pub(super) batches: Vec<Batch>,
    pub(super) pairs: Vec<Pair>,
    pub(super) divergence: Option<Divergence>,
}

/// The first decision that differs, in the lowest seed on which the worlds do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Divergence {
    pub a: Sighting,
    pub b: Sighting,
    /// `None` if every decision was the same, and only what came of them differed.
    pub explanation: Option<String>,
}

impl<Q> Study<Q> {
    pub(super) fn new(question: Q, seeds: Seeds, batches: Vec<Batch>, pairs: Vec<Pair>) -> Self {
        Self { question, seeds, batches, pairs, divergence: None }
    }

    pub fn report(&self) -> Report
    where
        Q: Reportable,
    {
        self.question.report(self)
    }

    /// The seeds that a batch holds: fewer than were asked for, after an interruption.
    pub(super) fn seeds_of(&self, batch: &Batch) -> Seeds {
        self.seeds.take(batch.sums.runs)
    }
}
