//! Carrying a game's battle over: to edited YAML, and through a saved game.
//!
//! The whole state goes by ids, and so holds only in a world with the same lists and, once saved, in a build with the
//! same types. The roster goes by names, and holds in any.

use serde::{Deserialize, Serialize};
use skirmish_ai::Controllers;
use skirmish_sim::{
    DoorId, Life, RULES_VERSION, Report, Snapshot, SpawnId, UnitId, Vec2, degrees_of, heading,
};
use skirmish_worlds::World;

use super::{Hits, HostError, HostedBattle, Link, Setup};
use crate::digest::{bytes_digest, debug_digest};

/// Of the first line of a saved battle. Every later release reads this one.
const SAVE_FORMAT: u32 = 1;

/// How much of a battle came through a reload, or a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Carried {
    /// All of it: memories, swings under way, statuses and cooldowns.
    Whole,
    /// The units, with their ids, places and shares of health, and the doors. Brains, weapons, postures and
    /// orders start afresh, for the reason given.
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

type Whole = (Snapshot, Controllers, Link);

fn build() -> String {
    format!("{} rules {RULES_VERSION}", env!("CARGO_PKG_VERSION"))
}

impl HostedBattle {
    /// Goes on under another version of its world, such as [`World::reload`] gives.
    ///
    /// A change of numbers or brains is carried over whole. After one that adds or removes teams, spawns, creatures,
    /// weapons or the like, look ids up again. It fails if a unit on the field would lose its team or creature.
    pub fn reload(&mut self, world: &World) -> Result<Carried, HostError> {
        self.go_on_under(world, self.setup.clone())
    }

    /// Replaces the game's walls, each as for [`Setup::wall`]. It costs as much as a reload, so it is for a bridge that
    /// falls or a barricade, and not for every frame.
    pub fn set_walls<'a>(
        &mut self,
        walls: impl IntoIterator<Item = (&'a [Vec2], Option<f32>)>,
    ) -> Result<(), HostError> {
        let mut setup = self.setup.clone();
        setup.walls = walls.into_iter().map(|(corners, height)| (corners.to_vec(), height)).collect();
        self.go_on_under(&self.source.clone(), setup).map(drop)
    }

    fn go_on_under(&mut self, source: &World, setup: Setup) -> Result<Carried, HostError> {
        let world = setup.apply(source)?;
        match self.battle.fork(&world) {
            Ok(battle) => {
                (self.battle, self.source, self.setup) = (battle, source.clone(), setup);
                self.tracing.iter_mut().for_each(|tracing| tracing.note_edit(&mut self.battle));
                Ok(Carried::Whole)
            }
            Err(reason) => {
                let next = Self::empty([source, &world], setup).muster(&self.roster())?;
                self.replace(next).map(|()| Carried::Units(reason))
            }
        }
    }

    /// The battle as bytes, for a saved game. They do not hold the world or the setup.
    pub fn save(&self) -> Vec<u8> {
        let state = (self.battle.sim.snapshot(), &self.battle.controllers, &self.link);
        let whole = postcard::to_allocvec(&state).expect("every list knows its length");
        let read_back: Whole = postcard::from_bytes(&whole).expect("it reads what it has written");
        let opening = Opening {
            skirmish_save: SAVE_FORMAT,
            build: build(),
            world: self.world_digest(),
            state: debug_digest(&read_back),
            roster: self.roster(),
        };
        let mut bytes = serde_json::to_vec(&opening).expect("it has no map that JSON cannot hold");
        bytes.push(b'\n');
        bytes.extend(whole);
        bytes.extend(bytes_digest(&bytes).to_le_bytes());
        bytes
    }

    /// Puts what [`Self::save`] gave in the place of this battle. With the same world, walls and version of Skirmish,
    /// it goes on exactly as the saved one did. With others, the units are carried over, and any
    /// whose team or creature the world no longer has are removed.
    pub fn restore(&mut self, saved: &[u8]) -> Result<Carried, HostError> {
        let (mut opening, whole) = open(saved)?;
        let exact = if opening.world != self.world_digest() {
            Err("the world, its walls or who judges hits has changed since it was saved")
        } else {
            // The digest comes before any use, as other types could make nonsense of the bytes without failing.
            (opening.build == build())
                .then(|| postcard::from_bytes::<Whole>(whole).ok())
                .flatten()
                .filter(|whole| debug_digest(whole) == opening.state)
                .map(|whole| self.resumed(whole))
                .ok_or("it was saved by another version of Skirmish")
        };
        let reason = match exact {
            Ok(next) => return self.replace(next).map(|()| Carried::Whole),
            Err(reason) => reason,
        };
        for entry in opening.roster.units.iter_mut().filter(|it| self.find_spawn(&it.team, &it.who).is_err())
        {
            (entry.present, entry.removed) = (false, true);
        }
        self.replace(self.emptied().muster(&opening.roster)?).map(|()| Carried::Units(reason))
    }

    fn emptied(&self) -> Self {
        Self::empty([&self.source, self.world()], self.setup.clone())
    }

    fn world_digest(&self) -> u64 {
        bytes_digest(format!("{} {}", self.world().resolved(), self.setup.hits == Hits::Host).as_bytes())
    }

    fn resumed(&self, (snapshot, controllers, link): Whole) -> Self {
        let mut next = self.emptied();
        next.battle.sim.resume(snapshot);
        (next.battle.controllers, next.link) = (controllers, link);
        next
    }

    fn replace(&mut self, next: Self) -> Result<(), HostError> {
        let trace = self.tracing.as_ref().map(|tracing| tracing.path().to_owned());
        *self = next;
        trace.map_or(Ok(()), |path| self.record_anew(&path))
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
        for (unit, by) in sim.health_changes() {
            let entry = &mut roster.units[unit.index()];
            entry.health = (entry.health + by).clamp(0.0, entry.max_health);
            entry.present &= entry.health > 0.0;
        }
        for report in sim.reports() {
            if let Report::Door { door, open } = *report {
                roster.doors[door.index()].1 = open;
            }
        }
        roster
    }

    /// Fills an empty battle with a roster's units.
    fn muster(mut self, roster: &Roster) -> Result<Self, HostError> {
        let size = self.battle.sim.defs().arena.size;
        for entry in &roster.units {
            let spawn = match self.find_spawn(&entry.team, &entry.who) {
                // One that has left only keeps its id taken.
                Err(_) if !entry.present && !self.battle.sim.defs().spawns.is_empty() => SpawnId(0),
                found => found?,
            };
            let unit = self.admit(spawn, Vec2::from(entry.at).clamp(Vec2::ZERO, size), heading(entry.facing));
            let life = match (entry.present, entry.health > 0.0) {
                (true, true) => Life::Alive,
                (false, true) => Life::Escaped,
                (_, false) => Life::Dead,
            };
            self.battle.sim.take_up(unit, [entry.health, entry.max_health], life);
            self.battle.welcome();
            self.set_driven(unit, entry.driven)?;
            self.link.tracks[unit.index()].is_removed = entry.removed;
        }
        // The game knows of them all already.
        self.link.arrivals.clear();
        for (name, open) in &roster.doors {
            // A door that the world no longer has needs no opening.
            _ = self.set_door(name, *open);
        }
        Ok(self)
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
