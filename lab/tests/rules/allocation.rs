//! Once a battle's buffers have grown, nothing in it allocates.

use skirmish_lab::Battle;
use skirmish_worlds::{Override, World};

/// The allocations of a whole battle, its setting up included, in buffers that the same battle has warmed.
fn allocations_of_a_rerun(world: &World) -> u64 {
    let mut battle = Battle::new(world, 3);
    // Twice, because two of the buffers swap places every tick.
    for _ in 0..2 {
        battle.finish();
        battle.reset(3);
    }
    let rerun = || {
        battle.finish();
        battle.reset(3);
    };
    allocation_counter::measure(rerun).count_total
}

#[test]
fn a_steady_tick_allocates_nothing_in_any_bundled_battle() {
    let smaller = ["red", "blue"].map(|team| {
        Override::new(
            format!("teams.{team}.spawn"),
            "[{creature: soldier, count: 100, at: [600, 600], scatter: 25}]",
        )
    });
    for name in World::bundled() {
        let world = World::load(name).unwrap();
        let world =
            if world.compiled().defs().unit_count() > 1000 { world.with(&smaller).unwrap() } else { world };
        assert_eq!(allocations_of_a_rerun(&world), 0, "{name}");
    }
}

#[test]
fn the_counter_sees_a_battle_that_is_not_warm() {
    let world = World::load("ambush").unwrap();
    assert!(allocation_counter::measure(|| _ = Battle::new(&world, 3).finish()).count_total > 0);
}
