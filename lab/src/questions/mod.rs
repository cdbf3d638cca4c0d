//! The questions that the balance lab answers, one module each. Every one ends in a [`Report`].

pub mod compare;
pub mod doctor;
mod encounter;
pub mod matrix;
pub mod rank;
mod ring;
pub mod run;
mod sampling;
mod shards;
pub mod shrink;
mod study;
pub mod sweep;
pub mod test;
pub mod train;
pub mod tune;
mod vary;
pub mod why;
pub mod worth;

use skirmish_worlds::{Problem, World};

pub use self::{
    sampling::{FIRST_SEED, Sampling},
    shards::AnyStudy,
    study::{Reportable, Study},
    vary::{Vary, parse_amount},
};
pub use crate::{
    batch::{Progress, Seeds, Shard},
    mistake::Mistake,
    report::Report,
    shell::file_argument,
};

/// What is wrong with the names and bounds in a world's `tests:` and `doctor:`.
pub fn validate(world: &World) -> Vec<Problem> {
    [test::validate(world), doctor::validate(world)].concat()
}
