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

/// A unit that enters late, or has a duty to keep track of, gets lists of its own once. Any other gets none.
fn allowance(world: &World) -> u64 {
    const EACH: usize = 16;
    let mut battle = Battle::new(world, 3);
    battle.finish();
    let (starters, plans) = (world.compiled().defs().unit_count(), &world.compiled().playbook().spawns);
    let (early, late) = battle.sim().units().split_at(starters);
    (EACH * (late.len() + early.iter().filter(|unit| plans[unit.spawn.index()].duty.is_some()).count()))
        as u64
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
        let (allocations, allowed) = (allocations_of_a_rerun(&world), allowance(&world));
        assert!(allocations <= allowed, "{name}: {allocations}, against {allowed}");
    }
}

#[test]
fn the_counter_sees_a_battle_that_is_not_warm() {
    let world = World::load("ambush").unwrap();
    assert!(allocation_counter::measure(|| _ = Battle::new(&world, 3).finish()).count_total > 0);
}
