//! The tick rate decides how finely a battle is worked out, and not who wins it.

use skirmish_lab::Battle;
use skirmish_sim::{Event, Outcome, TeamId, UnitId, unit::Activity};
use skirmish_worlds::{Override, World};

use super::support::*;

const RATES: [u32; 6] = [20, 24, 30, 60, 144, 240];
const CHARGER: &str = "brain: charger, speed: 0";

fn at_rate(stage: &Scenario, rate: u32) -> Scenario {
    stage.clone().top(&format!("rules: {{tick_rate: {rate}}}"))
}

/// A hero that attacks a tough mark for as long as it can.
fn drill(delivery: &str, keys: &str) -> Scenario {
    blow(delivery, keys).cast([hero().with(CHARGER), foe("mark", 2.0, 0.0).with("health: 100000")])
}

#[test]
fn an_attack_repeats_as_often_at_any_tick_rate() {
    let timings = [
        ("windup: 0.074, active: 0.074, recovery: 0.074", 0.222),
        ("windup: 0.13, recovery: 0.11", 0.24 + 1.0 / 60.0),
    ];
    for (keys, cycle) in timings {
        for (delivery, rate) in [FAN, BEAM].into_iter().flat_map(|it| RATES.map(|rate| (it, rate))) {
            let hits = at_rate(&drill(delivery, &format!("damage: 1, {keys}")), rate).play(20.0).hits().len();
            assert!((hits as f32 - 20.0 / cycle).abs() <= 1.5, "{hits} hits with {keys} at {rate}");
        }
    }
}

#[test]
fn a_cooldown_keeps_its_remainder() {
    for rate in RATES {
        let orders = repeated("attack: blow", 2 * rate as usize, 1.0 / rate as f32);
        let play = at_rate(&blow(FAN, "cooldown: 0.127").cast([hero().does(&orders)]), rate).play(2.0);
        let starts = when!(play, Event::AttackStarted { .. });
        assert_eq!(starts[10] - starts[0], (1.27 * rate as f32).round() as u32, "at {rate}");
    }
}

#[test]
fn a_burst_and_a_grinding_swing_keep_their_pace_at_any_tick_rate() {
    let attacks = [
        ("shot: {spread: 0, rounds: 21, interval: 0.03}", "damage: 1", 0.6),
        (FAN, "damage: 1, active: 1.545, rehit: 0.074", 1.48),
    ];
    for (delivery, keys, first_to_last) in attacks {
        for rate in RATES {
            let stage = blow(delivery, keys).cast([hero().strikes(), foe("mark", 2.0, 0.0)]);
            let hits = when!(at_rate(&stage, rate).play(2.0), Event::Hit(_));
            assert_eq!(hits.len(), 21, "{keys} at {rate}");
            assert_eq!(hits[20] - hits[0], (first_to_last * rate as f32).round() as u32, "{keys} at {rate}");
        }
    }
}

#[test]
fn a_unit_thinks_as_often_at_any_tick_rate() {
    for rate in RATES {
        let mut battle = Battle::new(&at_rate(&drill(FAN, "damage: 1"), rate).world(), 1);
        let mut thinks = 0;
        for _ in 0..10 * rate {
            battle.step();
            thinks += battle.decisions().iter().filter(|decision| decision.unit == UnitId(0)).count();
        }
        assert_eq!(thinks, 100, "at {rate}");
    }
}

#[test]
fn no_think_falls_between_an_attack_and_its_repeat() {
    let mut play = at_rate(&drill(FAN, "damage: 1, windup: 0.2, recovery: 0.2"), 20).play(0.2);
    while play.hits().len() < 5 {
        assert_ne!(play.unit("hero").activity, Activity::Ready);
        play.step();
    }
}

#[test]
fn a_cancelled_wind_up_costs_the_same_time_at_any_tick_rate() {
    let rival = foe("rival", 2.0, 0.0).does("{time: 0.5, attack: jab}");
    let stage = blow(FAN, "damage: 50, windup: 1").attack("jab", FAN, "damage: 1");
    let stage = stage.cast([hero().with(CHARGER), rival]);
    for rate in [20, 60, 240] {
        let play = at_rate(&stage, rate).play(0.9);
        let again = when!(play, Event::AttackStarted { unit: UnitId(0), .. })[1];
        assert_eq!(again - when!(play, Event::Interrupted { .. })[0], rate / 20);
    }
}

#[test]
fn a_push_takes_the_same_course_at_any_tick_rate_and_slides_past_a_body() {
    let stage =
        blow("shape: {circle: {radius: 2}}", "knockback: 4").cast([hero().strikes(), foe("mark", 2.0, 0.0)]);
    for rate in [20, 60, 240] {
        assert_near(at_rate(&stage, rate).play(0.1).place("mark").x, 2.0 + 4.0 * (1.0 - 0.6 * 0.6));
        let grazing = at_rate(&stage, rate).cast([foe("bystander", 3.2, 0.75)]);
        let place = grazing.play(0.5).place("mark");
        assert!(place.x > 5.0, "{place} at {rate}");
    }
}

#[test]
fn a_burst_stops_when_its_target_falls() {
    let stage = blow("shot: {spread: 0, rounds: 40, interval: 0.1}", "damage: 40, recovery: 0.3");
    let script = "{attack: blow, target: first}, {time: 0.1, attack: blow, target: second}";
    let play = stage.cast([hero().does(script), foe("first", 6.0, 0.2), foe("second", 6.0, -3.0)]).play(3.0);
    assert_eq!(play.victims(), ["first", "first", "first", "second", "second", "second"]);
    assert_eq!(play.fired().len(), 6);
    let (death, starts) = (when!(play, Event::Death { .. })[0], when!(play, Event::AttackStarted { .. }));
    assert!(starts[1] > death + 18, "it recovers first: {death}, {starts:?}");
}

/// Three guards in a huddle, whom one club knocks back together.
const BRIDGE: &str = "
arena: {size: [24, 14]}
weapons:
  sword: {attacks: {slash: {shape: {sector: {radius: 1.8, angle: 100}}, damage: 14}}}
  club: {attacks: {smash: {shape: {sector: {radius: 2.4, angle: 120}}, windup: 0.6, damage: 30, knockback: 3}}}
creatures:
  guard: {health: 80, weapons: [sword], brain: charger}
  ogre: {health: 85, radius: 0.8, weight: 5, speed: 3, poise: 50, weapons: [club], brain: charger}
teams:
  ogres: {spawn: [{creature: ogre, at: [6, 7], scatter: 2}]}
  watch: {spawn: [{creature: guard, count: 3, at: [18, 7], scatter: 2}]}
";

#[test]
fn a_close_fight_has_the_same_odds_at_any_tick_rate() {
    const SEEDS: u64 = 1000;
    let percents = [20, 60, 240].map(|rate| {
        let world = World::parse(BRIDGE).unwrap().with(&[Override::new("rules.tick_rate", rate)]).unwrap();
        let won = |&seed: &u64| Battle::new(&world, seed).finish() == Outcome::Win(TeamId(0));
        (0..SEEDS).filter(won).count() as u64 * 100 / SEEDS
    });
    let (least, most) = (percents.iter().min().unwrap(), percents.iter().max().unwrap());
    assert!(most - least <= 8 && *most < 95, "{percents:?}");
}

/// A fighter steps out of a blow that it sees coming. At a low rate a think would often fall between its coming
/// into reach and its attack, and it would back off again with the attack unmade.
#[test]
fn fighters_that_dance_in_and_out_of_reach_land_as_many_blows_at_any_tick_rate() {
    let duel = BRIDGE
        .replace("brain: charger", "bravery: 1, reaction: 0.3")
        .replace("count: 3", "count: 1")
        .replace("health: 80", "health: 100000")
        .replace("health: 85", "health: 100000");
    let [coarse, fine] = [20, 240].map(|rate| {
        let world = World::parse(&duel).unwrap().with(&[Override::new("rules.tick_rate", rate)]).unwrap();
        let mut blows = 0;
        for seed in 0..40 {
            let mut battle = Battle::new(&world, seed);
            for _ in 0..20 * rate {
                battle.step();
                let is_ogres = |event: &&Event| matches!(event, Event::Hit(hit) if hit.attacker == UnitId(0));
                blows += battle.events().iter().filter(is_ogres).count();
            }
        }
        blows
    });
    assert!(fine > 400 && coarse.abs_diff(fine) * 100 < fine * 15, "{coarse} against {fine}");
}
