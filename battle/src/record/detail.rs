//! How much of a battle is recorded, unless somebody asks otherwise.

use skirmish_trace::{Detail, Name, Selection};
use skirmish_worlds::World;

/// Up to this many units, a battle is recorded in full.
const SMALL_BATTLE: usize = 100;
/// How many units of a larger battle have their decisions kept.
const SAMPLED_UNITS: usize = 50;

/// All of a small battle, and less of a larger one.
pub fn default_detail(world: &World) -> Detail {
    let defs = world.compiled().defs();
    let units = defs.listed_units();
    let frames_a_second = match units {
        0..=SMALL_BATTLE => u32::MAX,
        101..=500 => 20,
        501..=2_500 => 10,
        2_501..=20_000 => 2,
        _ => 1,
    };
    let decisions = if units <= SMALL_BATTLE {
        Selection::All
    } else {
        let sample = defs.roster().step_by(defs.unit_count().div_ceil(SAMPLED_UNITS).max(1));
        Selection::Units(sample.map(|(spawn, ordinal)| Name::new(&defs[spawn].unit_name(ordinal))).collect())
    };
    Detail {
        frames: (defs.rules.tick_rate / frames_a_second).max(1),
        decisions,
        every_think: Selection::default(),
        odds: units <= SMALL_BATTLE,
    }
}
