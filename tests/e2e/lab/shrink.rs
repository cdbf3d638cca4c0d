use serde_json::json;

use super::*;

/// Sixteen units, of whom the maulers swing all round them with no thought for their allies.
const MELEE: &str = "\
arena:
  obstacles: [{at: [20, 3], size: [1, 6]}, {at: [20, 27], size: [1, 6]}]
include: [arms.yaml]
creatures:
  mauler: {weapons: [flail, dagger], brain: charger}
teams:
  town:
    spawn:
      - {creature: soldier, count: 5, at: [15, 15], scatter: 3, brain: charger}
      - {creature: archer, count: 3, at: [10, 15], scatter: 3}
  horde:
    spawn:
      - {creature: mauler, count: 4, at: [24, 15], scatter: 2}
      - {creature: thug, count: 4, at: [29, 15], scatter: 3}
tests:
  - name: clean
    runs: 4
    expect: {hits: {min: 1}}
    events: [{never: {type: hit, friendly: true, attack: whirl}}]
";
const ARMS: &str = "weapons: {flail: {attacks: {whirl: {shape: {circle: {radius: 2.5}}, damage: 30}}}}";

fn melee() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("melee.yaml", MELEE).write("arms.yaml", ARMS);
    sandbox
}

#[test]
fn friendly_fire_among_sixteen_comes_down_to_a_few_units_in_a_file_that_stands_alone() {
    let sandbox = melee();
    let json = sandbox.run("shrink melee.yaml --test clean --out small.yaml --json").ok().json();
    let (after, text) = (&json["after"], sandbox.read("small.yaml"));
    assert_eq!((&json["before"]["units"], &after["walls"]), (&json!(16), &json!(0)));
    assert!(number(&after["attacks"]) <= 2.0 && text.contains("whirl:"), "{text}");
    assert!(number(&after["units"]) <= 4.0 && number(&after["options"]) <= 3.0, "{after}");
    assert!(number(&after["seconds"]) <= 20.0 && text.lines().count() <= 45, "{text}");

    let elsewhere = Sandbox::new();
    let test = elsewhere.write("small.yaml", &text).run("test --json").exits(1).json()["tests"][0].clone();
    assert_eq!((&test["name"], &test["checks"][0]["example"]), (&json!("clean"), &json["example"]));
    sandbox.run("shrink melee.yaml --test clean --out small.yaml").exits(2).warns("exists already");
}

#[test]
fn a_finding_is_shrunk_and_gets_a_test_whatever_the_threads() {
    let shrink = |jobs: u8| {
        let sandbox = sandbox();
        let wide = "--set weapons.club.attacks.bash.shape.sector.angle=360 --set teams.red.spawn.0.count=4";
        let line = format!("shrink brawl.yaml {wide} --finding friendly_fire --runs 20 --jobs {jobs} --json");
        assert_eq!(sandbox.run(&line).ok().json()["after"]["units"], 3);
        sandbox.run("doctor shrunk.yaml --runs 20").exits(1).says("friendly_fire\n");
        sandbox.run("test shrunk.yaml").exits(1).says("FAILED: friendly_fire");
        sandbox.read("shrunk.yaml")
    };
    assert_eq!(shrink(1), shrink(3));
}

/// With its club taken away the thug would never hit either, but that is not why it does not.
#[test]
fn what_fails_to_happen_keeps_its_cause_and_all_that_it_takes_to_happen() {
    let sandbox = sandbox();
    let walls = "obstacles: [{at: [3, 3], size: [1, 1]}, {at: [10, 10], size: [1, 20], height: 1}, {at: [17, 3], size: [1, 1]}]";
    let world = BRAWL
        .replace("size: [20, 20]", &format!("size: [20, 20], {walls}"))
        .replace("1.5, angle", "1, angle");
    let test = "tests: [{name: meets, runs: 4, events: [{always: {type: hit, attacker: thug}}]}]";
    let json = sandbox.write("w.yaml", world + test).run("shrink w.yaml --test meets --json").ok().json();
    assert_eq!(json["cure"], "without the walls");
    assert_eq!(["units", "walls"].map(|kind| number(&json["after"][kind])), [2.0, 1.0]);
    sandbox.run("test shrunk.yaml").exits(1);
    sandbox.run("test shrunk.yaml --set arena.obstacles=null").ok();
}

#[test]
fn a_defeat_is_not_shrunk_into_a_time_out() {
    let sandbox = sandbox();
    let test = "tests: [{name: fair, runs: 20, set: {teams.blue.spawn.0.count: 5}, expect: {win_rate: {red: {min: 40%}}}}]";
    sandbox
        .write("w.yaml", format!("{BRAWL}{test}"))
        .run("shrink w.yaml --test fair")
        .ok()
        .says("only one unit in `blue`");
    sandbox.run("test shrunk.yaml").exits(1);
    assert!(number(&sandbox.run("run shrunk.yaml --json").json()["wins"]["blue"]) > 0.0);
}

#[test]
fn an_unused_option_is_kept_with_what_keeps_it_unused() {
    let shrink = |options: &str| {
        let sandbox = sandbox();
        let json = sandbox
            .run(&format!("shrink brawl.yaml --finding unused_option --runs 8 --json {options}"))
            .ok()
            .json();
        sandbox.run("doctor shrunk.yaml --runs 8").exits(1).says(json["message"].as_str().unwrap());
        assert_eq!(["units", "weapons", "options"].map(|kind| number(&json["after"][kind])), [2.0, 1.0, 2.0]);
        json["cure"].clone()
    };
    let flee = "--set brains.simple.options.flee";
    assert_eq!(
        shrink(&format!("{flee}.gates=null {flee}.considerations=null")),
        "without the option `attack`"
    );
    // It is both gated and outscored, so no one cut is a cure, and nothing that lets units act may go.
    assert_eq!(shrink(""), Value::Null);
}

#[test]
fn with_no_failure_nothing_is_written() {
    let sandbox = sandbox();
    sandbox
        .write("coin.yaml", format!("{COIN}tests: [{{name: lands, runs: 4, expect: {{hits: {{min: 2}}}}}}]"));
    assert_eq!(sandbox.run("shrink coin.yaml --test lands --json").exits(1).json()["outcome"], "no_failure");
    sandbox.run("shrink coin.yaml --finding stuck --runs 2").exits(1).says("nothing to shrink");
    sandbox.run("shrink coin.yaml --test land").exits(2).warns("`lands`?");
    sandbox.run("shrink coin.yaml --finding stuk").exits(2).warns("`stuck`?");
    assert!(!sandbox.path("shrunk.yaml").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_the_smallest_world_so_far() {
    let sandbox = melee();
    let json = interrupted(&sandbox, "shrink melee.yaml --test clean --json", " units, ");
    assert_eq!((&json["interrupted"], &json["outcome"]), (&json!(true), &json!("shrunk")));
    paste(&sandbox, &json["command"], "").exits(1);
}
