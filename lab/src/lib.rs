//! The balance lab of Skirmish: many battles, their figures, and the questions that those answer.
//!
//! A game needs only `skirmish-battle`, whose types are also found here. The rest of this crate serves the
//! `skirmish` command, and may change in any release.

mod batch;
mod figures;
mod mistake;
#[doc(hidden)]
pub mod questions;
mod report;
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
