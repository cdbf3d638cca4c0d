//! `doctor` names a fault of conduct and the options that it comes of, on small brains written to have each.

use serde_json::json;

use super::*;

/// Sound as it stands: the hero walks up to the mark and cuts it down.
const YARD: &str = "\
time_limit: 40
arena: {size: [30, 20]}
statuses:
  venom: {duration: 3, damage: 4, type: poison}
weapons:
  blade: {attacks: {cut: {shape: {sector: {radius: 1.8, angle: 90}}, damage: 20, type: slashing}}}
  gun: {attacks: {fire: {shot: {spread: 0, range: 28}, windup: 0.5, recovery: 0.5, damage: 10}}}
brains:
  own:
    options:
      fight: {action: attack}
creatures:
  hero: {weapons: [blade], vision: {radius: 40, angle: 360}, brain: own}
  mark: {health: 100, vision: {radius: 40, angle: 360}, brain: idle}
teams:
  us: {spawn: [{creature: hero, at: [8, 10], scatter: 1, facing: 0}]}
  them: {spawn: [{creature: mark, at: [20, 10], facing: 180}]}
";

const FINDINGS: [&str; 5] = ["dithering", "no_progress", "under_fire", "futile_attack", "self_harm"];

/// Each case of those findings: the finding, its message and its options.
fn diagnosis(sets: &[&str]) -> Vec<(String, String, Value)> {
    let mut args = vec!["doctor", "yard.yaml", "--runs", "3", "--json"];
    args.extend(sets.iter().flat_map(|set| ["--set", set]));
    let json = Sandbox::new().write("yard.yaml", YARD).run_args(&args).json();
    let checks = json["checks"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|check| FINDINGS.iter().any(|it| check["finding"] == *it));
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let cases =
        checks.flat_map(|check| check["cases"].as_array().unwrap().iter().map(move |case| (check, case)));
    cases
        .map(|(check, case)| (text(&check["finding"]), text(&case["message"]), case["options"].clone()))
        .collect()
}

/// Asserts that there is one case, with these words, and these options in any order.
#[track_caller]
fn assert_only(sets: &[&str], finding: &str, words: &str, options: &[&str]) {
    let cases = diagnosis(sets);
    let [(found, message, named)] = &cases[..] else { panic!("{cases:#?}") };
    let is_named = |option: &&str| {
        named.as_array().unwrap().contains(&json!(option)) && message.contains(&format!("`{option}`"))
    };
    assert!(found == finding && message.contains(words), "{cases:#?}");
    assert!(named.as_array().unwrap().len() == options.len() && options.iter().all(is_named), "{cases:#?}");
}

#[test]
fn a_sound_brain_has_none_even_under_fire_or_on_a_long_walk() {
    assert_eq!(diagnosis(&[]), []);
    assert_eq!(diagnosis(&["creatures.mark={weapons: [gun], speed: 0, brain: charger}"]), []);
    assert_eq!(diagnosis(&["creatures.hero.speed=0.4"]), []);
}

#[test]
fn walking_to_and_fro() {
    let pacing = "brains.own={places: {north: {from: [{points: [[8, 18]]}]}, south: {from: [{points: [[8, 2]]}]}}, \
                  options: {up: {action: go, place: north, weight: 2, then: down}, \
                  down: {action: go, place: south, weight: 0}}}";
    assert_only(
        &[pacing, "time_limit=60", "rules.stalemate_time=60"],
        "no_progress",
        "with nothing gained",
        &["up", "down"],
    );
}

#[test]
fn flipping_slowly_or_fast_between_choices() {
    let flipping = |seconds: f32| {
        format!(
            "brains.own.options={{stare: {{action: hold, weight: 3, max_time: {seconds}, cooldown: {seconds}}}, \
             glare: {{action: hold, weight: 2}}}}"
        )
    };
    assert_only(&[&flipping(3.0)], "no_progress", "with nothing gained", &["stare", "glare"]);
    assert_only(&[&flipping(0.5), "time_limit=9"], "dithering", "flipping", &["stare", "glare"]);
}

#[test]
fn standing_on_an_errand_that_gets_nowhere() {
    let sets = [
        "brains.own.options.shun={action: step_back, weight: 2}",
        "creatures.hero.speed=0",
        "teams.us.spawn.0={at: [19, 10], scatter: 0}",
        "creatures.mark.weapons=[blade]",
    ];
    assert_only(&sets, "no_progress", "with nothing gained", &["shun"]);
}

#[test]
fn standing_under_fire() {
    let sets = [
        "creatures.mark={weapons: [gun], speed: 0, brain: charger}",
        "brains.own.options.stare={action: hold, weight: 2}",
    ];
    assert_only(&sets, "under_fire", "hero of us", &["stare"]);
}

#[test]
fn hitting_an_enemy_that_is_immune() {
    assert_only(
        &["creatures.mark.resistances.slashing=1", "time_limit=10"],
        "futile_attack",
        "100% of its hits do no damage",
        &["fight"],
    );
    let poisoning = [
        "creatures.mark.resistances.poison=1",
        "weapons.blade.attacks.cut.effects=[{status: venom}]",
        "brains.own.options.fight={action: use, attack: cut}",
    ];
    assert_only(&poisoning, "futile_attack", "100% of its hits give a status", &["fight"]);
}

#[test]
fn healing_the_unhurt() {
    let sets = [
        "weapons.blade.attacks.mend={affects: self, effects: [{heal: 20}]}",
        "brains.own.options.pray={action: use, attack: mend, weight: 2, cooldown: 2}",
    ];
    assert_only(&sets, "futile_attack", "100% of its healing goes to the unhurt", &["pray"]);
}

#[test]
fn harming_itself() {
    let sets = [
        "weapons.blade.attacks.cut.effects=[{damage: 19, on: self}]",
        "weapons.blade.attacks.cut.crit={chance: 0}",
        "brains.own.options.fight={action: use, attack: cut}",
    ];
    assert_only(&sets, "self_harm", "of its health is lost to its own attacks", &["fight"]);
}
