//! The brains alone, for a game that perceives and acts for itself.

mod agent;
mod brain_of;
mod intent;
mod perception;
mod told;

pub use self::{
    agent::Agent,
    intent::Intent,
    perception::{Inputs, Perception, ThinkError},
};
