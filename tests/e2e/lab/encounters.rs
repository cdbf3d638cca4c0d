//! The lab on worlds with objectives, waves, summons, doors and duties.

use serde_json::json;

use super::*;

/// Eight seconds with no luck in them. The mage heals itself, sets three bolts down of which two hit, and calls two
/// imps. The post sounds its horn after two seconds, which opens the gate. Two ghouls come at 4 s, and two at 6 s.
const RITE: &str = "\
name: Rite
time_limit: 10
rules: {tick_rate: 10, think_rate: 10}
arena:
  size: [40, 20]
  doors: {gate: {at: [30, 10], size: [1, 4], opens: {signal: horn}}}
statuses:
  salve: {duration: 2, heal: 5}
weapons:
  staff:
    attacks:
      mend: {affects: self, windup: 0.1, recovery: 0.1, effects: [{heal: 10}, {status: salve}]}
      call: {affects: self, windup: 0.1, recovery: 0.1, effects: [{summon: imp, count: 2}]}
      bolt:
        shape: {circle: {radius: 1}}
        placed: {range: 30, delay: 1.5}
        windup: 0.1
        recovery: 0.1
        damage: 10
        crit: {chance: 0, flank_bonus: 0}
        effects: [{leech: 50%, on: self}]
brains:
  lookout:
    states:
      quiet: {to: {loud: {since_state: {min: 2}}}}
      loud: {signal: horn}
    options:
      wait: {}
  lurker:
    options:
      wait: {weight: 0.5}
      prowl: {action: wait, weight: 0.25}
creatures:
  mage: {weapons: [staff]}
  imp: {health: 7, brain: lurker}
  post: {brain: lookout}
  ghoul: {health: 30, brain: lurker}
teams:
  keep:
    wins: {time: 8}
    spawn:
      - creature: mage
        at: [10, 10]
        facing: 0
        health_share: 50%
        script:
          - {time: 0.5, attack: mend}
          - {time: 1, attack: bolt, at: [20, 10]}
          - {time: 1.5, attack: bolt, at: [20, 10]}
          - {time: 2, attack: bolt, at: [16, 10]}
          - {time: 5, attack: call}
  horde:
    spawn:
      - {creature: ghoul, count: 2, at: [35, 15], when: {time: 4}, repeat: {every: 2, times: 2}}
      - {creature: post, at: [20, 10]}
";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rite.yaml", RITE);
    sandbox
}

fn figures(sets: &[&str]) -> Value {
    let mut args = vec!["run", "rite.yaml", "--runs", "3", "--json"];
    args.extend(sets.iter().flat_map(|set| ["--set", set]));
    sandbox().run_args(&args).ok().json()["figures"].take()
}

#[track_caller]
fn assert_values(figures: &Value, expected: &[(&str, f64)]) {
    for &(name, value) in expected {
        let found = figures[name]["value"].as_f64();
        assert!(found.is_some_and(|found| (found - value).abs() < 1e-9), "{name} is {found:?}, not {value}");
    }
}

#[test]
fn latecomers_and_the_summoned_count_for_their_creature_and_team() {
    let figures = figures(&[]);
    let survivors =
        [("survivors", 8.0), ("survivors.keep", 3.0), ("survivors.imp", 2.0), ("survivors.ghoul", 4.0)];
    assert_values(&figures, &survivors);
    assert_values(&figures, &[("action_share.ghoul.wait", 1.0), ("health_left.horde", 200.0 / 220.0)]);
    assert_eq!(figures["action_share.imp.wait"]["highest"]["unit"], "imp-1");
    // The post is listed after the ghouls, and yet has the lower id.
    assert_eq!(figures["damage_taken.horde"]["highest"]["unit"], "post-1");
    sandbox().run("check rite.yaml").ok().says("2 teams, 6 units, 1 door");
}

#[test]
fn a_world_in_which_everybody_comes_late_can_be_run() {
    let late = ["teams.keep.spawn.0.when={time: 1}", "teams.horde.spawn.1.when={time: 1}"];
    assert_values(&figures(&late), &[("survivors", 8.0), ("first_signal.horn", 3.1)]);
}

#[test]
fn endings_are_counted_by_their_reason() {
    for (sets, reason) in [
        (&[][..], "wins"),
        (&["teams.keep.loses={signal: horn}"], "loses"),
        (&["time_limit=7"], "time_limit"),
        (&["teams.keep.wins=null", "creatures.post.health=20", "teams.horde.spawn.0.count=0"], "elimination"),
        (&["teams.keep.wins=null", "rules.stalemate_time=2"], "stalemate"),
    ] {
        let figures = figures(sets);
        for other in ["elimination", "wins", "loses", "time_limit", "stalemate"] {
            assert_values(&figures, &[(&format!("end_rate.{other}"), f64::from(other == reason))]);
        }
    }
    assert_values(&figures(&[]), &[("timeout_rate", 0.0), ("win_rate.keep", 1.0)]);
}

#[test]
fn states_signals_healing_and_statuses_are_measured() {
    let figures = figures(&[]);
    assert_values(&figures, &[("signal_rate.horn", 1.0), ("first_signal.horn", 2.1)]);
    assert_values(&figures, &[("state_share.quiet", 2.1 / 8.0), ("state_share.post.loud", 5.9 / 8.0)]);
    // 10 at once, 5 a second for 2 s, and half of two hits of 10.
    assert_values(&figures, &[("healing.mage", 30.0), ("healing_taken.keep", 30.0), ("healing.horde", 0.0)]);
    assert_values(&figures, &[("uptime.mage.salve", 2.0 / 8.0), ("uptime.horde.salve", 0.0)]);
    // The imps' time counts from when they come, at 5.2 s.
    assert_values(&figures, &[("uptime.keep.salve", 2.0 / (8.0 + 2.0 * 2.8))]);

    let silent = self::figures(&["brains.lookout.states.quiet.to.loud.since_state.min=20"]);
    assert_values(&silent, &[("signal_rate.horn", 0.0), ("state_share.quiet", 1.0)]);
    assert_eq!(silent["first_signal.horn"]["value"], Value::Null);
}

#[test]
fn a_signal_that_is_never_raised_is_late_and_not_early() {
    let test = |bound: &str| {
        let tests = format!(
            "tests: [{{runs: 2, set: {{time_limit: 1}}, expect: {{first_signal: {{horn: {bound}}}}}}}]"
        );
        Sandbox::new().write("rite.yaml", format!("{RITE}{tests}")).run("test rite.yaml")
    };
    test("{min: 0.5}").ok();
    test("{max: 0.5}").exits(1).says("had nothing to measure");
}

#[test]
fn the_report_has_the_new_tables_only_where_they_say_something() {
    let headings = ["ended by", "By state", "By status", "Signals", "healing"];
    let (rite, brawl) =
        (sandbox().run("run rite.yaml --runs 2").ok(), super::sandbox().run("run brawl.yaml --runs 2").ok());
    assert_eq!(headings.map(|heading| rite.stdout.contains(heading)), [true; 5]);
    assert_eq!(headings.map(|heading| brawl.stdout.contains(heading)), [false; 5]);
}

#[test]
fn the_new_figures_can_be_swept_tuned_and_written_as_rows() {
    let (sandbox, wait) = (sandbox(), "brains.lookout.states.quiet.to.loud.since_state.min");
    let sweep =
        sandbox.run(&format!("sweep rite.yaml --vary {wait}=1,3,30 --figure first_signal.horn --runs 2"));
    sweep.ok().says("1.10").says("3.10");
    let tune = format!("tune rite.yaml --vary {wait}=1..30 --target first_signal.horn=5.1 --runs 20 --json");
    assert_eq!(sandbox.run(&tune).ok().json()["outcome"], "found");
    sandbox.run("run rite.yaml --runs 2 --rows rows.jsonl").ok();
    let row: Value = serde_json::from_str(sandbox.read("rows.jsonl").lines().next().unwrap()).unwrap();
    let cells =
        ["end_rate.wins", "first_signal.horn", "healing.mage", "survivors.imp"].map(|name| &row[name]);
    assert_eq!(json!(cells), json!([1, 2.1, 30, 2]));
}

#[test]
fn train_searches_a_number_of_a_wave() {
    let job = "train rite.yaml --vary teams.horde.spawn.0.when.time=1..9 --maximise survivors.ghoul \
               --set teams.horde.spawn.0.when.time=7 --generations 3 --runs 2 --confirm 4 --json";
    let sandbox = sandbox();
    assert_eq!(sandbox.run(job).ok().json()["outcome"], "improved");
    let trained = sandbox.run("run rite.yaml --with trained.yaml --json").ok().json();
    assert_values(&trained["figures"], &[("survivors.ghoul", 4.0)]);
}

#[test]
fn a_placing_counts_once_if_it_ever_hits_an_enemy() {
    // All three are set down before the first strikes.
    assert_values(&figures(&[]), &[("attacks.staff.bolt", 3.0), ("hit_rate.staff.bolt", 2.0 / 3.0)]);
    let lasting = figures(&["weapons.staff.attacks.bolt={placed: {lasts: 1}, rehit: 0.5}"]);
    assert_values(&lasting, &[("hits.staff.bolt", 4.0), ("hit_rate.staff.bolt", 2.0 / 3.0)]);
}

#[test]
fn a_refused_summons_names_the_creature_and_the_rule() {
    let sandbox = sandbox();
    let message = |battles| {
        format!("mage was refused a summons in {battles}, at the limit that `rules.max_summons` sets")
    };
    sandbox.run("run rite.yaml --set rules.max_summons=1").ok().warns(&message("1 of 1 battle"));
    let ran = sandbox
        .run("run rite.yaml --set rules.max_summons=1 --runs 3 --json")
        .ok()
        .warns(&message("3 of 3 battles"));
    assert_eq!(ran.json()["summons_refused"][0]["example"]["tick"], 52);
    sandbox
        .run("doctor rite.yaml --set rules.max_summons=1 --runs 2")
        .exits(1)
        .says(&message("2 of 2 battles"));
    assert!(!sandbox.run("run rite.yaml --runs 2").ok().stderr.contains("refused"));

    let breeding = "brains.lurker.states={born: {effects: [{summon: imp}]}}";
    let ran =
        sandbox.run_args(&["run", "rite.yaml", "--set", breeding, "--set", "rules.max_nested_summons=5"]);
    ran.ok()
        .warns("imp was refused a summons in 1 of 1 battle, at the limit that `rules.max_nested_summons`");
}

#[test]
fn threads_and_shards_give_the_same_result() {
    let sandbox = sandbox();
    for job in ["run dragon --runs 4 --set rules.max_summons=2", "doctor siege --runs 3 --set time_limit=40"]
    {
        let whole = sandbox.run(&format!("{job} --json --jobs 1")).stdout;
        assert!(whole.contains("figures") || whole.contains("checks"), "{whole}");
        assert!(sandbox.run(&format!("{job} --json --jobs 3")).stdout == whole, "{job}");
        for part in 1..=2 {
            sandbox
                .write(&format!("{part}.json"), sandbox.run(&format!("{job} --shard {part}/2")).ok().stdout);
        }
        assert!(sandbox.run("merge 2.json 1.json --json").stdout == whole, "{job}");
    }
}

/// Runs one test of `RITE` with these rules about events.
fn judge(rules: &[&str]) -> crate::support::Ran {
    let rules: String = rules.iter().map(|rule| format!("      - {rule}\n")).collect();
    let world = format!("{RITE}tests:\n  - runs: 2\n    events:\n{rules}");
    Sandbox::new().write("rite.yaml", world).run("test rite.yaml")
}

#[test]
fn tests_match_latecomers_doors_and_the_end() {
    judge(&[
        "{always: {type: entered, unit: ghoul-4, creature: ghoul, team: horde, summoner: null}, within: 6}",
        "{never: {type: entered, unit: ghoul-3}, within: 5.9}",
        "always: {type: entered, unit: imp-2, summoner: mage}",
        "never: {type: entered, unit: imp-3}",
        "never: {type: entered, team: horde, summoner: keep}",
        "always: {type: decision, unit: imp, option: wait}",
        "always: {type: state, unit: post, state: loud}",
        "always: {type: signal, signal: horn}",
        "always: {type: door, door: gate, open: true}",
        "never: {type: door, open: false}",
        "always: {type: placed, attack: bolt, seconds: 1.5}",
        "always: {type: hit, blast: 1, buff: 1}",
        "always: {type: mended, unit: mage, status: salve}",
        "always: {type: end, reason: wins, winner: keep, outcome: win}",
        "{never: {type: end}, within: 7.9}",
        "never: {type: end, reason: time_limit}",
    ])
    .ok();
    judge(&["never: {type: entered, unit: ghoul-3}"]).exits(1).says("--tick 60 --select ghoul-3");
    judge(&["always: {type: end, reason: loses}"]).exits(1).says("it happened in 0 of 2 battles");
}

#[test]
fn a_name_that_no_event_can_have_is_refused_with_its_line() {
    let line = format!("rite.yaml:{}", RITE.lines().count() + 4);
    for (event, complaint) in [
        ("entered, unit: ghoul-5", "`unit` can never be `ghoul-5`"),
        ("entered, unit: post", "`post` is there from the start"),
        ("entered, creature: goul", "`ghoul`"),
        ("entered, team: hoard", "`team` can never be `hoard`"),
        ("entered, summoner: mag", "`mage`"),
        ("door, door: gat", "`gate`"),
        ("door, open: 3", "`open` is true or false"),
        ("end, reason: win", "`wins`"),
        ("end, winner: mage", "`winner` can never be `mage`"),
    ] {
        judge(&[&format!("never: {{type: {event}}}")]).exits(2).warns(complaint).warns(&line);
    }
}

#[test]
fn why_explains_those_who_come_late() {
    let sandbox = sandbox();
    let why =
        |who: &str| sandbox.run(&format!("why rite.yaml {who} --action prowl --runs 2 --json")).ok().json();
    // Two ghouls think for 4 s and two for 2 s, ten times a second.
    assert_eq!(why("--creature ghoul")["totals"]["outscored"], 2 * 120);
    let (last, imp) = (why("--unit ghoul-4"), why("--creature imp"));
    assert_eq!((&last["thinks"], &last["fates"][0]["example"]["unit"]), (&json!(2 * 20), &json!("ghoul-4")));
    assert_eq!(imp["smallest_change"]["example"]["unit"], "imp-1");
    sandbox.run("why rite.yaml --unit ghoul-5 --action prowl").exits(2).warns("there is no unit `ghoul-5`");

    sandbox.run("run rite.yaml --trace rite.jsonl").ok();
    for source in ["rite.yaml", "rite.jsonl"] {
        sandbox.run(&format!("why {source} --unit imp-2 --tick 70")).ok().says("imp-2 chose wait");
        sandbox
            .run(&format!("why {source} --unit imp-2 --tick 20"))
            .exits(2)
            .warns("has not entered by tick 20");
    }
}

#[test]
fn compare_names_a_latecomer_whose_choice_differs() {
    let job = "compare rite.yaml --set brains.lurker.options.prowl.weight=2 --runs 2 --json";
    assert_eq!(sandbox().run(job).ok().json()["first_difference"]["b"]["unit"], "ghoul-1");
}

#[test]
fn a_replay_tells_who_came_what_opened_and_why_it_ended() {
    let sandbox = sandbox();
    sandbox.run("run rite.yaml --trace rite.jsonl --decisions none,imp,ghoul-3").ok();
    let records = sandbox.read("rite.jsonl");
    let thinks = |unit: &str| {
        let records = records.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        records.filter(|record| record["type"] == "decision" && record["unit"] == unit).count()
    };
    assert_eq!(["ghoul-1", "ghoul-3", "imp-2"].map(thinks), [0, 20, 28]);
    let told =
        sandbox.run("replay rite.jsonl").ok().says("2.10 s  gate opens").says("6.00 s  ghoul-4 enters");
    let told = told
        .says("imp-1 is summoned by mage-1")
        .says("Win for keep after 8.00 s (tick 80): its `wins` held (8 s gone by).");
    let fate =
        |unit: &str| told.stdout.lines().rfind(|line| line.trim().starts_with(unit)).unwrap().to_owned();
    assert!(fate("imp-2").contains("7/7 health") && fate("ghoul-4").contains("30/30 health"));
    assert_eq!(sandbox.run("replay rite.jsonl --json").ok().json()["reason"], "wins");
    sandbox.run("replay rite.jsonl --verify").ok().says("matches its rerun");
}

/// Nobody ever meets: a wall parts a patrol, a guard and a slow walker from an enemy who comes late.
const WATCH: &str = "\
time_limit: 120
rules: {tick_rate: 10}
arena:
  size: [70, 30]
  walls: [[0, 20, 70, 21]]
  routes: {round: [[5, 5], [20, 5], [20, 15]]}
  areas: {goal: {at: [66, 10], size: [4, 4]}}
creatures:
  watchman: {extends: soldier}
  walker: {extends: soldier, speed: 0.6}
  mark: {brain: idle}
teams:
  watch:
    wins: {inside: {who: walker, area: goal}}
    spawn:
      - {creature: watchman, at: [5, 5], duty: {patrol: round}}
      - {creature: watchman, at: [30, 15], duty: {guard: [32, 17]}}
      - {creature: walker, at: [8, 10], duty: {reach: goal}}
  marks: {spawn: [{creature: mark, at: [35, 25], when: {time: 5}}]}
";

#[test]
fn doctor_finds_no_fault_with_doing_a_duty_and_does_not_swap_the_sides() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("watch.yaml", WATCH).run("doctor watch.yaml --runs 2").ok();
    ran.says("not checked: objectives, waves and duties tie the sides to their places");
    // With no duty they hunt for an enemy that they cannot reach, and the objective is never met.
    let idle = (0..3).map(|spawn| format!(" --set teams.watch.spawn.{spawn}.duty=null")).collect::<String>();
    let job = format!("doctor watch.yaml --runs 2 --json --set teams.watch.wins.inside.for=100{idle}");
    let findings = sandbox.run(&job).exits(1).json()["findings"].take();
    assert!(
        ["stalemate", "no_progress"].iter().all(|it| findings.as_array().unwrap().contains(&json!(it))),
        "{findings}"
    );
}

#[test]
fn breaking_a_door_is_neither_a_miss_nor_in_vain() {
    let world = "\
time_limit: 120
rules: {tick_rate: 10}
arena:
  size: [20, 4]
  doors: {gate: {at: [10, 2], size: [1, 4], health: 800}}
  areas: {hall: {at: [17, 2], size: [3, 3]}}
weapons: {maul: {attacks: {smash: {shape: {sector: {radius: 2, angle: 90}}, damage: 10}}}}
creatures: {raider: {weapons: [maul]}}
teams:
  raiders: {wins: {inside: {who: raider, area: hall}}, spawn: [{creature: raider, at: [7, 2], duty: {reach: hall}}]}
";
    let sandbox = Sandbox::new();
    let json = sandbox.write("gate.yaml", world).run("run gate.yaml --json").ok().json();
    assert_values(
        &json["figures"],
        &[("attacks", 80.0), ("hit_rate", 1.0), ("hits", 0.0), ("end_rate.wins", 1.0)],
    );
    sandbox.run("doctor gate.yaml --runs 2").ok();
}

#[test]
fn a_matrix_says_what_it_leaves_out() {
    let gate = "arena.doors.gate.opens={dead: post}";
    let ran = sandbox().run_args(&[
        "matrix",
        "rite.yaml",
        "--set",
        gate,
        "--creatures",
        "soldier,thug",
        "--runs",
        "2",
    ]);
    ran.ok().says("a plain fight to the death, without the world's objectives, waves and doors.");
}
