//! The balance lab, through the binary.

mod advice;
mod compare;
mod doctor;
mod encounters;
mod faults;
mod hostile_names;
mod intervals;
mod matrix;
mod outputs;
mod run;
mod scripts;
mod shards;
mod shrink;
mod sweep;
mod tactics;
mod test;
mod train;
mod tune;
mod why;
mod worth;

use serde_json::Value;

use crate::support::Sandbox;

/// Two blows of 10, or 20 on a crit, at a dummy of 25 health. It dies unless neither crits, so the pupil's win
/// rate is 1 - (1 - chance)².
const COIN: &str = "\
name: Coin
time_limit: 1
rules: {tick_rate: 10}
weapons:
  sword:
    attacks:
      slash:
        shape: {circle: {radius: 3}}
        windup: 0.1
        recovery: 0.1
        damage: 10
        crit: {chance: 0.3, multiplier: 2, flank_bonus: 0}   # the one source of luck
creatures:
  fencer: {weapons: [sword]}
  dummy: {health: 25, brain: idle}
teams:
  pupil:
    spawn:
      - {creature: fencer, name: hero, at: [10, 15], facing: 0, script: [{time: 0.1, attack: slash}, {time: 0.6, attack: slash}]}
  targets:
    spawn:
      - {creature: dummy, name: post, at: [12, 15], facing: 180}
";
const COIN_WIN_RATE: f64 = 0.51;
const CHANCE: &str = "weapons.sword.attacks.slash.crit.chance";

/// Two against two, with a brain small enough to reason about: `flee` scores at most 0.4, and `attack` 0.5.
const BRAWL: &str = "\
name: Brawl
time_limit: 30
arena: {size: [20, 20]}
weapons:
  club:
    attacks:
      bash: {shape: {sector: {radius: 1.5, angle: 40}}, damage: 12, crit: {chance: 0.3}}
brains:
  simple:
    commitment: 0
    options:
      attack: {weight: 0.5, spare_allies: false}
      flee:
        action: disengage
        weight: 0.4
        gates:
          hurt: {input: health, max: 0.7}
        considerations:
          health: {output: [1, 0]}
creatures:
  thug: {health: 50, weapons: [club], vision: {radius: 30, angle: 360}, brain: simple}
  brute: {extends: thug}
teams:
  red:
    spawn: [{creature: thug, count: 2, at: [7, 10], scatter: 2, facing: 0}]
  blue:
    spawn: [{creature: brute, count: 2, at: [13, 10], scatter: 2, facing: 180}]
";

/// A folder with `coin.yaml` and `brawl.yaml`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("coin.yaml", COIN).write("brawl.yaml", BRAWL);
    sandbox
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!((number(value) - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// The records of the battle that a report's `view` command opens, rerun through a shell as a user would paste it.
#[cfg(unix)]
fn records_shown(sandbox: &Sandbox, example: &Value) -> Vec<Value> {
    let view = example["view"].as_str().unwrap().strip_prefix("skirmish view ").unwrap();
    let script = format!("\"$0\" run {} --trace shown.jsonl", view.split(" --tick ").next().unwrap());
    let mut shell = std::process::Command::new("sh");
    crate::support::Ran::of(
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_skirmish")]).current_dir(sandbox.path("")),
    )
    .ok();
    sandbox.read("shown.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Pastes a command that a report printed into a shell, with more arguments after it.
#[cfg(unix)]
fn paste(sandbox: &Sandbox, command: &Value, more: &str) -> crate::support::Ran {
    let script = format!("\"$0\" {} {more}", command.as_str().unwrap().strip_prefix("skirmish ").unwrap());
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_skirmish")]).current_dir(sandbox.path(""));
    crate::support::Ran::of(&mut shell)
}

/// Runs a command until a line of its stderr holds `cue`, and then presses Ctrl-C.
#[cfg(unix)]
fn interrupted(sandbox: &Sandbox, line: &str, cue: &str) -> Value {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    let mut command = sandbox.command(&line.split_whitespace().collect::<Vec<_>>());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut news = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    assert!(news.any(|line| line.contains(cue)), "{line} never said {cue:?}");
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    news.for_each(drop);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    serde_json::from_slice(&output.stdout).unwrap()
}
