//! The project's own benchmarks: how well the built-in brain fights, and how fast everything runs.

mod duels;
mod resolve;
mod tactics;

pub use self::duels::fighter_against_charger;
pub use self::resolve::ResolutionCost;
pub use self::tactics::worth_of_tactics;
