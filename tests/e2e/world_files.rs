//! `check`, `new` and `schema`.

use std::fs;

use crate::support::{Sandbox, repository};

#[test]
fn the_starter_world_is_clean_passes_its_test_and_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run("new duel").ok().says("skirmish view duel.yaml");
    sandbox.run("check --strict duel.yaml").ok().says("2 teams, 6 units");
    sandbox.run("test duel.yaml").ok();
    assert_eq!(sandbox.read("world.schema.json"), sandbox.run("schema").ok().stdout);
    sandbox.write("duel.yaml", "mine").run("new duel.yaml").exits(2).warns("exists already");
    assert_eq!(sandbox.read("duel.yaml"), "mine");
}

#[test]
fn a_copy_of_a_bundled_world_and_its_printed_form_fight_the_same_battle() {
    let sandbox = Sandbox::new();
    sandbox.run("new copy.yaml --from ambush").ok();
    assert!(sandbox.read("copy.yaml").contains("# 0 runs early"));
    sandbox.write("printed.yaml", sandbox.run("check ambush --print").ok().stdout);
    let hash = |world: &str| sandbox.run(&format!("run {world} --json")).ok().json()["hash"].clone();
    assert_eq!([hash("copy.yaml"), hash("printed.yaml")], [hash("ambush"), hash("ambush")]);
}

#[test]
fn check_reports_every_error_of_every_world_and_exits_with_2() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", "creatures:\n  orc: {helth: 5, speed: -1}\n");
    sandbox.write("b.yaml", "include: ambush\ntests: [{expect: {win_rate: {wacth: {min: 0}}}}]\n");
    let ran = sandbox.run("check a.yaml drill b.yaml").exits(2).says("drill: ok").warns("found 3 errors");
    ran.warns("a.yaml:2:9: unknown creature key `helth`")
        .warns("a.yaml:2:26")
        .warns("b.yaml:2:")
        .warns("watch");
}

#[test]
fn a_warning_fails_check_only_when_it_is_strict() {
    let sandbox = Sandbox::new();
    let line = "check ambush --set creatures.guard.stamina=12";
    sandbox.run(line).ok().warns("can never pay 15 stamina for `thrust`");
    sandbox.run(&format!("{line} --strict")).exits(1);
    sandbox.run(&line.replace("check", "run")).ok().warns("can never pay");
}

#[test]
fn the_committed_schema_and_reference_are_current() {
    for (command, file) in
        [("schema", "worlds/world.schema.json"), ("schema --markdown", "docs/reference.md")]
    {
        let is_current =
            Sandbox::new().run(command).ok().stdout == fs::read_to_string(repository(file)).unwrap();
        assert!(is_current, "run `cargo run -- {command} > {file}`");
    }
}

#[test]
fn every_bundled_world_points_editors_to_the_schema() {
    for (folder, up) in
        [("worlds", ""), ("worlds/cookbook", "../"), ("worlds/faults", "../"), ("worlds/library", "../")]
    {
        let paths = fs::read_dir(repository(folder)).into_iter().flatten().map(|file| file.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "yaml")) {
            let line = format!("# yaml-language-server: $schema={up}world.schema.json");
            assert!(
                fs::read_to_string(&path).unwrap().starts_with(&line),
                "start {} with\n{line}",
                path.display()
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn hostile_files_are_refused_under_a_memory_cap() {
    use crate::support::Ran;
    let doubling: String = (1..60).map(|n| format!("x-{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    let long_text = format!("x-0: &a {}\ninclude: [{}]", "a".repeat(100_000), "*a, ".repeat(100_000));
    let steps = "[0, 0], ".repeat(2_000);
    let heirs: String = (0..2_000).map(|n| format!("  b{n}: {{extends: a}}\n")).collect();
    let cases = [
        (format!("x-0: &a0 1\n{doubling}"), "aliases expanded"),
        (long_text, "aliases expanded"),
        (
            format!("brains:\n  a: {{targets: {{health: {{points: [{steps}]}}}}}}\n{heirs}"),
            "all that is inherited",
        ),
        ("include: /dev/zero".to_string(), "32 MiB"),
        (
            "{include: armies, teams: {red: {spawn: {creature: soldier, count: 4e9}}}}".to_string(),
            "to 1000000",
        ),
    ];
    for (yaml, cause) in cases {
        let sandbox = Sandbox::new();
        let mut capped = std::process::Command::new("sh");
        capped.args(["-c", "ulimit -v 524288 && exec \"$0\" check \"$1\"", env!("CARGO_BIN_EXE_skirmish")]);
        Ran::of(capped.arg(sandbox.write("w.yaml", yaml).path("w.yaml"))).exits(2).warns(cause);
    }
}
