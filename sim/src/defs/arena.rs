//! The ground: walls, cover, pits and concealment.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Door;
use crate::{
    geometry::Footprint,
    ids::{DoorId, ObstacleId, WeaponId},
};

#[derive(Clone, Debug)]
pub struct Arena {
    pub size: Vec2,
    /// Those of the doors come last.
    pub obstacles: Vec<Obstacle>,
    pub doors: Vec<Door>,
    /// Nobody walks into a pit, but a unit whose centre is pushed over one dies.
    pub pits: Vec<Footprint>,
    pub concealment: Vec<Zone>,
    /// Named ground, for brains to refer to.
    pub areas: Vec<(String, Footprint)>,
    /// Named loops, for patrols.
    pub routes: Vec<(String, Vec<Vec2>)>,
    /// Weapons that lie on the ground at the start: `loot: [{weapon, at}]`.
    pub loot: Vec<(WeaponId, Vec2)>,
}

impl Arena {
    /// The door that an obstacle is, if it is one.
    #[inline]
    pub fn door_of(&self, obstacle: ObstacleId) -> Option<DoorId> {
        (obstacle.index() + self.doors.len()).checked_sub(self.obstacles.len()).map(DoorId::from_index)
    }

    /// The doors that have `health`, each with its obstacle.
    pub fn breakable_doors(&self) -> impl Iterator<Item = (DoorId, ObstacleId, &Obstacle)> {
        let all = self.doors.iter().enumerate();
        all.map(|(id, door)| (DoorId::from_index(id), door.obstacle, &self.obstacles[door.obstacle.index()]))
            .filter(|(.., obstacle)| obstacle.durability < Door::UNBREAKABLE)
    }
}

impl Default for Arena {
    fn default() -> Self {
        Self {
            size: Vec2::new(40.0, 30.0),
            obstacles: vec![],
            pits: vec![],
            concealment: vec![],
            areas: vec![],
            routes: vec![],
            doors: vec![],
            loot: vec![],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Obstacle {
    pub footprint: Footprint,
    /// Infinite when not given.
    pub height: f32,
    /// Infinite when not given: it stops everything.
    pub protection: f32,
    /// Infinite when not given. At zero the obstacle is rubble, which blocks neither walking nor sight.
    pub durability: f32,
}

impl Obstacle {
    /// A wall that blocks everything for good.
    pub fn wall(footprint: Footprint) -> Self {
        Self { footprint, height: f32::INFINITY, protection: f32::INFINITY, durability: f32::INFINITY }
    }
}

/// Fog, foliage or darkness.
#[derive(Clone, Debug)]
pub struct Zone {
    pub footprint: Footprint,
    /// Default moderate.
    pub level: Concealment,
}

/// How much is in the way of sight. YAML takes `light`, `moderate` and `heavy`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Concealment {
    #[default]
    Clear,
    Light,
    Moderate,
    Heavy,
}
