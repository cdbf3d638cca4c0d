//! Battles as an environment for reinforcement learning. A learner sees what its unit perceives, and acts by the
//! orders that a player gives.

mod actions;
mod episode;
mod episodes;
mod features;
mod reward;
mod seats;
mod setup;
mod sight;

pub use self::{
    episodes::{AtEnd, Episodes, Step},
    setup::{Options, Setup},
};
