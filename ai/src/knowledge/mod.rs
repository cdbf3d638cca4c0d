//! What a unit knows: itself, what it perceives and remembers, what it has failed at, and what its side shares.

mod actor;
mod allies;
mod anatomy;
mod arsenal;
mod duty;
mod enemies;
mod failures;
mod grievances;
mod habits;
mod means;
mod memory;
mod names;
mod side;
mod sighting;
mod suspicion;
mod worth;

pub use self::{
    actor::Actor,
    allies::{Allies, NEIGHBOURHOOD, Person},
    anatomy::SIDES,
    arsenal::Arsenal,
    duty::{Barrier, Duty, Errand, Task},
    enemies::{Enemies, Enemy, MOST_ENEMIES},
    failures::{Failure, Failures},
    grievances::HEALING_OFFENCE,
    habits::Habits,
    means::Means,
    memory::{Memory, perceive, remember},
    names::{AttackName, Landmark, LandmarkId, Names, Of, Probe, Takes},
    side::{Board, Chart, Claim, Engagement, Flight, Mark, Origin, Post, Report, Role, Side, Signal, TurnId},
    suspicion::Suspicion,
    worth::{DRAIN_WORTH, HINDRANCE_WORTH, OWN_HEALTH_WORTH, STUN_WORTH, SUMMONS_WORTH},
};

/// Stands for "never" or "nowhere" in inputs that are times or distances.
pub const FAR: f32 = 1000.0;
/// Stands in for a speed, rate or length of zero that is to be divided by.
pub const TINY: f32 = 1e-3;
