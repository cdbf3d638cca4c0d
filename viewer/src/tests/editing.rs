//! Edits, forks, the sandbox and taking control.

use skirmish_trace::OrderKind;

use super::*;
use crate::state::Request;

fn world(user: &User) -> &World {
    user.viewer.session.live().unwrap().world()
}

fn number(user: &User, path: &str) -> f64 {
    world(user).number(path).unwrap().value
}

#[test]
fn an_edit_from_this_tick_keeps_the_past_and_from_the_start_does_not() {
    let mut user = User::in_yard();
    let damages =
        |user: &User| user.hits_by("hero").iter().take(2).map(|hit| hit.1.damage).collect::<Vec<_>>();
    user.seek(user.hits_by("hero")[0].0 + 1);
    user.click("Edit");
    user.click("this tick");
    user.set_number("swing damage", "7");
    assert_eq!(damages(&user), [30.0, 7.0]);
    user.click("the start");
    user.set_number("swing damage", "9");
    assert_eq!(damages(&user), [9.0, 9.0]);
    user.reads("2 unsaved");
    user.click("Revert");
    assert_eq!(damages(&user), [30.0, 30.0]);
}

#[test]
fn a_dragged_curve_changes_the_decision_and_saves_beside_its_comment() {
    let mut user = User::in_yard();
    user.seek(20);
    user.press(Key::U);
    user.click("rest");
    // The high end's handle is at the bottom right of the plot, above its caption.
    let handle = user.find("100%").right_top() + vec2(-11.0, -3.0);
    user.drag(handle, handle - vec2(0.0, 80.0));
    user.reads("First different decision");
    assert_eq!(user.unit("hero").unwrap().option.unwrap(), "rest");
    user.click("Save");
    assert_eq!(fs::read_to_string(user.file()).unwrap(), YARD.replace("output: [1, 0]}", "output: [1, 1]}"));
}

#[test]
fn a_newer_edit_on_disk_wins_over_an_unsaved_one_and_the_others_stay() {
    let mut user = User::in_yard();
    user.click("Edit");
    user.set_number("health", "55");
    user.set_number("swing damage", "9");
    let newer = YARD.replace("health: 80   #", "health: 123   #");
    fs::write(user.file(), &newer).unwrap();
    user.click("Save");
    assert_eq!(fs::read_to_string(user.file()).unwrap(), newer, "it had not seen the new file yet");
    user.wait_for_disk(0.5);
    user.reads("The file replaced 1 of the unsaved changes");
    user.click("Save");
    assert_eq!(fs::read_to_string(user.file()).unwrap(), newer.replace("damage: 30", "damage: 9"));
}

#[test]
fn an_included_file_reloads_within_a_second() {
    let folder = TempDir::new().unwrap();
    let (main, part) = (folder.path().join("main.yaml"), folder.path().join("yard.yaml"));
    fs::write(&main, "include: [yard.yaml]\n").unwrap();
    fs::write(&part, YARD).unwrap();
    let mut user = User::new(Session::battle(World::load(main).unwrap(), 7), folder);
    fs::write(&part, YARD.replace("damage: 30", "damage: 8")).unwrap();
    user.wait_for_disk(0.5);
    assert_eq!((user.hits_by("hero")[0].1.damage, user.viewer.session.recording().header().seed), (8.0, 7));
}

#[test]
fn the_sandbox_adds_moves_and_deletes_and_the_file_then_holds_the_result() {
    let mut user = User::in_yard();
    user.click("Sandbox");
    user.drag(user.on_field(12.0, 7.0), user.on_field(14.0, 4.0));
    user.drag(user.on_field(17.0, 11.0), user.on_field(15.0, 10.0));
    user.gesture(PointerButton::Secondary, user.on_field(20.0, 12.0), user.on_field(20.0, 12.0));
    user.click("post");
    user.click_at(user.on_field(8.0, 10.0));
    user.click("Wall");
    user.drag(user.on_field(9.0, 4.0), user.on_field(10.0, 6.0));
    user.click("Save");

    let saved = World::load(user.file()).unwrap();
    let defs = saved.compiled().defs();
    let places: Vec<_> = defs.spawns.iter().map(|spawn| (spawn.name.as_str(), spawn.at.to_array())).collect();
    assert_eq!(
        places,
        [("hero", [6.0, 7.0]), ("scout", [4.0, 3.0]), ("post", [8.0, 10.0]), ("mark", [14.0, 4.0])]
    );
    let walls: Vec<_> =
        defs.arena.obstacles.iter().map(|wall| wall.footprint.extent()[0].to_array()).collect();
    assert_eq!(walls, [[14.5, 8.0], [9.0, 4.0]]);
    assert!(saved.text().contains("# enough for a while"));
}

#[test]
fn the_sandbox_takes_hold_of_a_polygon_only_where_it_is_and_moves_it_whole() {
    let triangle = "obstacles: [{polygon: [[8, 1], [12, 1], [12, 5]]}]";
    let mut user = User::of_yaml(&format!(
        "arena: {{size: [24, 14], {triangle}}}\nteams: {{a: {{spawn: [{{creature: thug, at: [2, 2]}}]}}}}"
    ));
    user.click("Sandbox");
    user.drag(user.on_field(8.5, 4.5), user.on_field(8.5, 8.5));
    user.drag(user.on_field(11.0, 2.0), user.on_field(13.0, 3.0));
    user.drag(user.on_field(13.0, 3.0), user.on_field(13.0, 6.0));
    user.click("Save");
    let saved = World::load(user.file()).unwrap();
    let extent = saved.compiled().defs().arena.obstacles[0].footprint.extent();
    assert_eq!(extent.map(|corner| corner.to_array()), [[10.0, 5.0], [14.0, 9.0]]);
}

#[test]
fn deleting_one_of_a_group_leaves_the_others_where_they_were() {
    let mut user =
        User::of_yaml(&YARD.replace("name: lurker, at: [20, 12]", "count: 3, scatter: 2.5, at: [19, 5]"));
    user.click("Sandbox");
    let place = |user: &User, name| user.unit(name).map(|unit| Pos2::new(unit.x, unit.y));
    let [first, second, third] = ["post-1", "post-2", "post-3"].map(|name| place(&user, name).unwrap());
    user.click("Delete");
    user.click_at(user.on_field(second.x, second.y));
    assert_eq!(place(&user, "post-2"), None);
    assert!(place(&user, "post-1").unwrap().distance(first) < 0.02);
    assert!(place(&user, "post-3").unwrap().distance(third) < 0.02);
}

#[test]
fn a_bundled_world_is_saved_to_a_new_file_and_never_over_one() {
    let mut user = User::new(Session::battle(World::load("drill").unwrap(), 1), TempDir::new().unwrap());
    user.click("Edit");
    user.set_number("health", "55");
    fs::write(user.file(), "mine").unwrap();
    user.viewer.state.ask(Request::SaveAs(user.file()));
    user.settle();
    assert_eq!(fs::read_to_string(user.file()).unwrap(), "mine");
    let path = user.folder.path().join("new.yaml");
    user.viewer.state.ask(Request::SaveAs(path.clone()));
    user.settle();
    let saved = World::load(path).unwrap();
    assert_eq!(saved.number("creatures.fencer.health").unwrap().value, 55.0);
    assert!(saved.text().starts_with('#'), "its comments are kept");
}

#[test]
fn quitting_or_opening_with_unsaved_changes_asks_first() {
    let mut user = User::in_yard();
    user.click("Edit");
    user.set_number("health", "55");
    user.viewer.state.ask(Request::Quit);
    user.settle();
    user.click("Cancel");
    assert_eq!((user.viewer.wants_to_quit, number(&user, "creatures.brute.health")), (false, 55.0));
    user.click("Yard");
    user.click("drill");
    user.click("Discard them");
    assert_eq!(world(&user).name(), "Drill");
}

#[test]
fn a_controlled_unit_aims_at_a_region_fires_blind_and_parries() {
    let mut user = User::of_yaml(&YARD.replace("weapons: [club]", "weapons: [club, sling]"));
    user.press(Key::U);
    user.click("Take control");
    user.press(Key::Space);
    user.press(Key::Num2);
    user.click("Aim: centre");
    user.click("neck");
    user.frame(vec![Event::PointerMoved(user.on_field(12.0, 7.0))]);
    user.settle();
    assert_eq!(
        user.find("neck").center().y,
        user.find("100.0%").center().y,
        "the odds are shown before the shot"
    );
    user.click_at(user.on_field(12.0, 7.0));
    user.wait(1.0);
    assert_eq!(user.hits_by("hero")[0].1.region, "neck");
    user.click_at(user.on_field(10.0, 10.0));
    user.wait(1.0);
    user.reads("hero fires stone blind");
    user.gesture(PointerButton::Secondary, user.on_field(10.0, 7.0), user.on_field(10.0, 7.0));
    user.wait(0.1);
    assert_eq!(user.unit("hero").unwrap().activity, skirmish_trace::Activity::Parrying);
    user.press(Key::Escape);
    assert_eq!(user.viewer.session.recording().orders().last().unwrap().kind, OrderKind::Think);
}

#[test]
fn a_scripted_unit_that_is_released_to_its_brain_is_explained() {
    let mut user = User::of_yaml(&YARD.replace("slinger: {brain: idle", "slinger: {brain: simple"));
    user.click_at(user.on_field(4.0, 3.0));
    user.reads("It follows a script");
    user.click("Take control");
    user.press(Key::Space);
    user.press(Key::Escape);
    user.wait(0.5);
    user.reads("Thought at");
}
