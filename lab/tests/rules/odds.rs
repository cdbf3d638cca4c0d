//! The odds that are shown, against rounds that are really fired.

use skirmish_lab::Battle;
use skirmish_sim::{Event, shots::ShotGeometry};
use skirmish_worlds::World;

use super::support::*;

const ROUNDS: usize = 100_000;

/// Four and a half standard errors, and the integral's own error.
#[track_caller]
fn assert_sampled(what: &str, count: usize, of: usize, chance: f32) {
    let share = count as f32 / of as f32;
    let allowed = 4.5 * (chance * (1.0 - chance) / of as f32).sqrt() + 1e-4;
    assert!((share - chance).abs() <= allowed, "{what}: sampled {share}, expected {chance}");
}

fn range(posture: &str, aim: &str) -> Scenario {
    let shooter = hero().does(&format!("{{time: 0.5, attack: blow, target: mark, aim: {aim}}}"));
    let mark = foe("mark", 16.0, 5.0).does(&format!("{{posture: {posture}}}"));
    blow("shot: {spread: 4, range: 28, rounds: 1000, interval: 0.01, pellets: 100}", "").cast([shooter, mark])
}

/// Fires every round and checks each region. Returns the share inside the ring, and the odds of cover.
fn check(stage: Scenario) -> (f32, f32) {
    let mut battle = Battle::new(&stage.world(), 1);
    let defs = battle.sim().defs().clone();
    let mut hits = vec![0; defs.region_names.len()];
    let (mut geometry, mut fired, mut in_ring) = (None::<ShotGeometry>, 0, 0);
    while fired < ROUNDS {
        assert_eq!(battle.outcome(), None);
        battle.step();
        for event in battle.events() {
            match event {
                Event::Hit(hit) => hits[hit.region.index()] += 1,
                Event::Fired(ray) => {
                    assert_eq!(*geometry.get_or_insert(ray.geometry), ray.geometry);
                    fired += 1;
                    in_ring += usize::from(ray.sample.distance(ray.geometry.aim) <= ray.geometry.radius);
                }
                _ => {}
            }
        }
    }
    let geometry = geometry.unwrap();
    let odds = battle.sim().odds(&geometry);
    for (region, &chance) in defs[geometry.outline.unwrap().silhouette].regions.iter().zip(&odds.regions) {
        assert_sampled(&defs[region.name], hits[region.name.index()], fired, chance);
    }
    let total: f32 = odds.regions.iter().sum();
    assert!(total > 0.02);
    assert_sampled("any region", hits.iter().sum(), fired, total);
    (in_ring as f32 / fired as f32, odds.covered)
}

#[test]
fn standing_and_the_ring_holds_86_and_a_half_percent() {
    let (in_ring, covered) = check(range("standing", "upper_torso"));
    assert!((in_ring - 0.865).abs() < 0.005 && covered == 0.0);
}

#[test]
fn crouched_and_prone() {
    check(range("crouching", "upper_torso"));
    check(range("prone", "head"));
}

#[test]
fn behind_a_low_wall() {
    for (posture, height) in [("standing", "height: 1.2"), ("crouching", "height: 0.9")] {
        assert!(check(range(posture, "head").obstacle([15.0, 5.0], [0.5, 4.0], height)).1 > 0.02);
    }
}

#[test]
fn half_behind_a_pillar_and_a_crate() {
    let stage = range("standing", "upper_torso").obstacle([12.0, 4.4], [1.0, 1.0], "");
    assert!(check(stage.obstacle([14.5, 4.0], [1.0, 1.0], "height: 1.1")).1 > 0.1);
}

#[test]
fn half_behind_a_round_pillar_a_slanted_wall_and_a_notched_one() {
    let stage = range("standing", "upper_torso").shape("{at: [42, 34.4], radius: 0.55}");
    assert!(check(stage.shape("{at: [44.5, 34], size: [2, 0.3], angle: 60, height: 1.2}")).1 > 0.1);
    let notched = "{polygon: [[40, 31], [45, 31], [45, 34.7], [44, 32], [41, 32], [40, 36]], height: 1.2}";
    assert!(check(range("standing", "upper_torso").shape(notched)).1 > 0.1);
}

#[test]
fn behind_the_last_of_many_obstacles() {
    let kerb = |stage: Scenario, step: u8| {
        let along = 1.0 + f32::from(step) / 2.0;
        stage.obstacle([along, along * 5.0 / 16.0], [0.2, 1.0], "height: 0.05")
    };
    let stage = (0..24).fold(range("standing", "upper_torso"), kerb);
    assert!(check(stage.obstacle([15.0, 5.0], [0.5, 4.0], "height: 1.2")).1 > 0.1);
}

#[test]
fn sampled_uniformly_in_the_open_and_behind_cover() {
    let stage = range("standing", "abdomen").top("rules: {spread_distribution: uniform}");
    assert!(check(stage.clone()).0 > 0.9999);
    assert!(check(stage.obstacle([15.0, 5.0], [0.5, 4.0], "height: 1")).1 > 0.1);
}

#[test]
fn the_firing_range_gives_its_stated_rates() {
    const SEEDS: usize = 10_000;
    let mut battle = Battle::new(&World::load("range").unwrap(), 0);
    let (mut bulls, mut boards) = (0, 0);
    for seed in 0..SEEDS {
        battle.reset(seed as u64);
        while !battle.events().iter().any(|event| matches!(event, Event::Landed { .. })) {
            assert_eq!(battle.outcome(), None);
            battle.step();
        }
        for event in battle.events() {
            match event {
                Event::Hit(hit) if battle.sim().defs()[hit.region] == "bull" => bulls += 1,
                Event::Hit(_) => boards += 1,
                Event::Fired(ray) if seed == 0 => {
                    let odds = battle.sim().odds(&ray.geometry).regions;
                    assert!((odds[0] - 0.263).abs() < 5e-4 && (odds[1] - 0.650).abs() < 5e-4, "{odds:?}");
                }
                _ => {}
            }
        }
    }
    assert_sampled("bull", bulls, SEEDS, 0.263);
    assert_sampled("board", boards, SEEDS, 0.650);
}
