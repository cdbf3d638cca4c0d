//! The combat rules of Skirmish: geometry, perception, hit resolution and motion. No I/O and no AI.
//!
//! Lengths are metres and angles degrees. The origin is the arena's lower-left corner, 0° is +x, and angles
//! grow counter-clockwise.

// A new variant must be thought about wherever its enum is matched.
#![warn(clippy::wildcard_enum_match_arm)]

mod cells;
mod clock;
mod columns;
mod deck;
mod elbow_room;
mod event;
mod footprints;
mod fork;
mod grid;
mod host;
mod host_state;
mod hosted;
mod ids;
mod inventory;
mod ledger;
mod measures;
mod modifiers;
#[doc(hidden)]
pub mod on_demand;
mod perception;
mod placer;
mod plot;
mod plot_state;
mod probe;
mod pyramid;
mod resolve;
mod rulebook;
mod shooting;
mod sim;
mod spawn;
mod state;
mod tick;

// What only the other Skirmish crates use. None of it is covered by the compatibility promise.
#[doc(hidden)]
pub mod defs;
#[doc(hidden)]
pub mod field;
#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
pub mod intent;
#[doc(hidden)]
pub mod observation;
#[doc(hidden)]
pub mod prefetch;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod shots;
#[doc(hidden)]
pub mod terrain;
#[doc(hidden)]
pub mod unit;

pub use glam::Vec2;

#[doc(hidden)]
pub use crate::{
    clock::Span,
    host_state::Report,
    measures::{Wedge, degrees_of, greater, heading, lesser},
    resolve::Dice,
    rulebook::Rulebook,
    sim::{Sim, Snapshot},
};
pub use crate::{
    event::*,
    field::{Ending, Outcome},
    host::Resolver,
    ids::*,
    intent::{Posture, Refusal},
    measures::Ticks,
    unit::Life,
};

/// Goes up by one in each release in which the same world and seed can give a different battle.
pub const RULES_VERSION: u32 = 2;
