//! Loads a world, steps it, gives one unit its orders and reads the events.

use std::error::Error;

use skirmish_ai::Order;
use skirmish_battle::Battle;
use skirmish_sim::{Event, Life};
use skirmish_worlds::World;

fn main() -> Result<(), Box<dyn Error>> {
    let world = World::load("ambush")?;
    let archer = world.unit("archer-1").ok_or("no archer")?;
    let loose = world.attack("bow", "loose").ok_or("no such attack")?;
    let mut battle = Battle::new(&world, 1);
    let mut hits = 0;

    while battle.outcome().is_none() {
        // The archer is ours: it shoots the nearest enemy in the chest. Everyone else keeps their brain.
        let me = battle.unit(archer);
        let nearest = (world.units().map(|id| (id, battle.unit(id))))
            .filter(|(_, other)| other.team != me.team && other.life == Life::Alive)
            .min_by(|a, b| a.1.position.distance(me.position).total_cmp(&b.1.position.distance(me.position)));
        if let Some((enemy, _)) = nearest.filter(|_| me.ready) {
            battle.order(archer, Order::AttackUnit(loose, enemy, world.region("upper_torso")));
        }

        battle.step();
        for event in battle.events() {
            match event {
                Event::Hit(hit) if hit.attacker == archer => {
                    let (target, region) = (world.unit_name(hit.target), world.region_name(hit.region));
                    println!("tick {}: {target} takes {:.0} in the {region}", battle.tick(), hit.damage);
                    hits += 1;
                }
                Event::Death { unit, .. } => {
                    println!("tick {}: {} dies", battle.tick(), world.unit_name(*unit))
                }
                _ => {}
            }
        }
    }
    assert!(hits > 0);
    Ok(())
}
