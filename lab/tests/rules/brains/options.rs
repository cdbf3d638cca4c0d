//! The keys that say when an option starts and ends.

use skirmish_sim::{Event, Ticks};
use skirmish_trace::{Cause, Hold};

use super::minds::*;
use crate::support::*;

/// 12 ticks of wind-up, 6 active and 30 of recovery.
const SLOW: &str = "damage: 1, windup: 0.2, active: 0.1, recovery: 0.5";
const SWING: Ticks = 48;
const REST: &str = "rest: {action: wait, weight: 0.1}";

fn duel(options: &str, seconds: f32) -> Minds {
    let scenario = blow(FAN, SLOW).attack("second", FAN, SLOW).attack("third", FAN, SLOW);
    Minds::of(
        scenario.cast([thinking(hero(), &format!("options: {{{options}, {REST}}}")), post(1.5, 0.0)]),
        seconds,
    )
}

fn starts(minds: &Minds) -> Vec<(Ticks, String)> {
    let started = |&(tick, event): &(Ticks, Event)| {
        let Event::AttackStarted { attack, .. } = event else { return None };
        Some((tick, minds.play.defs()[attack].name.clone()))
    };
    minds.play.log.iter().filter_map(started).collect()
}

fn attacks(minds: &Minds) -> Vec<String> {
    starts(minds).into_iter().map(|start| start.1).collect()
}

#[test]
fn a_cooldown_runs_from_the_end_of_the_recovery() {
    let minds = duel("hit: {action: use, attack: blow, cooldown: 2}", 7.0);
    let starts = starts(&minds);
    assert_eq!(starts.len(), 3);
    starts.windows(2).for_each(|pair| assert_prompt(pair[1].0, pair[0].0 + SWING + 120));
    assert_eq!(minds.causes("hero", "hit"), [Cause::Cooldown]);
}

#[test]
fn an_option_for_once_is_taken_once() {
    let minds = duel("hit: {action: use, attack: second, once: true}", 5.0);
    assert_eq!(attacks(&minds), ["second"]);
    assert_eq!(minds.causes("hero", "hit"), [Cause::Once]);
}

const COMBO: &str =
    "a: {action: use, attack: blow, once: true, then: b}, c: {action: use, attack: third, weight: 0}";

#[test]
fn then_follows_with_no_gap_whatever_the_scores() {
    let minds = duel(&format!("{COMBO}, b: {{action: use, attack: second, weight: 0, then: c}}"), 5.0);
    assert_eq!(attacks(&minds), ["blow", "second", "third"]);
    starts(&minds).windows(2).for_each(|pair| assert!(pair[1].0 - pair[0].0 <= SWING + 1, "{pair:?}"));
    let first_of_b = minds.thinks("hero").find(|think| think.option.is_some_and(|option| option == "b"));
    assert_eq!(first_of_b.unwrap().hold, Some(Hold::Chained));
}

#[test]
fn a_combo_stops_at_a_step_whose_gates_are_closed() {
    let closed = "b: {action: use, attack: second, weight: 0, then: c, gates: {health: {max: 50%}}}";
    assert_eq!(attacks(&duel(&format!("{COMBO}, {closed}"), 5.0)), ["blow"]);
}

#[test]
fn min_time_holds_against_a_better_option_unless_that_is_urgent() {
    let broken_in_after = |keys: &str| {
        let better = format!(
            "b: {{action: wait, weight: 2, gates: {{since_choice: {{min: 0.5, stay: {{min: 0}}}}}}{keys}}}"
        );
        let minds = duel(&format!("a: {{action: wait, min_time: 2}}, {better}"), 3.0);
        let course = minds.course("hero");
        assert_eq!(minds.options("hero"), ["a", "b"]);
        (course[1].1 - course[0].1, minds.causes("hero", "b"))
    };
    assert_eq!(broken_in_after(""), (120, vec![Cause::Held]));
    assert_eq!(broken_in_after(", urgent: true"), (30, vec![]));
}

#[test]
fn min_time_does_not_outlast_the_gates() {
    let minds = duel("a: {action: wait, min_time: 2, once: true, gates: {since_choice: {max: 0.55}}}", 3.0);
    let course = minds.course("hero");
    assert_eq!((course[1].0, course[1].1 - course[0].1), ("rest", 36));
}

#[test]
fn max_time_ends_an_option_and_starts_its_cooldown() {
    let minds = duel("a: {action: wait, max_time: 1, cooldown: 0.5}", 2.0);
    let first = minds.course("hero")[0].1;
    assert_eq!(minds.course("hero"), [("a", first), ("rest", first + 60), ("a", first + 90)]);
    assert_eq!(duel("a: {action: wait, max_time: 1}", 2.0).causes("hero", "a"), [Cause::MaxTime]);
}

#[test]
fn stay_keeps_an_option_open_but_does_not_open_it() {
    let healing = |health: f32, stay: &str| {
        let brain =
            format!("options: {{hide: {{action: wait, gates: {{health: {{max: 50%{stay}}}}}}}, {REST}}}");
        let hero = hero().with(&format!("regen: {{health: 20}}, brain: {{{brain}}}")).hurt_to(health);
        Minds::of(blow(FAN, "").cast([hero, post(9.0, 0.0)]), 4.0).course("hero")
    };
    let stay = ", stay: {max: 90%}";
    assert_prompt(healing(0.4, "")[1].1, 31);
    assert_prompt(healing(0.4, stay)[1].1, 151);
    assert_eq!(healing(0.6, stay).iter().map(|step| step.0).collect::<Vec<_>>(), ["rest"]);
}

#[test]
fn slots_are_never_exceeded_and_the_turn_goes_round() {
    for slots in [1, 2] {
        let brain = format!("options: {{hit: {{action: use, attack: blow, slots: {slots}}}, {REST}}}");
        let pack =
            [("a", 2.5, 0.0, 180.0), ("b", -2.5, 0.0, 0.0), ("c", 0.0, 2.5, -90.0), ("d", 0.0, -2.5, 90.0)];
        let wolves = pack.map(|(name, x, y, facing)| thinking(friend(name, x, y).facing(facing), &brain));
        let scenario =
            blow(FAN, SLOW).top("rules: {friendly_fire: false}").cast(wolves).cast([post(0.0, 0.0)]);
        let mut play = scenario.play(0.0);
        let (ids, mut most) = (pack.map(|wolf| play.id(wolf.0)), 0);
        for _ in 0..900 {
            play.step();
            let holders =
                ids.iter().filter(|&&id| play.battle.choice(id).is_some_and(|choice| choice.option == 0));
            most = most.max(holders.count());
        }
        assert_eq!(most, slots);
        let turns = ids.map(|id| count!(play, Event::AttackStarted { unit, .. } if unit == id));
        let (least, most) = (turns.iter().min().unwrap(), turns.iter().max().unwrap());
        assert!(*least >= 3 * slots && most - least <= 1, "{turns:?}");
    }
}
