//! Units that come and go, in every panel.

use skirmish_trace::{Life, OrderKind};

use super::*;
use crate::{
    frame_view::FrameView,
    session::Override,
    state::{Request, TABS},
};

/// Two rats come at 1 s and two at 3 s. The witch summons an imp, and kills whatever reaches her.
const CELLAR: &str = r##"
time_limit: 6
arena: {size: [24, 14]}
weapons:
  teeth: {attacks: {bite: {shape: {sector: {radius: 1.5, angle: 90}}, windup: 0.3, damage: 3}}}
  hex: {attacks: {call: {affects: self, windup: 0.5, effects: [{summon: imp}]}}}
brains:
  biter: {options: {strike: {weight: 0.5}, wait: {weight: 0.1}}}
  lazy: {options: {wait: {weight: 0.3}}}
creatures:
  witch: {health: 900, brain: idle, weapons: [hex]}
  imp: {health: 900, brain: lazy}
  rat: {health: 20, vision: {radius: 30, angle: 360}, weapons: [teeth], brain: biter}
teams:
  coven: {spawn: [{creature: witch, name: witch, at: [6, 7], script: [{time: 1.5, attack: call}]}]}
  vermin:
    color: "#ff8000"
    spawn:
      - {creature: rat, count: 2, at: [18, 7], scatter: 2, when: {time: 1}, repeat: {every: 2, times: 2}}
"##;

fn edit(user: &mut User, path: &str, value: &str) {
    user.viewer.state.ask(Request::Edit(vec![Override::new(path, value)]));
    user.settle();
    user.settle();
}

fn show_every_tab(user: &mut User) {
    for (tab, ..) in TABS.into_iter().rev() {
        user.viewer.state.tab = tab;
        user.settle();
    }
}

#[test]
fn a_unit_that_is_yet_to_enter_is_not_drawn_counted_listed_or_picked() {
    for mut user in live_and_traced(CELLAR) {
        user.press(Key::A);
        user.reads("none yet");
        assert_eq!(user.texts.iter().filter(|text| text.0 == "rat-1").count(), 1, "only its lane names it");
        user.click_at(user.on_field(0.0, 0.0));
        assert_eq!(user.viewer.state.selected, None);
        (0..2).for_each(|_| user.press(Key::U));
        assert_eq!(user.viewer.state.selected.unwrap(), "witch");
        user.seek(60);
        user.reads("2/2");
        let rat = user.unit("rat-1").unwrap();
        assert_eq!(user.body_color(rat.x, rat.y + 0.05), [255, 128, 0]);
        user.seek(180);
        user.reads("4/4");
    }
}

#[test]
fn a_lane_leads_to_its_units_entry_and_a_selection_waits_for_it() {
    for mut user in live_and_traced(CELLAR) {
        user.click("rat-3");
        assert_eq!(user.viewer.tick(), 180);
        user.seek(200);
        user.reads("Thought at 3.");
        user.seek(10);
        user.press(Key::V);
        show_every_tab(&mut user);
        user.reads("rat-3 enters at 3.00 s");
        assert!(!user.sees("Through the eyes"));
        user.click("Go there");
        user.reads("rat of vermin");
    }
}

#[test]
fn a_breakpoint_stops_as_a_unit_enters() {
    let mut user = User::of_yaml(CELLAR);
    user.seek(70);
    user.click("Breakpoints");
    user.click("anyone enters");
    user.press(Key::Escape);
    user.press(Key::Space);
    user.wait(1.5);
    user.reads("Paused: imp-1 enters");
    user.reads("imp-1 is summoned by witch");
}

#[test]
fn a_latecomer_is_controlled_once_it_has_entered_and_the_orders_are_saved() {
    let mut user = User::of_yaml(CELLAR);
    user.viewer.state.select("rat-2".into());
    user.press(Key::T);
    user.reads("rat-2 has not entered");
    user.seek(70);
    user.press(Key::T);
    assert!(user.unit("rat-3").is_none(), "what came after is forgotten");
    let held = user.unit("rat-2").unwrap().at();
    user.press(Key::Space);
    user.wait(2.5);
    assert!(Pos2::from(user.unit("rat-2").unwrap().at()).distance(held.into()) < 0.5);
    assert_eq!(user.unit("rat-3").unwrap().life, Life::Alive);
    user.seek(10);
    user.reads("rat-2 is not on the field");
    user.press(Key::Escape);
    assert!(user.viewer.control.is_none());
    let last = *user.viewer.session.recording().orders().last().unwrap();
    assert_eq!((last.unit.as_str(), last.kind), ("rat-2", OrderKind::Think));
    let live = user.viewer.session.recording().frame_at(300);
    assert_eq!(as_trace(user).viewer.session.recording().frame_at(300), live);
}

#[test]
fn taking_control_before_the_selected_unit_entered_brings_it_in_again() {
    let mut user = User::of_yaml(CELLAR);
    user.seek(30);
    user.viewer.state.ask(Request::TakeControl("witch".into()));
    user.viewer.state.select("rat-1".into());
    show_every_tab(&mut user);
    user.reads("rat-1 has not entered");
    user.press(Key::Space);
    user.wait(1.0);
    user.reads("rat of vermin");
}

#[test]
fn a_fork_between_waves_keeps_the_past_and_a_fork_without_a_unit_says_so() {
    let mut user = User::of_yaml(CELLAR);
    let before = user.viewer.session.recording().clone();
    user.seek(100);
    user.viewer.state.ask(Request::ApplyFromCursor(true));
    edit(&mut user, "brains.biter.options.wait.weight", "2");
    user.reads("Applied from 1.67 s");
    user.reads("First different decision");
    let after = user.viewer.session.recording().clone();
    assert_eq!(after.frame_at(100), before.frame_at(100));
    user.click("rat-4");
    user.seek(200);
    user.reads("wait beat strike");
    edit(&mut user, "creatures.rat.health", "50");
    user.seek(260);
    assert_eq!([user.unit("rat-1").unwrap().health, user.unit("rat-4").unwrap().health], [50.0; 2]);
    user.reads("wait beat strike");

    edit(&mut user, "teams.vermin.spawn.0.repeat.times", "1");
    user.seek(260);
    show_every_tab(&mut user);
    user.reads("rat-4 takes no part in this run");
    let (view, ghost) = user.viewer.session.views(260.0, None, true, true);
    assert_eq!([view.actors.len(), ghost.unwrap().actors.len()], [4, 6]);
}

#[test]
fn a_creature_that_has_yet_to_enter_is_edited_with_its_weapons_and_brain() {
    let mut user = User::of_yaml(CELLAR);
    user.click("Edit");
    user.click_at(Pos2::new(960.0, user.find("Find any number").center().y));
    user.click("rat");
    user.reads("brains · biter");
    user.set_number("bite damage", "7");
    assert_eq!(user.hits_by("rat-1")[0].1.base_damage, 7.0);
    user.click("imp-1");
    user.reads("brains · lazy");
}

#[test]
fn a_wave_is_dragged_in_the_sandbox_and_saved_with_its_when_and_repeat() {
    let mut user = User::of_yaml(CELLAR);
    user.click("Sandbox");
    user.reads("rat ×4 to come");
    assert!(!user.sees("imp ×"));
    user.drag(user.on_field(18.0, 7.0), user.on_field(20.0, 10.0));
    user.click("Save");
    assert_eq!(fs::read_to_string(user.file()).unwrap(), CELLAR.replace("[18, 7]", "[20, 10]"));
}

#[test]
fn a_group_that_repeats_or_that_a_condition_names_is_never_split() {
    let repeating = CELLAR.replace("when: {time: 1}, ", "").replace("count: 2", "count: 3");
    let named = repeating
        .replace("repeat: {every: 2, times: 2}", "name: pack")
        .replace("coven: {", "coven: {wins: {dead: pack}, ");
    for (yaml, member) in [(repeating, "rat-1"), (named, "pack-1")] {
        let mut user = User::of_yaml(&yaml);
        user.click("Sandbox");
        let unit = user.unit(member).unwrap();
        user.drag(user.on_field(unit.x, unit.y), user.on_field(unit.x + 1.0, unit.y));
        user.click("Delete");
        user.click_at(user.on_field(unit.x + 1.0, unit.y));
        user.click("Save");
        let changed = yaml.replace("count: 3, at: [18, 7]", "count: 2, at: [19, 7]");
        assert_eq!(fs::read_to_string(user.file()).unwrap(), changed);
    }
}

#[test]
fn a_starter_is_moved_alone_though_a_wave_shares_its_creature() {
    let starters = "      - {creature: rat, count: 2, at: [12, 4], scatter: 2}\n      - {creature: rat,";
    let mut user = User::of_yaml(&CELLAR.replace("      - {creature: rat,", starters));
    user.click("Sandbox");
    let [moved, left] = ["rat-1", "rat-2"].map(|name| Pos2::from(user.unit(name).unwrap().at()));
    user.drag(user.on_field(moved.x, moved.y), user.on_field(moved.x, moved.y + 6.0));
    let view = FrameView::new(user.viewer.session.recording(), 0.0, None);
    for (actor, place) in view.actors[1..].iter().zip([moved + vec2(0.0, 6.0), left]) {
        assert!(actor.at.distance(place) < 0.02);
    }
    assert_eq!(
        (view.actors.len(), view.header.units.iter().filter(|unit| unit.creature == "rat").count()),
        (3, 6)
    );
}

#[test]
fn a_latecomer_is_selected_from_the_command_line_and_filmed_only_where_it_is() {
    let user = User::of_yaml(CELLAR);
    let options = Options { tick: Some(50), select: Some("rat-1".to_owned()), ..Options::default() };
    let launch = Launch::new(Session::battle(World::load(user.file()).unwrap(), 1), &options).unwrap();
    let area =
        crate::share::GifJob::area(launch.0.session.recording(), &[50.0, 65.0], launch.0.state.selected);
    assert!(!area.contains(Pos2::ZERO), "{area}");
    assert!(launch.gif(65, [160, 100], false).unwrap().starts_with(b"GIF"));
}

#[test]
fn with_thinned_frames_a_rewind_near_an_entry_or_a_death_changes_nothing() {
    let yaml = CELLAR
        .replace(
            "time_limit: 6",
            "time_limit: 2\nstatuses: {doom: {duration: 1, damage: 900, interval: 0.12}}",
        )
        .replace("brain: biter}", "brain: biter, auras: [{status: doom, radius: 0.1, affects: self}]}")
        .replace(
            "when: {time: 1}, repeat: {every: 2, times: 2}",
            "when: {time: 0.12}, repeat: {every: 0.17, times: 300}",
        );
    let mut user = User::of_yaml(&yaml);
    let whole = user.viewer.session.recording().clone();
    assert!(whole.header().detail.frames > 1 && user.first("death") < 30);
    for tick in (5..32).rev() {
        user.viewer.state.select("rat-4".into());
        user.viewer.state.seek(tick);
        user.viewer.session.live_mut().unwrap().rewind(tick);
        user.frame(Vec::new());
        user.viewer.session.run_to(60);
        for shown in 0..=60 {
            let [again, first] = [user.viewer.session.recording(), &whole].map(|run| {
                let view = FrameView::new(run, shown.into(), None);
                view.actors.iter().map(|actor| actor.state).collect::<Vec<_>>()
            });
            assert_eq!(again, first, "tick {shown}, after a rewind to {tick}");
        }
    }
}

#[test]
fn thousands_of_dead_summons_leave_the_frame() {
    let yaml = "
time_limit: 40
rules: {tick_rate: 10, max_summons: 2000, stalemate_time: 100}
arena: {size: [40, 40]}
weapons:
  hex: {attacks: {call: {affects: self, windup: 0.1, recovery: 0.1, effects: [{summon: gnat, count: 40}]}}}
statuses: {doom: {duration: 1, damage: 100, interval: 0.1}}
creatures:
  witch: {weapons: [hex], brain: {options: {call: {action: use, attack: call}}}}
  gnat: {health: 1, radius: 0.1, vision: false, brain: idle, auras: [{status: doom, radius: 0.1, affects: self}]}
  post: {brain: idle}
teams:
  coven: {spawn: [{creature: witch, name: witch, at: [20, 20]}]}
  them: {spawn: [{creature: post, at: [26, 20]}]}";
    let mut user = User::of_yaml(yaml);
    user.seek(390);
    user.reads("1/2001");
    assert_eq!(FrameView::new(user.viewer.session.recording(), 390.0, None).actors.len(), 2);
    assert!(user.texts.iter().any(|text| text.0 == "W"), "the living are drawn in full");
    user.viewer.state.select("gnat-7".into());
    user.settle();
    user.reads("gnat of coven · dead");
}
