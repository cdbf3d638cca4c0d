//! The same world and seed give the same battle: in every build, on every platform, on any number of threads.

use skirmish_lab::Battle;
use skirmish_sim::RULES_VERSION;
use skirmish_worlds::{Override, World};

fn final_hash(world: &World, seed: u64) -> u64 {
    let mut battle = Battle::new(world, seed);
    battle.finish();
    battle.hash()
}

/// If this fails because the rules or the built-in brains changed on purpose, raise `RULES_VERSION` and pin
/// the new hashes with it. A trace can be verified only under the version that it was made with.
#[test]
fn golden_hashes_hold_for_this_rules_version() {
    let golden = [
        ("ambush", "3e003aea5c75e9ad"),
        ("brawl", "345a5e17e2463cab"),
        ("cards", "c2bd2810ae320c4d"),
        ("firefight", "5d90478e41b0a04b"),
        ("marines", "c144c8f476827f35"),
        ("mixed", "e0fafe9aafb79a70"),
        ("range", "f34471dfa8e1da9c"),
        ("shapes", "5bddb85f9927cb2b"),
        ("village", "ce7790acb1c7a520"),
    ];
    let found =
        golden.map(|(name, _)| (name, format!("{:016x}", final_hash(&World::load(name).unwrap(), 1))));
    assert_eq!((RULES_VERSION, found), (1, golden.map(|(name, hash)| (name, hash.to_owned()))));
}

/// Enough units for both thinking and moving to be shared between threads.
fn crowd() -> World {
    let sets = ["red", "blue"].into_iter().flat_map(|team| {
        [("count", 1000), ("scatter", 70)]
            .map(|(key, value)| Override::new(format!("teams.{team}.spawn.0.{key}"), value))
    });
    World::load("armies")
        .unwrap()
        .with(&sets.chain([Override::new("time_limit", 1.5)]).collect::<Vec<_>>())
        .unwrap()
}

#[test]
fn a_large_battle_is_the_same_on_any_number_of_threads() {
    let world = crowd();
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| final_hash(&world, 1))
    };
    let alone = on(1);
    assert_eq!([on(2), on(5)], [alone; 2]);
    assert_ne!(final_hash(&world, 2), alone);
}

#[test]
fn the_size_of_the_grid_changes_nothing() {
    let world = crowd();
    let with_cell =
        |side: f32| final_hash(&world.with(&[Override::new("rules.grid_cell", side)]).unwrap(), 1);
    assert_eq!(with_cell(3.0), with_cell(10.0));
}

#[test]
fn marines_is_the_fight_that_smax_runs() {
    let mut battle = Battle::new(&World::load("marines").unwrap(), 0);
    let (mut wins_for_six, mut ticks) = (0, 0);
    for seed in 0..500 {
        battle.reset(seed);
        wins_for_six += u32::from(battle.finish() == skirmish_sim::Outcome::Win(skirmish_sim::TeamId(1)));
        ticks += battle.tick();
    }
    assert!(wins_for_six >= 475, "{wins_for_six}");
    assert!((5 * 16..=8 * 16).contains(&(ticks / 500)), "{ticks}");
}
