//! The balance lab of Skirmish.

mod batch;
#[doc(hidden)]
pub mod bench;
mod figures;
#[doc(hidden)]
pub mod questions;
mod report;
#[doc(hidden)]
pub mod soak;
mod stats;
mod tally;

pub use skirmish_battle::{Battle, TraceError, TraceWriter, UnitView};
#[doc(hidden)]
pub use skirmish_battle::{explain, record};

#[doc(hidden)]
pub use crate::questions::validate;

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct Manual;
