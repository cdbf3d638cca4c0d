use serde_json::{Value, json};

use super::*;

#[test]
fn the_result_is_the_same_at_any_jobs_and_with_or_without_a_trace() {
    let sandbox = sandbox();
    for runs in [1, 12] {
        let run = |options: &str| {
            sandbox.run(&format!("run ambush --seed 7 --runs {runs} --json {options}")).ok().stdout
        };
        let plain = run("--jobs 1");
        for options in
            ["--jobs 2", "--jobs 5", "--trace t.jsonl", "--jobs 3 --rows r.csv --trace t.jsonl.zst"]
        {
            assert!(run(options) == plain, "{options} changed {runs} runs");
        }
    }
    let hash = |seed| sandbox.run(&format!("run ambush --seed {seed} --json")).json()["hash"].clone();
    let end: Value = serde_json::from_str(sandbox.read("t.jsonl").lines().last().unwrap()).unwrap();
    assert_eq!(hash(7), end["hash"]);
    assert_ne!(hash(7), hash(8));
}

#[test]
fn a_battle_big_enough_for_several_threads_is_the_same_on_one() {
    let sandbox = Sandbox::new();
    let smaller = ["red", "blue"]
        .map(|team| format!("--set teams.{team}.spawn.0.count=1500 --set teams.{team}.spawn.0.scatter=70"));
    let run = |jobs| {
        sandbox
            .run(&format!("run armies --set time_limit=1 {} --json --jobs {jobs}", smaller.join(" ")))
            .ok()
            .stdout
    };
    assert!(run(1) == run(4));
}

#[test]
fn figures_have_the_values_that_the_rules_give() {
    let json = sandbox()
        .run(&format!("run coin.yaml --runs 3 --json --set {CHANCE}=1"))
        .ok()
        .warns("the same battle")
        .json();
    assert_eq!((&json["runs"], &json["wins"]), (&json!(3), &json!({"pupil": 3, "targets": 0})));
    assert_eq!((&json["draws"], &json["timeouts"]), (&json!(0), &json!(0)));
    assert_eq!(json["teams"], json!({"pupil": {"mean_survivors": 1.0}, "targets": {"mean_survivors": 0.0}}));
    assert_near(&json["agent_ticks"], 3.0 * 2.0 * 10.0 * number(&json["mean_seconds"]), 3.5);
    for (figure, value) in [
        ("damage.pupil", 25.0),
        ("damage_taken.dummy", 25.0),
        ("attacks.sword.slash", 2.0),
        ("hit_rate.fencer", 1.0),
        ("crit_share", 1.0),
        ("kills.pupil", 1.0),
        ("deaths.targets", 1.0),
        ("health_left", 0.8),
        ("friendly_fire", 0.0),
        ("overkill", 0.0),
    ] {
        assert_eq!(json["figures"][figure]["value"], value, "{figure}");
    }
}

#[test]
fn allies_win_together() {
    let ally = "teams.friends={allies: [pupil], spawn: [{creature: dummy, at: [30, 5]}]}";
    let json = sandbox().run_args(&["run", "coin.yaml", "--runs", "50", "--json", "--set", ally]).ok().json();
    assert!(number(&json["wins"]["pupil"]) > 0.0);
    assert_eq!(json["wins"]["friends"], json["wins"]["pupil"]);
    assert_eq!(number(&json["wins"]["pupil"]) + number(&json["timeouts"]), 50.0);
}

#[test]
fn one_battle_is_told_and_many_are_counted() {
    let sandbox = sandbox();
    sandbox.run("run coin.yaml").ok().says("hero hits post with slash");
    let many =
        sandbox.run("run brawl.yaml --runs 20").ok().says("20 battles, seeds 1 to 20").says("red wins");
    let many = many.says("club.bash").says("most_attackers").says("skirmish view brawl.yaml --seed");
    assert_eq!(many.stderr, "");
}

#[test]
fn rows_come_in_the_order_of_their_seeds_and_add_up_to_the_summary() {
    let sandbox = sandbox();
    let json = sandbox
        .run("run coin.yaml --seed 5 --runs 1100 --jobs 3 --json --figure damage --rows r.jsonl")
        .ok()
        .json();
    let rows: Vec<Value> =
        sandbox.read("r.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(rows.iter().map(|row| row["seed"].as_u64().unwrap()).eq(5..1105));
    assert_eq!(json["wins"]["pupil"], rows.iter().filter(|row| row["winner"] == "pupil").count());
    assert_near(
        &json["figures"]["damage"]["value"],
        rows.iter().map(|row| number(&row["damage"])).sum::<f64>() / 1100.0,
        1e-9,
    );
    let longest = rows.iter().rev().max_by_key(|row| row["ticks"].as_u64()).unwrap();
    assert_eq!(
        (&json["examples"]["longest"]["seed"], &json["examples"]["longest"]["tick"]),
        (&longest["seed"], &longest["ticks"])
    );

    sandbox.run("run coin.yaml --runs 2 --figure damage --rows r.csv").ok();
    assert!(sandbox.read("r.csv").starts_with("seed,outcome,winner,ticks,hash,damage\n1,"));
}

#[cfg(unix)]
#[test]
fn a_figure_names_the_moment_that_shows_it() {
    let sandbox = sandbox();
    let json = sandbox.run("run brawl.yaml --runs 10 --json --set creatures.thug.health=60").ok().json();
    let example = &json["figures"]["crit_share.brute"]["highest"];
    let is_it = |record: &Value| {
        record["crit"] == true && record["tick"] == example["tick"] && record["attacker"] == example["unit"]
    };
    assert!(records_shown(&sandbox, example).iter().any(is_it), "{example}");
}

#[test]
fn precision_stops_soon_after_it_is_reached_or_at_the_cap() {
    let sandbox = sandbox();
    let json = sandbox.run("run coin.yaml --precision 2% --json").ok().json();
    assert_near(&json["runs"], 2400.0, 100.0);
    assert_eq!(json["precision"]["reached"], true);
    sandbox.run("run coin.yaml --precision 2% --runs 300").ok().says("300 battles").warns("still wider");
}

#[test]
fn slips_are_refused_and_cost_no_file() {
    let sandbox = sandbox();
    sandbox.run("run coin.yaml --rows old.csv").ok();
    let kept = sandbox.read("old.csv");
    sandbox
        .run("run coin.yaml --runs 5 --figure damge --rows old.csv")
        .exits(2)
        .warns("did you mean `damage`?");
    assert_eq!(sandbox.read("old.csv"), kept);
    sandbox.run("run coin.yaml --figure win_rate.pupl").exits(2).warns("did you mean `pupil`?");
    sandbox.run("run coin.yaml --runs 0").exits(2);
    sandbox.run("run coin.yaml --precision 1").exits(2).warns("1%");
    sandbox.run("run coin.yaml --rows r.txt").exits(2).warns(".csv or .jsonl");
    sandbox.run("run coin.yaml --html nowhere/r.html").exits(2).warns("no folder nowhere");
    sandbox.run("run coin.yaml --html coin.yaml").exits(2).warns("overwrite");
    assert_eq!(sandbox.read("coin.yaml"), COIN);
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_battles_that_have_finished() {
    use std::process::{Command, Stdio};

    let sandbox = sandbox();
    let mut endless =
        sandbox.command(&["run", "coin.yaml", "--runs", "1000000000", "--json", "--rows", "r.csv"]);
    let child = endless.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let has_rows =
        || std::fs::read_to_string(sandbox.path("r.csv")).is_ok_and(|rows| rows.lines().count() > 2);
    assert!((0..1200).any(|_| has_rows() || {
        std::thread::sleep(std::time::Duration::from_millis(50));
        false
    }));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &json["interrupted"]), (Some(130), &json!(true)));
    assert_eq!(json["runs"], sandbox.read("r.csv").lines().count() - 1);
    assert_eq!(
        json["hash"],
        sandbox.run(&format!("run coin.yaml --runs {} --json", json["runs"])).json()["hash"]
    );
}

#[test]
fn a_figure_is_the_same_whether_it_is_counted_alone_or_with_all() {
    let sandbox = Sandbox::new();
    let figures = |options: &str| {
        sandbox.run(&format!("run ambush --runs 6 --json {options}")).json()["figures"].clone()
    };
    let all = figures("");
    for name in
        ["win_rate.watch", "seconds", "survivors.guard", "health_left.raiders", "escapes", "damage.watch"]
    {
        assert!(all[name]["value"].is_number());
        assert_eq!(figures(&format!("--figure {name}"))[name], all[name], "{name}");
    }
}

#[test]
fn among_thousands_of_teams_each_has_every_figure() {
    let team = |index: u32| {
        (
            format!("t{index}"),
            json!({"spawn": [{"creature": "soldier", "at": [2 + index % 2 * 2 + index / 2 % 30 * 30, 2 + index / 60 * 30]}]}),
        )
    };
    let world = json!({
        "time_limit": 2, "arena": {"size": [900, 900]}, "teams": (0..1200).map(team).collect::<serde_json::Map<_, _>>(),
        "tests": [{"name": "it fights", "runs": 1, "expect": {"attacks": {"t7": {"min": 1}}}}],
    });
    let sandbox = Sandbox::new();
    sandbox.write("all.yaml", world.to_string());
    let figures =
        |options: &str| sandbox.run(&format!("run all.yaml --json {options}")).json()["figures"].clone();
    let all = figures("");
    assert!(all["win_rate.t7"].is_object() && all["survivors.t7"].is_object());
    assert_eq!(all["attacks.t7"], figures("--figure attacks.t7")["attacks.t7"]);
    assert!(all["attacks.t7"]["value"].as_f64() >= Some(1.0));
    sandbox.run("test all.yaml").ok();
}
