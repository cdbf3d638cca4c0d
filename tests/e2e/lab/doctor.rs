//! Each finding, on a world that is broken on purpose in that one way.

use serde_json::json;
use skirmish_worlds::World;

use super::*;

/// One against one, and sound.
const DUEL: &str = "\
time_limit: 20
arena: {size: [30, 20]}
weapons:
  club:
    attacks:
      bash: {shape: {sector: {radius: 1.5, angle: 40}}, damage: 12, crit: {chance: 0.3}}
brains:
  own:
    options:
      strike: {}
creatures:
  thug: {health: 50, weapons: [club], vision: {radius: 40, angle: 360}, brain: own}
  mark: {extends: thug, brain: charger}
teams:
  red:
    spawn: [{creature: thug, at: [12, 10], scatter: 1, facing: 0}]
  blue:
    spawn: [{creature: mark, at: [18, 10], scatter: 1, facing: 180}]
";

fn examine(faults: &[&str]) -> Value {
    let sandbox = Sandbox::new();
    let mut args = vec!["doctor", "duel.yaml", "--runs", "20", "--json"];
    args.extend(faults.iter().flat_map(|fault| ["--set", fault]));
    let ran = sandbox.write("duel.yaml", DUEL).run_args(&args);
    let json = ran.json();
    ran.exits(i32::from(json["findings"] != json!([])));
    json
}

/// The first case of a finding, which must be there.
#[track_caller]
fn case_of(finding: &str, faults: &[&str]) -> Value {
    let json = examine(faults);
    let check = json["checks"].as_array().unwrap().iter().find(|check| check["finding"] == finding).unwrap();
    assert!(json["findings"].as_array().unwrap().contains(&json!(finding)), "{check}");
    check["cases"][0].clone()
}

#[test]
fn the_sound_duel_has_no_findings() {
    assert_eq!(examine(&[])["findings"], json!([]));
}

#[test]
fn dithering() {
    let faults = [
        "brains.own={commitment: 0, options: {disengage: {weight: 2, gates: {distance_to: {input: nearest_enemy, max: 4}}}}}",
        "creatures.mark.brain=idle",
    ];
    assert_eq!(case_of("dithering", &faults)["example"]["unit"], "thug-1");
}

#[test]
fn stuck() {
    let faults = [
        "arena.obstacles=[{at: [8, 10], size: [1, 12]}]",
        "teams.red.spawn.0.script=[{time: 0, walk: 180}]",
        "creatures.mark.brain=idle",
    ];
    let example = &case_of("stuck", &faults)["example"];
    assert_eq!(example["unit"], "thug-1");
    assert_near(&example["tick"], 60.0, 35.0);
}

#[test]
fn stalemate() {
    case_of("stalemate", &["creatures.thug.regen.health=500", "rules.stalemate_time=5"]);
    case_of("stalemate", &["brains.own.options.wait={weight: 2}", "creatures.mark.brain=idle"]);
}

#[test]
fn stun_lock() {
    let stunning =
        ["weapons.club.attacks.bash={damage: 5, effects: [{stun: 1}]}", "creatures.mark.weapons=[]"];
    assert!(
        !examine(&stunning)["findings"].as_array().unwrap().contains(&json!("stun_lock")),
        "stuns diminish"
    );
    let undiminished = [&stunning[..], &["rules={stun_falloff: 1, stun_limit: 100}"]].concat();
    assert_eq!(case_of("stun_lock", &undiminished)["example"]["unit"], "mark-1");
}

#[test]
fn friendly_fire() {
    let faults = [
        "brains.own.options.strike.spare_allies=false",
        "weapons.club.attacks.bash.shape={sector: {radius: 3, angle: 360}}",
        "teams.red.spawn.0.count=3",
    ];
    assert!(case_of("friendly_fire", &faults)["message"].as_str().unwrap().contains("worst is thug"));
}

#[test]
fn overkill() {
    let faults = [
        "weapons.bow={attacks: {loose: {shot: {spread: 0, range: 30, speed: 15}, damage: 12, recovery: 1}}}",
        "creatures.thug={weapons: [bow], brain: charger}",
        "creatures.mark={health: 1, brain: idle}",
        "rules.friendly_fire=false",
        "teams.red.spawn.0.count=3",
    ];
    case_of("overkill", &faults);
}

#[test]
fn an_option_of_the_worlds_own_that_is_never_chosen() {
    let case = case_of(
        "unused_option",
        &["brains.own.options.panic={action: disengage, gates: {health: {max: 0.001}}}"],
    );
    assert!(case["command"].as_str().unwrap().ends_with("--creature thug --action panic"), "{case}");
    let general = examine(&["creatures.thug.brain=fighter"]);
    assert!(!general["findings"].as_array().unwrap().contains(&json!("unused_option")), "{general}");
}

#[test]
fn an_attack_that_is_never_used() {
    let case = case_of(
        "unused_attack",
        &["weapons.club.attacks.poke={shape: {sector: {radius: 1, angle: 20}}, damage: 0.1, windup: 3}"],
    );
    assert!(case["message"].as_str().unwrap().contains("`club.poke`"), "{case}");
}

#[test]
fn side_advantage() {
    let faults = [
        "arena.pits=[{at: [24, 10], size: [8, 20]}]",
        "weapons.club.attacks.bash.knockback=6",
        "creatures.thug.brain=charger",
    ];
    assert!(case_of("side_advantage", &faults)["message"].as_str().unwrap().starts_with("win_rate.red"));
}

#[test]
fn a_world_may_declare_what_it_expects_but_not_what_does_not_exist() {
    let stalled = ["creatures.thug.brain=idle", "creatures.mark.brain=idle"];
    assert_eq!(examine(&stalled)["findings"], json!(["stalemate"]));
    assert_eq!(examine(&[&stalled[..], &["doctor.expect=[stalemate]"]].concat())["findings"], json!([]));
    sandbox().run("doctor coin.yaml --set doctor.expect=[stalmate]").exits(2).warns("`stalemate`?");
}

#[test]
fn it_is_quiet_on_the_bundled_battles() {
    let sandbox = Sandbox::new();
    let complaint = |name: &str| {
        let units = World::load(name).unwrap().compiled().defs().unit_count();
        // Enough unit time to judge by, in a test's time.
        let options = if units > 1000 {
            "--runs 1 --set time_limit=2".into()
        } else {
            format!("--runs {}", (600 / units).clamp(2, 60))
        };
        let ran = sandbox.run(&format!("doctor {name} {options}"));
        (ran.code != Some(0)).then(|| ran.stdout + &ran.stderr)
    };
    let complaints: Vec<_> = World::bundled().filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn closing_in_on_a_quarry_that_has_moved_is_progress() {
    // The quarry starts next to the hunter's post and is far off before the slow hunter has got anywhere.
    let world = "\
time_limit: 60
arena: {size: [200, 20]}
creatures:
  hunter: {speed: 1, weapons: [sword], vision: {radius: 0.5}, hearing: {radius: 0}, brain: {options: {duty: {}}}}
  hare: {speed: 20, brain: idle}
teams:
  a: {spawn: [{creature: hunter, at: [10, 10], duty: {destroy: hare}}]}
  b: {spawn: [{creature: hare, at: [13, 10], script: [{move_to: [190, 10]}]}]}
";
    let json = Sandbox::new().write("w.yaml", world).run("doctor w.yaml --runs 1 --json").json();
    let check =
        json["checks"].as_array().unwrap().iter().find(|check| check["finding"] == "no_progress").unwrap();
    assert!(number(&check["value"]) < 0.1, "{check}");
}
