//! The battle loop, recorder and balance lab of Skirmish.

mod battle;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod record;

pub use crate::battle::Battle;
