//! The project's own benchmarks: how well the built-in brain fights, and how fast everything runs.

mod brains;
mod child;
mod duels;
mod levels;
mod occasions;
mod recording;
mod resolve;
mod speed;
mod tactics;

pub use self::{
    brains::strength_of_fighter,
    resolve::ResolutionCost,
    speed::{Peers, speed},
    tactics::worth_of_tactics,
};
