//! What a side knows: the one board on which allies post their claims, turns, sightings, signals, shots in the air
//! and the ground that they have searched. A unit reads it through a [`Side`], which gives it only what has had
//! `rules.call_delay` to arrive from within `rules.call_radius`.

mod board;
mod channel;
mod claims;
mod flights;
mod sightings;
mod signals;
mod survey;
mod turns;

pub use self::{
    board::{Board, Engagement, Side},
    channel::Origin,
    claims::{Claim, Role},
    flights::Flight,
    sightings::Report,
    signals::Signal,
    survey::{Chart, Mark},
    turns::{Post, TurnId},
};
