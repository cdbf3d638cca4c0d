//! Carrying a game's battle over: to edited YAML, and through a saved game.
//!
//! The whole state goes by ids, and so holds only in a world with the same lists and, once saved, in a build with the
//! same types. The roster goes by names, and holds in any.

use serde::{Deserialize, Serialize};
use skirmish_ai::Controllers;
use skirmish_sim::{
    DoorId, Life, RULES_VERSION, Snapshot, SpawnId, UnitId, Vec2, degrees_of, heading, hosted::Report,
};
use skirmish_worlds::World;

use super::{Hits, HostError, HostedBattle, Link};
use crate::digest::{bytes_digest, debug_digest};

/// Of the first line of a saved battle. Every later release reads this one.
const SAVE_FORMAT: u32 = 1;

/// How much of a battle came through a reload, or a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Carried {
    /// All of it: memories, swings under way, statuses and cooldowns.
    Whole,
    /// The units, with their ids, places and shares of health, and the doors. Brains and weapons start afresh, for
    /// the reason given.
    Units(&'static str),
}

#[derive(Serialize, Deserialize)]
struct Roster {
    units: Vec<Entry>,
    /// Whether each is open.
    doors: Vec<(String, bool)>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    team: String,
    who: String,
    at: [f32; 2],
    facing: f32,
    health: f32,
    max_health: f32,
    /// On the field. If not, it is dead or, with health left, has escaped.
    present: bool,
    driven: bool,
    removed: bool,
}

/// A line of JSON. The whole state follows it, as postcard, and then a digest of all the bytes so far.
#[derive(Serialize, Deserialize)]
struct Opening {
    skirmish_save: u32,
    build: String,
    world: u64,
    /// That of the state's `Debug` form, which names its fields.
    state: u64,
    roster: Roster,
}

fn build() -> String {
    format!("{} rules {RULES_VERSION}", env!("CARGO_PKG_VERSION"))
}

impl HostedBattle {
    /// Goes on under another version of its world, such as [`World::reload`] gives.
    ///
    /// A change of numbers or brains is carried over whole. After one that adds or removes teams, spawns, creatures,
    /// weapons or the like, look ids up again. It fails if a unit on the field would lose its team or creature.
    pub fn reload(&mut self, world: &World) -> Result<Carried, HostError> {
        let world = self.setup.apply(world)?;
        match self.battle.fork(&world) {
            Ok(battle) => {
                self.battle = battle;
                self.tracing.iter_mut().for_each(|tracing| tracing.note_edit(&mut self.battle));
                Ok(Carried::Whole)
            }
            Err(reason) => {
                self.replace(self.muster(&world, &self.roster())?).map(|()| Carried::Units(reason))
            }
        }
    }

    /// The battle as bytes, for a saved game. They do not hold the world or the setup.
    pub fn save(&self) -> Vec<u8> {
        let mut tidy = self.battle.clone();
        tidy.sim.survey_bodies();
        let opening = Opening {
            skirmish_save: SAVE_FORMAT,
            build: build(),
            world: self.world_digest(),
            state: debug_digest(&(tidy.state_digest(), &self.link)),
            roster: self.roster(),
        };
        let mut bytes = serde_json::to_vec(&opening).expect("it has no map that JSON cannot hold");
        bytes.push(b'\n');
        let whole = (tidy.sim.snapshot(), &tidy.controllers, &self.link);
        let mut bytes = postcard::to_extend(&whole, bytes).expect("every list knows its length");
        bytes.extend(bytes_digest(&bytes).to_le_bytes());
        bytes
    }

    /// Puts what [`Self::save`] gave in the place of this battle. With the same world, walls and version of Skirmish,
    /// it goes on exactly as the saved one did. With others, the units are carried over.
    pub fn restore(&mut self, saved: &[u8]) -> Result<Carried, HostError> {
        let (opening, whole) = open(saved)?;
        let exact = if opening.world != self.world_digest() {
            Err("the world, its walls or who judges hits has changed since it was saved")
        } else {
            (opening.build == build())
                .then(|| self.resumed(whole))
                .flatten()
                .filter(|it| debug_digest(&(it.battle.state_digest(), &it.link)) == opening.state)
                .ok_or("it was saved by another version of Skirmish")
        };
        match exact {
            Ok(next) => self.replace(next).map(|()| Carried::Whole),
            Err(reason) => {
                self.replace(self.muster(self.world(), &opening.roster)?).map(|()| Carried::Units(reason))
            }
        }
    }

    fn world_digest(&self) -> u64 {
        bytes_digest(format!("{} {}", self.world().resolved(), self.setup.hits == Hits::Host).as_bytes())
    }

    fn resumed(&self, whole: &[u8]) -> Option<Self> {
        let (snapshot, controllers, link): (Snapshot, Controllers, Link) =
            postcard::from_bytes(whole).ok()?;
        let mut next = Self::empty(self.world(), self.setup.clone());
        next.battle.sim.resume(snapshot);
        (next.battle.controllers, next.link) = (controllers, link);
        Some(next)
    }

    fn replace(&mut self, next: Self) -> Result<(), HostError> {
        let trace = self.tracing.as_ref().map(|tracing| tracing.path().to_owned());
        *self = next;
        trace.map_or(Ok(()), |path| self.record(path))
    }

    /// With what the game has reported since the last tick.
    fn roster(&self) -> Roster {
        let sim = &self.battle.sim;
        let entry = |unit: UnitId| {
            let (body, state, track) =
                (&sim.bodies()[unit.index()], &sim.units()[unit.index()], self.link.tracks[unit.index()]);
            Entry {
                team: self.world().team_name(body.team).to_owned(),
                who: sim.defs()[state.spawn].name.clone(),
                at: track.shown.into(),
                facing: degrees_of(body.facing),
                health: body.health,
                max_health: body.max_health,
                present: body.is_active() && !track.is_removed,
                driven: state.driven,
                removed: track.is_removed,
            }
        };
        let doors = sim.defs().arena.doors.iter().zip((0..).map(DoorId));
        let mut roster = Roster {
            units: self.battle.units().map(entry).collect(),
            doors: doors.map(|(door, id)| (door.name.clone(), sim.is_open(id))).collect(),
        };
        for report in sim.reports() {
            match *report {
                Report::Health { unit, by } => {
                    let entry = &mut roster.units[unit.index()];
                    entry.health = (entry.health + by).clamp(0.0, entry.max_health);
                    entry.present &= entry.health > 0.0;
                }
                Report::Door { door, open } => roster.doors[door.index()].1 = open,
                Report::Attack { .. } | Report::Hit { .. } | Report::Gone { .. } => {}
            }
        }
        roster
    }

    /// A new battle with a roster's units. `world` has had the setup applied.
    fn muster(&self, world: &World, roster: &Roster) -> Result<Self, HostError> {
        let mut next = Self::empty(world, self.setup.clone());
        let size = world.compiled().defs().arena.size;
        for entry in &roster.units {
            let spawn = match next.find_spawn(&entry.team, &entry.who) {
                // One that has left only keeps its id taken.
                Err(_) if !entry.present && !world.compiled().defs().spawns.is_empty() => SpawnId(0),
                found => found?,
            };
            let unit = next.admit(spawn, Vec2::from(entry.at).clamp(Vec2::ZERO, size), heading(entry.facing));
            let life = match (entry.present, entry.health > 0.0) {
                (true, true) => Life::Alive,
                (false, true) => Life::Escaped,
                (_, false) => Life::Dead,
            };
            next.battle.sim.take_up(unit, [entry.health, entry.max_health], life);
            next.battle.welcome();
            next.set_driven(unit, entry.driven)?;
            next.link.tracks[unit.index()].is_removed = entry.removed;
        }
        // The game knows of them all already.
        next.link.arrivals.clear();
        for (name, open) in &roster.doors {
            // A door that the world no longer has needs no opening.
            _ = next.set_door(name, *open);
        }
        Ok(next)
    }
}

/// The opening of a saved battle, and the bytes of its whole state.
fn open(saved: &[u8]) -> Result<(Opening, &[u8]), HostError> {
    #[derive(Deserialize)]
    struct Format {
        skirmish_save: u32,
    }

    let refuse = |reason: &str| HostError::BadSave(format!("the saved battle cannot be restored: {reason}"));
    let line = saved.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let damaged = || refuse("it is cut short or damaged");
    if !saved.starts_with(br#"{"skirmish_save":"#) {
        return Err(refuse("these bytes were not made by `save`"));
    } else if serde_json::from_slice::<Format>(line).map_err(|_| damaged())?.skirmish_save > SAVE_FORMAT {
        return Err(refuse("it was saved by a newer version of Skirmish"));
    }
    let (bytes, digest) = saved.split_last_chunk().ok_or_else(damaged)?;
    if bytes_digest(bytes).to_le_bytes() != *digest {
        return Err(damaged());
    }
    Ok((
        serde_json::from_slice(line).map_err(|_| damaged())?,
        bytes.get(line.len() + 1..).ok_or_else(damaged)?,
    ))
}
