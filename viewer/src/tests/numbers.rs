//! Every number opens: places, inputs, scores, states, plots, breakpoints and defences.

use skirmish_worlds::Override;

use super::*;
use crate::{
    arena::Overlay,
    gauges::{Gauge, Quantity},
    session::explain::break_down,
};

/// A hero walks to the rear once it is on edge. Two posts stand by.
const RETREAT: &str = "
time_limit: 4
arena: {size: [24, 14]}
brains:
  own:
    states:
      calm: {to: {on_edge: {since_state: {min: 0.5}}}}
      on_edge: {to: {calm: {distance: {min: 30}}}}
    places:
      rear:
        from: [{points: [[2, 7], [11, 7], [6, 12]]}]
        gates: {distance: {min: 5}}
        considerations: {far: {input: distance, range: [0, 20]}}
    options:
      retire:
        action: go
        place: rear
        states: [on_edge]
        considerations: {fear: {range: [0, 4], output: [0.5, 1]}, health: {output: [0.2, 0.8]}}
      shoot: {}
      wait: {weight: 0.1, considerations: {nearest_enemy: {range: [0, 40]}}}
creatures:
  hero: {vision: {radius: 30, angle: 360}, bravery: 0.2, speed: 2, brain: own}
  post: {brain: idle}
teams:
  us: {spawn: [{creature: hero, name: hero, at: [12, 7]}]}
  them: {spawn: [{creature: post, name: near, at: [14, 7]}, {creature: post, name: off, at: [20, 7]}]}";

impl User {
    fn watch(&mut self, unit: &str, tick: Tick) {
        self.viewer.state.select(Name::new(unit));
        self.seek(tick);
    }

    /// The texts of the inspector on the line of one.
    fn row(&self, label: &str) -> String {
        let y = self.find(label).center().y;
        let mut cells: Vec<_> =
            self.texts.iter().filter(|it| it.1.y_range().contains(y) && it.1.left() > 900.0).collect();
        cells.sort_by(|a, b| a.1.left().total_cmp(&b.1.left()));
        cells.iter().map(|it| it.0.as_str()).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("|")
    }
}

#[test]
fn a_place_opens_from_the_arena_and_so_does_any_ground_of_the_heat_map() {
    for mut user in live_and_traced(RETREAT) {
        user.press(Key::A);
        user.watch("hero", user.viewer.session.recording().lane(0)[1].0);
        user.click_at(user.on_field(2.0, 7.0));
        user.reads("✓ distance 12 m, needs ≥ 5 m");
        user.reads("12 m  →  0.600");
        user.click_at(user.on_field(11.0, 7.0));
        user.reads("✗ distance 3 m, needs ≥ 5 m");

        let dark = [(1.0, 5.0), (10.0, 6.0)].map(|(x, y)| user.color_at(user.on_field(x + 0.1, y + 0.4)));
        user.click("Heat map");
        let [far, near] =
            [(1.0, 5.0), (10.0, 6.0)].map(|(x, y)| user.color_at(user.on_field(x + 0.1, y + 0.4)));
        assert!(
            far[1] > dark[0][1] + 60 && near == dark[1],
            "far ground is bright, and the gate closes the near"
        );
        user.click_at(user.on_field(4.1, 7.1));
        user.reads("✓ distance 9.8 m, needs ≥ 5 m");
        assert!(user.viewer.state.overlays.has(Overlay::Heat));
    }
}

#[test]
fn fear_opens_to_outmatched_and_that_to_the_enemies_behind_it() {
    for mut user in live_and_traced(RETREAT) {
        user.watch("hero", 45);
        user.click("fear");
        assert_eq!([user.row("outmatched"), user.row("bravery")], ["outmatched|1.25", "bravery|20%"]);
        user.click("outmatched");
        assert_eq!([user.row("1"), user.row("0.25")], ["near|adds|1", "off|adds|0.25"]);
        assert!(!user.sees("read directly"));
        user.click("outmatched");
        user.click("bravery");
        user.reads("It is read directly");
    }
}

#[test]
fn the_factors_shown_multiply_to_every_score() {
    let mut user = User::of_yaml(RETREAT);
    user.watch("hero", 60);
    user.reads("weight\u{a0}1 × 0.625 × 0.8 × compensation\u{a0}1.306 × commitment\u{a0}1.15 = 0.751");

    let world = World::load("mixed").unwrap().with(&[Override::new("time_limit", 8)]).unwrap();
    let mut session = Session::battle(world, 1);
    session.run_to(Tick::MAX);
    let (recording, mut compensated) = (session.recording(), 0);
    for unit in 0..recording.header().units.len() {
        let brain = recording.header().deciding_brain(unit).unwrap();
        for one in recording.decisions(unit).iter().flat_map(|think| break_down(brain, think)) {
            let Some(score) = one.scored.score() else { continue };
            let outputs: f32 = one.factors.iter().map(|factor| factor.output).product();
            let commitment = if one.committed { 1.0 + brain.commitment } else { 1.0 };
            let product = one.option.weight * outputs * one.compensation() * commitment;
            assert!((product - score).abs() < 0.003, "{product} for {:?}", one.scored);
            compensated += usize::from(one.compensation() > 1.05);
        }
    }
    assert!(compensated > 20);
}

#[test]
fn options_without_means_are_folded_and_states_say_what_would_end_them() {
    let mut user = User::of_yaml(RETREAT);
    user.watch("hero", 20);
    assert!(!user.sees("has no shot"));
    user.click("1 that it has no means for");
    user.reads("has no shot");
    user.reads("calm (now)");
    user.reads("→ on edge when");
    assert!(user.row("✗ since state").contains("needs ≥ 0.5 s"));
    user.reads("→ calm when distance ≥ 30 m");
}

#[test]
fn a_breakpoint_on_a_state_pauses_as_it_is_entered() {
    let mut user = User::of_yaml(RETREAT);
    user.watch("hero", 10);
    user.click("Break");
    user.press(Key::Space);
    user.wait(1.0);
    user.reads("Paused: hero becomes on edge");
    let state = |tick| user.viewer.session.recording().state_at(0, tick).unwrap();
    assert_eq!([state(user.viewer.tick() - 1), state(user.viewer.tick())], ["calm", "on_edge"]);
}

#[test]
fn a_plotted_input_has_every_think_and_pauses_on_the_first_beyond_a_level() {
    let mut user = User::of_yaml(RETREAT);
    user.watch("hero", 10);
    user.click("nearest enemy");
    user.click("Plot it");
    user.reads("hero: nearest enemy");
    user.click("Break on it…");
    user.click_at(user.find("Level").right_center() + vec2(20.0, 0.0));
    user.type_text("4");
    user.press(Key::Tab);
    user.click("Pause when it rises above");
    user.press(Key::Space);
    user.wait(3.0);
    user.reads("Paused: hero has nearest enemy rise above 4 m");
    // A think goes by the tick before it.
    let (recording, tick) = (user.viewer.session.recording(), user.viewer.tick());
    let gap = |tick: Tick| 14.0 - recording.unit_at(0, tick - 1).unwrap().x;
    assert!(gap(tick) > 4.0 && gap(tick - recording.header().think_period) <= 4.0);
}

#[test]
fn a_resource_and_a_score_are_plotted_from_the_menu_and_follow_an_edit() {
    let mut user = User::in_yard();
    user.watch("hero", 20);
    for item in ["Plot", "Scores", "score of strike"] {
        user.click(item);
    }
    user.viewer
        .state
        .plots
        .push(Gauge { unit: "mark".into(), quantity: Quantity::Resource(crate::gauges::Resource::Health) });
    let values = |user: &mut User| {
        user.viewer.follow_gauges(Tick::MAX);
        let history =
            |&gauge| user.viewer.session.history(gauge).0.iter().filter_map(|it| it.1).take(3).collect();
        user.viewer.state.plots.iter().map(history).collect::<Vec<Vec<f32>>>()
    };
    let [scores, healths] = &values(&mut user)[..] else { panic!("two plots") };
    assert_eq!((&scores[..2], &healths[..]), (&[0.5, 0.575][..], &[80.0, 75.0, 45.0][..]));
    user.edit("creatures.post.health", 90);
    assert_eq!(values(&mut user)[1], [90.0, 85.0, 55.0]);
}

#[test]
fn a_parry_a_block_and_both_kinds_of_miss_open_in_the_hit_inspector() {
    let duel = "
time_limit: 2
weapons:
  club: {attacks: {swing: {shape: {sector: {radius: 2, angle: 90}}, windup: 0.5, damage: 30}}}
creatures: {man: {brain: idle, parry: true, guard: true, weapons: [club]}}
teams:
  us: {spawn: [{creature: man, name: hero, at: [6, 7], facing: 0, script: [{attack: swing, target: mark}]}]}
  them: {spawn: [{creature: man, name: mark, at: [8, 7], facing: 180, script: [STEP]}]}";
    let cases = [
        (
            duel.replace("STEP", "{time: 0.45, parry: true}"),
            "parries hero's",
            &["yes, within the first 0.08 s", "hero is stunned for 0.45 s", "arc covers 50°"][..],
        ),
        (duel.replace("STEP", "{guard: true}"), "mark blocks", &["×0.5", "had 100: enough", "85"]),
        (duel.replace("STEP", "{walk: 0}"), "with 0 hits", &["it reaches 2 m", "mark moved"]),
        (
            duel.replace("STEP", "{stop: true}").replace("30}", "30, hit_chance: 0}"),
            "hero misses",
            &["hit chance of 0%"],
        ),
    ];
    for (yaml, line, facts) in cases {
        for mut user in live_and_traced(&yaml) {
            user.click(line);
            user.reads("no damage");
            facts.iter().for_each(|fact| user.reads(fact));
        }
    }
}

#[test]
fn a_shot_that_hit_nobody_opens_as_it_was_fired() {
    let mut user = User::of_yaml(&YARD.replace("attack: stone, target: mark", "attack: stone, at: [9, 1]"));
    user.click("Search");
    user.type_text("scout ends");
    user.click("with 0 hits");
    user.reads("1. missed");
}
