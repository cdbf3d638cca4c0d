//! The battle loop and recorder of Skirmish, for games and tools.

// A new variant must fail the build wherever it is not handled, even that of a `non_exhaustive` enum.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod battle;
mod digest;
#[doc(hidden)]
pub mod explain;
mod hosted;
mod inspect;
#[doc(hidden)]
pub mod live;
#[doc(hidden)]
pub mod odds;
#[doc(hidden)]
pub mod record;

pub use skirmish_trace::TraceError;

pub use crate::{
    battle::Battle,
    hosted::{Activity, Attack, Carried, Command, Hits, HostError, HostedBattle, Setup},
    inspect::UnitView,
    record::TraceWriter,
};

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding-parts.md")]
struct ManualOfTheParts;
