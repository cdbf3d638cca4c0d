//! What the arena shows at a glance.

use super::*;
use crate::{arena::Overlay, state::Request};

/// A guard looks east past a wall, at a post that stands with its back to it.
const WATCH: &str = "
time_limit: 6
arena: {size: [24, 14], obstacles: [{at: [10, 9], size: [1, 2]}]}
brains: {still: {options: {wait: {}}}}
creatures:
  eye: {brain: still, vision: {radius: 12, angle: 90, notice: 3}}
  post: {brain: idle, vision: {radius: 3, angle: 60}}
teams:
  us: {spawn: [{creature: eye, name: eye, at: [3, 7], facing: 0}]}
  them: {spawn: [{creature: post, name: mark, at: [13, 5], facing: 0}]}";

impl User {
    /// The pixel near a place to which an overlay adds most, and by how much in each channel.
    fn strongest_ink(&mut self, overlay: Overlay, x: f32, y: f32) -> [i32; 3] {
        let [without, with] = [false, true].map(|on| {
            self.viewer.state.overlays.set(overlay, on);
            self.settle();
            self.screen.picture()
        });
        let centre = self.on_field(x, y);
        let near = (-2..=2).flat_map(|x| (-2..=2).map(move |y| centre + vec2(x as f32, y as f32)));
        let gains = near.map(|at| at.y as usize * with.width + at.x as usize).map(|at| {
            [0, 1, 2]
                .map(|channel| i32::from(with.pixels[at][channel]) - i32::from(without.pixels[at][channel]))
        });
        gains.max_by_key(|gain| gain.iter().sum::<i32>()).unwrap()
    }

    /// The texts over the arena.
    fn arena_texts(&self) -> Vec<&(String, Rect)> {
        let (_, screen) = self.viewer.state.lens.view().unwrap();
        self.texts.iter().filter(|text| screen.contains(text.1.center())).collect()
    }
}

#[test]
fn a_cone_has_an_outline_in_the_colour_of_its_alertness_and_a_line_to_whom_it_sees() {
    for mut user in live_and_traced(WATCH) {
        user.press(Key::A);
        let spotted = user
            .viewer
            .session
            .recording()
            .events()
            .iter()
            .find(|it| it.kind.name() == "spotted")
            .unwrap()
            .tick;
        let [calm, wary, alert] = [0, spotted / 2, spotted + 5].map(|tick| {
            user.seek(tick);
            (user.strongest_ink(Overlay::Cones, 15.0, 7.0), user.strongest_ink(Overlay::Sight, 11.0, 5.4))
        });
        let ([r, g, b], line) = calm;
        assert!(g > 60 && b > r && line == [0; 3], "unaware is pale green: {calm:?}");
        let ([r, g, b], line) = wary;
        assert!(
            r > 80 && g > 2 * b && line == [0; 3],
            "wary is yellow, and it has not seen him yet: {wary:?}"
        );
        let ([r, g, _], line) = alert;
        assert!(r > 80 && r > 2 * g && line[2] > 30, "alert is red: {alert:?}");
        assert_eq!(
            user.strongest_ink(Overlay::Cones, 14.54, 10.3),
            [0; 3],
            "the wall hides that part of its arc"
        );
    }
}

#[test]
fn in_a_melee_of_twenty_no_words_overlap_and_the_scoreboard_is_clear_of_the_arena() {
    let mut user = User::of_yaml(
        "time_limit: 6\narena: {size: [24, 16]}\nteams:
  a: {spawn: [{creature: soldier, count: 10, at: [8, 8], scatter: 2}]}
  b: {spawn: [{creature: thug, count: 10, at: [16, 8], scatter: 2}]}",
    );
    user.viewer.state.select(Name::new("soldier-1"));
    for tick in (60..=300).step_by(40) {
        user.seek(tick);
        let texts = user.arena_texts();
        // Bodies may overlap, and so may the letters on them.
        let words: Vec<_> = texts.iter().filter(|it| !it.0.starts_with(char::is_uppercase)).collect();
        assert!(words.len() > 12, "{words:?}");
        for (index, (text, place)) in words.iter().enumerate() {
            // A note is drawn over its own shadow.
            let is_shadow = |other: &Rect| (other.min - place.min - vec2(1.0, 1.0)).length() < 0.01;
            let other =
                words[..index].iter().find(|it| it.1.intersects(place.shrink(1.0)) && !is_shadow(&it.1));
            assert!(other.is_none(), "{text} and {other:?} at tick {tick}");
        }
        let count = user.texts.iter().find(|it| it.0.ends_with("/10")).unwrap();
        assert!(count.1.bottom() < user.viewer.state.lens.view().unwrap().1.top());
    }
}

#[test]
fn an_unselected_unit_shows_its_intent_and_its_team_its_roles() {
    let mut user = User::in_yard();
    user.seek(20);
    assert!(user.arena_texts().iter().any(|text| text.0 == "strike"));
    user.reads("front hero");
    let mut user = User::of_yaml(
        &YARD.replace("at: [12, 7], facing: 180", "at: [12, 7], facing: 0, script: [{stop: true}]"),
    );
    user.seek(20);
    user.reads("flank hero");
}

#[test]
fn a_hit_whitens_its_share_of_the_ring_and_its_knockback_is_measured() {
    let mut user =
        User::of_yaml(&YARD.replace("knockback: 0.5", "knockback: 2").replace("time: 0.1", "time: 7"));
    let (tick, hit) = user.hits_by("hero").remove(0);
    user.seek(tick + 28);
    let (mark, picture) = (user.unit("mark").unwrap(), user.screen.picture());
    let centre = user.on_field(mark.x, mark.y);
    let radius = user.on_field(mark.x + 0.5, mark.y).x - centre.x + 5.0;
    let round = (0..100)
        .map(|step| centre + egui::Vec2::angled(step as f32 * std::f32::consts::TAU / 100.0) * radius);
    let white =
        round.filter(|at| picture.pixels[at.y as usize * picture.width + at.x as usize] == [255; 3]).count();
    assert!((white as f32 - hit.damage / 80.0 * 100.0).abs() < 4.0, "{white}% is white");
    let gone = mark.x - 12.0;
    assert!(gone > 1.0 && user.arena_texts().iter().any(|text| text.0 == format!("{gone:.1} m")), "{gone}");
}

#[test]
fn healing_that_would_read_as_nothing_is_not_remarked_on() {
    let salve = "swing: {shape: {circle: {radius: 2}}, damage: 1, effects: [{leech: 0.5}]}";
    let yaml = YARD
        .lines()
        .map(|line| if line.contains("swing:") { format!("      {salve}") } else { line.to_owned() });
    let yaml = yaml.collect::<Vec<_>>().join("\n");
    let remarks = |yaml: &str| {
        let mut user = User::of_yaml(yaml);
        user.seek(user.hits_by("hero")[0].0 + 2);
        user.arena_texts().iter().filter(|text| text.0.starts_with('+')).count()
    };
    assert_eq!([remarks(&yaml.replace("leech: 0.5", "leech: 0.01")), remarks(&yaml)], [0, 1]);
}

#[test]
fn a_unit_that_escapes_leaves_its_name_where_it_got_away() {
    let mut user = User::of_yaml(
        "time_limit: 30\narena: {size: [60, 14]}
creatures: {hare: {brain: {options: {disengage: {}}}}, post: {brain: idle}}
teams:
  us: {spawn: [{creature: hare, name: hare, at: [8, 7], facing: 180}]}
  them: {spawn: [{creature: post, at: [4, 7]}]}",
    );
    user.seek(user.first("escaped"));
    user.reads("hare escaped");
    user.reads("escaped hare");
    let (hare, is_blue) = (user.unit("hare").unwrap(), |at| user.color_at(at)[2] > 110);
    let beside = |metres: f32| user.on_field(hare.x + metres, hare.y) + vec2(4.0 * metres.signum(), 0.0);
    assert!(is_blue(beside(0.5)) && !is_blue(beside(-0.5)), "its arrow points away from the post");
    assert!(!is_blue(user.on_field(hare.x - 0.2, hare.y + 0.2)), "its ring is empty");
}

#[test]
fn the_first_edit_leaves_the_arena_where_it_is_and_its_ghost_says_what_it_did() {
    let mut user = User::in_yard();
    user.seek(40);
    user.press(Key::A);
    let before = user.viewer.state.lens.view();
    user.viewer
        .state
        .ask(Request::Edit(vec![skirmish_worlds::Override::new("brains.simple.options.strike.weight", 0)]));
    user.settle();
    user.reads("1 unsaved");
    assert_eq!(user.viewer.state.lens.view(), before);
    user.reads("before: strike");
    user.reads("the earlier run");
}

#[test]
fn a_frame_for_a_picture_has_no_hint_or_message() {
    let mut user = User::in_yard();
    user.viewer.tell(Ok("Some news".to_owned()));
    user.settle();
    assert!(user.sees("Click a unit to see why") && user.sees("Some news"));
    user.press(Key::P);
    assert!(!user.sees("Click a unit to see why") && !user.sees("Some news"));
}
