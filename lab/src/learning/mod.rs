//! Battles as an environment for reinforcement learning. A learner sees what its unit perceives, and can do what a
//! player can order.

mod actions;
mod episode;
mod episodes;
mod features;
mod log;
mod reward;
mod seats;
mod setup;
mod sight;

pub use self::{
    episodes::{AtEnd, Episodes, Step},
    setup::{Options, Setup},
};
