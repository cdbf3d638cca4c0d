//! What only the developers of Skirmish need: its benchmarks and its soak.
//!
//! `skirmish bench` and `skirmish soak` are the stable interface. The items here serve them, and may change in
//! any release.

// A new variant must fail the build wherever it is not handled, even that of a `non_exhaustive` enum.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

pub mod benchmarks;
pub mod soak;
