//! What a side shares, how far and how soon.

use skirmish_sim::{Event, Ticks};

use super::minds::*;
use crate::support::*;

const RULES: &str = "rules: {call_radius: 10, call_delay: 1}";

#[test]
fn a_signal_reaches_allies_within_the_radius_after_the_delay() {
    let listener =
        "options: {answer: {action: wait, weight: 2, gates: {since_signal: {of: help, max: 9}}}, wait: {}}";
    let listeners = [friend("near", 9.0, 0.0), friend("far", -11.0, 0.0), foe("enemy", 0.0, 3.0)];
    let scenario = blow(FAN, "").top(RULES).cast([thinking(hero(), "options: {wait: {signal: help}}")]);
    let minds = Minds::of(scenario.cast(listeners.map(|actor| thinking(actor, listener))), 3.0);
    let raised = when!(minds.play, Event::Signalled { .. });
    assert_eq!(raised.len(), 1);
    assert_eq!(minds.options("near"), ["wait", "answer"]);
    assert_prompt(minds.course("near")[1].1, raised[0] + 60);
    assert_eq!([minds.options("far"), minds.options("enemy")], [["wait"], ["wait"]]);
}

/// When a blind ally that hears little but calls, this far behind a lookout, first knows of the enemy; and when the lookout did.
fn learns(distance: f32, tells: bool, heeds: bool) -> (Option<Ticks>, Ticks) {
    let brain = |reports| format!("reports: {reports}, options: {{hold: {{}}}}");
    let ally = friend("ally", -distance, 0.0)
        .with(&format!("vision: false, hearing: {{radius: 1}}, brain: {{{}}}", brain(heeds)));
    let minds = Minds::of(
        blow(FAN, "").top(RULES).cast([thinking(hero(), &brain(tells)), ally, post(20.0, 0.0)]),
        3.0,
    );
    let first = |unit| minds.thinks(unit).find(|think| !think.candidates.is_empty()).map(|think| think.tick);
    (first("ally"), first("hero").unwrap())
}

#[test]
fn a_report_carries_within_the_radius_after_the_delay() {
    let (told, seen) = learns(9.0, true, true);
    assert_prompt(told.unwrap(), seen + 60);
    assert_eq!(learns(11.0, true, true).0, None);
}

#[test]
fn nothing_leaks_to_or_from_a_brain_without_reports() {
    assert_eq!([learns(5.0, true, false).0, learns(5.0, false, true).0], [None, None]);
}

#[test]
fn a_shot_in_flight_dooms_its_target_until_it_lands() {
    let brain = "options: {shoot: {gates: {doomed: {max: 0.9}}}, wait: {weight: 0.1}}";
    let orb = blow("shot: {spread: 0, range: 28, speed: 5}", "damage: 40, windup: 0.2, recovery: 0.2");
    let fight = |health: f32| {
        let imp = foe("imp", 20.0, 0.0).with(&format!("health: {health}"));
        Minds::of(orb.clone().cast([thinking(hero(), brain), imp]), 3.5)
    };
    let frail = fight(20.0);
    assert_eq!((frail.play.fired().len(), frail.input("hero", "doomed", Some("imp"))), (1, 1.0));

    let mut stout = fight(10_000.0);
    let (doomed, thought_at) = (stout.input("hero", "doomed", Some("imp")), stout.last("hero").tick);
    let in_flight = when!(stout.play, Event::Fired(_)).into_iter().filter(|&tick| tick < thought_at).count();
    assert!(in_flight > 5);
    assert_near(doomed * 10_000.0, in_flight as f32 * stout.play.until(5.0).damages()[0]);
}
