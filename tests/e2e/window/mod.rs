//! The viewer in a real window. These need Xvfb, Mesa and xdotool: `cargo test --test e2e -- --ignored window`.
#![cfg(target_os = "linux")]

mod arena;
mod building;
mod desk;
mod following;
mod numbers;

use self::desk::Desk;
use crate::support::Sandbox;

const BLUE: [u8; 3] = [0x20, 0x60, 0xff];
const ORANGE: [u8; 3] = [0xff, 0x80, 0x00];
const PINK: [u8; 3] = [0xff, 0x40, 0xc0];

/// The hero walks six metres and fells the mark in three blows. It depends on no built-in tactic.
const DUEL: &str = r##"name: Duel
time_limit: 150
rules: {stalemate_time: 150}
arena: {size: [20, 12]}
weapons:
  club:
    attacks:
      swing: {shape: {sector: {radius: 2, angle: 90}}, windup: 0.2, damage: 30, crit: {chance: 0}}
creatures:
  brute:
    health: 80   # enough for a while
    weapons: [club]
    brain:
      options:
        strike: {weight: 0.5}
        rest: {action: wait, considerations: {health: {output: [1, 0.1]}}}
  post: {health: 80, brain: idle}
teams:
  home:
    color: "#2060ff"
    spawn: [{creature: brute, name: hero, at: [6, 6], facing: 0}]
  away:
    color: "#ff8000"
    spawn: [{creature: post, name: mark, at: [14, 6], facing: 180}]
"##;

fn duel(arguments: &str) -> Desk {
    open(DUEL, arguments)
}

fn open(world: &str, arguments: &str) -> Desk {
    let folder = Sandbox::new();
    folder.write("duel.yaml", world);
    Desk::open(folder, &format!("view duel.yaml --size 1280x720 {arguments}"))
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_command_the_first_battle_plays_and_prints_nothing() {
    let mut desk = Desk::open(Sandbox::new(), "");
    desk.find("Click a unit");
    desk.until("the battle to play", || (desk.tick() > 30).then_some(()));
    desk.until("both teams", || desk.body([0x56, 0xb4, 0xe9]).and(desk.body([0xe6, 0x9f, 0x00])));
    desk.key("h");
    desk.find("Play or pause");
    assert!(desk.is_running());
    assert_eq!(desk.folder.read("stderr.txt"), "", "a machine with no sound card stays silent");
}

#[test]
#[ignore = "needs Xvfb"]
fn clicking_a_body_selects_it_and_a_loser_explains_itself() {
    let desk = duel("--tick 20");
    let [x, y] = desk.until("the hero", || desk.body(BLUE));
    let ring = || {
        desk.pixels(|pixel| pixel == [255; 3]).iter().filter(|at| (at[0] - x).hypot(at[1] - y) < 30.0).count()
    };
    assert_eq!(ring(), 0);
    desk.click_at([x, y]);
    desk.find("hero: strike");
    // The pointer is white too.
    desk.move_to([600.0, 17.0]);
    desk.until("a ring round it", || (ring() > 20).then_some(()));
    desk.click("rest");
    desk.find("rest lost by");
    desk.find("it would win below");
}

#[test]
#[ignore = "needs Xvfb"]
fn scrubbing_a_trace_moves_the_bodies_both_ways() {
    let folder = Sandbox::new();
    folder.write("duel.yaml", DUEL).run("run duel.yaml --trace duel.jsonl.zst").ok();
    let desk = Desk::open(folder, "view duel.jsonl.zst --size 1280x720 --tick 0");
    let gap = || Some(desk.body(ORANGE)?[0] - desk.body(BLUE)?[0]);
    let at_start = desk.until("both bodies", gap);
    let (zero, one) = (desk.find("0 s"), desk.find("1 s"));
    desk.drag(zero, one);
    let tick = desk.tick();
    assert!((60..75).contains(&tick), "the label is just after its second, not at tick {tick}");
    desk.until("the hero to be nearer", || gap().filter(|&gap| gap < at_start * 0.65));
    desk.key("Left");
    desk.until("a step back", || (desk.tick() == tick - 1).then_some(()));
    desk.key("End");
    desk.find("Victory for home");
    desk.until("the mark to be gone", || desk.body(ORANGE).is_none().then_some(()));
    desk.drag(one, [2.0, zero[1]]);
    assert_eq!(desk.tick(), 0);
    desk.until("the start again", || gap().filter(|gap| (gap - at_start).abs() < 1.0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_saved_file_reloads_and_a_broken_one_keeps_the_last_good_battle() {
    let desk = duel("--tick 20 --seed 7 --select mark");
    desk.find("80/80");
    let good = DUEL.replace("#ff8000", "#ff40c0").replace("post: {health: 80", "post: {health: 45");
    desk.folder.write("duel.yaml", &good);
    desk.find("45/45");
    desk.until("the new colour", || desk.body(PINK));
    assert_eq!((desk.body(ORANGE), desk.tick()), (None, 20));

    desk.folder.write("duel.yaml", good.replace("health: 45", "helth: 10"));
    desk.find("duel.yaml:17");
    desk.find("did you mean `health`?");
    assert!(desk.shows("45/45"));

    desk.folder.write("duel.yaml", DUEL);
    desk.find("80/80");
    assert!(!desk.shows("does not load"));
    desk.key("p");
    assert!(desk.saved("duel-seed7-1.png").starts_with(b"\x89PNG"), "the seed is the same throughout");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_slider_forks_the_battle_leaves_a_ghost_and_saves_beside_its_comment() {
    let desk = duel("--tick 60 --select hero --panel edit");
    desk.click("Find any number");
    desk.xdotool(&["type", "strike weight"]);
    desk.until("the search", || (!desk.shows("swing damage") && desk.shows("strike weight")).then_some(()));
    let [_, y] = desk.find("weight");
    desk.click("Whole arena");
    let corner = desk.on_field(0.0, 0.0);
    let walked = desk.until("the hero", || desk.body(BLUE));
    desk.drag([1110.0, y], [1000.0, y]);
    desk.find("First different decision");
    desk.find("Before: Victory for home");
    desk.until("the hero to be back at its post", || desk.body(BLUE).filter(|at| at[0] < walked[0] - 50.0));
    assert_eq!(desk.on_field(0.0, 0.0), corner, "the arena holds still");
    desk.find("before: strike");
    desk.until("its ghost further on", || {
        let violet = desk.pixels(|[red, green, blue]| {
            blue > 140 && red.saturating_sub(green) > 12 && blue.saturating_sub(red) > 12
        });
        (violet.iter().filter(|at| (at[0] - walked[0]).abs() < 60.0 && at[1] > 190.0).count() > 30)
            .then_some(())
    });
    desk.click("Go there");
    assert!(desk.tick() < 10);
    desk.click("Save");
    assert_eq!(String::from_utf8(desk.saved("duel.yaml")).unwrap(), DUEL.replace("weight: 0.5", "weight: 0"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_unit_under_control_walks_and_strikes_and_its_trace_replays() {
    let desk = duel("--tick 1 --select hero");
    let start = desk.until("the hero", || desk.body(BLUE));
    desk.click("Take control");
    desk.find("Paused. Orders wait");
    assert_eq!(desk.tick(), 1);
    desk.key("space");
    desk.xdotool(&["keydown", "d"]);
    let gap = || Some(desk.body(ORANGE)?[0] - desk.body(BLUE)?[0]);
    desk.until("the hero to reach the mark", || gap().filter(|gap| gap.abs() < 60.0));
    desk.xdotool(&["keyup", "d"]);
    assert!(desk.until("the hero", || desk.body(BLUE))[0] > start[0] + 100.0);
    assert!(!desk.shows("hero hits mark"), "its brain would have struck by now");
    desk.click_at(desk.until("the mark", || desk.body(ORANGE)));
    desk.find("hero hits mark with swing");
    desk.key("space");
    desk.click("Share");
    desk.click("Save the trace");
    desk.saved("duel-seed1-1.jsonl.zst");
    desk.folder.run("replay duel-seed1-1.jsonl.zst --verify").ok();
    desk.folder.run("replay duel-seed1-1.jsonl.zst").ok().says("hero hits mark with swing");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_marked_range_is_saved_as_a_gif() {
    let desk = duel("--tick 100");
    ["bracketleft", "Right", "Right", "Right", "Right", "Right", "Right", "bracketright"]
        .into_iter()
        .for_each(|key| desk.key(key));
    desk.click("Share");
    desk.click("GIF of 1.67 s to 1.77 s");
    let gif = desk.saved("duel-seed1-1.gif");
    // Each frame has a control block: shown for five centiseconds, with colour 255 transparent.
    assert_eq!(gif.windows(7).filter(|block| block == b"\x21\xf9\x04\x05\x05\x00\xff").count(), 3);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_latecomer_has_no_body_until_its_lane_leads_to_its_entry() {
    let folder = Sandbox::new();
    let late = DUEL.replace("facing: 180", "facing: 180, when: {time: 2}");
    folder.write("duel.yaml", late.replace("  home:\n", "  home:\n    wins: {dead: mark}\n"));
    let desk = Desk::open(folder, "view duel.yaml --size 1280x720 --tick 0");
    desk.find("Wins: mark dead");
    desk.until("the hero", || desk.body(BLUE));
    assert_eq!(desk.body(ORANGE), None);
    desk.click("mark");
    desk.until("its entry", || (desk.tick() == 120).then_some(()));
    desk.until("the mark", || desk.body(ORANGE));
    desk.key("Home");
    desk.find("mark enters at 2.00 s");
}
