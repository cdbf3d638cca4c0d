//! What only the developers of Skirmish need: its benchmarks and its soak.
//!
//! `skirmish bench` and `skirmish soak` are the stable interface. The items here serve them, and may change in
//! any release.

pub mod benchmarks;
pub mod soak;
