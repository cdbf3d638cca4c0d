//! What makes a world more than a fight to the death, for the questions that move or replace its teams.

use skirmish_sim::defs::Spawn;
use skirmish_worlds::World;

/// Those that the world has, by the words that reports use for them.
pub(super) fn encounter_parts(world: &World) -> Vec<&'static str> {
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let parts = [
        ("objectives", defs.has_objectives()),
        ("waves", defs.listed_spawns().iter().any(Spawn::has_latecomers)),
        ("duties", playbook.spawns.iter().any(|plan| plan.duty.is_some())),
        ("doors", !defs.arena.doors.is_empty()),
    ];
    parts.into_iter().filter_map(|(word, is_there)| is_there.then_some(word)).collect()
}
