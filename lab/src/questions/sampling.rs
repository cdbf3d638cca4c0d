//! Which battles a question runs.

use skirmish_worlds::World;

use crate::batch::{Seeds, Shard};

/// The seed of the first battle, when none is given.
pub const FIRST_SEED: u64 = 1;

/// Which battles to run.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    pub seed: u64,
    /// `None` leaves it to the question.
    pub runs: Option<u64>,
    pub shard: Option<Shard>,
    /// Whether to note where units stand and get stuck, for the heat maps of a page.
    pub maps: bool,
}

impl Sampling {
    /// The seeds of the whole job, over all shards.
    pub(super) fn seeds(self, world: &World, usual_runs: u64) -> Seeds {
        Seeds { first: self.seed, count: self.runs.unwrap_or_else(|| default_runs(world, usual_runs)) }
    }
}

/// `wanted` battles, or fewer if the world has so many units that they would take minutes.
pub(super) fn default_runs(world: &World, wanted: u64) -> u64 {
    const ORDINARY_UNITS: u64 = 40;
    (wanted * ORDINARY_UNITS / (world.compiled().defs().listed_units() as u64).max(ORDINARY_UNITS)).max(2)
}
