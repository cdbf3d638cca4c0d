//! Uses the resolution core alone: the game has its own bodies, and asks what its attacks do to them.

use std::error::Error;

use skirmish_sim::{Event, UnitId, Vec2};
use skirmish_worlds::World;

const RULES: &str = "
weapons:
  maul:
    attacks:
      smash: {shape: {sector: {radius: 2, angle: 120}}, damage: 30, knockback: 2, crit: {chance: 0}}
creatures:
  ogre: {weapons: [maul]}
  knight:
    guard: true
    plates:
      breastplate: {regions: [upper_torso], sides: [front], protection: 30}
";

/// The game's own idea of a body.
struct Body {
    id: UnitId,
    at: Vec2,
    facing: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let world = World::parse(RULES)?;
    let smash = world.attack("maul", "smash").ok_or("no such attack")?;
    let mut resolver = world.resolver(1);
    let mut add = |creature, side, x, y, facing| {
        Some(Body { id: resolver.add(world.creature(creature)?, side), at: Vec2::new(x, y), facing })
    };
    let bodies = [
        add("ogre", 0, 10.0, 10.0, 0.0),
        add("knight", 1, 11.5, 10.0, 180.0),
        add("knight", 1, 11.2, 11.0, 220.0),
        add("knight", 1, 14.0, 10.0, 180.0),
    ];
    let mut bodies: Vec<Body> = bodies.into_iter().collect::<Option<_>>().ok_or("no such creature")?;

    // One frame of the game: its animation has reached the blow, and one knight has its guard up.
    for body in &bodies {
        resolver.place(body.id, body.at, body.facing);
    }
    resolver.guard(bodies[2].id, true);
    resolver.attack(bodies[0].id, smash, None);
    for event in resolver.step() {
        match event {
            Event::Hit(hit) => {
                println!("knight {} takes {} and flies {} m", hit.target.index(), hit.damage, hit.knockback);
                bodies[hit.target.index()].at += hit.push * hit.knockback;
            }
            Event::Guarded { unit, .. } => println!("knight {} blocks", unit.index()),
            _ => {}
        }
    }

    // The plate let 40% through; the second knight blocked, and the third was out of reach.
    let health: Vec<f32> = bodies.iter().map(|body| resolver.health(body.id)).collect();
    assert_eq!(health, [100.0, 88.0, 100.0, 100.0]);
    assert_eq!(bodies[1].at, Vec2::new(13.5, 10.0));
    Ok(())
}
