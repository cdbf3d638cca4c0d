//! A game that owns the bodies, as a game would use it.

#![cfg(all(feature = "files", feature = "zstd"))]

mod carrying;
mod mistakes;
#[allow(dead_code, reason = "its `main` is for running it alone")]
#[path = "../../examples/own_bodies.rs"]
mod own_bodies;
mod parity;
mod reports;
mod support;
mod traces;
