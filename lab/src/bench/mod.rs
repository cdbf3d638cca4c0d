//! The project's own benchmarks: how well the built-in brain fights, and how fast everything runs.

mod duels;

pub use self::duels::fighter_against_charger;
