//! `skirmish view` and the start with no command, where there is no display.

use std::fs;

use crate::support::{Ran, Sandbox};

#[test]
fn with_no_display_the_first_battle_says_so_and_runs_headless() {
    let sandbox = Sandbox::new();
    sandbox.run("").ok().warns("No display").says("Ruins, seed 1").says(" hits ");
    sandbox.run("view drill").exits(2).warns("no display").warns("--screenshot");
}

#[test]
#[cfg(target_os = "linux")]
fn a_display_that_cannot_be_opened_is_no_panic() {
    // No server can have this name.
    let ran = Ran::of(Sandbox::new().command(&[]).env("DISPLAY", "not a display"));
    assert!(!ran.ok().warns("No display").says("Ruins, seed 1").stderr.contains("panicked"));
}

#[test]
fn a_trace_and_its_world_film_alike_and_two_moments_do_not() {
    let sandbox = Sandbox::new();
    sandbox.run("run drill --trace drill.jsonl").ok();
    let film = |source: &str, tick: u32| {
        sandbox
            .run(&format!("view {source} --size 240x200 --gif a.gif --tick {tick} --until {}", tick + 9))
            .ok();
        fs::read(sandbox.path("a.gif")).unwrap()
    };
    let live = film("drill", 39);
    assert_eq!(live[..10], *b"GIF89a\xf0\0\xc8\0");
    assert!(live == film("drill.jsonl", 39));
    assert!(live != film("drill", 0));
}

#[test]
fn a_screenshot_is_an_opaque_png_of_the_size_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.run("view drill --tick 45 --select post --size 400x300 --scale 2 --screenshot a.png").ok();
    let png = fs::read(sandbox.path("a.png")).unwrap();
    // Width, height, eight bits, and colour with no alpha.
    assert_eq!(png[16..26], [0, 0, 3, 32, 0, 0, 2, 88, 8, 2]);
}

#[test]
fn bad_arguments_say_what_is_wrong() {
    let sandbox = Sandbox::new();
    sandbox.run("run drill --trace drill.jsonl").ok();
    for (arguments, complaint) in [
        ("drill --select hreo --screenshot a.png", "did you mean `hero`?"),
        ("drill --tick 9999 --screenshot a.png", "past the end of the battle, at tick 180"),
        ("drill --tick 50 --until 20 --gif a.gif", "must be after"),
        ("drill --size 9x9 --screenshot a.png", "from 200 to 4096"),
        ("drill --show eyes --screenshot a.png", "--select"),
        ("drill --size 200x200 --screenshot missing/a.png", "cannot write missing/a.png"),
        ("drill.jsonl --seed 3 --screenshot a.png", "is a trace"),
        ("drill.jsonl --screenshot drill.jsonl", "would overwrite the input"),
    ] {
        sandbox.run(&format!("view {arguments}")).exits(2).warns(complaint);
    }
}
