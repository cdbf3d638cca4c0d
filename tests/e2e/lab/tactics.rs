//! The lab on a brain with states, a place query, a combo and turns.

use serde_json::json;

use super::*;

const DRILL: &str = "\
time_limit: 10
rules: {friendly_fire: false}
weapons:
  club: {attacks: {bash: {shape: {sector: {radius: 2, angle: 40}}, windup: 0.2, recovery: 0.2, damage: 5}}}
brains:
  own:
    states:
      calm: {to: {keen: {since_state: {min: 1}}}}
      keen: {signal: charge}
    places:
      rear:
        from: [{points: [[6, 10], [8, 10], [9, 10]]}]
        gates:
          distance: {min: 5.5}
        considerations: {away: {range: [0, 9], output: [1, 0.1]}}
    options:
      hit: {action: use, attack: bash, states: [keen], cooldown: 2, then: retire}
      retire: {action: go, place: rear, weight: 0}
      wait: {weight: 0.1}
creatures:
  pupil: {weapons: [club], vision: {radius: 30, angle: 360}, brain: own}
  post: {health: 1000, brain: idle}
teams:
  us: {spawn: [{creature: pupil, name: pupil, at: [12, 10], scatter: 0.3, facing: 0}]}
  them: {spawn: [{creature: post, at: [14, 10]}]}
";

fn drill(command: &str, sets: &[&str]) -> crate::support::Ran {
    let (verb, options) = command.split_once(' ').unwrap();
    let mut args: Vec<_> = [verb, "drill.yaml"].into_iter().chain(options.split(' ')).collect();
    args.extend(sets.iter().flat_map(|set| ["--set", set]));
    Sandbox::new().write("drill.yaml", DRILL).run_args(&args)
}

fn line_of(text: &str) -> String {
    format!("drill.yaml:{}", DRILL.lines().position(|line| line.contains(text)).unwrap() + 1)
}

/// The fates that have a cause, and the smallest change.
fn why(option: &str, sets: &[&str]) -> (Vec<Value>, Value) {
    let json = drill(&format!("why --action {option} --runs 3 --json"), sets).ok().json();
    let fates = json["fates"].as_array().unwrap().iter().filter(|fate| !fate["cause"].is_null());
    (fates.cloned().collect(), json["smallest_change"]["set"].clone())
}

#[test]
fn why_gives_each_rule_one_row_and_shortens_a_cooldown() {
    let (fates, change) = why("hit", &["brains.own.options.retire.enabled=false"]);
    assert_eq!(fates.iter().map(|fate| &fate["cause"]).collect::<Vec<_>>(), ["cooldown", "state"]);
    assert_eq!(fates[0]["place"], line_of("hit:"));
    assert_eq!(change, "brains.own.options.hit.cooldown=1");
}

#[test]
fn why_has_a_remedy_for_a_state_a_turn_and_a_held_option() {
    let never_keen = "brains.own.states.calm.to.keen.since_state.min=99";
    assert_eq!(why("hit", &[never_keen]).1, "brains.own.options.hit.states=[keen, calm]");

    let queueing =
        ["brains.own.options.watch={action: hold, weight: 5, slots: 1}", "teams.us.spawn.0.count=2"];
    let (fates, change) = why("watch", &queueing);
    assert_eq!((&fates[0]["cause"], change), (&json!("slots"), json!("brains.own.options.watch.slots=2")));

    let stubborn = [
        "brains.own.options.wait.min_time=99",
        "brains.own.options.watch={action: hold, weight: 5, gates: {since_state: {min: 2}}}",
    ];
    let (fates, change) = why("watch", &stubborn);
    assert_eq!((&fates[0]["cause"], &fates[0]["by"]), (&json!("held"), &json!("wait")));
    assert_eq!(change, "brains.own.options.watch.urgent=true");
}

#[test]
fn why_has_a_remedy_for_once_and_for_max_time() {
    let change = |keys: &str| {
        let watch = format!("brains.own.options.watch={{action: hold, weight: 5, {keys}}}");
        why("watch", &[&watch, "brains.own.options.hit.weight=0"]).1
    };
    assert_eq!(change("max_time: 1"), "brains.own.options.watch.max_time=2");
    assert_eq!(change("max_time: 1, once: true"), "brains.own.options.watch.once=false");
}

const TOO_FAR: [&str; 2] =
    ["brains.own.places.rear.gates.distance.min=9", "brains.own.options.retire.weight=0.5"];

#[test]
fn why_names_the_gate_that_closed_most_places_and_loosens_it() {
    let (fates, change) = why("retire", &TOO_FAR);
    assert_eq!((&fates[0]["cause"], &fates[0]["by"]), (&json!("place"), &json!("distance")));
    assert_eq!(change, "brains.own.places.rear.gates.distance.min=8");
    drill("why --unit pupil --tick 30 --action retire", &TOO_FAR)
        .ok()
        .says("the gate `distance` of `rear` closed 3 of its 3 candidates");
}

#[test]
fn one_think_shows_the_state_the_hold_and_each_place() {
    let ran =
        drill("why --unit pupil --tick 130", &[]).ok().says("chose retire on post-1, in the state `keen`");
    let ran = ran.says("whatever the scores, because another option's `then` led to it");
    let ran = ran.says("gate `distance`: 5 m").says("the answer").says("resting for");
    assert!(!ran.stdout.contains(" beat ") && !ran.stdout.contains("only open option"), "{}", ran.stdout);
}

#[test]
fn compare_tells_of_a_difference_of_state() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.yaml", DRILL)
        .write("b.yaml", DRILL.replace("since_state: {min: 1}", "since_state: {min: 5}"));
    sandbox.run("compare a.yaml b.yaml --runs 3").says("it is in the state `calm`, not `keen`");
}

#[test]
fn tune_finds_a_cooldown() {
    let tune = "tune --vary brains.own.options.hit.cooldown=0..9 --target attacks.pupil=2 --runs 100 --json";
    let cooldown = number(&drill(tune, &["brains.own.options.retire.enabled=false"]).ok().json()["value"]);
    // Two swings of half a second fit in the nine seconds for which it is keen, and a third does not.
    assert!((3.8..8.3).contains(&cooldown), "{cooldown}");
}

#[test]
fn tests_match_states_and_signals_and_refuse_names_that_nothing_has() {
    let test = |rule: &str| {
        let world = format!("{DRILL}tests: [{{name: it, runs: 2, events: [{rule}]}}]");
        Sandbox::new().write("drill.yaml", world).run("test drill.yaml")
    };
    test("{always: {type: state, unit: pupil, state: keen}}, {always: {type: signal, signal: charge}}").ok();
    test("{never: {type: decision, option: hit, state: calm}}, {always: {type: decision, option: hit, state: keen}}").ok();
    test("{always: {type: state, state: keen}, within: 0.5}").exits(1);
    test("{never: {type: state, state: kene}}").exits(2).warns("`keen`?");
    test("{never: {type: signal, signal: chrage}}").exits(2).warns("`charge`?");
}

#[test]
fn doctor_reports_a_state_never_entered_and_a_query_that_finds_no_place() {
    let cases = |finding: &str, sets: &[&str]| {
        let json = drill("doctor --runs 3 --json", sets).json();
        let check =
            json["checks"].as_array().unwrap().iter().find(|check| check["finding"] == finding).unwrap();
        check["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["message"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    drill("doctor --runs 3", &[]).ok();
    let never_keen = "brains.own.states.calm.to.keen.since_state.min=99";
    assert_eq!(
        cases("unused_state", &[never_keen]),
        [format!("Nobody ever enters the state `keen` ({}).", line_of("signal: charge"))]
    );
    let found = cases("no_place", &TOO_FAR);
    assert!(found.len() == 1 && found[0].contains("the query `rear`"), "{found:?}");
    let never_asked = [TOO_FAR[0], "brains.own.options.retire.gates={health: {max: 0.1}}"];
    assert_eq!(cases("no_place", &never_asked), [""; 0]);
}
