//! What a world defines: everything that stays fixed during a battle.
//!
//! A field has the name of its YAML key unless its comment gives another. Comments give the defaults that
//! are not in a `Default` or `new` here. Durations are seconds in YAML and [`Ticks`] here.

mod arena;
mod attack;
mod creature;
mod encounter;
mod rules;
mod silhouette;

use glam::Vec2;

pub use self::{arena::*, attack::*, creature::*, encounter::*, rules::*, silhouette::*};
use crate::{ids::*, measures::Ticks};

/// Red, green and blue. YAML: `color: "#rrggbb"`.
pub type Color = [u8; 3];

/// A checked world. Every id in it indexes one of these lists.
#[derive(Clone, Debug, Default)]
pub struct Defs {
    pub name: String,
    /// Default 120 s.
    pub time_limit: Ticks,
    pub rules: Rules,
    pub arena: Arena,
    pub creatures: Vec<Creature>,
    pub weapons: Vec<Weapon>,
    pub attacks: Vec<Attack>,
    pub statuses: Vec<Status>,
    pub silhouettes: Vec<Silhouette>,
    pub teams: Vec<Team>,
    /// The spawn lists of all teams, joined in file order, and then the spawns of what is summoned.
    pub spawns: Vec<Spawn>,
    pub kinds: Vec<Kind>,
    pub damage_types: Vec<String>,
    pub region_names: Vec<String>,
    pub signals: Vec<String>,
    /// The parts of all its conditions.
    pub clauses: Vec<Clause>,
}

macro_rules! index_by {
    ($($id:ty => $list:ident: $item:ty,)*) => {$(
        impl std::ops::Index<$id> for Defs {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }
    )*};
}

index_by! {
    CreatureId => creatures: Creature,
    WeaponId => weapons: Weapon,
    AttackId => attacks: Attack,
    StatusId => statuses: Status,
    SilhouetteId => silhouettes: Silhouette,
    TeamId => teams: Team,
    SpawnId => spawns: Spawn,
    KindId => kinds: Kind,
    DamageTypeId => damage_types: String,
    RegionId => region_names: String,
    SignalId => signals: String,
}

impl std::ops::Index<DoorId> for Defs {
    type Output = Door;

    fn index(&self, id: DoorId) -> &Door {
        &self.arena.doors[id.index()]
    }
}

/// A `kind` that some creature names. Listing it under the top-level `kinds:` is optional.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    /// How much more dangerous than its health this kind looks to those who think of running. Default 1.
    pub menace: f32,
}

#[derive(Clone, Debug)]
pub struct Team {
    pub name: String,
    /// Teams joined by `allies: [other]`, in either direction and through any chain, share a side: the id
    /// of the first of them.
    pub side: TeamId,
    pub color: Option<Color>,
    /// With this, killing every enemy is not enough.
    pub wins: Option<Condition>,
    pub loses: Option<Condition>,
}

impl Team {
    /// A team with no colour and no objectives.
    pub fn plain(name: String, side: TeamId) -> Self {
        Self { name, side, color: None, wins: None, loses: None }
    }
}

#[derive(Clone, Debug)]
pub struct Spawn {
    pub team: TeamId,
    pub creature: CreatureId,
    /// Default 1.
    pub count: u32,
    pub at: Vec2,
    /// The radius of the disc that the units are placed in. It grows if they don't fit. Default 0.
    pub scatter: f32,
    /// Degrees. `None` faces the middle of the arena.
    pub facing: Option<f32>,
    /// The share of its health that each unit starts with. Default 1.
    pub health_share: f32,
    /// The spawn's `name`, or else its creature's.
    pub name: String,
    /// Units are called `NAME-n`, counting up from this. `None` is a single unit called just `NAME`.
    pub first_number: Option<u32>,
    pub arrival: Arrival,
}

impl Spawn {
    /// How many of its units are there from the start.
    pub fn at_start(&self) -> u32 {
        if self.arrival.when.is_none() { self.count } else { 0 }
    }

    /// How many there are in all its waves.
    pub fn in_all(&self) -> u32 {
        self.count.saturating_mul(self.arrival.times)
    }

    /// Whether it is in no team's list, and stands for what that team summons.
    pub fn is_summoned(&self) -> bool {
        self.arrival == Arrival::SUMMONED
    }

    pub fn has_latecomers(&self) -> bool {
        self.arrival != Arrival::AT_START
    }

    /// The name of the unit at `ordinal`, from zero, in this spawn.
    pub fn unit_name(&self, ordinal: u32) -> String {
        match self.first_number {
            Some(first) => format!("{}-{}", self.name, first + ordinal),
            // Only a game can add a second.
            None if ordinal > 0 => format!("{}-{}", self.name, ordinal + 1),
            None => self.name.clone(),
        }
    }
}

impl Defs {
    /// The units that are there from the start.
    pub fn unit_count(&self) -> usize {
        self.spawns.iter().map(|spawn| spawn.at_start() as usize).sum()
    }

    /// The spawns that the world lists, which leaves out those of what is summoned.
    pub fn listed_spawns(&self) -> &[Spawn] {
        &self.spawns[..self.spawns.partition_point(|spawn| !spawn.is_summoned())]
    }

    /// The units of those, in all their waves.
    pub fn listed_units(&self) -> usize {
        self.spawns.iter().map(|spawn| spawn.in_all() as usize).sum()
    }

    /// Those that go by a name: a spawn's, a creature's or a team's, or else a unit's. `is_same` compares names.
    pub fn who(&self, name: &str, is_same: impl Fn(&str, &str) -> bool) -> Option<Who> {
        let ids = || self.spawns.iter().zip((0..).map(SpawnId));
        let is_group = |spawn: &Spawn| {
            [&spawn.name, &self[spawn.creature].name, &self[spawn.team].name]
                .iter()
                .any(|known| is_same(known, name))
        };
        let spawns: Vec<_> = ids().filter(|(spawn, _)| is_group(spawn)).map(|(_, id)| id).collect();
        if !spawns.is_empty() {
            return Some(Who { name: name.to_owned(), spawns, ordinal: None });
        }
        let (stem, number) =
            name.rsplit_once('-').and_then(|(stem, digits)| Some((stem, digits.parse::<u32>().ok()?)))?;
        let ordinal_in = |spawn: &Spawn| {
            let ordinal = number.checked_sub(spawn.first_number.filter(|_| is_same(&spawn.name, stem))?)?;
            (ordinal < spawn.in_all() || spawn.is_summoned()).then_some(ordinal)
        };
        let ordinal = ids().find_map(|(spawn, _)| ordinal_in(spawn))?;
        let first = ids().find(|(spawn, _)| ordinal_in(spawn).is_some())?.0;
        // The teams that summon one creature share its numbers.
        let has_it =
            |spawn: &Spawn| ordinal_in(spawn).is_some() && spawn.is_summoned() == first.is_summoned();
        let spawns = ids().filter(|(spawn, _)| has_it(spawn)).map(|(_, id)| id).collect();
        Some(Who { name: name.to_owned(), spawns, ordinal: Some(ordinal) })
    }

    /// Whether any team has `wins` or `loses`.
    pub fn has_objectives(&self) -> bool {
        self.teams.iter().any(|team| team.wins.is_some() || team.loses.is_some())
    }

    /// The spawn, and the place in it, of each unit that is there from the start, in the order of [`UnitId`].
    pub fn roster(&self) -> impl Iterator<Item = (SpawnId, u32)> + '_ {
        self.spawns.iter().enumerate().flat_map(|(id, spawn)| {
            (0..spawn.at_start()).map(move |ordinal| (SpawnId::from_index(id), ordinal))
        })
    }

    /// Their names.
    pub fn unit_names(&self) -> Vec<String> {
        self.roster().map(|(spawn, ordinal)| self[spawn].unit_name(ordinal)).collect()
    }
}
