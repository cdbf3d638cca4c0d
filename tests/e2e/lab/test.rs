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
fn tests_of_one_name_are_told_apart_in_junit() {
    let tests = ["twin", "twin", "twin (2)"]
        .map(|name| format!("{{name: {name}, runs: 2, expect: {{hits: {{min: 2}}}}}}"));
    let sandbox = with_tests(&tests.each_ref().map(String::as_str));
    sandbox.run("test coin.yaml --junit out.xml").ok();
    let xml = sandbox.read("out.xml");
    let names =
        xml.split(r#"classname="coin.yaml" name=""#).skip(1).map(|rest| rest.split('"').next().unwrap());
    assert_eq!(names.collect::<Vec<_>>(), ["twin", "twin (3)", "twin (2)"]);
}

/// A running `test --watch`.
struct Watch(std::process::Child, std::sync::mpsc::Receiver<String>);

impl Watch {
    fn start(sandbox: &Sandbox, args: &[&str]) -> Self {
        use std::io::{BufRead, BufReader};

        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = sandbox.command(&[&["test", "--watch"], args].concat());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    #[track_caller]
    fn awaits(&self, text: &str) {
        let mut lines = std::iter::from_fn(|| self.1.recv_timeout(std::time::Duration::from_secs(60)).ok());
        assert!(lines.any(|line| line.contains(text)), "{text:?} never came");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn watch_runs_again_after_every_save_even_of_a_broken_file() {
    let sandbox = with_tests(&["{runs: 2, expect: {hits: {min: 2}}}"]);
    let (sound, watch) = (sandbox.read("coin.yaml"), Watch::start(&sandbox, &["coin.yaml"]));
    watch.awaits("1 passed, 0 failed");
    sandbox.write("coin.yaml", sound.replace("hits", "hitz"));
    watch.awaits("no figure `hitz`");
    sandbox.write("coin.yaml", sound.replace("min: 2", "min: 3"));
    watch.awaits("0 passed, 1 failed");
}

#[test]
fn watch_sees_new_worlds_new_folders_a_missing_include_and_a_with_file() {
    let sandbox = with_tests(&["{runs: 2, expect: {hits: {min: 2}}}"]);
    let sound = sandbox.read("coin.yaml");
    sandbox
        .write("fights/a.yaml", &sound)
        .write("drafts/c.yaml", &sound)
        .write("patch.yaml", "time_limit: 2");
    let watch = Watch::start(&sandbox, &["fights", "--with", "patch.yaml"]);
    watch.awaits("1 passed");
    sandbox.write("fights/b.yaml", &sound);
    watch.awaits("2 passed");
    std::fs::rename(sandbox.path("drafts"), sandbox.path("fights/more")).unwrap();
    watch.awaits("3 passed");
    sandbox.write("fights/b.yaml", format!("include: [../parts/late.yaml]\n{sound}"));
    watch.awaits("cannot read");
    sandbox.write("parts/late.yaml", "description: late");
    watch.awaits("3 passed");
    sandbox.write("patch.yaml", "time_limit: 0.4");
    watch.awaits("0 passed, 3 failed");
}
