//! The questions that the balance lab answers, one module each. Every one ends in a [`Report`].

pub mod compare;
pub mod doctor;
pub mod matrix;
pub mod rank;
pub mod run;
mod study;
pub mod sweep;
pub mod test;
pub mod tune;
mod vary;
pub mod why;

use skirmish_worlds::{Problem, World};

pub use self::{
    study::{Sampling, Study},
    vary::{Vary, parse_amount},
};
pub use crate::{
    batch::{Progress, Seeds, Shard},
    mistake::Mistake,
    report::Report,
};

/// The seed of the first battle, when none is given.
pub const FIRST_SEED: u64 = 1;

/// What is wrong with the names and bounds in a world's `tests:` and `doctor:`.
pub fn validate(world: &World) -> Vec<Problem> {
    [test::validate(world), doctor::validate(world)].concat()
}

/// `wanted` battles, or fewer if the world has so many units that they would take minutes.
fn default_runs(world: &World, wanted: u64) -> u64 {
    const ORDINARY_UNITS: u64 = 40;
    (wanted * ORDINARY_UNITS / (world.compiled().defs().unit_count() as u64).max(ORDINARY_UNITS)).max(2)
}
