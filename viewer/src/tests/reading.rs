//! All that only reads a battle.

use super::*;
use crate::{
    arena::OVERLAYS,
    sound::Cue,
    state::{TABS, Tab},
};

const ORANGE: [u8; 3] = [255, 128, 0];

#[test]
fn a_loser_says_what_would_make_it_win_live_and_in_a_trace() {
    // Live, this is the present think, where strike has its commitment bonus. The trace kept only the first.
    for (mut user, health) in [(User::in_yard(), 42), (as_trace(User::in_yard()), 50)] {
        user.reads("Click a unit to see why");
        user.seek(20);
        let hero = user.unit("hero").unwrap();
        user.click_at(user.on_field(hero.x, hero.y));
        user.reads("strike on mark beat rest");
        user.click("rest");
        user.reads("rest scored 0");
        user.reads(&format!("it would win below {health}% health"));
        user.reads("100%  →  0.00");
        let line = YARD.lines().position(|line| line.contains("the more it is hurt")).unwrap() + 1;
        user.reads(&format!("yard.yaml:{line}"));
    }
}

#[test]
fn a_log_line_jumps_to_its_hit_and_shows_the_arithmetic() {
    let mut user = User::in_yard();
    user.click("hero hits mark");
    assert_eq!(user.viewer.tick(), user.hits_by("hero")[0].0);
    user.reads("club: swing");
    user.reads("had 75; lost 40%");
    user.reads("Knocked back 0.50 m");
    user.click("scout hits mark");
    user.reads("1. upper torso, 5");
    user.reads("100.0%");
}

#[test]
fn the_log_is_filtered_by_words() {
    let mut user = User::in_yard();
    user.click("Search");
    user.type_text("KILLED mark");
    user.reads("mark is killed by hero");
    assert!(!user.sees("hero hits mark"));
}

#[test]
fn each_kind_of_breakpoint_pauses_on_its_tick() {
    let mut user = User::in_yard();
    let (shot, blows) = (user.hits_by("scout")[0].0, user.hits_by("hero"));
    let first_strike = user.viewer.session.recording().lane(0)[0].0;
    let cases = [
        (vec!["anyone is hit"], shot, "Paused: mark is hit"),
        (vec!["anyone dies"], blows[2].0, "Paused: mark dies"),
        (vec!["anyone starts…", "anyone starts strike"], first_strike, "Paused: hero starts strike"),
    ];
    for (menu, tick, message) in cases {
        user.viewer.state.breakpoints.clear();
        user.seek(0);
        user.click("Breakpoints");
        menu.into_iter().for_each(|item| user.click(item));
        user.press(Key::Escape);
        user.press(Key::Space);
        user.wait(tick as f32 / 60.0 + 0.5);
        assert_eq!((user.viewer.tick(), user.viewer.state.playing), (tick, false));
        user.reads(message);
    }
}

#[test]
fn through_its_eyes_a_unit_behind_a_wall_is_not_drawn() {
    let mut user = User::in_yard();
    user.seek(10);
    user.press(Key::U);
    assert_eq!([user.body_color(12.0, 7.0), user.body_color(20.0, 12.0)], [ORANGE, ORANGE]);
    user.click("Its eyes");
    assert_eq!(user.body_color(12.0, 7.0), ORANGE);
    assert!(user.body_color(20.0, 12.0)[0] < 40);
}

#[test]
fn playing_sounds_hits_and_the_kill_unless_muted() {
    let heard = |muted: bool| {
        let mut user = User::in_yard();
        if muted {
            user.click("Mute");
        }
        user.press(Key::Space);
        let played = (0..160).flat_map(|_| {
            user.viewer.advance(0.05);
            user.viewer.take_cues()
        });
        played.collect::<Vec<_>>()
    };
    let hit = Cue::Hit { form: 0 };
    assert_eq!(heard(false)[..5], [hit, hit, hit, Cue::Kill { radius_decimetres: 5 }, hit]);
    assert_eq!(heard(true), []);
}

#[test]
fn space_still_plays_after_a_button_had_the_focus() {
    let mut user = User::in_yard();
    user.press(Key::Tab);
    user.press(Key::Space);
    assert!(user.viewer.state.playing);
}

#[test]
fn every_panel_of_every_small_bundled_battle_can_be_drawn_with_all_overlays() {
    let worlds = World::bundled().map(|name| World::load(name).unwrap());
    for world in worlds.filter(|world| world.compiled().defs().unit_count() <= 30) {
        let world = world.with(&[skirmish_worlds::Override::new("time_limit", 10)]).unwrap();
        let mut user = User::new(Session::battle(world, 1), TempDir::new().unwrap());
        let recording = user.viewer.session.recording().clone();
        for (step, (index, event)) in
            recording.events().iter().enumerate().step_by(recording.events().len() / 12 + 1).enumerate()
        {
            let state = &mut user.viewer.state;
            OVERLAYS
                .iter()
                .for_each(|info| state.overlays.set(info.overlay, info.name != "eyes" || step % 3 == 0));
            state.select(event.kind.units().0);
            state.go_to_event(&recording, index);
            if state.tab != Tab::Hit || state.inspected != Some(index) {
                state.tab = TABS[step % TABS.len()].0;
            }
            user.frame(Vec::new());
            user.reads(&format!("tick {}", event.tick));
        }
    }
}

#[test]
fn a_unit_shows_its_state_its_hold_and_the_places_that_it_weighed_live_and_in_a_trace() {
    let yaml = "
time_limit: 3
brains:
  own:
    states: {calm: {to: {on_edge: {since_state: {min: 0.5}}}}, on_edge: {}}
    places:
      rear: {from: [{points: [[2, 10], [11, 10]]}], gates: {distance: {min: 5}}}
    options:
      retire: {action: go, place: rear, states: [on_edge], min_time: 9}
      wait: {weight: 0.1}
creatures:
  hero: {vision: {radius: 30, angle: 360}, brain: own}
  post: {brain: idle}
teams:
  us: {spawn: [{creature: hero, name: hero, at: [12, 10]}]}
  them: {spawn: [{creature: post, at: [14, 10]}]}";
    for mut user in [User::of_yaml(yaml), as_trace(User::of_yaml(yaml))] {
        user.seek(20);
        user.click("hero (calm)");
        user.reads("state: calm");
        user.reads("not open in the state `calm`");
        user.seek(90);
        user.reads("state: on edge");
        user.reads("Chosen whatever the scores: its `min_time` had not run out");
        user.reads("Places of rear");
        user.reads("✓ 2.0, 10.0");
        user.reads("gate `distance`: 3 m");
    }
}

#[test]
fn the_worlds_menu_opens_a_recipe_of_the_cookbook() {
    let mut user = User::in_yard();
    user.click("⏷");
    user.click("bodyguard");
    user.reads("A guard keeps itself between");
}
