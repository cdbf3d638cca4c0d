use std::process::Command;

use serde_json::json;

use super::*;
use crate::support::Ran;

#[test]
fn a_world_compared_with_itself_shows_nothing() {
    let sandbox = sandbox();
    let json = sandbox.run("compare ambush ambush --runs 10 --json").ok().json();
    assert_eq!(
        (&json["changed"], &json["differing_battles"], &json["first_difference"]),
        (&json!([]), &json!(0), &Value::Null)
    );
    assert!(number(&json["compared"]) > 50.0);
    sandbox.run("compare coin.yaml coin.yaml").ok().says("No difference");
}

#[test]
fn a_known_change_is_found_with_an_interval_tighter_than_separate_batches_give() {
    let json = sandbox()
        .run(&format!("compare coin.yaml --set {CHANCE}=0.33 --runs 2000 --figure win_rate.pupil --json"))
        .ok()
        .json();
    let change = &json["figures"]["win_rate.pupil"]["change"];
    let truth = (1.0 - 0.67 * 0.67) - COIN_WIN_RATE;
    assert_near(&change["value"], truth, 0.015);
    let separate_width = 2.0 * 1.96 * (2.0 * 0.25 / 2000.0f64).sqrt();
    assert!(number(&change["high"]) - number(&change["low"]) < separate_width / 2.0, "{change}");
    assert_eq!(json["changed"], json!(["win_rate.pupil"]));
}

#[test]
fn many_figures_that_differ_by_luck_alone_raise_no_alarm() {
    // A unit's rolls are keyed by its place in its team, so this draws other luck from the same odds.
    let sandbox = sandbox();
    let bystander = "      - {creature: dummy, name: watcher, at: [30, 5]}\n";
    let first = COIN.replace("  targets:\n", &format!("{bystander}  targets:\n"));
    sandbox
        .write("a.yaml", first)
        .write("b.yaml", COIN.replacen("    spawn:\n", &format!("    spawn:\n{bystander}"), 1));
    let json = sandbox.run("compare a.yaml b.yaml --runs 400 --json").ok().json();
    assert!(number(&json["differing_battles"]) > 100.0);
    assert_eq!(json["changed"], json!([]));
}

#[test]
fn the_first_decision_that_differs_is_explained() {
    let ran = sandbox().run("compare brawl.yaml --set brains.simple.options.flee.weight=2 --runs 30").ok();
    ran.says("The first decision that differs, on seed 1").says("weight is 2, not 0.4").says("--select");
}

#[test]
fn a_git_revision_brings_its_own_includes() {
    let sandbox = Sandbox::new();
    let (weapons, rest) = COIN.split_once("creatures:").unwrap();
    sandbox.write("parts/sword.yaml", &weapons[weapons.find("weapons:").unwrap()..]);
    sandbox.write(
        "fights/coin.yaml",
        format!("include: [../parts/sword.yaml]\ntime_limit: 1\ncreatures:{rest}"),
    );
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").current_dir(sandbox.path(""));
        git.args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "commit.gpgsign=false",
        ]);
        Ran::of(git.args(line.split(' '))).ok().stdout
    };
    for line in ["init -q", "add .", "commit -qm first"] {
        git(line);
    }
    sandbox.write("parts/sword.yaml", sandbox.read("parts/sword.yaml").replace("damage: 10", "damage: 1"));
    let json = sandbox.run("compare HEAD:fights/coin.yaml --runs 50 --json").ok().json();
    let wins = &json["figures"]["win_rate.pupil"];
    assert!(
        number(&wins["a"]["value"]) > 0.3 && wins["b"]["value"] == 0.0 && wins["changed"] == true,
        "{wins}"
    );
    assert_eq!(git("status --short"), " M parts/sword.yaml\n");
    sandbox.run("compare nowhere:fights/coin.yaml").exits(2).warns("no revision `nowhere`");
    sandbox.run("compare HEAD:fights/new.yaml").exits(2).warns("no fights/new.yaml at HEAD");
    sandbox.run("compare fights/coin.yaml").exits(2).warns("compare it with what?");
}

#[test]
fn the_outcomes_do_not_pay_for_the_other_figures() {
    let compare = |options: &str| {
        sandbox()
            .run(&format!("compare coin.yaml --set {CHANCE}=0.32 --runs 300 --json {options}"))
            .ok()
            .json()
    };
    let (all, alone) = (compare(""), compare("--figure win_rate.pupil"));
    assert!(number(&all["compared"]) > 8.0);
    let change = |json: &Value| json["figures"]["win_rate.pupil"]["change"].clone();
    assert_eq!(change(&all), change(&alone));
}

#[test]
fn a_score_that_rose_is_not_put_down_to_a_change_that_lowered_it() {
    let sandbox = sandbox();
    for (file, weight, name, output) in [("a.yaml", 0.8, "dull", 0.25), ("b.yaml", 3.2, "damp", 0.2)] {
        let taste = format!("{name}: {{input: health, output: [{output}, {output}]}}");
        let option = format!("hold: {{weight: {weight}, considerations: {{{taste}}}}}");
        let brain = format!("simple: {{compensation: false, options: {{{option}}}}}");
        sandbox.write(file, format!("include: [brawl.yaml]\ntime_limit: 2\nbrains: {{{brain}}}"));
    }
    let ran = sandbox.run("compare a.yaml b.yaml --runs 2").ok().says("scores 0.64, not 0.20, because");
    assert!(!ran.stdout.contains("`damp` is a new"), "{}", ran.stdout);
}
