//! The brains are as good in a game as in a battle.

use skirmish_battle::{Battle, Hits, HostedBattle, Setup};
use skirmish_sim::{Event, Life, Outcome, Vec2};
use skirmish_worlds::{Override, World};

use crate::{
    own_bodies::{LOW_WALL, Wall, play},
    support::*,
};

const SEEDS: u64 = 100;

fn wins_within_ten_points_of_a_battle(name: &str, size: Vec2, walls: &[Wall]) {
    let world = World::load(name).unwrap();
    let (bare, us) =
        (world.with(&[Override::new("arena.obstacles", "[]")]).unwrap(), world.team("us").unwrap());
    let alone = (1..=SEEDS).filter(|&seed| Battle::new(&world, seed).finish() == Outcome::Win(us)).count();
    let hosted =
        (1..=SEEDS).filter(|&seed| play(&bare, size, walls, seed).unwrap().as_deref() == Some("us")).count();
    println!("{name}: {hosted} of {SEEDS} in the game, and {alone} in a battle");
    assert!(alone >= 90 && hosted.abs_diff(alone) <= 10, "{hosted} against {alone}");
}

#[test]
fn a_game_with_its_own_movement_wins_iron_front() {
    assert!(include_str!("../../examples/own_bodies.rs").lines().count() < 150);
    wins_within_ten_points_of_a_battle("puzzles/iron_front", at(30.0, 24.0), &[]);
}

#[test]
fn a_game_with_its_own_movement_and_wall_wins_low_wall() {
    wins_within_ten_points_of_a_battle("puzzles/low_wall", at(50.0, 24.0), &[LOW_WALL]);
}

fn but_for_entries(events: &[Event]) -> Vec<Event> {
    events.iter().copied().filter(|event| !matches!(event, Event::Entered { summoner: None, .. })).collect()
}

/// So every input, action, place query, role and duty that they use works with no code from the game.
#[test]
fn a_game_that_obeys_has_the_very_battle_of_every_bundled_world() {
    for (name, world) in bundled() {
        let (mut battle, mut game) = (Battle::new(&world, 1), lined_up(&world, Setup::default()));
        while battle.outcome().is_none() && battle.tick() < 20 * world.tick_rate() {
            battle.step();
            game.step(tick_of(&world)).unwrap();
            assert_eq!(
                but_for_entries(game.events()),
                but_for_entries(battle.events()),
                "{name} at {}",
                battle.tick()
            );
            for event in battle.events() {
                if let Event::Entered { unit, summoner: None } = *event {
                    copy(&mut game, &battle, unit);
                }
            }
        }
        for unit in battle.units() {
            assert_eq!(game.unit_name(unit).unwrap(), battle.unit_name(unit));
            assert!(game.unit(unit).unwrap().position.distance(battle.unit(unit).position) < 1e-3, "{name}");
        }
    }
}

#[test]
fn the_frame_rate_changes_nothing_and_velocities_add_up_to_the_way_walked() {
    let world = World::load("mixed").unwrap();
    let story = |frames: &[f32]| {
        let (mut game, mut events, mut time) = (lined_up(&world, Setup::default()), Vec::new(), 0.0);
        let mut places: Vec<_> = game.units().map(|unit| game.unit(unit).unwrap().position).collect();
        for &frame in frames.iter().cycle() {
            let seconds = frame.min((6.0 - time) as f32);
            time += f64::from(seconds);
            for command in game.step(seconds).unwrap() {
                places[command.unit.index()] += command.velocity * seconds;
            }
            events.extend_from_slice(game.events());
            if time > 6.0 - 1e-6 {
                break;
            }
        }
        assert!(
            game.units().all(|unit| game.unit(unit).unwrap().position.distance(places[unit.index()]) < 0.01)
        );
        events
    };
    let usual = story(&[TICK]);
    assert!(usual.iter().any(|event| matches!(event, Event::Hit(_))));
    for frames in [&[1.0 / 240.0][..], &[0.5], &[0.007, 0.0, 0.033, 0.1]] {
        assert_eq!(story(frames), usual, "{frames:?}");
    }
}

#[test]
fn a_unit_walks_at_an_even_speed_when_frames_are_shorter_than_ticks() {
    let mut game = HostedBattle::new(&yard(), Setup::default()).unwrap();
    let unit = game.add("red", "knight", at(2.0, 10.0), 0.0).unwrap();
    game.order(unit, skirmish_ai::Order::Walk(Vec2::X)).unwrap();
    let (mut place, speed) =
        (at(2.0, 10.0), yard().get("creatures.knight.speed").unwrap().as_f64().unwrap() as f32);
    for _ in 0..300 {
        let velocity = game.step(0.007).unwrap()[0].velocity;
        assert!(velocity.distance(Vec2::X * speed) < 0.01, "{velocity}");
        place += velocity * 0.007;
        game.place(unit, place, 0.0).unwrap();
    }
}

/// The game's rule is the puzzle's: only a blow from behind hurts the ironclad.
#[test]
fn a_game_that_judges_its_own_hits_wins_iron_front() {
    let world = World::load("puzzles/iron_front").unwrap();
    let wins = |&seed: &u64| {
        let mut game = HostedBattle::new(&world, Setup::default().seed(seed).hits(Hits::Host)).unwrap();
        let start = Battle::new(&world, seed);
        start.units().for_each(|unit| copy(&mut game, &start, unit));
        let ironclad = start.units().last().unwrap();
        for _ in 0..120 * 30 {
            for command in game.step(1.0 / 30.0).unwrap().to_vec() {
                let Some((attack, target)) = command.release.and_then(|it| Some((it.id, it.target?))) else {
                    continue;
                };
                let (own, other) = (game.unit(command.unit).unwrap(), game.unit(target).unwrap());
                let offset = other.position - own.position;
                let along = |facing: f32| Vec2::from_angle(facing.to_radians()).dot(offset.normalize());
                let (reach, damage) = if target == ironclad { (1.8, 15.0) } else { (2.2, 25.0) };
                let is_open = target != ironclad || along(other.facing) > 0.5;
                if offset.length() <= reach + other.radius && along(own.facing) > 0.6 && is_open {
                    game.hit(command.unit, target, attack, damage).unwrap();
                    game.set_health(target, other.health - damage).unwrap();
                }
            }
            if game.unit(ironclad).unwrap().life == Life::Dead {
                return true;
            }
        }
        false
    };
    let won = (1..=20).filter(wins).count();
    assert!(won >= 18, "{won} of 20");
}
