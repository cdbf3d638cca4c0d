//! Things on the field that are not units.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{defs::Concealment, geometry::Pose, ids::*, measures::Ticks};

/// A weapon on the ground.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Item {
    pub id: ItemId,
    pub weapon: WeaponId,
    pub charges: u32,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cloud {
    pub at: Vec2,
    pub radius: f32,
    pub level: Concealment,
    pub until: Ticks,
}

/// A placed attack, from when it is announced until it has stopped striking.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Blast {
    pub id: u32,
    pub attacker: UnitId,
    pub attack: AttackId,
    pub form: FormId,
    pub pose: Pose,
    pub placed_at: Ticks,
    /// The first tick on which it strikes, and the first on which it no longer does.
    pub lands_at: Ticks,
    pub until: Ticks,
    /// Names its random streams.
    pub key: u64,
}

/// One ray of a shot on its way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inbox {
    /// Who attacked it or called for its help, and where they stood. Its own attackers come first.
    pub attackers: arrayvec::ArrayVec<(UnitId, Vec2), 4>,
    pub weak_plate: Option<(UnitId, PlateId)>,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// One side is left, or has met its objective. An alliance goes by the id of its first team.
    Win(TeamId),
    /// Nobody is left, or two sides met their objectives at once.
    Draw,
    /// The time limit passed.
    Timeout,
    /// Nobody got any closer to losing for a long time. It counts as a time-out.
    Stalemate,
}

/// Why a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// No more than one side had units left.
    Elimination,
    /// A team's `wins` held.
    Wins,
    /// A team's `loses` held, and that left no more than one side.
    Loses,
    /// The time limit passed.
    TimeLimit,
    /// Nobody got any closer to losing for a long time.
    Stalemate,
}

impl Ending {
    #[doc(hidden)]
    pub const ALL: [Self; 5] = [Self::Elimination, Self::Wins, Self::Loses, Self::TimeLimit, Self::Stalemate];

    /// The word for it in traces and figures.
    pub fn name(self) -> &'static str {
        ["elimination", "wins", "loses", "time_limit", "stalemate"][self as usize]
    }
}
