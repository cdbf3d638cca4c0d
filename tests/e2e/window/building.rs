//! Building an encounter, and trying its odds.

use super::{DUEL, duel};

#[test]
#[ignore = "needs Xvfb"]
fn an_encounter_is_built_tried_and_saved_on_the_way_out() {
    let desk = duel("--tick 0");
    let at = |x, y| desk.on_field(x, y);
    desk.click("Duel  ⏷");
    desk.click("New world");
    desk.click("Wall");
    [at(20.0, 2.0), at(24.0, 2.0), at(22.0, 6.0), at(20.0, 2.0)].into_iter().for_each(|it| desk.click_at(it));
    desk.click("Door");
    desk.drag(at(20.0, 8.0), at(21.0, 12.0));
    desk.click("Area");
    desk.drag(at(25.0, 8.0), at(29.0, 12.0));
    desk.click("Route");
    [at(8.0, 16.0), at(14.0, 16.0)].into_iter().for_each(|it| desk.click_at(it));
    desk.key("Return");
    desk.find("4 unsaved");
    desk.click("ogre");
    desk.drag(at(6.0, 10.0), at(9.0, 10.0));
    desk.click("Another team's name");
    desk.type_text("mob");
    desk.click("Add team");
    desk.click("thug");
    desk.click_at(at(10.0, 10.0));

    desk.click("Run 200");
    desk.find("200 battles");
    desk.find("before ");
    desk.click("Victory for blue");
    desk.until("that seed to play", || (desk.tick() > 0).then_some(()));
    assert!(desk.shows("Now: "));

    desk.click("New encounter  ⏷");
    desk.click("drill");
    desk.click("Save them");
    desk.click("Save file");
    desk.find("Drill");
    let saved = desk.folder.read("my-new-encounter.yaml");
    for line in [
        "    - {polygon: [[20, 2], [24, 2], [22, 6]]}",
        "    door: {at: [20.5, 10], size: [1, 4], health: 100}",
        "    area: {at: [27, 10], size: [4, 4]}",
        "  routes: {route: [[8, 16], [14, 16]]}",
        "      - {creature: ogre, at: [6, 10], facing: 0}",
        "  mob:",
    ] {
        assert!(saved.lines().any(|it| it == line), "no {line:?} in\n{saved}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_route_is_drawn_and_reshaped_and_a_unit_is_turned() {
    let desk = duel("--tick 0 --panel sandbox");
    desk.click("Whole arena");
    let at = |x, y| desk.on_field(x, y);
    desk.click("Route");
    [at(4.0, 2.0), at(12.0, 2.0), at(16.0, 4.0), at(18.0, 9.0)].into_iter().for_each(|it| desk.click_at(it));
    desk.key("Return");
    desk.find("1 unsaved");

    desk.click("Move");
    desk.drag(at(4.0, 2.0), at(3.0, 1.0));
    desk.find("2 unsaved");
    // The middle of a leg becomes a stop.
    desk.drag(at(14.0, 3.0), at(15.0, 1.0));
    desk.find("3 unsaved");
    desk.click("Delete");
    desk.click_at(at(18.0, 9.0));
    desk.find("4 unsaved");

    desk.click("Face");
    desk.hold(at(6.0, 6.0), at(6.0, 9.0));
    desk.find("90°");
    desk.release();
    desk.find("5 unsaved");
    desk.click("Save");
    let saved = String::from_utf8(desk.saved("duel.yaml")).unwrap();
    let routed = "[20, 12], routes: {route: [[3, 1], [12, 2], [15, 1], [16, 4]]}}";
    assert_eq!(saved, DUEL.replace("[20, 12]}", routed).replace("facing: 0", "facing: 90"));
}
