//! Things on the field that are not units.

use glam::Vec2;

use crate::{defs::Concealment, ids::*, measures::Ticks};

/// A weapon on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub id: ItemId,
    pub weapon: WeaponId,
    pub charges: u32,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub struct Cloud {
    pub at: Vec2,
    pub radius: f32,
    pub level: Concealment,
    pub until: Ticks,
}

/// One ray of a shot on its way.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub id: u32,
    pub attacker: UnitId,
    pub attack: AttackId,
    pub form: FormId,
    pub target: Option<UnitId>,
    pub origin: Vec2,
    pub muzzle_height: f32,
    /// Over the ground. A unit vector.
    pub direction: Vec2,
    /// Metres of height gained for each metre over the ground.
    pub climb: f32,
    pub travelled: f32,
    pub range: f32,
    pub penetration: f32,
    /// The share of the attack's damage that is left.
    pub share: f32,
    /// See [`crate::unit::Swing::riposte`].
    pub riposte: u8,
    /// Names the round's random stream.
    pub key: u64,
    /// The last body that it passed through, which it cannot hit again.
    pub passed: Option<UnitId>,
}

impl Round {
    pub fn position(&self) -> Vec2 {
        self.origin + self.direction * self.travelled
    }
}

/// What others have told a unit since its last think.
#[derive(Clone, Debug, Default)]
pub struct Inbox {
    /// Who attacked it or called for its help, and where they stood. Its own attackers come first.
    pub attackers: arrayvec::ArrayVec<(UnitId, Vec2), 4>,
    pub weak_plate: Option<(UnitId, PlateId)>,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// One side is left. An alliance goes by the id of its first team.
    Win(TeamId),
    /// Nobody is left.
    Draw,
    /// The time limit passed.
    Timeout,
    /// Nobody got any closer to losing for a long time. It counts as a time-out.
    Stalemate,
}
