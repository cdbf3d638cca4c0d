//! What must hold of latecomers, doors and blasts after every tick.

use std::collections::BTreeSet;

use skirmish_sim::{DoorId, Event, Hit, Sim, UnitId, field::Blast, unit::Body};

/// How far a door may close on a body, for rounding at the far corner of the largest arena.
const SLACK: f32 = 0.01;

/// As things stood after the last tick.
#[derive(Clone, Debug)]
pub struct Plot {
    /// Of every unit so far.
    names: BTreeSet<String>,
    open_doors: Vec<bool>,
    blasts: Vec<Blast>,
}

impl Plot {
    pub fn new(sim: &Sim) -> Self {
        Self {
            names: (0..sim.units().len()).map(|unit| sim.unit_name(UnitId::from_index(unit))).collect(),
            open_doors: (0..sim.defs().arena.doors.len())
                .map(|door| sim.is_open(DoorId::from_index(door)))
                .collect(),
            blasts: sim.blasts().to_vec(),
        }
    }

    pub fn check(&mut self, sim: &Sim, bodies: &[Body], events: &[Event]) -> Result<(), String> {
        if sim.outcome().is_some() != sim.ending().is_some() {
            return Err("the battle has an outcome or a reason for it, but not both".into());
        }
        // One who enters may be put anywhere for want of room, even in a doorway.
        self.doors(sim, &bodies[..self.names.len()], events)?;
        self.latecomers(sim, bodies, events)?;
        self.blasts(sim, events)
    }

    fn latecomers(&mut self, sim: &Sim, bodies: &[Body], events: &[Event]) -> Result<(), String> {
        let defs = sim.defs();
        for event in events {
            let Event::Entered { unit, summoner } = *event else { continue };
            let (name, state) = (sim.unit_name(unit), &sim.units()[unit.index()]);
            let (spawn, team) = (&defs[state.spawn], |unit: UnitId| bodies[unit.index()].team);
            let summoned = || sim.units().iter().filter(|unit| defs[unit.spawn].is_summoned()).count();
            let faults = [
                (unit.index() != self.names.len(), "enters twice, or out of turn"),
                (!self.names.insert(name.clone()), "enters under a name that is taken"),
                (!bodies[unit.index()].is_active(), "is not alive as it enters"),
                (summoner.is_some() != spawn.is_summoned(), "has a summoner or is summoned, but not both"),
                (summoner.is_some_and(|it| team(it) != team(unit)), "is not on its summoner's team"),
                (summoner.is_none() && state.ordinal >= spawn.in_all(), "is one more than its spawn has"),
                (summoned() > defs.rules.max_summons as usize, "is summoned beyond the limit"),
            ];
            if let Some((_, fault)) = faults.iter().find(|(is_broken, _)| *is_broken) {
                return Err(format!("{name} {fault}"));
            }
        }
        match self.names.len() {
            known if known < bodies.len() => {
                Err(format!("{} appears with no event", sim.unit_name(UnitId::from_index(known))))
            }
            _ => Ok(()),
        }
    }

    fn doors(&mut self, sim: &Sim, bodies: &[Body], events: &[Event]) -> Result<(), String> {
        let arena = &sim.defs().arena;
        for event in events {
            let Event::Door { door, open } = *event else { continue };
            let (name, doorway) =
                (&sim.defs()[door].name, &arena.obstacles[sim.defs()[door].obstacle.index()].footprint);
            if std::mem::replace(&mut self.open_doors[door.index()], open) == open {
                return Err(format!("{name} opens while open, or closes while closed"));
            }
            let is_caught = |body: &Body| {
                body.is_active()
                    && doorway.nearest(body.position).distance(body.position) < body.radius - SLACK
            };
            if !open && bodies.iter().any(is_caught) {
                return Err(format!("{name} closes on somebody"));
            }
        }
        let is_amiss = |&door: &usize| sim.is_open(DoorId::from_index(door)) != self.open_doors[door];
        match (0..arena.doors.len()).find(is_amiss) {
            Some(door) => Err(format!("{} is not as its events say", arena.doors[door].name)),
            None => Ok(()),
        }
    }

    fn blasts(&mut self, sim: &Sim, events: &[Event]) -> Result<(), String> {
        let is_due = |hit: &Hit, id: u32| {
            let by = (id, hit.attacker, hit.attack);
            let was_waiting = |it: &Blast| {
                (it.id, it.attacker, it.attack) == by && (it.lands_at..it.until).contains(&sim.tick())
            };
            let is_instant = |event: &Event| matches!(*event, Event::Placed { blast, unit, attack, delay: 0, .. } if (blast, unit, attack) == by);
            self.blasts.iter().any(was_waiting) || events.iter().any(is_instant)
        };
        for event in events {
            if let Event::Hit(hit) = event
                && hit.blast.is_some_and(|blast| !is_due(hit, blast))
            {
                return Err(format!("a blast of {} strikes out of its time", sim.unit_name(hit.attacker)));
            }
        }
        if sim.blasts().iter().any(|blast| blast.until < sim.tick()) {
            return Err("a blast outlasts its time".into());
        }
        sim.blasts().clone_into(&mut self.blasts);
        Ok(())
    }
}
