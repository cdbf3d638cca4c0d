//! Building an encounter, saving it, and trying its odds.

use skirmish_battle::Battle;
use skirmish_worlds::Override;

use super::*;
use crate::{
    session::{Ending, RUNS},
    state::Request,
};

impl User {
    pub(super) fn click_field(&mut self, places: &[(f32, f32)]) {
        places.iter().for_each(|&(x, y)| self.click_at(self.on_field(x, y)));
    }

    pub(super) fn drag_field(&mut self, from: (f32, f32), to: (f32, f32)) {
        self.drag(self.on_field(from.0, from.1), self.on_field(to.0, to.1));
    }

    pub(super) fn edit(&mut self, path: &str, value: impl std::fmt::Display) {
        self.viewer.state.ask(Request::Edit(vec![Override::new(path, value)]));
        self.frame(Vec::new());
        self.settle();
    }

    pub(super) fn run_trial(&mut self) {
        self.click("Run 200");
        while !self.sees("200 battles") {
            self.wait_for_disk(0.1);
        }
    }

    /// A vault behind a door, and a patrol.
    pub(super) fn build_a_vault(&mut self) {
        self.click("⏷");
        self.click("New world");
        self.click("Wall");
        self.drag_field((20.0, 12.0), (21.0, 20.0));
        self.click_field(&[(20.0, 0.5), (23.0, 0.5), (21.0, 8.0), (20.0, 8.0), (20.0, 0.5)]);
        self.click("Door");
        self.drag_field((20.0, 8.0), (21.0, 12.0));
        self.click("Area");
        self.click("Its name");
        self.type_text("the vault");
        self.drag_field((25.0, 8.0), (29.0, 12.0));
        self.click("Route");
        self.click_field(&[(12.0, 4.0), (17.0, 4.0), (17.0, 16.0)]);
        self.press(Key::Enter);
        self.click("soldier");
        self.drag_field((3.0, 10.0), (6.0, 10.0));
        self.click("Another team's name");
        self.type_text("watch");
        self.click("Add team");
        self.click_field(&[(12.0, 8.0)]);
        self.click("Face");
        self.drag_field((12.0, 8.0), (12.0, 12.0));
        self.click("Move");
        self.drag_field((14.5, 10.0), (12.0, 16.0));
        self.click_field(&[(12.0, 8.0)]);
        self.click("none");
        self.click("patrol route");
    }
}

#[test]
fn an_encounter_is_built_from_nothing_and_saved_as_a_person_would_write_it() {
    let mut user = User::in_yard();
    user.build_a_vault();
    user.click_field(&[(20.5, 10.0)]);
    user.click("never");
    user.click("when watch is dead");
    user.click_at(user.texts.iter().find(|it| it.0 == "red" && it.1.left() > 900.0).unwrap().1.center());
    user.click("Remove");
    user.click("when no enemy is left");
    user.click("when blue is in the_vault");
    let path = user.folder.path().join("new.yaml");
    user.viewer.state.ask(Request::SaveAs(path.clone()));
    user.settle();
    assert_eq!(fs::read_to_string(path).unwrap(), include_str!("vault.yaml"));
}

#[test]
fn a_stop_of_a_route_is_moved_and_deleted_and_the_route_goes_with_its_last_leg() {
    let yaml = YARD
        .replace("  obstacles:", "  routes:\n    beat: [[8, 2], [14, 2], [14, 4]]  # round\n  obstacles:");
    let mut user = User::of_yaml(&yaml);
    user.click("Sandbox");
    user.drag_field((8.0, 2.0), (9.0, 1.0));
    user.click("Delete");
    user.click_field(&[(14.0, 4.0)]);
    user.click("Save");
    assert_eq!(
        fs::read_to_string(user.file()).unwrap(),
        yaml.replace("[8, 2], [14, 2], [14, 4]", "[9, 1], [14, 2]")
    );
    user.click_field(&[(14.0, 2.0)]);
    assert!(user.viewer.session.recording().header().arena.routes.is_empty());
}

#[test]
fn run_200_sets_an_edit_against_the_last_and_a_click_opens_a_seed_that_ended_so() {
    let mut user = User::of_yaml(
        "time_limit: 1
weapons: {club: {attacks: {swing: {shape: {circle: {radius: 3}}, windup: 0.1, damage: 500, hit_chance: 0.3}}}}
creatures: {man: {brain: idle, weapons: [club]}}
teams:
  us: {spawn: [{creature: man, at: [6, 7], script: [{attack: swing}]}]}
  them: {spawn: [{creature: man, at: [8, 7]}]}",
    );
    let wins = |user: &User| {
        let world = user.viewer.session.live().unwrap().world();
        let is_won = |&seed: &u64| format!("{:?}", Battle::new(world, seed).finish()).starts_with("Win");
        (1..=RUNS as u64).filter(is_won).collect::<Vec<_>>()
    };
    let before = wins(&user).len() as f32 / 2.0;
    user.edit("weapons.club.attacks.swing.hit_chance", 0.6);
    let seeds = wins(&user);
    let now = seeds.len() as f32 / 2.0;
    user.run_trial();
    user.reads(&format!("{now:.1}%  ("));
    user.reads(&format!("before {before:.1}%  ("));
    user.reads(&format!("+{:.1} ± ", now - before));
    let odds = user.viewer.session.live().unwrap().odds.as_ref().unwrap();
    assert!(odds.now.gain_over(odds.before.as_ref().unwrap(), Ending::Won("us".into())).unwrap().low > 0.1);

    user.click("Victory for us");
    assert_eq!(user.viewer.session.recording().header().seed, *seeds.iter().find(|&&seed| seed > 1).unwrap());
    user.reads("Now: Victory for us");
    // The second square of the second row.
    user.click_at(user.find("EACH SEED").left_bottom() + vec2(26.0, 31.0));
    assert_eq!(user.viewer.session.recording().header().seed, 22);
    user.edit("creatures.man.health", 900);
    user.reads("The world has changed since");
}

#[test]
fn a_curve_that_is_dragged_from_this_tick_stays_where_it_was_put() {
    let mut user = User::in_yard();
    user.seek(20);
    user.viewer.state.ask(Request::ApplyFromCursor(true));
    user.press(Key::U);
    user.click("rest");
    let handle = user.find("100%").right_top() + vec2(-11.0, -3.0);
    user.drag(handle, handle - vec2(0.0, 80.0));
    user.reads("1.000 as edited");
    let raised = handle - vec2(0.0, 43.0);
    user.drag(raised, raised + vec2(0.0, 20.0));
    user.reads("2 unsaved");
}

#[test]
fn line_numbers_are_the_file_s_after_a_save_and_after_a_comment_is_added() {
    let mut user = User::in_yard();
    user.seek(20);
    user.press(Key::U);
    user.click("rest");
    let reads_its_line = |user: &User| {
        let text = fs::read_to_string(user.file()).unwrap();
        let line = text.lines().position(|line| line.contains("the more it is hurt")).unwrap() + 1;
        assert_eq!(user.find(&format!("yard.yaml:{line}")).left(), user.find("100%  →").left());
    };
    user.edit("weapons.sling.charges", 9);
    user.edit("brains.simple.options.rest.considerations.health.output", "[1, 0.1]");
    user.click("Save");
    reads_its_line(&user);
    fs::write(user.file(), format!("\n\n\n{}", fs::read_to_string(user.file()).unwrap())).unwrap();
    user.wait_for_disk(0.5);
    reads_its_line(&user);
    user.click("Restart");
    user.seek(20);
    reads_its_line(&user);
}

#[test]
fn unsaved_changes_are_saved_on_the_way_out_even_if_they_need_a_file_first() {
    let quit = |user: &mut User| {
        user.edit("time_limit", 5);
        user.viewer.state.ask(Request::Quit);
        user.settle();
        user.click("Save them");
    };
    let mut user = User::in_yard();
    quit(&mut user);
    assert!(user.viewer.wants_to_quit && fs::read_to_string(user.file()).unwrap().contains("time_limit: 5"));

    let mut user = User::new(Session::blank(1), TempDir::new().unwrap());
    quit(&mut user);
    let path = user.file();
    let crate::state::Dialog::SaveAs(typed, _) = &mut user.viewer.state.dialog else {
        panic!("it asks for a name")
    };
    *typed = path.display().to_string();
    assert!(!user.viewer.wants_to_quit);
    user.click("Save file");
    assert!(user.viewer.wants_to_quit && fs::read_to_string(path).unwrap().contains("time_limit: 5"));
}

#[test]
fn taking_control_neither_plays_nor_pauses() {
    for playing in [false, true] {
        let mut user = User::in_yard();
        user.press(Key::U);
        user.viewer.state.playing = playing;
        user.click("Take control");
        assert_eq!((user.viewer.state.playing, user.sees("Paused. Orders wait")), (playing, !playing));
    }
}
