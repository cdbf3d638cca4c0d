//! Place queries: what each generator offers, which place wins, and the way there.

use skirmish_sim::Vec2;
use skirmish_trace::{Cause, QueryRun};

use super::minds::*;
use crate::support::*;

fn field() -> Scenario {
    blow(BEAM, "damage: 10").arena("points: {well: [20, 20]}, areas: {yard: {at: [25, 35], size: [2, 2]}}")
}

fn seeker(query: &str) -> String {
    format!("places: {{spot: {{{query}}}}}, options: {{go: {{place: spot}}}}")
}

/// The hero's query after half a second. It cannot move, an ally is 5 m to its left and an enemy 10 m ahead.
fn asked(field: Scenario, query: &str) -> QueryRun {
    let hero =
        hero().with(&format!("speed: 0, vision: {{radius: 28, angle: 360}}, brain: {{{}}}", seeker(query)));
    let ally = thinking(friend("ally", 0.0, 5.0), "options: {wait: {signal: rally}}");
    Minds::of(field.cast([hero, ally, post(10.0, 0.0)]), 0.5).last("hero").queries[0].clone()
}

/// From the middle, to the decimetre, and sorted.
fn offered(field: Scenario, from: &str) -> Vec<[f32; 2]> {
    let run = asked(field, &format!("from: [{from}]"));
    let places = run.places.iter().map(|spot| ((Vec2::from(spot.at) - MIDDLE) * 10.0).round() / 10.0 + 0.0);
    let mut places: Vec<_> = places.map(|at| at.to_array()).collect();
    places.sort_by(|a, b| a.partial_cmp(b).unwrap());
    places
}

#[test]
fn each_generator_offers_its_places() {
    let cases: [(&str, &[[f32; 2]]); 11] = [
        ("here", &[[0.0, 0.0]]),
        ("enemies", &[[10.0, 0.0]]),
        ("allies", &[[0.0, 5.0]]),
        ("starts", &[[10.0, 0.0]]),
        ("{points: [well, [31, 32]]}", &[[-10.0, -10.0], [1.0, 2.0]]),
        ("{area: yard}", &[[-5.5, 4.5], [-5.5, 5.5], [-4.5, 4.5], [-4.5, 5.5]]),
        ("{ring: {radius: 2, count: 4}}", &[[-2.0, 0.0], [0.0, -2.0], [0.0, 2.0], [2.0, 0.0]]),
        ("{ring: {around: target, radius: 3, count: 2}}", &[[7.0, 0.0], [13.0, 0.0]]),
        ("{ring: {around: ally, radius: 2, count: 2}}", &[[0.0, 3.0], [0.0, 7.0]]),
        ("{ring: {around: signal, of: rally, radius: 2, count: 1}}", &[[0.0, 3.0]]),
        (
            "{grid: {around: well, radius: 2, step: 2}}",
            &[[-12.0, -10.0], [-10.0, -12.0], [-10.0, -10.0], [-10.0, -8.0], [-8.0, -10.0]],
        ),
    ];
    for (from, expected) in cases {
        assert_eq!(offered(field(), from), expected, "{from}");
    }
}

#[test]
fn cover_is_right_behind_an_obstacle_within_the_radius() {
    let walled = || field().obstacle([3.0, 0.0], [1.0, 3.0], "height: 1");
    let places = offered(walled(), "{cover: 6}");
    assert!(
        !places.is_empty() && places.iter().all(|&[x, y]| (1.5..2.3).contains(&x) && y.abs() < 1.5),
        "{places:?}"
    );
    assert_eq!(offered(walled(), "{cover: 1}"), [[0.0; 2]; 0]);
}

#[test]
fn chokes_are_on_the_side_of_a_door_that_the_enemy_would_come_out_on() {
    let door = field().obstacle([5.0, 15.5], [1.0, 29.0], "").obstacle([5.0, -15.5], [1.0, 29.0], "");
    let run = asked(door, "from: [chokes]");
    let open = run.places.iter().filter(|spot| spot.score.is_some());
    let places: Vec<_> = open.map(|spot| Vec2::from(spot.at) - MIDDLE).collect();
    assert!(
        places.len() >= 3 && places.iter().all(|at| (2.5..4.5).contains(&at.x) && at.y.abs() <= 1.5),
        "{places:?}"
    );
}

#[test]
fn unseen_places_are_out_of_its_sight() {
    let hero = hero().with(&format!(
        "speed: 0, vision: {{radius: 15, angle: 360}}, brain: {{{}}}",
        seeker("from: [{unseen: 6}]")
    ));
    let minds = Minds::of(field().cast([hero, post(28.0, 28.0)]), 1.5);
    let run = &minds.last("hero").queries[0];
    // The answer is kept from its first think, before it had looked about.
    let fresh: Vec<_> = run.places.iter().map(|spot| spot.at).filter(|&at| Some(at) != run.at).collect();
    assert!(fresh.len() == 6 && fresh.iter().all(|&at| Vec2::from(at).distance(MIDDLE) > 13.0), "{fresh:?}");
}

const THREE: &str = "from: [{points: [[32, 30], [34, 30], [37, 30]]}]";

#[test]
fn the_best_place_that_passes_the_gates_wins_and_the_unit_goes_there() {
    let query = format!(
        "{THREE}, gates: {{distance: {{min: 4}}}}, considerations: {{distance: {{range: [0, 10], output: [1, 0]}}}}"
    );
    let minds = Minds::of(field().cast([thinking(hero(), &seeker(&query)), post(10.0, 0.0)]), 3.0);
    let run = minds.thinks("hero").find_map(|think| think.queries.first()).unwrap();
    let verdicts: Vec<_> =
        run.places.iter().map(|spot| (spot.score, spot.gate.map(|gate| gate.as_str()))).collect();
    assert_eq!(verdicts[0], (Some(0.2), None));
    assert_eq!(verdicts[2], (None, Some("distance")));
    assert_eq!(run.at, Some([34.0, 30.0]));
    assert!(minds.play.place("hero").distance(Vec2::new(4.0, 0.0)) < 0.5);
}

#[test]
fn with_no_place_that_passes_the_option_is_closed() {
    let brain = seeker(&format!("{THREE}, gates: {{away: {{min: 20}}}}"));
    let minds = Minds::of(field().cast([thinking(hero(), &brain), post(10.0, 0.0)]), 1.0);
    assert_eq!((minds.options("hero"), minds.causes("hero", "go")), (vec![""], vec![Cause::Place]));
}

#[test]
fn caution_takes_the_longer_way_behind_a_wall() {
    let furthest_south = |caution: f32| {
        let brain = format!("caution: {caution}, {}", seeker("from: [{points: [[42, 30]]}]"));
        let walker = friend("hero", -12.0, 0.0)
            .with(&format!("vision: {{radius: 40, angle: 360}}, brain: {{{brain}}}"));
        let gunner = foe("gunner", 0.0, 14.0).with("speed: 0, vision: {radius: 40, angle: 360}");
        let scenario = blow(BEAM, "damage: 10, recovery: 1").obstacle([0.0, -2.0], [20.0, 1.0], "");
        let (mut play, mut south) = (scenario.cast([walker, gunner]).play(0.0), 0.0_f32);
        for _ in 0..720 {
            play.step();
            south = south.min(play.place("hero").y);
        }
        assert!(play.place("hero").distance(Vec2::new(12.0, 0.0)) < 0.5, "it got to {}", play.place("hero"));
        south
    };
    assert!(furthest_south(0.0) > -0.1);
    assert!(furthest_south(2.0) < -2.5);
}
