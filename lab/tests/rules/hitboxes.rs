//! Polygon hitboxes, guards, and knockback and tumble that grow with damage.

use skirmish_sim::{Event, Hit, Vec2, degrees_of};

use super::support::*;

/// A triangle whose two far corners are at (2, ±0.2).
fn wedge(left: &str, right: &str, centre: &str) -> String {
    let vertices =
        format!("{{at: [0.2, 0], damage: 99}}, {{at: [2, -0.2], {right}}}, {{at: [2, 0.2], {left}}}");
    format!("shape: {{hitbox: {{centre: {centre}, vertices: [{vertices}]}}}}")
}

fn struck_at(x: f32, y: f32, left: &str, right: &str) -> Hit {
    let stage = blow(&wedge(left, right, "[0, 0]"), "damage: 1, knockback: 1");
    stage.cast([hero().strikes(), foe("mark", x, y)]).play(0.1).hit()
}

#[test]
fn the_vertices_inside_give_their_highest_damage_and_magnitude_and_mean_direction() {
    let hit = struck_at(2.0, 0.0, "damage: 5, magnitude: 7, direction: 90", "damage: 9, magnitude: 2");
    assert_eq!((hit.damage, hit.knockback), (9.0, 7.0));
    assert_near(degrees_of(hit.push), 45.0);
}

#[test]
fn a_vertex_outside_the_body_counts_for_nothing() {
    let hit = struck_at(2.0, 0.6, "damage: 5, direction: 90", "damage: 9, magnitude: 2");
    assert_eq!((hit.damage, hit.knockback, hit.push), (5.0, 1.0, Vec2::Y));
}

#[test]
fn with_no_vertex_inside_the_nearest_decides() {
    assert_eq!(struck_at(1.3, 0.3, "damage: 5", "damage: 9").damage, 5.0);
    assert_eq!(struck_at(1.3, -0.3, "damage: 5", "damage: 9").damage, 9.0);
}

#[test]
fn radial_blends_the_vertices_direction_with_the_way_from_the_centre() {
    for (radial, degrees) in [(0.0, 90.0), (0.3, 0.7_f32.atan2(0.3).to_degrees()), (1.0, 0.0)] {
        let vertex = format!("direction: 90, radial: {radial}");
        assert_near(degrees_of(struck_at(2.0, 0.0, &vertex, &vertex).push), degrees);
    }
}

#[test]
fn a_blend_that_cancels_out_pushes_away_from_the_centre() {
    assert_eq!(struck_at(2.0, 0.0, "direction: 90", "direction: -90").push, Vec2::X);
    let back = "direction: 180, radial: 0.5";
    assert_eq!(struck_at(2.0, 0.0, back, back).push, Vec2::X);
}

#[test]
fn a_hitbox_and_its_push_turn_with_the_attacker() {
    let stage = blow(&wedge("direction: 90", "direction: 90", "[0, 0]"), "knockback: 3");
    let play =
        stage.cast([hero().facing(90.0).strikes(), foe("mark", 0.0, 2.0), foe("east", 2.0, 0.0)]).play(1.0);
    assert_eq!(play.victims(), ["mark"]);
    assert!(play.place("mark").abs_diff_eq(Vec2::new(-3.0, 2.0), 1e-3));
}

#[test]
fn a_body_in_the_notch_of_a_concave_hitbox_is_missed() {
    let corners = ["0, 0", "4, -3", "4, -2", "1, 0", "4, 2", "4, 3"].map(|at| format!("{{at: [{at}]}}"));
    let fork = format!("shape: {{hitbox: {{vertices: [{}]}}}}", corners.join(", "));
    let cast = [hero().strikes(), foe("notch", 3.0, 0.0), foe("prong", 3.0, 2.0)];
    assert_eq!(blow(&fork, "").cast(cast).play(0.1).victims(), ["prong"]);
}

#[test]
fn frames_share_the_active_time() {
    let frame = |y: i32| format!("{{vertices: [{{at: [0, 0]}}, {{at: [3, {y}]}}, {{at: [3, {y}.1]}}]}}");
    let arc = format!("shape: {{hitbox: {{frames: [{}, {}, {}]}}}}", frame(-3), frame(0), frame(3));
    let cast = [hero().strikes(), foe("left", 2.0, 2.0), foe("ahead", 2.0, 0.0), foe("right", 2.0, -2.0)];
    let play = blow(&arc, "active: 0.15").cast(cast).play(1.0);
    assert_eq!(play.victims(), ["right", "ahead", "left"]);
    assert_eq!(when!(play, Event::Hit(_)), [1, 4, 7]);
}

#[test]
fn a_parry_catches_a_hitbox() {
    let cast = [hero().strikes(), foe("mark", 2.0, 0.0).with("parry: true").does("{parry: true}")];
    let play = blow(&wedge("damage: 5", "damage: 5", "[0, 0]"), "").cast(cast).play(0.1);
    assert_eq!((count!(play, Event::Parried { .. }), play.hits().len()), (1, 0));
}

#[test]
fn a_guard_blocks_what_starts_inside_its_arc_wherever_the_attacker_stands() {
    for (centre, facing, blocked) in
        [("[0, 0]", 180.0, true), ("[0, 0]", 110.0, false), ("[2, 1]", 180.0, false), ("[2, 1]", 90.0, true)]
    {
        let mark = foe("mark", 2.0, 0.0).facing(facing).with("guard: true").does("{guard: true}");
        let stage =
            blow(&wedge("damage: 10", "damage: 10", centre), "knockback: 2, effects: [{status: poison}]");
        let play = stage.cast([hero().strikes(), mark]).play(1.5);
        assert_eq!(
            count!(play, Event::Guarded { broken: false, .. }),
            usize::from(blocked),
            "{centre} {facing}"
        );
        assert_eq!((play.health("mark") == 100.0, play.place("mark").x == 2.0), (blocked, blocked));
    }
}

#[test]
fn a_guard_is_held_until_its_stamina_runs_out() {
    let mark =
        foe("mark", 2.0, 0.0).with("guard: true, stamina: 25, regen: {stamina: 0}").does("{guard: true}");
    let play = blow(FAN, "damage: 20").cast([hero().does(&repeated("attack: blow", 3, 1.0)), mark]).play(3.0);
    assert_eq!(when!(play, Event::Guarded { broken: false, .. }), [1, 61]);
    assert_eq!(when!(play, Event::Guarded { broken: true, .. }), [121]);
    assert_eq!((play.health("mark"), play.unit("mark").stamina), (80.0, 0.0));
}

#[test]
fn a_shield_stops_an_arrow_until_it_is_lowered() {
    let mark = foe("mark", 9.0, 0.0)
        .with("weapons: [sword, shield]")
        .does("{guard: true}, {time: 0.5, guard: false}");
    let archer = hero().does(&repeated("attack: blow, target: mark", 2, 1.0));
    let play = blow(BEAM, "damage: 40").cast([archer, mark, foe("behind", 12.0, 0.0)]).play(0.9);
    assert_eq!((count!(play, Event::Guarded { .. }), play.hits().len()), (1, 0));
    assert_eq!({ play }.until(1.5).health("mark"), 60.0);
}

#[test]
fn knockback_and_tumble_grow_with_the_health_that_was_missing_before_the_hit() {
    let expected = [(0.0, 2.0, 12), (50.0, 4.0, 18), (100.0, 6.0, 24), (300.0, 14.0, 36)];
    for (missing, distance, tumble) in expected {
        let mark = foe("mark", 2.0, 0.0).with("health: 400, defence: 50").hurt_to(1.0 - missing / 400.0);
        let play =
            blow(FAN, "damage: 30, knockback: 2, tumble: 0.2").cast([hero().strikes(), mark]).play(1.0);
        assert_near(play.place("mark").x - 2.0, distance);
        assert_eq!(play.stuns(), [tumble]);
    }
}

#[test]
fn without_defence_neither_grows() {
    let cast = [hero().strikes(), foe("mark", 2.0, 0.0).hurt_to(0.1)];
    let hit = blow(FAN, "knockback: 2, tumble: 0.2").cast(cast).play(0.1).hit();
    assert_eq!((hit.knockback, hit.tumble), (2.0, 12));
}
