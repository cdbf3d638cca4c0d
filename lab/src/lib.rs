//! The battle loop, recorder and balance lab of Skirmish.

mod batch;
mod battle;
#[doc(hidden)]
pub mod bench;
#[doc(hidden)]
pub mod explain;
mod figures;
mod inspect;
#[doc(hidden)]
pub mod questions;
#[doc(hidden)]
pub mod record;
mod report;
#[doc(hidden)]
pub mod soak;
mod stats;
mod tally;

pub use skirmish_trace::TraceError;

#[doc(hidden)]
pub use crate::questions::validate;
pub use crate::{battle::Battle, inspect::UnitView, record::TraceWriter};

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct Manual;
