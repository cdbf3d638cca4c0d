//! A mistake gets one error, which names its place, its cause and the way out.

use skirmish_worlds::{Loader, World};

use crate::{definitions::EVERYTHING, support::*};

#[test]
fn an_error_shows_file_line_column_text_and_suggestion() {
    let error = World::parse("creatures:\n  ürk: {helth: 80}\n").unwrap_err();
    let expected = "world.yaml:2:9: unknown creature key `helth`
  2 |   ürk: {helth: 80}
    |         ^^^^^
  help: did you mean `health`?";
    assert_eq!(error.to_string(), expected);
    assert_eq!(error.problems()[0].location.text, "helth");
}

#[test]
fn all_errors_come_at_once_and_an_inherited_one_only_once() {
    let yaml = "creatures:\n  a: {speed: -1}\n  b: {extends: a, weapons: [nothing_at_all]}\n\
                teams:\n  t: {spawn: [{creature: b, at: [99, 1]}]}\ntime_limt: 3\n";
    let error = World::parse(yaml).unwrap_err();
    assert_eq!(
        error.problems().iter().map(|problem| problem.location.line).collect::<Vec<_>>(),
        [2, 3, 5, 6]
    );
}

#[test]
fn each_slip_in_a_large_world_gets_one_error_on_its_line() {
    let slips = [
        ("format: 1", "format: 2", "format 2"),
        ("tick_rate: 100", "tick_rate: 0", "from 1 to 1000"),
        ("tick_rate: 100", "tick_rate: 59.5", "whole number"),
        ("rebound: 0.5", "rebound: 50", "`50%` or `0.5`"),
        ("rebound: 0.5", "rebound: .nan", "takes a number"),
        ("rebound: 0.5", "rebound:", "has nothing"),
        ("rebound: 0.5", "rebound: 0,5", "decimal comma"),
        ("{damage: 0.3}", "{damage: 0,3}", "decimal comma"),
        ("{damage: 0.3}", "{ratio: 1.5}", "ratios must fall"),
        ("{Decay: -50%}", "{Decay: 0,5}", "decimal comma"),
        ("size: [50, 40]", "size: [50,5, 40]", "decimal comma"),
        ("size: [50, 40]", "size: [1e99, 40]", "from 1 to 10000 m"),
        ("time_limit: 30", "time_limit: 30m", "measured in s"),
        ("friendly_fire: false", "friendly_fire: nope", "`true` or `false`"),
        ("level: light", "level: lite", "light"),
        ("at: gate, size", "at: gaet, size", "did you mean `gate`?"),
        ("at: [25, 35], size: [2, 2]", "at: [25, 35]", "needs `size`"),
        ("at: [25, 35], size", "at: [25, 35], szie", "did you mean `size`?"),
        ("aim: core", "aim: coer", "did you mean `core`?"),
        ("region: head", "region: haed", "did you mean `head`?"),
        ("{shot: {smoke: {radius: 2}}}", "{damage: 1}", "one of shape, shot"),
        ("{shot: {smoke: {radius: 2}}}", "{shot: {}, shape: {}}", "cannot be in one attack"),
        ("{shot: {smoke: {radius: 2}}}", "{shot: {}, spread: 2}", "belongs under `shot`"),
        ("{at: [0, 0]}, ", "", "2 vertices"),
        ("{at: [2, 1]}]", "{at: [2, 1]}, {at: [1, -3]}]", "cross each other"),
        ("{pull: 3}", "{pull: 3, duration: 1}", "goes with `armour`"),
        ("{pull: 3}", "{pull:3}", "space after the colon"),
        ("status: rot,", "status: poisen,", "did you mean `poison`?"),
        ("action: disengage", "action: disengaeg", "did you mean `disengage`?"),
        ("{cornered: {max: 0}}", "{distance: {max: 3}}", "this action has none"),
        ("{cornered: {max: 0}}", "{cornered: {}}", "closes nothing"),
        ("range: [1, 21]", "range: [21, 1]", "output: [1, 0]"),
        ("[[0.2, 1], [0.8, 0]]", "[[0.8, 1], [0.2, 0]]", "rising input"),
        ("weapons: [rifle]", "weapons: [rifel]", "did you mean `rifle`?"),
        ("{burst: 2,", "{brust: 2,", "did you mean `burst`?"),
        ("{burst: 2,", "{burst: 200,", "201 cards"),
        ("brain: timid", "brain: timdi", "did you mean `timid`?"),
        (
            "creature: drone, count: 2, at: gate",
            "creature: dorne, count: 2, at: gate",
            "did you mean `drone`?",
        ),
        ("at: [12, 20]", "at: [12, 41]", "outside the arena"),
        ("at: [12, 20]", "at: 12, 20", "write it as `["),
        ("name: boss", "name: drone-2", "two units are called `drone-2`"),
        ("name: pet, count: 2", "name: boss", "two units are called `boss`"),
        ("target: drone-3", "target: drone-9", "unknown unit"),
        ("form: ooze}", "form: ooze, aim: head}", "only with `target`"),
        ("allies: [red]", "allies: [rde]", "did you mean `red`?"),
        ("max_runs: 20", "max_runs: 2", "less than `runs`"),
        ("{min: 40%, max: 0.6}", "0.5", "has no bounds"),
        ("max: 0.6}", "mxa: 0.6}", "did you mean `max`?"),
        ("max: 0.6}", "max: 0.1}", "more than `max`"),
        ("type: hit, ", "", "needs a `type`"),
    ];
    for (old, new, cause) in slips {
        let line = EVERYTHING.lines().position(|line| line.contains(old)).unwrap() + 1;
        refused(World::parse(&EVERYTHING.replacen(old, new, 1)), &[&format!("world.yaml:{line}:"), cause]);
    }
}

#[test]
fn ambiguous_yaml_is_refused_by_its_cause() {
    let cases = [
        ("creatures:\n\tguard: {}\n", ":2:", "tab"),
        ("creatures:\n  a:\n    speed: 1\n\thealth: 2\n", ":4:", "tab"),
        ("name: a\nname: b\n", ":2:", "duplicate key `name`"),
        ("name: a\nName: b\n", ":2:", "duplicate key `name`"),
        ("name: a\n---\nname: b\n", ":3:", "second YAML document"),
        ("name: a\n<<<<<<< HEAD\nname: b\n", ":", "merge"),
        ("teams:\n  a:\n    color: #ff0000\n", ":3:", "starts a comment"),
        ("teams: !include other.yaml\n", ":1:", "include:"),
        ("teams: &a {b: *a}\n", ":1:", "its own anchor"),
        ("teams: [a, b]\n", ":1:", "no dashes"),
        ("name:\u{a0}a\ntime_limit: 3\n", ":1:", "non-breaking space"),
        ("```yaml\nname: a\n```\n", ":1:", "code fence"),
        ("creatures: {a: {health: 1 500}}", ":1:", "thousands separator"),
        ("creatures: {a: {resistances: {fire: 1, Fire: 0}}}", ":1:", "duplicate key `Fire`"),
        ("creatures:\n  a:\n  health: 5\n", ":3:", "indent it further"),
        ("teams: {a: {count: 2}}", ":1:", "belongs under `spawn`"),
        ("# nothing\n", ":", "empty"),
        ("just words\n", ":1:", "not a world"),
        ("creatures: {a: {extends: b}, b: {extends: a}}", ":1:", "a → b → a"),
    ];
    for (yaml, line, cause) in cases {
        refused(World::parse(yaml), &[&format!("world.yaml{line}"), cause]);
    }
}

#[test]
fn a_missing_world_suggests_a_bundled_one_or_a_neighbour() {
    refused(World::load("ambsh"), &["did you mean `ambush`?"]);
    let folder = Folder::new();
    refused(World::load(folder.write("duel.yaml", "").with_file_name("deul.yaml")), &["duel.yaml`?"]);
    refused(World::load(folder.0.path()), &["it is a folder"]);
    refused(World::load(folder.write("picture.yaml", b"\x89PNG\r\n\x1a\n\0\0\0")), &["not text"]);
}

#[test]
fn text_and_recorded_worlds_cannot_read_files_from_disk() {
    let folder = Folder::new();
    let path = folder.write("other.yaml", "name: Other");
    refused(Loader::new().resolved(&serde_json::json!({"include": [path]})), &["no such file"]);
    refused(Loader::new().resolved(&serde_json::json!({"arena": {"map": path}})), &["no such file"]);
}

#[test]
fn a_world_cut_at_any_byte_loads_or_is_refused_with_a_place() {
    for end in (0..EVERYTHING.len()).step_by(7) {
        if let Err(error) = World::parse(&EVERYTHING[..end]) {
            let lines = 1..=EVERYTHING[..end].lines().count() as u32 + 1;
            assert!(error.problems().iter().all(|problem| lines.contains(&problem.location.line)), "{error}");
        }
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let error = World::parse("\"\\e[2Jkey\": 1").unwrap_err().to_string();
    assert!(error.contains("[2Jkey") && !error.contains('\u{1b}'));
}
