//! The battle loop, recorder and balance lab of Skirmish.

mod battle;

pub use crate::battle::Battle;
