//! Recording with `run --trace`, and reading back with `replay`.

use std::{
    collections::BTreeSet,
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::{Value, json};
use skirmish_trace::{EVENT_TYPES, Reader, Record, Recording};
use skirmish_worlds::World;

use crate::support::Sandbox;

fn lines(sandbox: &Sandbox, name: &str) -> Vec<Value> {
    sandbox.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn of_type<'a>(records: &'a [Value], wanted: &'a str) -> impl Iterator<Item = &'a Value> {
    records.iter().filter(move |record| record["type"] == wanted)
}

/// A sandbox with the first seconds of the ambush in `t.jsonl`.
fn recorded(arguments: &str) -> (Sandbox, Vec<Value>) {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run ambush --set time_limit=6 --trace t.jsonl {arguments}")).ok();
    let records = lines(&sandbox, "t.jsonl");
    (sandbox, records)
}

#[test]
fn a_trace_has_the_documented_records_and_tells_the_same_story_as_its_run() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("run ambush --seed 3 --trace t.jsonl").ok();
    let records = lines(&sandbox, "t.jsonl");
    for (kind, fields) in [
        ("header", "format rules seed world"),
        ("frame", "tick units"),
        ("spotted", "tick unit target"),
        ("decision", "tick unit action target options"),
        ("hit", "tick attacker target attack damage crit knockback region"),
        ("death", "tick unit killer"),
        ("end", "tick outcome winner hash"),
    ] {
        assert!(of_type(&records, kind).count() > 0, "no {kind}");
        for record in of_type(&records, kind) {
            assert!(fields.split(' ').all(|field| record.get(field).is_some()), "{record}");
        }
    }
    let last_tick = records.last().unwrap()["tick"].as_u64().unwrap();
    assert!(of_type(&records, "frame").map(|frame| frame["tick"].as_u64().unwrap()).eq(0..=last_tick));

    let replay = sandbox.run("replay t.jsonl").ok().says("is killed by");
    assert!(run.stdout.contains(&replay.stdout));
    let report = sandbox.run("replay t.jsonl --json").ok().json();
    assert_eq!((&report["complete"], &report["tick"]), (&json!(true), &json!(last_tick)));
}

#[test]
fn every_bundled_battle_verifies_and_its_events_have_the_listed_fields() {
    let sandbox = Sandbox::new();
    for world in World::bundled() {
        let seconds = if World::load(world).unwrap().units().len() > 100 { 0.2 } else { 12.0 };
        sandbox.run(&format!("run {world} --set time_limit={seconds} --trace t.jsonl.zst")).ok();
        sandbox.run("replay t.jsonl.zst --verify").ok().says("matches its rerun:");
        for record in Reader::open(&sandbox.path("t.jsonl.zst")).unwrap() {
            let Record::Event(event) = record.unwrap() else { continue };
            let Value::Object(fields) = serde_json::to_value(&event).unwrap() else {
                panic!("not an object")
            };
            assert_eq!(fields["type"], event.kind.name());
            let listed = EVENT_TYPES.iter().find(|known| known.0 == event.kind.name()).unwrap().1;
            let listed = listed.iter().filter(|&&field| field != "odds" || fields.contains_key("odds"));
            assert!(fields.keys().skip(2).eq(listed), "{fields:?}");
        }
    }
}

#[test]
fn verify_names_the_first_difference() {
    let (sandbox, mut records) = recorded("");
    let line = records.iter().position(|record| record["type"] == "frame" && record["tick"] == 100).unwrap();
    records[line]["units"][1]["health"] = json!(1.5);
    let save = |records: &[Value]| {
        sandbox.write("t.jsonl", records.iter().map(|record| format!("{record}\n")).collect::<String>())
    };
    let ran = save(&records).run("replay t.jsonl --verify").exits(1);
    ran.says(&format!("tick 100, line {}", line + 1)).says("units.guard-2.health is 1.5 in the trace");

    records.remove(line);
    save(&records).run("replay t.jsonl --verify").exits(1).says("tick 100");

    records[0]["rules"] = json!(0);
    save(&records).run("replay t.jsonl --verify").exits(2).warns("rules version 0");
    sandbox.run("replay t.jsonl").ok();
}

#[test]
fn cut_damaged_and_newer_traces_say_what_they_are() {
    let (sandbox, _) = recorded("");
    let text = sandbox.read("t.jsonl");
    sandbox.write("cut.jsonl", &text.as_bytes()[..text.len() / 2]);
    sandbox.run("replay cut.jsonl").ok().says("incomplete").warns("incomplete");
    sandbox.run("replay cut.jsonl --verify").ok().says("incomplete");
    sandbox.write("bad.jsonl", text.replacen(r#""tick":50,"#, r#""tick":5o,"#, 1));
    sandbox.run("replay bad.jsonl").exits(2).warns("bad.jsonl is damaged at line").warns("after tick 49");
    sandbox.write("new.jsonl", text.replacen(r#""format":1"#, r#""format":99"#, 1));
    sandbox.run("replay new.jsonl").exits(2).warns("trace format 99");
}

#[test]
fn a_process_that_is_killed_leaves_a_trace_that_opens() {
    let sandbox = Sandbox::new();
    let world = "time_limit: 3600\nrules: {stalemate_time: 3600}\ncreatures: {post: {brain: idle}}
teams: {a: {spawn: [{creature: post, count: 30, at: [20, 15], scatter: 9}]}}";
    let mut command = sandbox.write("w.yaml", world).command(&["run", "w.yaml", "--trace", "t.zst"]);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let opened = || Recording::open(&sandbox.path("t.zst")).map_or(0, |recording| recording.last_tick());
    while opened() < 100 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(opened() >= 100);
    sandbox.run("replay t.zst").ok().warns("incomplete");
}

#[test]
fn frames_and_decisions_are_kept_as_asked() {
    let thinks = |records: &[Value], unit: &str| {
        of_type(records, "decision").filter(|one| one["unit"] == unit).count()
    };
    let (_, usual) = recorded("--set brains.fighter.doze=0");
    assert!((6..50).contains(&thinks(&usual, "archer-1")));

    let (sandbox, records) = recorded("--frames 25 --decisions none,archer --set brains.fighter.doze=0");
    let deciders: BTreeSet<_> =
        of_type(&records, "decision").map(|one| one["unit"].as_str().unwrap()).collect();
    assert_eq!(deciders, BTreeSet::from(["archer-1"]));
    // Of the 60 think periods in 6 s, it skips only those in its recoveries.
    assert!((45..=60).contains(&thinks(&records, "archer-1")));
    assert_eq!(
        thinks(&records, "archer-1"),
        thinks(&recorded("--decisions all --set brains.fighter.doze=0").1, "archer-1")
    );
    assert!(
        of_type(&records, "frame").map(|frame| &frame["tick"]).eq((0..360)
            .step_by(25)
            .chain([360])
            .map(|t| json!(t))
            .collect::<Vec<_>>()
            .iter())
    );
    assert_eq!(records[0]["detail"]["frames"], 25);
    assert_eq!(records.last(), usual.last());
    sandbox.run("replay t.jsonl --verify").ok();
    sandbox.run("run ambush --trace t.jsonl --decisions archr").exits(2).warns("did you mean `archer`");
}

#[test]
fn a_minute_of_twenty_units_is_under_three_megabytes() {
    let sandbox = Sandbox::new();
    let mut line = "run ambush --trace t.zst --set time_limit=20".to_owned();
    for (creature, team) in [("guard", "watch"), ("raider", "raiders")] {
        line += &format!(" --set creatures.{creature}.health=3000 --set teams.{team}.spawn.0.count=9");
    }
    sandbox.run(&line).ok();
    let recording = Recording::open(&sandbox.path("t.zst")).unwrap();
    assert_eq!((recording.header().units.len(), recording.last_tick()), (21, 1200));
    let bytes = fs::metadata(sandbox.path("t.zst")).unwrap().len();
    assert!(bytes * 3 < 3_000_000, "{bytes} bytes in 20 s");
}

#[test]
fn a_trace_never_overwrites_its_world() {
    let sandbox = Sandbox::new();
    sandbox.write("w.yaml", World::load("drill").unwrap().to_yaml());
    let before = sandbox.read("w.yaml");
    sandbox.run("run w.yaml --trace ./w.yaml").exits(2).warns("would overwrite");
    assert_eq!(sandbox.read("w.yaml"), before);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    Sandbox::new().run("run drill --trace /dev/full").exits(2).warns("cannot write /dev/full");
}

#[test]
fn a_closed_pipe_is_no_error_and_the_trace_is_still_whole() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["run", "ambush", "--trace", "t.jsonl"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    assert_eq!(lines(&sandbox, "t.jsonl").last().unwrap()["type"], "end");
}

#[test]
fn a_replay_counts_no_more_damage_than_the_victim_had_health() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "felling.yaml",
        "weapons: {axe: {attacks: {chop: {shape: {circle: {radius: 2}}, damage: 500}}}}
creatures: {cutter: {weapons: [axe]}, tree: {health: 37, brain: idle}}
teams: {a: {spawn: [{creature: cutter}]}, b: {spawn: [{creature: tree}]}}",
    );
    sandbox.run("run felling.yaml --trace felling.jsonl").ok();
    let told = sandbox.run("replay felling.jsonl").ok().stdout;
    let row = told.lines().rfind(|line| line.trim_start().starts_with("cutter-1")).unwrap();
    assert!(row.split_whitespace().rev().take(3).eq(["1", "37", "1"]), "{row}");
}
