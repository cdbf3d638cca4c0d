//! The balance lab of Skirmish: many battles, their figures, and the questions that those answer.
//!
//! A game needs only `skirmish-battle`, whose types are also found here. The rest of this crate serves the
//! `skirmish` command, and may change in any release.

// A new variant must fail the build wherever it is not handled, even that of a `non_exhaustive` enum.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod batch;
mod figures;
#[doc(hidden)]
pub mod learning;
mod mistake;
mod names;
#[doc(hidden)]
pub mod questions;
mod report;
mod shell;
mod stats;
mod tally;
#[doc(hidden)]
pub mod traces;

pub use skirmish_battle::{Battle, TraceError, TraceWriter, UnitView};

// For `skirmish-bench`, which runs and reports as the lab does.
#[doc(hidden)]
pub use crate::{
    batch::spread,
    report::Table,
    stats::{Estimate, RISK, scramble},
};
