//! The battle loop, recorder and balance lab of Skirmish.

mod batch;
mod battle;
#[doc(hidden)]
pub mod explain;
mod figures;
#[doc(hidden)]
pub mod questions;
#[doc(hidden)]
pub mod record;
mod report;
mod stats;
mod tally;

pub use crate::battle::Battle;
#[doc(hidden)]
pub use crate::questions::validate;
