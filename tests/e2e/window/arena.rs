//! What the arena shows at a glance.

use super::{BLUE, DUEL, ORANGE, duel, open};

#[test]
#[ignore = "needs Xvfb"]
fn a_cone_turns_red_as_its_unit_sees_an_enemy_and_a_hit_shows_its_size_and_push() {
    let world = DUEL.replace("damage: 30,", "damage: 30, knockback: 2,");
    let desk = open(&world, "--tick 0");
    let red =
        || desk.pixels(|[red, green, blue]| red > 150 && green < 120 && blue.saturating_sub(green) > 8).len();
    desk.until("the hero", || desk.body(BLUE));
    assert_eq!(red(), 0);
    desk.click("hero hits mark");
    desk.until("its outline", || (red() > 100).then_some(()));
    desk.find("front hero");
    desk.key("shift+Left");
    desk.until("no ring", || desk.pixels(|pixel| pixel == [255; 3]).len().lt(&60).then_some(()));
    desk.key("shift+Right");
    (0..30).for_each(|_| desk.key("Right"));
    desk.find("2.0 m");
    desk.until("the white of its ring", || {
        (desk.pixels(|pixel| pixel == [255; 3]).len() > 200).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, and a font with Chinese characters"]
fn chinese_and_japanese_names_are_drawn_in_a_font_of_the_system() {
    // A box for a missing letter would cover as much of one body as of the other.
    let desk = open(&DUEL.replace("brute", "一").replace("post", "鷹"), "--tick 0");
    let bare = |color: [u8; 3]| desk.pixels(|pixel| pixel == color).len();
    desk.until("one stroke, and many", || {
        (bare(ORANGE) > 50 && bare(BLUE) > bare(ORANGE) + 80).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn an_escape_leaves_a_mark() {
    let world = DUEL
        .replace("strike: {weight: 0.5}", "disengage: {}")
        .replace("[20, 12]", "[60, 12]")
        .replace("[6, 6], facing: 0", "[18, 6], facing: 180");
    let desk = open(&world, "--tick 0");
    desk.click("hero escapes");
    desk.find("hero escaped");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_notch_of_the_wheel_zooms_and_a_screenshot_has_no_hint() {
    let desk = duel("--tick 0");
    let metre = || desk.on_field(1.0, 0.0)[0] - desk.on_field(0.0, 0.0)[0];
    let before = metre();
    desk.move_to(desk.on_field(10.0, 6.0));
    desk.xdotool(&["click", "4"]);
    desk.until("a step of zoom", || (1.15..1.2).contains(&(metre() / before)).then_some(()));

    let [x, y] = desk.find("Click a unit to see why it does").map(|it| it as usize);
    desk.key("p");
    let png = desk.saved("duel-seed1-1.png");
    let mut reader = png::Decoder::new(&png[..]).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    let row = reader.next_frame(&mut pixels).unwrap().line_size * y;
    assert!(pixels[row + 3 * (x - 100)..row + 3 * (x + 100)].iter().all(|&channel| channel < 150));
    assert!(desk.shows("Click a unit to see why it does"));
}

#[test]
#[ignore = "needs Xvfb"]
fn healing_shows_its_amount_unless_that_would_read_as_nothing() {
    let world = "
time_limit: 4
weapons:
  club: {attacks: {swing: {shape: {circle: {radius: 2}}, windup: 0.2, damage: 30}}}
  herbs:
    attacks:
      chew: {affects: self, windup: 0.2, effects: [{heal: 12}]}
      sniff: {affects: self, windup: 0.2, effects: [{heal: 0.02}]}
creatures: {man: {brain: idle, weapons: [club, herbs]}}
teams:
  us: {spawn: [{creature: man, name: ann, at: [8, 6], script: [{attack: swing}, {time: 2, attack: sniff}]}]}
  them: {spawn: [{creature: man, name: bob, at: [10, 6], script: [{time: 1, attack: swing}, {time: 2, attack: chew}]}]}";
    let desk = open(world, "--tick 150");
    desk.find("+12");
    desk.find("ann gets heal");
    assert!(!desk.shows("+0"));
}
