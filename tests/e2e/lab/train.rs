use super::*;
use crate::support::Ran;

const HEALTH: &str = "creatures.dummy.health";

/// Raises the pupil's win rate, for which only the crit chance matters.
fn train(sandbox: &Sandbox, options: &str) -> Ran {
    let search =
        format!("--vary {CHANCE}=0..0.8 --vary creatures.*.reaction=0.1..1 --maximise win_rate.pupil");
    sandbox.run(&format!("train coin.yaml {search} --runs 20 --confirm 300 --json {options}"))
}

fn value_of<'a>(json: &'a Value, path: &str) -> &'a Value {
    &json["values"].as_array().unwrap().iter().find(|it| it["path"] == path).expect(path)["value"]
}

fn with_test(expectation: &str) -> Sandbox {
    let sandbox = sandbox();
    sandbox.write(
        "coin.yaml",
        format!("{COIN}tests:\n  - {{name: fair, runs: 100, max_runs: 200, expect: {expectation}}}\n"),
    );
    sandbox
}

#[test]
fn it_finds_the_value_that_matters_and_writes_only_that() {
    let sandbox = sandbox();
    let json = train(&sandbox, "--generations 8").ok().warns("generation 8: average").json();
    assert_eq!(json["values"].as_array().unwrap().len(), 3);
    let chance = number(value_of(&json, CHANCE));
    assert!(chance >= 0.7, "{json}");
    let file = sandbox.read("trained.yaml");
    let (heading, body) = file.split_once("\nweapons:").unwrap();
    assert!(heading.lines().all(|line| line.starts_with('#')), "{file}");
    assert_eq!(body, format!("\n  sword:\n    attacks:\n      slash:\n        crit: {{chance: {chance}}}\n"));
    assert_eq!(sandbox.read("coin.yaml"), COIN);

    let (fight, change) = (&json["fights"][0], &json["confirmation"]["change"]);
    let truth = 1.0 - (1.0 - chance).powi(2) - COIN_WIN_RATE;
    assert_near(&change["value"], truth, 2.0 * (number(&change["high"]) - number(&change["value"])));
    sandbox.write("both.yaml", "include: [coin.yaml, trained.yaml]");
    for world in ["coin.yaml --with trained.yaml", "both.yaml"] {
        let rerun = sandbox.run(&format!("run {world} --runs 300 --json")).ok().json();
        assert_eq!(rerun["figures"]["win_rate.pupil"]["value"], fight["after"]);
    }
    #[cfg(unix)]
    assert!(
        records_shown(&sandbox, &fight["example"])[0].to_string().contains(&format!("\"chance\":{chance}"))
    );
}

#[test]
fn it_repeats_from_its_seed_on_any_threads_and_across_a_break() {
    let whole = train(&sandbox(), "--generations 5 --jobs 1").ok().json();
    let broken = sandbox();
    assert_eq!(train(&broken, "--time 0.000001s").json()["generations"], 1);
    assert_eq!(train(&broken, "--generations 5 --resume --jobs 3").ok().json(), whole);
    assert_ne!(train(&broken, "--generations 5 --seed 2").json()["history"], whole["history"]);
    train(&broken, "--resume").exits(2).warns("another search");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_checkpoint_that_goes_on_as_if_nothing_had_happened() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    // Nothing here moves the figure, so the search never settles.
    let endless =
        "train coin.yaml --vary creatures.*.reaction=0.1..1 --maximise win_rate.pupil --confirm 9 --json";
    let (sandbox, unbroken) = (sandbox(), sandbox());
    let mut command = sandbox.command(&format!("{endless} --time 9h").split(' ').collect::<Vec<_>>());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut news = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(news.any(|line| line.unwrap().starts_with("generation 2")));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), json["outcome"].as_str()), (Some(130), Some("interrupted")));

    sandbox.run(endless).exits(2).warns("add --resume");
    let longer = format!("{endless} --generations {}", number(&json["generations"]) + 2.0);
    let resumed = sandbox.run(&format!("{longer} --resume")).exits(1).json();
    assert_eq!(resumed, unbroken.run(&longer).json());
    assert_eq!(resumed["outcome"], "unconfirmed");
    assert!(!sandbox.path("trained.yaml").exists());
}

#[test]
fn a_target_is_met_over_worlds_and_variants_together() {
    let sandbox = sandbox();
    sandbox.write("other.yaml", COIN.replace("pupil:", "novice:"));
    let fights = format!("coin.yaml other.yaml --variant {HEALTH}=25 --variant {HEALTH}=28;name=Tough");
    let goal = "--target win_rate.pupil,win_rate.novice=19%";
    let line = format!("train {fights} --vary {CHANCE}=0..1 {goal} --generations 8 --confirm 200 --json");
    let json = sandbox.run(&line).ok().json();
    assert_near(value_of(&json, CHANCE), 0.1, 0.04);
    let figures: Vec<_> = json["fights"].as_array().unwrap().iter().map(|fight| &fight["figure"]).collect();
    assert_eq!(figures, ["win_rate.pupil", "win_rate.pupil", "win_rate.novice", "win_rate.novice"]);
}

#[test]
fn a_search_too_rough_to_meet_a_target_is_brought_onto_it() {
    let search = format!("--vary {CHANCE}=0..1 --target win_rate.pupil=75% --generations 2 --runs 2");
    for seed in 1..=4 {
        let line = format!("train coin.yaml {search} --confirm 1500 --seed {seed} --json");
        assert_near(value_of(&sandbox().run(&line).ok().json(), CHANCE), 0.5, 0.04);
    }
}

#[test]
fn it_keeps_a_test_passing_unless_told_to_look_for_what_breaks_it() {
    let sandbox = with_test("{win_rate: {pupil: {max: 75%}}}");
    let json = train(&sandbox, "--generations 8").ok().json();
    assert_near(value_of(&json, CHANCE), 0.48, 0.08);
    sandbox.run("test coin.yaml --with trained.yaml").ok();

    let json = train(&sandbox, "--generations 5 --ignore-tests").ok().json();
    assert!(json["failed_tests"][0].as_str().unwrap().contains("\"fair\""), "{json}");
    sandbox.run("test coin.yaml --with trained.yaml").exits(1);
}

#[test]
fn a_test_that_fails_from_the_start_does_not_hold_it_back() {
    let json = train(&with_test("{seconds: {min: 50}}"), "--generations 4").ok().json();
    assert_eq!((number(&json["kept_tests"]), json["failed_tests"].as_array().unwrap().len()), (0.0, 1));
}

#[test]
fn health_left_leads_it_out_of_a_fight_that_every_candidate_loses() {
    let damage = "weapons.sword.attacks.slash.damage";
    let search =
        format!("--set {HEALTH}=1000 --set {CHANCE}=0 --vary {damage}=1..520 --maximise win_rate.pupil");
    let json = sandbox()
        .run(&format!("train coin.yaml {search} --runs 1 --confirm 5 --generations 15 --json"))
        .ok()
        .json();
    assert_eq!((number(&json["history"][0]["best"]), number(&json["confirmation"]["after"])), (0.0, 1.0));
}

#[test]
fn a_library_brain_is_adjusted_and_a_curve_is_written_whole() {
    let sandbox = sandbox();
    sandbox.write(
        "brawl.yaml",
        BRAWL.replace("brute: {extends: thug}", "brute: {extends: thug, brain: charger}"),
    );
    let search =
        "--vary brains.charger.options.attack.weight=0..0.1 --minimise damage.blue --runs 4 --confirm 20";
    sandbox.run(&format!("train brawl.yaml {search} --generations 2")).ok();
    assert!(
        sandbox
            .read("trained.yaml")
            .contains("  charger:\n    extends: charger\n    options:\n      attack: {weight: 0")
    );
    sandbox.write("user.yaml", "include: [trained.yaml, brawl.yaml]");
    assert_eq!(
        sandbox.run("run user.yaml --runs 5 --json").ok().json()["figures"]["damage.blue"]["value"],
        0.0
    );

    let curve = "brains.simple.options.flee.considerations.health";
    let search = format!(
        "--vary {curve}.** --vary brains.simple.options.*.weight=0.3..2 --vary {curve}.output.1=0.9..1"
    );
    let line = format!(
        "train brawl.yaml {search} --maximise action_share.red.flee --runs 4 --confirm 20 --generations 3 --json"
    );
    let json = sandbox.run(&line).ok().json();
    let rerun = sandbox.run("run brawl.yaml --with trained.yaml --runs 20 --json").ok().json();
    assert_eq!(rerun["figures"]["action_share.red.flee"]["value"], json["fights"][0]["after"]);
}

#[test]
fn the_points_of_a_curve_stay_in_order_and_in_bounds() {
    let sandbox = sandbox();
    let points: Vec<_> = (1..=9).map(|tenth| format!("[0.{tenth}, 0.{}]", 10 - tenth)).collect();
    sandbox.write("brawl.yaml", BRAWL.replace("output: [1, 0]", &format!("points: [{}]", points.join(", "))));
    let curve = "brains.simple.options.flee.considerations.health.points";
    let search = format!("--vary {curve}.** --vary brains.simple.options.flee.weight=0.3..2");
    let goal = "--maximise action_share.red.flee --runs 2 --confirm 20 --generations 3 --population 8";
    let json = sandbox.run(&format!("train brawl.yaml {search} {goal} --json")).ok().json();
    let range = |path: &str| {
        let knob =
            json["values"].as_array().unwrap().iter().find(|it| it["path"] == format!("{curve}.{path}"));
        ["low", "high"].map(|end| number(&knob.unwrap()[end]))
    };
    assert_eq!(range("0.1"), [0.45, 1.0]);
    assert!(range("4.0").iter().all(|end| (0.4..=0.6).contains(end)), "{:?}", range("4.0"));
    sandbox.run("check brawl.yaml --with trained.yaml").ok();
}

#[test]
fn it_overwrites_nothing_but_its_own_files() {
    let sandbox = sandbox();
    sandbox.write("notes.checkpoint.json", "{}");
    train(&sandbox, "--out coin.yaml").exits(2).warns("would overwrite the input");
    train(&sandbox, "--out brawl.yaml").exits(2).warns("`train` did not write it");
    train(&sandbox, "--out notes.yaml --restart").exits(2).warns("is not a checkpoint");
    assert_eq!([sandbox.read("coin.yaml"), sandbox.read("brawl.yaml")], [COIN, BRAWL]);
    train(&sandbox, "--generations 3").ok();
    train(&sandbox, "--with trained.yaml").exits(2).warns("would overwrite the input");
}

#[test]
fn bad_input_is_refused_with_what_is_wrong() {
    let sandbox = sandbox();
    let good = format!("--vary {CHANCE}=0..1 --maximise win_rate.pupil");
    let cases = [
        ("--vary creatures.dumy.health --maximise seconds".into(), "dummy"),
        ("--vary creatures.*.helth --maximise seconds".into(), "no number matches"),
        ("--vary creaturs.*.health --maximise seconds".into(), "creatures"),
        ("--vary creatures.dummy.poise --maximise seconds".into(), "no room to move from 0"),
        (format!("--vary {CHANCE}=0..7 --maximise seconds"), "outside what"),
        (format!("--vary {CHANCE}=1..0 --maximise seconds"), "is empty"),
        (format!("--vary {CHANCE} --maximise win_rate.pupl"), "pupil"),
        (format!("--vary {CHANCE} --maximise most_attackers"), "worst case"),
        (format!("--vary {CHANCE} --target win_rate.pupil=50"), "cannot be 50"),
        (format!("--vary {CHANCE}"), "--maximise"),
        (format!("{good} --variant {CHANCE}=0.5"), "both searched and set"),
        (format!("{good} --time soon"), "such as 90s"),
        (format!("{good} --resume"), "no checkpoint"),
        (format!("{good} --with nowhere.yaml"), "nowhere.yaml"),
    ];
    for (options, complaint) in cases {
        sandbox.run(&format!("train coin.yaml {options}")).exits(2).warns(complaint);
    }
    assert!(!sandbox.path("trained.checkpoint.json").exists());
}
