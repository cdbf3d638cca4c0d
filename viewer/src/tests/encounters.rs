//! What the arena and the panels show of doors, objectives, stealth and abilities.

use super::*;
use crate::arena::Overlay;

const GATEHOUSE: &str = "
time_limit: 9
arena:
  size: [24, 14]
  doors:
    hatch: {at: [8, 11], size: [1, 3], opens: {time: 1}}
    gate: {at: [8, 3], size: [1, 3], health: 50}
  areas: {vault: {at: [18, 7], size: [3, 3]}}
  routes: {beat: [[12, 2], [22, 2]]}
weapons:
  maul: {attacks: {bash: {shape: {sector: {radius: 2, angle: 60}}, windup: 0.2, damage: 30}}}
creatures:
  eye: {brain: idle, vision: {radius: 12, angle: 30, notice: 3}}
  ram: {brain: idle, vision: false, weapons: [maul]}
teams:
  us:
    wins: {inside: {who: runner, area: vault, for: 4}}
    loses: {time: 8}
    spawn:
      - {creature: ram, name: runner, at: [18, 7]}
      - {creature: ram, at: [6.5, 3], facing: 0, script: [{time: 1, attack: bash}, {time: 2, attack: bash}]}
  them: {spawn: [{creature: eye, at: [5, 11], facing: 0}]}";

const CHAPEL: &str = "
time_limit: 6
arena: {size: [24, 14]}
statuses:
  fury: {duration: 1, damage_dealt: 1.5}
  ward: {duration: 2, invulnerable: true, heal: 10}
weapons:
  wand:
    attacks:
      fire: {shape: {rect: {length: 5, width: 2}}, placed: {range: 20, delay: 1, lasts: 2}, windup: 0.5, damage: 1}
      bolt: {shape: {circle: {radius: 2}}, placed: {range: 20, delay: 1}, windup: 0.5, damage: 1}
      zap: {shape: {circle: {radius: 3}}, windup: 0.1, damage: 2d6+3, crit: {chance: 0}}
      jeer: {affects: enemies, shape: {circle: {radius: 9}}, windup: 0.1, effects: [{taunt: 2}]}
      pray: {affects: self, windup: 0.1, effects: [{status: ward}]}
creatures:
  mage: {brain: idle, vision: false, weapons: [wand], auras: [{status: fury, radius: 1.5, affects: allies}]}
  post: {brain: idle, vision: false}
teams:
  us: {spawn: [{creature: mage, name: mage, at: [6, 7], facing: 0, health_share: 0.5, script: [STEP]}]}
  them: {spawn: [{creature: post, name: mark, at: [6, 9.5]}, {creature: post, at: [21, 3]}]}";

impl User {
    /// How much brighter a place is with an overlay than without.
    fn ink(&mut self, overlay: Overlay, x: f32, y: f32) -> i32 {
        let [without, with] = [false, true].map(|on| {
            self.viewer.state.overlays.set(overlay, on);
            self.settle();
            self.brightness(x, y)
        });
        with - without
    }

    fn brightness(&self, x: f32, y: f32) -> i32 {
        self.color_at(self.on_field(x, y)).into_iter().map(i32::from).sum()
    }
}

#[test]
fn a_door_is_closed_open_damaged_or_broken_and_only_a_standing_one_clips_a_cone() {
    for mut user in live_and_traced(GATEHOUSE) {
        user.press(Key::A);
        user.reads("gate 50/50");
        assert!(user.sees("hatch") && !user.sees("hatch (open)"));
        let closed = user.brightness(8.2, 12.2);
        assert!(user.ink(Overlay::Cones, 7.0, 11.2) > 0);
        assert_eq!(user.ink(Overlay::Cones, 12.5, 11.3), 0);
        user.seek(110);
        user.reads("hatch (open)");
        user.reads("gate 20/50");
        assert!(user.brightness(8.2, 12.2) < closed / 2);
        assert!(user.ink(Overlay::Cones, 12.5, 11.3) > 0);
        user.seek(200);
        user.reads("gate (broken)");
    }
}

#[test]
fn areas_routes_and_objectives_are_named_until_they_are_switched_off() {
    let mut user = User::of_yaml(GATEHOUSE);
    user.press(Key::A);
    assert!(user.ink(Overlay::Areas, 19.2, 8.2) > 0);
    for (label, text) in
        [("Named areas", "vault"), ("Patrol routes", "beat"), ("Objectives", "Loses: 8 s gone by")]
    {
        let is_shown = |user: &User| user.texts.iter().any(|shown| shown.0 == text);
        assert!(is_shown(&user), "{text}");
        user.click("Overlays");
        user.click(label);
        user.press(Key::Escape);
        assert!(!is_shown(&user), "{text}");
    }
}

#[test]
fn objectives_show_their_progress_and_the_end_says_which_decided_it() {
    for mut user in live_and_traced(GATEHOUSE) {
        user.seek(122);
        for (objective, progress) in [("Wins: runner in vault for 4 s", "50%"), ("Loses: 8 s gone by", "25%")]
        {
            assert_eq!(user.find(objective).top(), user.find(progress).top());
        }
        assert!(!user.sees("us won"));
        user.press(Key::End);
        user.reads("us won: runner in vault for 4 s");
    }
    let mut user = User::of_yaml(&GATEHOUSE.replace("{time: 8}", "{time: 2}"));
    user.press(Key::End);
    user.reads("Victory for them");
    user.reads("us lost: 2 s gone by");
}

#[test]
fn suspicion_fills_and_then_a_signal_shows_and_stops_at_a_breakpoint() {
    let yaml = "
time_limit: 9
arena: {size: [24, 14]}
brains:
  wary:
    states: {calm: {to: {roused: {enemies: {min: 1}}}}, roused: {signal: alarm}}
    options: {wait: {}}
creatures:
  eye: {brain: wary, vision: {radius: 12, angle: 90, notice: 3}}
  post: {brain: idle, vision: false}
teams:
  us: {spawn: [{creature: eye, name: eye, at: [5, 7], facing: 0}]}
  them: {spawn: [{creature: post, at: [16, 7]}]}";
    for mut user in live_and_traced(yaml) {
        let (alarm, has) =
            (user.first("signal"), |user: &User, mark| user.texts.iter().any(|it| it.0 == mark));
        assert!(!has(&user, "?"));
        user.seek(alarm / 2);
        user.click("eye (calm)");
        let level = user.viewer.session.recording().resources_at(0, alarm / 2).unwrap().suspicion;
        assert!((0.3..0.7).contains(&level) && has(&user, "?"));
        user.reads(&format!("suspicion {}", crate::frame_view::percent(level)));
        user.click("Breakpoints");
        user.click("anyone raises a signal");
        user.press(Key::Escape);
        user.press(Key::Space);
        user.wait(3.0);
        assert_eq!(user.viewer.tick(), alarm);
        user.seek(alarm + 30);
        assert!(has(&user, "!") && has(&user, "“alarm!”"));
        user.reads("eye signals alarm");
    }
}

#[test]
fn a_blast_fills_its_own_shape_where_it_lands_and_nothing_round_its_caster() {
    for mut user in live_and_traced(&CHAPEL.replace("STEP", "{attack: fire, at: [12, 7]}")) {
        user.press(Key::A);
        let (placed, floor) = (user.first("placed"), user.brightness(8.4, 7.4));
        user.seek(placed - 3);
        assert_eq!(user.unit("mage").unwrap().activity, skirmish_trace::Activity::Windup);
        assert_eq!(user.brightness(8.4, 7.4), floor);
        user.seek(placed + 30);
        user.reads("fire in 0.5 s");
        let [filled, unfilled, beside, behind] = [(13.4, 7.3), (16.4, 7.3), (13.4, 8.4), (11.4, 7.3)]
            .map(|(x, y)| user.ink(Overlay::Blasts, x, y));
        assert!(filled > 2 * unfilled && unfilled > 0, "{filled} {unfilled}");
        assert_eq!([beside, behind], [0, 0]);
        user.seek(placed + 120);
        user.reads("fire for 1.0 s");
        assert!(user.ink(Overlay::Blasts, 16.4, 7.3) > unfilled);
        user.seek(placed + 185);
        assert_eq!(user.ink(Overlay::Blasts, 16.4, 7.3), 0);
    }
}

#[test]
fn a_blast_that_does_not_linger_flashes_as_it_lands() {
    let mut user = User::of_yaml(&CHAPEL.replace("STEP", "{attack: bolt, at: [12, 7]}"));
    let placed = user.first("placed");
    let [before, landed, later] = [58, 62, 80].map(|ticks| {
        user.seek(placed + ticks);
        user.ink(Overlay::Blasts, 12.4, 7.4)
    });
    assert!(landed > before && later == 0, "{before} {landed} {later}");
}

#[test]
fn the_factors_of_a_buffed_roll_of_dice_multiply_to_its_damage() {
    for mut user in live_and_traced(&CHAPEL.replace("STEP", "{time: 0.2, attack: zap}")) {
        user.click("mage hits mark");
        let hit = user.hits_by("mage").remove(0).1;
        let row = |name: &str| {
            let top = user.find(name).top();
            let cells = user.texts.iter().filter(|it| it.1.top() == top && it.1.left() > 900.0);
            cells.map(|it| it.0.as_str()).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("|")
        };
        assert_eq!(row("Dice"), format!("Dice|rolled 2d6+3|{}", hit.base_damage));
        assert_eq!(row("Buff"), format!("Buff|the attacker's statuses|×1.5|{}", hit.base_damage * 1.5));
        assert_eq!(row("Resistance"), format!("Resistance|none|×1|{}", hit.damage));
        assert!(!user.sees("further damage"));
    }
}

#[test]
fn auras_taunts_invulnerability_and_healing_show_in_the_arena_and_on_the_card() {
    let mut user = User::of_yaml(&CHAPEL.replace("STEP", "{attack: jeer}, {time: 1, attack: pray}"));
    user.press(Key::A);
    assert!(user.ink(Overlay::Auras, 6.7, 6.2) > 0);
    assert_eq!(user.ink(Overlay::Auras, 6.0, 8.8), 0);
    user.seek(50);
    assert!(user.ink(Overlay::Auras, 6.0, 8.8) > 60, "the taunt's arrow");
    user.click_at(user.on_field(6.0, 9.5));
    user.reads("taunted by mage");
    let greens = |user: &User| {
        let (picture, centre) = (user.screen.picture(), user.on_field(6.0, 7.0));
        let near = (-30..0).flat_map(|x| (-20..10).map(move |y| centre + vec2(x as f32, y as f32)));
        near.filter(|at| picture.pixels[at.y as usize * picture.width + at.x as usize] == [0x3f, 0xc9, 0xa0])
            .count()
    };
    let bare = user.brightness(6.0, 6.7);
    assert_eq!(greens(&user), 0);
    user.seek(user.first("mended") + 1);
    assert!(greens(&user) > 5 && user.brightness(6.0, 6.7) > bare);
    user.click_at(user.on_field(6.0, 7.0));
    user.reads("invulnerable");
    user.reads("aura: fury, 1.5 m");
}

#[test]
fn a_door_and_an_area_are_dragged_with_their_keys_and_a_door_is_deleted() {
    let mut user = User::of_yaml(GATEHOUSE);
    user.click("Sandbox");
    user.drag(user.on_field(8.0, 11.0), user.on_field(10.0, 11.0));
    user.drag(user.on_field(19.2, 8.2), user.on_field(20.2, 8.2));
    user.click("Save");
    let moved = GATEHOUSE.replace("[8, 11]", "[10, 11]").replace("{at: [18, 7], size", "{at: [19, 7], size");
    assert_eq!(fs::read_to_string(user.file()).unwrap(), moved);
    user.click("Delete");
    user.click_at(user.on_field(10.0, 11.0));
    assert!(!user.sees("hatch") && user.sees("gate 50/50"));
}
