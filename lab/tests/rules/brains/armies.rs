//! What a large battle does differently, to stay quick, comes to the same.

use serde_json::{Value, json};
use skirmish_battle::Battle;
use skirmish_sim::{
    UnitId, Vec2,
    observation::{ATTENTION, Notices},
};
use skirmish_worlds::World;

fn world(json: Value) -> World {
    World::parse(&json.to_string()).unwrap()
}

#[test]
fn far_sight_finds_the_nearest_that_a_look_at_everybody_would() {
    let cone = [(50.0_f32, 300.0), (250.0, 150.0)];
    for (angle, radius) in cone {
        let team = |x: u32, facing: u32| json!({"spawn": [{"creature": "owl", "count": 150, "at": [x, 100], "scatter": 25, "facing": facing}]});
        let battle = Battle::new(
            &world(json!({
                "arena": {"size": [300, 200]},
                "creatures": {"owl": {"vision": {"radius": radius, "angle": angle}, "hearing": false}},
                "teams": {"a": team(60, 20), "b": team(200, 150), "c": team(220, 90)},
            })),
            1,
        );
        let (sim, mut found) = (battle.sim(), 0);
        for (unit, own) in (0..).map(UnitId).zip(sim.bodies()) {
            let sees = |at: Vec2| {
                let (way, distance) = (at - own.position).normalize_and_length();
                distance <= radius && way.dot(own.facing) >= (angle / 2.0).to_radians().cos()
            };
            let others = (0..).map(UnitId).zip(sim.bodies()).filter(|(_, body)| body.side != own.side);
            let mut nearest: Vec<_> = others.filter(|(_, body)| sees(body.position)).collect();
            nearest.sort_by_key(|(_, body)| body.position.distance_squared(own.position).to_bits());
            let mut noticed = Notices::new();
            sim.observe(unit).list_enemies(|_| false, &mut Vec::new(), &mut noticed);
            let expected = nearest.iter().take(ATTENTION).map(|enemy| enemy.0);
            assert!(noticed.iter().map(|enemy| enemy.unit()).eq(expected), "{unit:?} at {angle}°");
            found += noticed.iter().filter(|enemy| enemy.distance > 80.0).count();
        }
        assert!(found > 500, "{found}");
    }
}

/// A comb of 40 corridors that are 60 m long and joined at the south end, with too many pillars for a small graph.
fn comb() -> Value {
    let walls = (1..40).map(|index| json!({"at": [6 * index, 36], "size": [0.5, 60]}));
    let pillars = (0..40 * 6)
        .map(|index| json!({"at": [index % 40 * 6 + 3, index / 40 * 10 + 10], "size": [0.5, 0.5]}));
    json!({"size": [240, 66], "obstacles": walls.chain(pillars).collect::<Vec<_>>()})
}

/// Where a runner that starts at the north end of the first corridor is, after a walk of about 355 m to that of the last.
fn runner_of(crowd: u32, brain: Value, post: [u32; 2]) -> Vec2 {
    let mut battle = Battle::new(
        &world(json!({
            "time_limit": 19,
            "arena": comb(),
            "creatures": {
                "runner": {"speed": 20, "turn_rate": 3600, "vision": {"radius": 2}, "brain": brain},
                "post": {"brain": "idle", "vision": {"radius": 1}, "hearing": false},
            },
            "teams": {
                "a": {"spawn": [{"creature": "runner", "at": [2, 64]}, {"creature": "post", "count": crowd, "at": [120, 50], "scatter": 14}]},
                "b": {"spawn": [{"creature": "post", "at": post}]},
            },
        })),
        1,
    );
    battle.finish();
    battle.sim().bodies()[0].position
}

#[test]
fn the_ways_that_an_army_shares_are_as_good_as_a_search() {
    let to_a_place =
        json!({"options": {"go": {"place": "end"}}, "places": {"end": {"from": [{"points": [[238, 64]]}]}}});
    let to_the_enemy = json!({"options": {"go": {"place": "end"}}, "places": {"end": {"from": ["starts"]}}});
    for (crowd, brain, post) in
        [(1, &to_a_place, [60, 64]), (300, &to_a_place, [60, 64]), (1, &to_the_enemy, [238, 64])]
    {
        let at = runner_of(crowd, brain.clone(), post);
        assert!(at.distance(Vec2::new(238.0, 64.0)) < 2.0, "{crowd} {brain}: {at}");
    }
}

#[test]
fn thousands_keep_to_a_scatter_that_is_mostly_wall() {
    let walls: Vec<_> =
        (0..100).map(|index| json!({"at": [4 * index + 2, 200], "size": [2.2, 400]})).collect();
    let battle = Battle::new(
        &world(json!({
            "arena": {"size": [400, 400], "obstacles": walls},
            "teams": {"a": {"spawn": [{"creature": "soldier", "count": 2000, "at": [200, 200], "scatter": 100}]}},
        })),
        1,
    );
    let furthest = battle
        .sim()
        .bodies()
        .iter()
        .map(|body| body.position.distance(Vec2::splat(200.0)))
        .fold(0.0, f32::max);
    assert!(furthest <= 100.0, "{furthest}");
}
