//! Walls of any shape. What is expected is worked out from their corners here, with none of the rules' geometry.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use skirmish_lab::Battle;
use skirmish_sim::{Event, Vec2, heading, terrain::Ground};
use skirmish_worlds::World;

use super::support::*;

/// A shape as a world writes it, with the sides, inside and thickness that it should then have.
struct Wall {
    keys: Value,
    points: Vec<Vec2>,
    /// Zero for a polygon.
    radius: f32,
}

impl Wall {
    fn random(kind: usize, at: Vec2, random: &mut Pcg32) -> Self {
        let angle: f32 = random.random_range(-180.0..180.0);
        let count = [5, 7, 20][random.random_range(0..3)];
        let star: Vec<_> = (0..count)
            .map(|corner| heading(360.0 * corner as f32 / count as f32) * random.random_range(0.5..3.5))
            .collect();
        let (size, radius) =
            (Vec2::new(random.random_range(0.01..1.0), 5.0), random.random_range(0.005..1.5));
        let listed = |points: &[Vec2]| points.iter().map(|point| point.to_array()).collect::<Vec<_>>();
        let corners =
            [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|side| Vec2::from(side) * size / 2.0);
        let (mut keys, points, radius) = match kind % 4 {
            0 => (json!({"size": size.to_array()}), corners.to_vec(), 0.0),
            1 => (json!({"radius": radius}), vec![Vec2::ZERO], radius),
            2 => (json!({"polygon": listed(&star)}), star, 0.0),
            _ => (
                json!({"line": listed(&star[..4]), "radius": radius / 3.0}),
                star[..4].to_vec(),
                radius / 3.0,
            ),
        };
        (keys["at"], keys["angle"]) = (json!(at.to_array()), json!(angle));
        Self {
            keys,
            points: points.into_iter().map(|point| at + point.rotate(heading(angle))).collect(),
            radius,
        }
    }

    /// The same after the whole scene has turned about its middle.
    fn turned(&self, degrees: f32) -> Value {
        let mut keys = self.keys.clone();
        let at = Vec2::from([0, 1].map(|axis| keys["at"][axis].as_f64().unwrap() as f32));
        keys["at"] = json!(turned(at, degrees).to_array());
        keys["angle"] = json!(keys["angle"].as_f64().unwrap() + f64::from(degrees));
        keys
    }

    /// Below zero inside.
    fn distance(&self, point: Vec2) -> f32 {
        let count = self.points.len();
        let sides = (0..if self.radius > 0.0 { (count - 1).max(1) } else { count })
            .map(|side| (self.points[side] - point, self.points[(side + 1) % count] - point));
        let to_side = |(a, b): (Vec2, Vec2)| {
            a.lerp(b, (a.dot(a - b) / a.distance_squared(b).max(1e-12)).clamp(0.0, 1.0)).length()
        };
        let nearest = sides.clone().map(to_side).fold(f32::MAX, f32::min);
        let winding: f32 = sides.map(|(a, b)| a.perp_dot(b).atan2(a.dot(b))).sum();
        if self.radius == 0.0 && winding.abs() > 3.2 { -nearest } else { nearest - self.radius }
    }
}

fn turned(point: Vec2, degrees: f32) -> Vec2 {
    MIDDLE + (point - MIDDLE).rotate(heading(degrees))
}

fn somewhere(within: f32, random: &mut Pcg32) -> Vec2 {
    MIDDLE + heading(random.random_range(0.0..360.0)) * within * random.random::<f32>().sqrt()
}

/// More than a dozen walls are found through a grid, and fewer are not.
fn scene(seed: usize, random: &mut Pcg32) -> Vec<Wall> {
    (0..[8, 16][seed % 2]).map(|kind| Wall::random(kind, somewhere(16.0, random), random)).collect()
}

fn clearance(walls: &[Wall], point: Vec2) -> f32 {
    walls.iter().map(|wall| wall.distance(point)).fold(f32::MAX, f32::min)
}

/// The least clearance along a segment, to within `STEP`.
fn narrowest(walls: &[Wall], from: Vec2, to: Vec2) -> f32 {
    let (mut walked, mut least) = (0.0, clearance(walls, to));
    while walked < from.distance(to) {
        let here = clearance(walls, from + (to - from).normalize() * walked);
        least = least.min(here);
        walked += (here - least).max(STEP);
    }
    least
}
const STEP: f32 = 0.004;

fn free_place(walls: &[Wall], radius: f32, random: &mut Pcg32) -> Vec2 {
    std::iter::repeat_with(|| somewhere(20.0, random))
        .find(|&at| clearance(walls, at) > radius + 0.05)
        .unwrap()
}

fn world(obstacles: Vec<Value>, creature: Value, teams: Value) -> World {
    let arena = json!({"size": [60, 60], "obstacles": obstacles});
    World::parse(&json!({"arena": arena, "creatures": {"it": creature}, "teams": teams}).to_string()).unwrap()
}

fn is_in_sight(world: &World, from: Vec2, to: Vec2) -> bool {
    Ground { terrain: &world.compiled().book().terrain, durability: &[] }
        .blocker(from, 1.0, to, 1.0)
        .is_none()
}

#[test]
fn sight_follows_the_true_shape_however_the_scene_is_turned() {
    let (mut random, mut verdicts) = (Pcg32::seed_from_u64(1), [0, 0]);
    for seed in 0..12 {
        let (walls, degrees) = (scene(seed, &mut random), random.random_range(-180.0..180.0));
        let worlds = [0.0, degrees]
            .map(|by| world(walls.iter().map(|wall| wall.turned(by)).collect(), json!({}), json!({})));
        for _ in 0..60 {
            let [from, to] = [(); 2].map(|()| free_place(&walls, 0.0, &mut random));
            let gap = narrowest(&walls, from, to);
            if !(0.0..2.0 * STEP).contains(&gap) {
                let seen = [
                    is_in_sight(&worlds[0], from, to),
                    is_in_sight(&worlds[1], turned(from, degrees), turned(to, degrees)),
                ];
                assert_eq!(seen, [gap > 0.0; 2], "seed {seed}: {from} to {to}");
                verdicts[usize::from(gap > 0.0)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 150), "{verdicts:?}");
}

#[test]
fn paths_keep_clear_and_are_as_long_however_the_scene_is_turned() {
    let (mut random, mut detours) = (Pcg32::seed_from_u64(2), 0);
    for seed in 0..12 {
        let (walls, degrees) = (scene(seed, &mut random), random.random_range(-180.0..180.0));
        let radius = [0.2, 0.5, 1.0][seed % 3];
        let creature = json!({"radius": radius});
        let worlds = [0.0, degrees]
            .map(|by| world(walls.iter().map(|wall| wall.turned(by)).collect(), creature.clone(), json!({})));
        for _ in 0..15 {
            let [from, to] = [(); 2].map(|()| free_place(&walls, radius, &mut random));
            let paths = [(0, 0.0), (1, degrees)].map(|(world, by)| {
                worlds[world].compiled().path(radius, turned(from, by), turned(to, by)).unwrap()
            });
            let [plain, spun] =
                paths.each_ref().map(|path| path.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>());
            // The way round a disc is a polygon, whose corners do not turn with the scene.
            assert!((plain / spun - 1.0).abs() < 0.01, "seed {seed}: {paths:?}");
            assert!(
                paths[0].windows(2).all(|leg| narrowest(&walls, leg[0], leg[1]) > radius - 0.01),
                "{paths:?}"
            );
            detours += u32::from(paths[0].len() > 2);
        }
    }
    assert!(detours > 80, "only {detours} paths had anything to go round");
}

#[test]
fn the_way_round_a_disc_is_nearly_its_arc() {
    for disc in [0.3_f32, 2.0, 12.0] {
        let world = world(vec![json!({"at": [30, 30], "radius": disc})], json!({"radius": 0.5}), json!({}));
        let (out, round) = (disc + 2.0, disc + 0.5);
        let path =
            world.compiled().path(0.5, MIDDLE - heading(10.0) * out, MIDDLE + heading(10.0) * out).unwrap();
        let shortest = 2.0 * ((out * out - round * round).sqrt() + round * (round / out).asin());
        let length: f32 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        assert!((1.0..1.02).contains(&(length / shortest)), "{disc}: {length} against {shortest}");
    }
}

#[test]
fn no_body_enters_or_passes_through_a_wall_at_any_speed() {
    let (mut random, mut touches) = (Pcg32::seed_from_u64(3), 0);
    for seed in 0..120 {
        let (walls, radius) = (scene(seed, &mut random), [0.0101, 0.1, 0.5, 1.0][seed % 4]);
        let (at, speed) =
            (free_place(&walls, radius, &mut random), 10_f32.powf(random.random_range(0.5..3.0)));
        let order = |turn: usize| {
            let toward = walls[random.random_range(0..walls.len())].points[0] - at;
            let action = ["walk", "walk", "dash"][turn % 3];
            json!({"time": turn as f32 / 4.0, action: toward.to_angle().to_degrees()})
        };
        let spawn =
            json!({"creature": "it", "at": at.to_array(), "script": (0..6).map(order).collect::<Vec<_>>()});
        let creature = json!({"radius": radius, "speed": speed, "dash": {"distance": 200}});
        // A hair-thin ring with a corner that juts in: no slide, however long, may leave it.
        let ring = [[6, 6], [30, 1], [54, 6], [59, 30], [54, 54], [30, 52], [6, 54], [1, 30], [6, 6]];
        let obstacles =
            walls.iter().map(|wall| wall.keys.clone()).chain([json!({"line": ring, "radius": 0.001})]);
        let fence = Wall {
            keys: Value::Null,
            points: ring.map(|[x, y]| Vec2::new(x as f32, y as f32)).to_vec(),
            radius: 0.0,
        };
        let mut battle =
            Battle::new(&world(obstacles.collect(), creature, json!({"a": {"spawn": [spawn]}})), 1);
        let mut before = at;
        for tick in 0..90 {
            battle.step();
            let at = battle.sim().bodies()[0].position;
            let room = clearance(&walls, at).min(-fence.distance(at));
            assert!(room >= radius - 0.002, "seed {seed}, tick {tick}: {at} has {room}");
            // A longer step may bend round a corner as it slides.
            assert!(
                before.distance(at) > radius || narrowest(&walls, before, at) > 0.0,
                "seed {seed}, tick {tick}"
            );
            (before, touches) = (at, touches + u32::from(room < radius + 0.01));
        }
    }
    assert!(touches > 1500, "walls were touched only {touches} times");
}

#[test]
fn no_push_gets_a_body_out_of_a_thin_concave_cell() {
    let (mut random, mut rebounds) = (Pcg32::seed_from_u64(4), 0);
    for case in 0..160 {
        let (force, radius) = (10_f32.powf(random.random_range(0.5..4.0)), [0.01, 0.1, 0.5][case % 3]);
        let turn = random.random_range(0.0..360.0);
        let corners: Vec<_> = (0..=10)
            .map(|it| MIDDLE + heading(turn + 36.0 * (it % 10) as f32) * [3.0, 7.0][it % 2])
            .collect();
        // One line, or a box for each side.
        let side = |side: &[Vec2]| {
            let (at, along) = (side[0].midpoint(side[1]).to_array(), side[1] - side[0]);
            json!({"at": at, "size": [along.length(), 0.002], "angle": along.to_angle().to_degrees()})
        };
        let line =
            json!({"line": corners.iter().map(|it| it.to_array()).collect::<Vec<_>>(), "radius": 0.001});
        let walls: Vec<_> = if case % 2 == 0 { vec![line] } else { corners.windows(2).map(side).collect() };
        let at = heading(random.random_range(0.0..360.0)) * 1.6;
        let stage = blow(RING, &format!("knockback: {force}"))
            .top(&format!("rules: {{rebound: 1, tick_rate: {}}}", [5, 60, 240][case / 3 % 3]))
            .cast([hero().strikes(), foe("mark", at.x, at.y).with(&format!("radius: {radius}"))]);
        let mut play = walls.iter().fold(stage, |stage, wall| stage.shape(&wall.to_string())).play(0.0);
        let cell = Wall { keys: Value::Null, points: corners, radius: 0.0 };
        for _ in 0..80 {
            play.step();
            assert!(cell.distance(MIDDLE + play.place("mark")) <= 0.002 - radius, "case {case}");
        }
        rebounds += count!(play, Event::Rebounded { .. });
    }
    assert!(rebounds > 160, "{rebounds}");
}

#[test]
fn a_body_slides_along_a_slanted_wall_and_a_push_glances_off_it() {
    let slope = "{at: [35, 30], size: [0.2, 30], angle: -45}";
    let slid = blow(FAN, "").shape(slope).cast([hero().does("{walk: 0}")]).play(3.0).place("hero");
    assert!(slid.y > 2.0 && (slid.x - slid.y - (5.0 - 0.6 * 2_f32.sqrt())).abs() < 0.01, "{slid}");

    let stage = blow(FAN, "knockback: 8").top("rules: {rebound: 1}").shape(slope);
    let pushed = stage.cast([hero().strikes(), foe("mark", 2.0, 0.0)]).play(1.0).place("mark");
    let meets = 5.0 - 0.6 * 2_f32.sqrt();
    assert!(pushed.abs_diff_eq(Vec2::new(meets, 10.0 - meets), 0.02), "{pushed}");
}

#[test]
fn a_round_goes_through_each_arm_of_a_wall_that_bends() {
    let fork = "polygon: [[33, 28], [38, 28], [38, 32], [37, 32], [37, 29], [34, 29], [34, 32], [33, 32]]";
    for flight in ["", ", speed: 40"] {
        let play = blow(&format!("shot: {{spread: 0, range: 20{flight}}}"), "penetration: 1000")
            .shape(&format!("{{{fork}, protection: 10}}"))
            .cast([hero().strikes()])
            .play(1.0);
        let struck =
            play.each(|event| if let Event::CoverHit { at, .. } = event { Some(at.x.round()) } else { None });
        assert_eq!(struck, [33.0, 37.0]);
    }
}

#[test]
fn a_pit_and_a_zone_have_their_true_shapes() {
    for (y, falls) in [(31.9, true), (32.1, false)] {
        let stage = blow(FAN, "knockback: 9").arena(&format!("pits: [{{at: [36, {y}], radius: 2}}]"));
        let play = stage.cast([hero().strikes(), foe("mark", 2.0, 0.0)]).play(1.0);
        assert_eq!(count!(play, Event::Death { fell: true, .. }), usize::from(falls));
    }
    for (tip, is_seen) in [(29.9, false), (30.1, true)] {
        let zone = format!(
            "concealment: [{{polygon: [[34, {tip}], [40, 36], [40, 25], [60, 40], [30, 40]], level: heavy}}]"
        );
        let play = blow(FAN, "")
            .arena(&zone)
            .cast([hero().with("vision: {radius: 10}"), foe("mark", 9.0, 0.0)])
            .play(0.5);
        let hero = play.id("hero");
        assert_eq!(count!(play, Event::Spotted { unit, .. } if unit == hero), usize::from(is_seen));
    }
}

/// With corners alone to go by, a door in a slanted wall or between the ends of one would be missed.
#[test]
fn a_door_is_held_whatever_its_walls_are_made_of() {
    let doorway = World::load("puzzles/doorway").unwrap();
    let bent = "[{polygon: [[14, -1], [16, -1], [16, 9.4], [14, 9.4], [14, 1], [0.1, 1], [0.1, 19], [14, 19], [14, 10.6], \
                [16, 10.6], [16, 21], [-1, 21], [-1, -1]]}]";
    let turned =
        "[{at: [15, 4.4], size: [10, 2], angle: 89.5}, {at: [15, 15.6], size: [10, 2], angle: 90.5}]";
    for obstacles in [bent, turned] {
        let changes = [format!("arena.obstacles={obstacles}"), "arena.walls=[]".into()];
        let world = doorway.with(&changes.map(|change| change.parse().unwrap())).unwrap();
        let wins = |seed: &u64| {
            let mut battle = Battle::new(&world, *seed);
            while battle.outcome().is_none() {
                battle.step();
            }
            battle.sim().bodies()[..3].iter().any(|body| body.is_active())
        };
        assert!((0..10).filter(wins).count() >= 8, "{obstacles}");
    }
}
