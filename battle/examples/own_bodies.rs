//! A small game that moves its own bodies, with inertia and an uneven frame rate, and has Skirmish think for them.

use std::error::Error;

use skirmish_battle::{Battle, HostError, HostedBattle, Setup};
use skirmish_sim::{Life, UnitId, Vec2};
use skirmish_worlds::{Override, World};

/// Metres a second, each second.
const ACCELERATION: f32 = 40.0;
/// Seconds: frames come at anything from 25 to 140 a second.
const FRAMES: [f32; 7] = [0.016, 0.007, 0.033, 0.011, 0.04, 0.02, 0.009];

/// An upright box of the game's level.
pub struct Wall {
    pub least: Vec2,
    pub most: Vec2,
    pub height: f32,
}

pub const LOW_WALL: Wall = Wall { least: Vec2::new(11.7, 8.0), most: Vec2::new(12.3, 16.0), height: 1.4 };

struct Body {
    unit: UnitId,
    team: String,
    radius: f32,
    position: Vec2,
    velocity: Vec2,
    facing: f32,
}

/// Plays one fight among `walls`, and says which team is left.
pub fn play(world: &World, size: Vec2, walls: &[Wall], seed: u64) -> Result<Option<String>, HostError> {
    // Once: the level.
    let mut setup = Setup::default().seed(seed).size(size);
    for &Wall { least, most, height } in walls {
        setup =
            setup.wall(&[least, Vec2::new(most.x, least.y), most, Vec2::new(least.x, most.y)], Some(height));
    }
    let mut skirmish = HostedBattle::new(world, setup)?;

    // Whenever the game spawns somebody. This one takes its line-up from a battle of the world.
    let (line_up, mut bodies) = (Battle::new(world, seed), Vec::new());
    for start in line_up.units().map(|unit| line_up.unit(unit)) {
        let (team, position, facing) = (world.team_name(start.team).to_owned(), start.position, start.facing);
        let unit = skirmish.add(&team, world.creature_name(start.creature), position, facing)?;
        bodies.push(Body { unit, team, radius: start.radius, position, velocity: Vec2::ZERO, facing });
    }

    // In each frame: report, step and obey.
    for &seconds in FRAMES.iter().cycle().take(10_000) {
        for body in &bodies {
            skirmish.place(body.unit, body.position, body.facing)?;
        }
        for command in skirmish.step(seconds)? {
            let Some(index) = bodies.iter().position(|body| body.unit == command.unit) else { continue };
            let body = &mut bodies[index];
            body.velocity += (command.velocity - body.velocity).clamp_length_max(ACCELERATION * seconds);
            body.position += body.velocity * seconds;
            body.facing = command.facing;
            // A real game would start an animation on `command.attack`.
            if command.life != Life::Alive {
                bodies.remove(index);
            }
        }
        collide(&mut bodies, size, walls);
        if bodies.iter().all(|body| body.team == bodies[0].team) {
            return Ok(bodies.pop().map(|body| body.team));
        }
    }
    Ok(None)
}

/// Pushes bodies out of each other and out of the walls.
fn collide(bodies: &mut [Body], size: Vec2, walls: &[Wall]) {
    for first in 0..bodies.len() {
        let (body, others) = bodies[first..].split_first_mut().expect("it is in range");
        for other in others {
            let offset = other.position - body.position;
            let overlap = (body.radius + other.radius - offset.length()).max(0.0);
            let push = offset.normalize_or(Vec2::X) * overlap / 2.0;
            (body.position, other.position) = (body.position - push, other.position + push);
        }
        for wall in walls {
            let offset = body.position - body.position.clamp(wall.least, wall.most);
            body.position += offset.normalize_or_zero() * (body.radius - offset.length()).max(0.0);
        }
        body.position = body.position.clamp(Vec2::splat(body.radius), size - body.radius);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // The game has the wall, so the world's own is taken out.
    let world = World::load("puzzles/low_wall")?.with(&[Override::new("arena.obstacles", "[]")])?;
    for seed in 1..=5 {
        let winner = play(&world, Vec2::new(50.0, 24.0), &[LOW_WALL], seed)?;
        println!("seed {seed}: {} won", winner.as_deref().unwrap_or("nobody"));
    }
    Ok(())
}
