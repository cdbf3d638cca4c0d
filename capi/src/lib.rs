//! The C library: [`skirmish_battle::HostedBattle`] behind handles and status codes.
//!
//! Every pointer is read or written in `pointers`, and trusted only to be null or what the header says.

#![allow(clippy::missing_safety_doc, reason = "the header states the one rule for pointers")]

mod battle;
mod events;
mod handles;
mod pointers;
mod reports;
mod status;
mod types;
mod world;
