//! The same world and seed give the same battle: in every build, on every platform, on any number of threads.

use std::{fs, path::Path};

use skirmish_lab::Battle;
use skirmish_sim::RULES_VERSION;
use skirmish_worlds::{Override, World};

use super::support::*;

fn finished(world: &World, seed: u64) -> Battle {
    let mut battle = Battle::new(world, seed);
    battle.finish();
    battle
}

fn final_hash(world: &World, seed: u64) -> u64 {
    finished(world, seed).hash()
}

/// The hash at the end of each world's battle on seed 1.
const GOLDEN: [(&str, &str); 9] = [
    ("ambush", "18996a3a364843b5"),
    ("brawl", "3f8bfcc505d0804c"),
    ("cards", "5e1aa5430c35ef58"),
    ("firefight", "c2fb86f2ebe71820"),
    ("marines", "410b4152004de562"),
    ("mixed", "0daba4335a9d18b4"),
    ("range", "f34471dfa8e1da9c"),
    ("shapes", "5046d0a958f4e123"),
    ("village", "693bba7b45a55247"),
];

/// If this fails because the rules or the built-in brains changed on purpose, pin the new hashes above.
#[test]
fn golden_hashes_hold_for_this_rules_version() {
    let found =
        GOLDEN.map(|(name, _)| (name, format!("{:016x}", final_hash(&World::load(name).unwrap(), 1))));
    assert_eq!(found, GOLDEN.map(|(name, hash)| (name, hash.to_owned())));
}

/// The rules version and the golden hashes of the last release. A release with new rules adds its own
/// `tests/fixtures/rules-N`, which is never edited or made again.
fn last_release() -> (u32, String) {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    let names = fs::read_dir(&fixtures).unwrap().map(|entry| entry.unwrap().file_name());
    let version = names.filter_map(|name| name.to_str()?.strip_prefix("rules-")?.parse().ok()).max().unwrap();
    (version, fs::read_to_string(fixtures.join(format!("rules-{version}/hashes.txt"))).unwrap())
}

/// A trace is verified only under the version that it was made with, so changed battles need a new one. It
/// goes up once for each release, however often the hashes are pinned in between.
fn version_fits(version: u32, pinned: &[(&str, &str)]) -> bool {
    let (released, hashes) = last_release();
    let unchanged = hashes.lines().all(|line| pinned.contains(&line.split_once(' ').unwrap()));
    version == released + 1 || (version == released && unchanged)
}

#[test]
fn golden_hashes_differ_from_the_last_release_only_under_the_next_rules_version() {
    assert!(version_fits(RULES_VERSION, &GOLDEN), "RULES_VERSION must be {}", last_release().0 + 1);
}

#[test]
fn pinning_again_or_dropping_a_hash_needs_exactly_the_next_version() {
    let (released, hashes) = last_release();
    let same: Vec<_> = hashes.lines().map(|line| line.split_once(' ').unwrap()).collect();
    let pinned_again = [&[(same[0].0, "0")], &same[1..]].concat();
    let verdicts = |pinned| [0, 1, 2].map(|above| version_fits(released + above, pinned));
    assert_eq!(verdicts(&same), [true, true, false]);
    assert_eq!(verdicts(&pinned_again), [false, true, false]);
    assert_eq!(verdicts(&same[1..]), [false, true, false]);
}

/// Enough units for both thinking and moving to be shared between threads.
fn crowd(scatter: u32, seconds: f32) -> World {
    let sets = ["red", "blue"].into_iter().flat_map(|team| {
        [("count", 1000), ("scatter", scatter)]
            .map(|(key, value)| Override::new(format!("teams.{team}.spawn.0.{key}"), value))
    });
    World::load("armies")
        .unwrap()
        .with(&sets.chain([Override::new("time_limit", seconds)]).collect::<Vec<_>>())
        .unwrap()
}

#[test]
fn a_large_battle_is_the_same_on_any_number_of_threads() {
    // In the sparse one, units that doze and units that think compete to report an enemy.
    let sparse = crowd(140, 3.0).with(&[Override::new("rules.call_radius", 20)]).unwrap();
    for world in [crowd(70, 1.5), sparse] {
        assert!(world.compiled().can_share_thinks(), "one thread would do all the thinking");
        let on = |threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let battle = finished(&world, 1);
                (battle.hash(), battle.state_digest())
            })
        };
        let alone = on(1);
        assert_eq!([on(2), on(5)], [alone; 2]);
        assert_ne!(final_hash(&world, 2), alone.0);
    }
}

#[test]
fn the_size_of_the_grid_changes_nothing() {
    let world = crowd(70, 1.5);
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

/// The two battles, a second in, after checking that only the digest of all state tells them apart.
#[track_caller]
fn told_apart_by_the_digest_alone(scenarios: [Scenario; 2]) -> [Battle; 2] {
    let [a, b] = scenarios.each_ref().map(|scenario| scenario.play(1.0).battle);
    assert_eq!(a.hash(), b.hash());
    assert_ne!(a.state_digest(), b.state_digest());
    assert_eq!(a.state_digest(), scenarios[0].play(1.0).battle.state_digest());
    [a, b]
}

#[test]
fn the_state_digest_notices_a_status() {
    told_apart_by_the_digest_alone([5, 6].map(|seconds| {
        blow(FAN, "effects: [{status: curse}]")
            .top(&format!("statuses: {{curse: {{duration: {seconds}}}}}"))
            .cast([hero().strikes(), foe("mark", 2.0, 0.0)])
    }));
}

#[test]
fn the_state_digest_notices_a_wound() {
    let body = "all: {at: [0, 0.9], size: [1, 1.8], structures: {arm: {spread: 1.5}}}";
    let battles = told_apart_by_the_digest_alone([0, 1].map(|chance| {
        blow(BEAM, &format!("damage: 1, wound_chance: {chance}"))
            .top(&format!("silhouettes: {{block: {{{body}}}}}"))
            .cast([
                hero().does("{attack: blow, target: mark}"),
                foe("mark", 5.0, 0.0).with("silhouette: block"),
            ])
    }));
    assert_eq!(battles.map(|battle| battle.sim().units()[1].kit.wounds.len()), [0, 1]);
}

#[test]
fn the_state_digest_notices_a_memory() {
    // The hero sees the mark and turns its back. In one battle it has forgotten the mark a second later.
    let hero =
        hero().with("vision: [{radius: 20, angle: 90}], hearing: false").does("{time: 0.3, face: [0, 30]}");
    let battles = told_apart_by_the_digest_alone([0.1, 30.0].map(|seconds| {
        blow(FAN, "")
            .top(&format!("rules: {{memory: {seconds}}}"))
            .cast([hero.clone(), foe("mark", 8.0, 0.0)])
    }));
    let [forgotten, remembered] = battles.map(|battle| format!("{:?}", battle.sim().whole_state()));
    assert_eq!(forgotten, remembered, "only the minds should differ");
}

#[test]
fn spotting_quietly_leaves_out_those_events_and_changes_nothing_else() {
    let is_spotting = |event: &&skirmish_sim::Event| matches!(event, skirmish_sim::Event::Spotted { .. });
    let world = World::load("ambush").unwrap();
    let (mut loud, mut quiet, mut spottings) = (Battle::new(&world, 1), Battle::new(&world, 1), 0);
    quiet.spot_quietly();
    while loud.outcome().is_none() {
        loud.step();
        quiet.step();
        spottings += loud.events().iter().filter(is_spotting).count();
        assert!(loud.events().iter().filter(|event| !is_spotting(event)).eq(quiet.events()));
    }
    assert!(spottings > 0);
    assert_eq!(loud.state_digest(), quiet.state_digest());
}
