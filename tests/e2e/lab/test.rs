use super::*;

/// A folder in which `coin.yaml` has these tests, one a line.
fn with_tests(tests: &[&str]) -> Sandbox {
    let sandbox = sandbox();
    sandbox.write("coin.yaml", format!("{COIN}tests:\n  - {}\n", tests.join("\n  - ")));
    sandbox
}

#[test]
fn a_clear_case_stops_at_once_and_a_close_one_runs_to_the_cap() {
    let sandbox = with_tests(&[
        "{runs: 100, expect: {win_rate: {pupil: {min: 20%}}, damage: {min: 20, max: 25}}}",
        "{runs: 100, expect: {win_rate: {pupil: {min: 44%}}}}",
        "{runs: 100, max_runs: 300, expect: {win_rate: {pupil: {max: 51%}}}}",
        "{runs: 100, expect: {timeout_rate: {max: 5%}}}",
    ]);
    let json = sandbox.run("test coin.yaml --json").exits(1).json();
    let [clear, nearer, close, wrong] = [0, 1, 2, 3].map(|index| &json["tests"][index]);
    let summary = |test: &Value| (test["passed"] == true, test["close"] == true, number(&test["runs"]));
    assert_eq!(summary(clear), (true, false, 100.0));
    assert!(matches!(summary(nearer), (true, false, 200.0..=1600.0)), "{nearer}");
    assert_eq!(summary(close), (number(&close["checks"][0]["value"]) <= 0.51, true, 300.0));
    assert_eq!(summary(wrong), (false, false, 100.0));
    let seed = &wrong["checks"][0]["example"]["seed"];
    assert_eq!(sandbox.run(&format!("run coin.yaml --seed {seed} --json")).json()["timeouts"], 1);
}

#[test]
fn always_and_never_need_no_more_runs_and_a_test_has_its_own_overrides() {
    let certain = format!(
        "{{runs: 5, set: {{{CHANCE}: 1}}, expect: {{win_rate: {{pupil: {{min: 1}}}}, timeout_rate: {{max: 0}}}}}}"
    );
    let sandbox = with_tests(&[&certain]);
    sandbox.run("test coin.yaml").ok().says("5 battles): ok\n");
    sandbox
        .run("test coin.yaml --set creatures.dummy.health=41")
        .exits(1)
        .says("--set creatures.dummy.health=41");
}

#[test]
fn events_match_by_type_fields_and_time() {
    let cases = [
        ("always: {type: hit, attacker: hero, target: dummy, damage: {min: 10}}", true),
        ("always: {type: hit, attacker: pupil}, within: 0.5", true),
        ("always: {type: hit}, within: 0.1", false),
        ("always: {type: hit, damage: 20}", false),
        ("never: {type: hit, damage: 15}", true),
        ("never: {type: hit, crit: true}", false),
        ("never: {type: death, unit: post}, within: 0.5", true),
        ("never: {type: death, unit: post}", false),
    ];
    let tests = cases.map(|(rule, _)| format!("{{runs: 30, events: [{{{rule}}}]}}"));
    let json = with_tests(&tests.each_ref().map(String::as_str)).run("test coin.yaml --json").exits(1).json();
    for (index, (rule, passes)) in cases.into_iter().enumerate() {
        assert_eq!(json["tests"][index]["passed"], passes, "{rule}");
        assert_eq!(json["tests"][index]["checks"][0]["example"].is_null(), passes, "{rule}");
    }
}

#[test]
fn choices_can_be_tested_as_shares_and_as_events() {
    let sandbox = sandbox();
    let tests = "tests:\n  - runs: 10\n    expect: {action_share: {thug: {disengage: {max: 0}}, attack: {min: 0.9}}}\n    \
                 events: [{never: {type: decision, option: flee}}]\n";
    sandbox.write("brawl.yaml", format!("{BRAWL}{tests}"));
    sandbox.run("test brawl.yaml").ok();
    let timid = sandbox.run("test brawl.yaml --set brains.simple.options.flee.weight=2").exits(1);
    timid.says("FAILED: action_share.thug.disengage").says("FAILED: never {type: decision, option: flee}");
}

#[test]
fn wrong_names_and_bounds_are_refused_with_their_lines() {
    let sandbox = with_tests(&[
        "{expect: {win_rat: {pupil: {min: 0.5}}}}",
        "{expect: {win_rate: {pupl: {min: 0.5}}}}",
        "{expect: {draw_rate: {max: 60}}}",
        "{events: [{never: {type: hitt}}]}",
        "{events: [{never: {type: hit, atacker: hero}}]}",
        "{events: [{never: {type: hit, attacker: herro}}]}",
        "{events: [{never: {type: hit, crit: 1}}]}",
    ]);
    let mut ran = sandbox.run("test coin.yaml").exits(2);
    for (index, help) in
        ["`win_rate`?", "`pupil`?", "60%", "`hit`?", "`attacker`?", "`hero`?", "true or false"]
            .into_iter()
            .enumerate()
    {
        ran = ran.warns(help).warns(&format!("coin.yaml:{}:", COIN.lines().count() + 2 + index));
    }
}

#[test]
fn folders_are_searched_and_junit_counts_the_failures() {
    let sandbox =
        with_tests(&["{name: lands, expect: {hits: {min: 2}}}", "{name: kills, expect: {kills: {min: 1}}}"]);
    sandbox.write("ci/pipeline.yml", "jobs: [no world]");
    sandbox.run("test --junit out.xml").exits(1).says("1 passed, 1 failed");
    let xml = sandbox.read("out.xml");
    assert!(xml.contains(r#"<testsuite name="coin.yaml" tests="2" failures="1""#), "{xml}");
    assert!(
        xml.contains(r#"<failure message="kills is"#) && xml.contains("skirmish view coin.yaml --seed"),
        "{xml}"
    );
    sandbox.run("test --filter lands").ok().says("1 passed, 0 failed");
    sandbox.run("test brawl.yaml").exits(2).warns("no tests");
    sandbox.run("test --junit coin.yaml").exits(2).warns("overwrite");
}

#[test]
fn watch_runs_again_after_every_save_even_of_a_broken_file() {
    use std::{
        io::{BufRead, BufReader},
        time::Duration,
    };

    let sandbox = with_tests(&["{runs: 2, expect: {hits: {min: 2}}}"]);
    let sound = sandbox.read("coin.yaml");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut child = sandbox
        .command(&["test", "coin.yaml", "--watch"])
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let comes = |text: &str| {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok())
            .any(|line| line.contains(text))
    };
    let after_saving = |contents: String, text| {
        sandbox.write("coin.yaml", contents);
        comes(text)
    };
    let followed = comes("1 passed, 0 failed")
        && after_saving(sound.replace("hits", "hitz"), "no figure `hitz`")
        && after_saving(sound.replace("min: 2", "min: 3"), "0 passed, 1 failed");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(followed);
}
