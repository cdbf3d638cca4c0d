//! The recording format of Skirmish: records, writer, reader and index.
//!
//! The file format is the stable interface, and `docs/traces.md` describes it. The types here serve the other
//! Skirmish crates and may change in any release; a game writes traces through `skirmish-battle`.

// A new variant must be thought about wherever its enum is matched.
#![warn(clippy::wildcard_enum_match_arm)]

mod brain;
mod compression;
mod decision;
mod error;
mod event;
mod follower;
mod frame;
mod header;
mod lines;
mod name;
mod packed;
mod reader;
mod record;
mod recording;
mod shot;
mod writer;

pub use crate::error::TraceError;
#[doc(hidden)]
pub use crate::{
    brain::*,
    decision::*,
    event::*,
    follower::{Follower, News},
    frame::*,
    header::*,
    name::{Name, NameMap},
    reader::{Reader, is_trace},
    record::*,
    recording::Recording,
    shot::*,
    writer::Writer,
};

/// The version of the trace format that this release writes. It reads every earlier one too.
pub const FORMAT_VERSION: u32 = 1;

/// A number of ticks, or an instant: tick 0 is the starting state, and the first step makes tick 1.
#[doc(hidden)]
pub type Tick = u32;

/// Metres: x and y.
#[doc(hidden)]
pub type Point = [f32; 2];

/// Fields that hold their default are left out of the file.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
