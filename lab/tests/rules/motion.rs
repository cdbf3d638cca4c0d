//! Walking, turning, dashing, pushes, walls and pits.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use skirmish_sim::{Event, Refusal, Vec2, degrees_of, heading};

use super::support::*;

const PIT: &str = "pits: [{at: [36, 30], size: [0.2, 20]}]";

fn shoved(force: f32) -> Scenario {
    blow(FAN, &format!("knockback: {force}")).cast([hero().strikes(), foe("mark", 2.0, 0.0)])
}

#[test]
fn a_push_plays_out_over_several_ticks() {
    let mut play = shoved(5.0).play(0.1);
    assert!((3.0..6.5).contains(&play.place("mark").x));
    assert_near(play.until(0.25).place("mark").x, 7.0);
    assert_near(play.until(1.0).place("mark").x, 7.0);
}

#[test]
fn pushes_of_one_tick_add_up() {
    let cast = [hero(), foe("a", -3.0, 0.0).strikes(), foe("b", 0.0, -3.0).strikes()];
    let play = blow("shape: {rect: {length: 3, width: 1}}", "knockback: 2").cast(cast).play(1.0);
    assert!(play.place("hero").abs_diff_eq(Vec2::splat(2.0), 1e-3));
}

#[test]
fn a_wall_throws_back_a_share_of_the_rest_of_a_push() {
    let play = shoved(8.0).obstacle([5.0, 0.0], [1.0, 9.0], "").play(1.0);
    assert_eq!(count!(play, Event::Rebounded { .. }), 1);
    assert!((play.place("mark").x - (4.0 - 0.3 * 6.0)).abs() < 0.01, "{}", play.place("mark"));
}

/// A cell of four hair-thin walls that only touch at their corners, with a post inside to glance off.
#[test]
fn nothing_tunnels_through_a_thin_wall_or_a_corner_at_any_force() {
    let mut random = Pcg32::seed_from_u64(1);
    for case in 0..320 {
        let force = 10_f32.powf(random.random_range(0.0..4.0));
        let radius = [0.01, 0.1, 0.5, 1.0][case % 4];
        let bearing =
            if case % 5 == 0 { 45.0 * (case / 5 % 8) as f32 } else { random.random_range(0.0..360.0) };
        let at = heading(bearing) * 1.6;
        let rules =
            format!("rules: {{rebound: {}, tick_rate: {}}}", [0.3, 1.0][case % 2], [5, 60, 240][case % 3]);
        let mut play = blow(RING, &format!("knockback: {force}"))
            .top(&rules)
            .obstacle([4.005, 0.0], [0.01, 8.0], "")
            .obstacle([-4.005, 0.0], [0.01, 8.0], "height: 0.1")
            .obstacle([0.0, 4.005], [8.0, 0.01], "")
            .obstacle([0.0, -4.005], [8.0, 0.01], "")
            .obstacle([2.8, 1.0], [0.1, 0.1], "height: 0.5")
            .cast([hero().strikes(), foe("mark", at.x, at.y).with(&format!("radius: {radius}"))])
            .play(0.0);
        for _ in 0..80 {
            play.step();
            let place = play.place("mark");
            assert!(place.abs().max_element() <= 4.001 - radius, "case {case}: {place} under {force}");
        }
        assert_eq!(play.hits().len(), 1);
    }
}

#[test]
fn walking_dashing_and_lunging_all_stop_at_a_thin_wall_or_a_pit() {
    for order in ["walk: 0", "dash: 0", "attack: blow"] {
        let runner = hero().with("speed: 900, dash: {distance: 500}").does(&format!("{{{order}}}"));
        let stage = blow(FAN, "lunge: 500").cast([runner]);
        for stage in [stage.clone().obstacle([5.905, 0.0], [0.01, 20.0], "height: 0.1"), stage.arena(PIT)] {
            let play = stage.play(0.5);
            assert!(play.body("hero").is_active() && (5.39..5.4).contains(&play.place("hero").x), "{order}");
        }
    }
}

#[test]
fn a_push_over_a_pit_kills_at_any_force_and_credits_the_pusher() {
    for (force, falls) in [(3.8, false), (4.0, true), (1000.0, true)] {
        let play = shoved(force).arena(PIT).play(1.0);
        let hero = Some(play.id("hero"));
        assert_eq!(
            count!(play, Event::Death { fell: true, killer, .. } if killer == hero),
            usize::from(falls)
        );
    }
}

#[test]
fn bodies_do_not_pass_through_each_other() {
    for force in [6.0, 25.0] {
        let play = shoved(force).cast([foe("post", 6.0, 0.0)]).play(1.0);
        assert!(play.place("mark").x < play.place("post").x - 0.99);
    }
    let play = blow(FAN, "").cast([hero().does("{walk: 0}"), foe("post", 2.0, 0.0)]).play(2.0);
    assert!(play.place("hero").x < play.place("post").x - 0.9);
}

#[test]
fn a_unit_walks_and_turns_at_its_rates() {
    let stage = |actor: Actor| blow(FAN, "windup: 1").cast([actor]);
    assert_near(stage(hero().does("{walk: 0}")).play(1.0).place("hero").x, 3.5);
    assert_near(stage(hero().does("{walk: 180}, {face: [59, 30]}")).play(1.0).place("hero").x, -3.5 * 0.7);
    assert_near(degrees_of(stage(hero().does("{face: [20, 31]}")).play(0.25).body("hero").facing), 90.0);
}

#[test]
fn facing_locks_during_a_swing() {
    let play =
        blow(FAN, "windup: 1").cast([hero().does("{attack: blow}, {time: 0.1, face: [30, 50]}")]).play(0.9);
    assert_eq!(play.body("hero").facing, Vec2::X);
}

#[test]
fn a_dash_covers_four_metres_at_three_times_the_speed_once_in_three_seconds() {
    let dasher = hero().does(&repeated("dash: 0", 3, 1.5));
    let mut play = blow(FAN, "").cast([dasher.clone()]).play(4.0 / 10.5);
    assert_near(play.place("hero").x, 4.0);
    assert_near(play.until(4.0).place("hero").x, 8.0);
    assert_eq!(play.refusals(), [Refusal::CoolingDown]);
    assert_eq!(blow(FAN, "").cast([dasher.with("dash: false")]).play(1.0).refusals(), [Refusal::CannotDash]);
}

#[test]
fn a_dashs_corridor_is_judged_once() {
    let cast = [hero().strikes(), foe("near", 2.0, 0.0), foe("beyond", 8.0, 0.0)];
    let play = blow("shape: {rect: {length: 5, width: 1}}", "lunge: 5, active: 0.3").cast(cast).play(1.0);
    assert_eq!(play.victims(), ["near"]);
    assert_near(play.place("hero").x, 5.0);
}

#[test]
fn an_order_to_move_finds_its_way_round_a_wall() {
    let play = blow(FAN, "")
        .obstacle([3.0, 0.0], [1.0, 8.0], "")
        .cast([hero().does("{move_to: [36, 30]}")])
        .play(5.0);
    assert!(play.place("hero").abs_diff_eq(Vec2::new(6.0, 0.0), 0.05));
}
