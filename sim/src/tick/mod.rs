//! The five phases of a tick, a file each.

pub mod detection;
pub mod input;
mod precedence;
pub mod publish;
pub mod reports;
pub mod terrain;
pub mod update;

// Parts of those phases.
mod auras;
mod blasts;
mod ending;
mod separation;
mod steering;
mod swings;
mod upkeep;
