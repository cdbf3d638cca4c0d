//! Every number opens.

use super::{DUEL, duel, open};

const RETREAT: &str = "
time_limit: 4
arena: {size: [24, 14]}
brains:
  own:
    states: {calm: {to: {on_edge: {since_state: {min: 0.5}}}}, on_edge: {}}
    places:
      rear: {from: [{points: [[2, 7], [10, 7]]}], gates: {distance: {min: 5}}, considerations: {distance: {range: [0, 20]}}}
    options:
      retire: {action: go, place: rear, states: [on_edge], considerations: {fear: {range: [0, 4], output: [0.5, 1]}}}
      shoot: {}
      wait: {weight: 0.1, considerations: {nearest_enemy: {range: [0, 40]}}}
creatures:
  hero: {vision: {radius: 30, angle: 360}, bravery: 0.2, speed: 2, brain: own}
  post: {brain: idle}
teams:
  us: {spawn: [{creature: hero, name: hero, at: [12, 7]}]}
  them: {spawn: [{creature: post, name: near, at: [14, 7]}]}";

#[test]
#[ignore = "needs Xvfb"]
fn a_place_a_heat_map_and_an_input_open() {
    let desk = open(RETREAT, "--tick 60 --select hero");
    desk.find("× commitment");
    desk.click("Whole arena");
    desk.click_at(desk.on_field(10.0, 7.0));
    desk.find("✗ distance 4 m, needs ≥ 5 m");
    let green_ground = || {
        desk.pixels(|[red, green, blue]| green > 90 && green > red && green.saturating_sub(blue) > 30).len()
    };
    let bare = green_ground();
    desk.click("Heat map");
    desk.until("the far ground to glow", || (green_ground() > bare + 1000).then_some(()));
    desk.click("fear");
    desk.click("outmatched");
    desk.find("adds");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_state_and_a_plotted_input_are_broken_on() {
    let desk = open(RETREAT, "--tick 10 --select hero");
    desk.find("✗ since state");
    desk.find("1 that it has no means for");
    desk.click("Break");
    desk.click("nearest enemy");
    desk.click("Plot it");
    desk.find("hero: nearest enemy");
    desk.click("Break on it…");
    desk.click("Pause when it rises above");
    desk.key("space");
    desk.find("Paused: hero becomes on edge");
    desk.key("space");
    desk.find("Paused: hero has nearest enemy rise above 2 m");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_block_opens_from_its_word_in_the_arena() {
    let world = DUEL
        .replace("brain: idle}", "guard: true}")
        .replace("facing: 180", "facing: 180, script: [{guard: true}]");
    let desk = open(&world.replace("time_limit: 150", "time_limit: 3"), "--tick 0");
    desk.click("mark blocks");
    desk.click("Why");
    desk.on_field(0.0, 0.0);
    desk.click("blocked");
    desk.find("had 100: enough");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_parry_and_a_miss_open_from_their_words_in_the_arena() {
    let world = "
time_limit: 4
arena: {size: [20, 12]}
weapons:
  club: {attacks: {swing: {shape: {sector: {radius: 2, angle: 90}}, windup: 0.5, damage: 30}}}
creatures: {man: {brain: idle, parry: true, weapons: [club]}}
teams:
  us:
    spawn:
      - creature: man
        name: hero
        at: [8, 6]
        facing: 0
        script: [{attack: swing, target: mark}, {time: 2, attack: swing, target: mark}]
  them:
    spawn:
      - creature: man
        name: mark
        at: [10, 6]
        facing: 180
        script: [{time: 0.45, parry: true}, {time: 2.1, walk: 0}]";
    let desk = open(world, "--tick 0");
    for (line, word, facts) in [
        ("parries hero's", "perfect parry", ["yes, within the first 0.08 s", "hero is stunned for 0.45 s"]),
        ("with 0 hits", "miss", ["it reaches 2 m", "mark moved"]),
    ] {
        desk.click(line);
        desk.click("Why");
        desk.on_field(0.0, 0.0);
        assert!(!desk.shows(facts[0]));
        desk.click(word);
        facts.iter().for_each(|fact| _ = desk.find(fact));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_curve_edited_from_this_tick_stays_put_and_its_line_is_right_after_a_save() {
    let desk = duel("--tick 20 --select hero --panel edit");
    desk.click("this tick");
    desk.click("Why");
    desk.click("rest");
    let [x, y] = desk.find("100%");
    desk.drag([x + 2.0, y - 13.0], [x + 2.0, y - 70.0]);
    desk.find("1.000 as edited");
    desk.click("Save");
    desk.saved("duel.yaml");
    desk.find("duel.yaml:16");
    desk.folder.write("duel.yaml", format!("# one\n# two\n{}", desk.folder.read("duel.yaml")));
    desk.find("duel.yaml:18");
}
