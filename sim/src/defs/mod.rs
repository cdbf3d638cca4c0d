//! What a world defines: everything that stays fixed during a battle.
//!
//! A field has the name of its YAML key unless its comment gives another. Comments give the defaults that
//! are not in a `Default` or `new` here. Durations are seconds in YAML and [`Ticks`] here.

mod arena;
mod attack;
mod creature;
mod rules;
mod silhouette;

use glam::Vec2;

pub use self::{arena::*, attack::*, creature::*, rules::*, silhouette::*};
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
    /// The spawn lists of all teams, joined in file order.
    pub spawns: Vec<Spawn>,
    pub kinds: Vec<Kind>,
    pub damage_types: Vec<String>,
    pub region_names: Vec<String>,
    pub signals: Vec<String>,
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
}

impl Spawn {
    /// The name of the unit at `ordinal`, from zero, in this spawn.
    pub fn unit_name(&self, ordinal: u32) -> String {
        match self.first_number {
            Some(first) => format!("{}-{}", self.name, first + ordinal),
            None => self.name.clone(),
        }
    }
}

impl Defs {
    pub fn unit_count(&self) -> usize {
        self.spawns.iter().map(|spawn| spawn.count as usize).sum()
    }

    /// Every unit's spawn and its place in that spawn, in the order of [`UnitId`].
    pub fn roster(&self) -> impl Iterator<Item = (SpawnId, u32)> + '_ {
        self.spawns
            .iter()
            .enumerate()
            .flat_map(|(id, spawn)| (0..spawn.count).map(move |ordinal| (SpawnId::from_index(id), ordinal)))
    }

    /// Every unit's name, in the order of [`UnitId`].
    pub fn unit_names(&self) -> Vec<String> {
        self.roster().map(|(spawn, ordinal)| self[spawn].unit_name(ordinal)).collect()
    }
}
