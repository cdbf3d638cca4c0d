//! What a unit remembers of one enemy. These are the largest part of a unit, so they are kept small.

use serde::{Deserialize, Serialize};
use skirmish_sim::{FormId, Ticks, UnitId, Vec2};

use super::{
    actor::Actor,
    enemies::{Enemy, direction},
};

/// An enemy as it was when last seen, heard or told of.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sighting {
    pub unit: UnitId,
    pub position: Vec2,
    pub at: Ticks,
    /// These two are in parts of the most that their numbers hold.
    facing: [i16; 2],
    health_share: u16,
    pace: u8,
    pub in_sight: bool,
}

impl Sighting {
    /// Of an enemy that it is told of.
    #[inline]
    pub(super) fn new(unit: UnitId, position: Vec2, facing: Vec2, health_share: f32, at: Ticks) -> Self {
        let facing = facing.to_array().map(|part| (part * f32::from(i16::MAX)) as i16);
        let health_share = ((health_share * f32::from(u16::MAX)) as u16).max(1);
        Self { unit, position, at, facing, health_share, pace: 0, in_sight: false }
    }

    #[inline]
    pub(super) fn of(enemy: &Enemy) -> Self {
        let told = Self::new(enemy.unit, enemy.position, enemy.facing, enemy.health_share, enemy.at);
        Self { pace: enemy.pace, in_sight: enemy.sight.is_some(), ..told }
    }

    #[inline]
    pub(super) fn facing(&self) -> Vec2 {
        Vec2::from(self.facing.map(f32::from)) / f32::from(i16::MAX)
    }

    #[inline]
    pub(super) fn health_share(&self) -> f32 {
        f32::from(self.health_share) / f32::from(u16::MAX)
    }

    pub(super) fn recall<'a>(self, me: &Actor<'a>) -> Enemy<'a> {
        let Self { unit, position, at, pace, .. } = self;
        let (distance, creature) = (position.distance(me.here()), me.identify(unit));
        let build = me.arsenal.build(creature, FormId(0));
        Enemy {
            unit,
            position,
            facing: self.facing(),
            turned: 0.0,
            pace,
            distance,
            direction: direction(me.body, position, distance),
            health_share: self.health_share(),
            creature,
            form: &me.defs()[creature].forms[0],
            anatomy: &build.anatomy,
            profile: &build.armed,
            index: 0,
            called_out: None,
            weak_plate: None,
            at,
            sight: None,
        }
    }
}
