//! What a brain expects of a hit is what the rules then do.

use std::cell::Cell;

use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};

use super::minds::*;
use crate::support::*;

const HEALTH: f32 = 5000.0;
/// It reads its estimate for half a second, and then attacks once.
const BRAIN: &str = "options: {hold: {weight: 0.1, considerations: {expected_damage: {output: [1, 1]}}}, \
                     hit: {action: use, attack: blow, once: true, gates: {fruitless: {min: 0.5}}}}";

/// The keys of an attack whose crits are certain or impossible, so that one hit is its own mean.
fn attack() -> impl Strategy<Value = String> {
    let effects = vec![
        "{damage: 7, type: fire}",
        "{status: exposed}",
        "{damage: 11}",
        "{damage: 13, below_health: 50%}",
        "{leech: 50%, on: self}",
    ];
    let crit = (0..2, 0..2, select(vec![0, 3]), select(vec![1.5, 2.0]));
    (5..60, 5..120, select(vec!["fire", "piercing"]), crit, subsequence(effects, 0..=3)).prop_map(
        |(damage, penetration, kind, (chance, flank, inner, multiplier), effects)| {
            format!(
                "damage: {damage}, penetration: {penetration}, type: {kind}, effects: [{}], \
                 crit: {{chance: {chance}, flank_bonus: {flank}, inner_radius: {inner}, multiplier: {multiplier}}}",
                effects.join(", ")
            )
        },
    )
}

fn victim() -> impl Strategy<Value = String> {
    let sides = subsequence(vec!["front", "side", "back"], 1..=3);
    let regions = select(vec!["upper_torso", "upper_torso, head, eyes, neck", "head"]);
    (sides, regions, 10..90, select(vec![0, 30, 100, -50]), select(vec![0, 60])).prop_map(
        |(sides, regions, protection, fire, piercing)| {
            format!(
                "health: {HEALTH}, resistances: {{fire: {fire}%, piercing: {piercing}%}}, \
                 plates: {{mail: {{regions: [{regions}], sides: [{}], protection: {protection}}}}}",
                sides.join(", ")
            )
        },
    )
}

#[test]
fn the_expected_damage_of_a_hit_is_what_the_resolver_deals() {
    let config = Config { cases: 300, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    // Clear of the angles at which the side changes.
    let facing = select(vec![0.0, 40.0, 80.0, 100.0, 150.0, 180.0, -90.0, -20.0]);
    let cases = (select(vec![FAN, BEAM]), attack(), victim(), facing, select(vec![1.0, 0.3]), any::<bool>());
    let hurt = Cell::new(0);
    let verdict = runner.run(&cases, |(delivery, attack, victim, facing, health_share, exposed)| {
        let minds = |seconds| {
            let hexer = friend("hexer", 2.0, 2.0).with("weapons: [hex]");
            let cast = [
                thinking(hero(), BRAIN),
                foe("mark", 2.0, 0.0).facing(facing).with(&victim).hurt_to(health_share),
                if exposed { hexer.facing(-90.0).does("{attack: curse}") } else { hexer },
            ];
            let curse = "shape: {rect: {length: 2, width: 0.2}}, windup: 0, effects: [{status: exposed}]";
            let scenario =
                blow(delivery, &attack).weapon(&format!("hex: {{attacks: {{curse: {{{curse}}}}}}}"));
            Minds::of(scenario.top("rules: {friendly_fire: false}").cast(cast), seconds)
        };
        let (before, after) = (minds(0.45), minds(1.2));
        let expected = before.input("hero", "expected_damage", Some("mark"));
        let dealt = before.play.health("mark") - after.play.health("mark");
        prop_assert!((expected - dealt).abs() < 0.02 + 0.002 * dealt, "expected {expected}, dealt {dealt}");
        hurt.set(hurt.get() + u32::from(dealt > 0.0));
        Ok(())
    });
    verdict.unwrap_or_else(|error| panic!("{error}"));
    assert!(hurt.get() > 200, "only {} hits did harm", hurt.get());
}

#[test]
fn a_raised_guard_is_expected_to_stop_most_of_a_blow_from_the_front_only() {
    let expected = |facing| {
        let guard = foe("mark", 2.0, 0.0).facing(facing).with("weapons: [shield]").does("{guard: true}");
        let minds = Minds::of(blow(FAN, "damage: 20").cast([thinking(hero(), BRAIN), guard]), 0.45);
        minds.input("hero", "expected_damage", Some("mark"))
    };
    assert_near(expected(180.0), 4.0);
    assert_near(expected(0.0), 20.0);
}

#[test]
fn the_hit_chance_that_a_brain_reckons_with_is_that_of_its_rounds() {
    // It has one region, so there is no other aim to weigh.
    let slab = "silhouettes: {slab: {board: {at: [0, 0.9], size: [0.5, 1.8]}}}";
    let covers = [(0.0, ""), (0.0, "height: 1.1"), (2.0, ""), (2.1, "height: 1.2")];
    for ((aside, cover), spread) in
        covers.into_iter().flat_map(|cover| ["gaussian", "uniform"].map(|spread| (cover, spread)))
    {
        let brain = "options: {shoot: {considerations: {hit_chance: {output: [1, 1]}}}}";
        let scenario =
            blow("shot: {spread: 4, range: 30}", "damage: 1, penetration: 1, windup: 0, recovery: 0.02")
                .top(slab)
                .top(&format!("rules: {{spread_distribution: {spread}}}"))
                .cast([
                    thinking(hero(), brain),
                    foe("post", 16.0, 0.0).with("health: 1e6, silhouette: slab"),
                ]);
        let is_open = (aside, cover) == (0.0, "");
        let minds = Minds::of(
            if is_open { scenario } else { scenario.obstacle([15.0, aside + 0.1], [0.4, 4.0], cover) },
            60.0,
        );
        let (expected, rounds) =
            (minds.input("hero", "hit_chance", Some("post")), minds.play.fired().len() as f32);
        let share = minds.play.hits().len() as f32 / rounds;
        assert!(rounds > 1000.0 && (0.1..0.9).contains(&share), "{rounds} rounds, {share}");
        let error = (share * (1.0 - share) / rounds).sqrt();
        assert!(
            (expected - share).abs() < 4.0 * error,
            "{spread} {aside} {cover}: {expected}, against {share}"
        );
    }
}
