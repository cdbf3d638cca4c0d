//! What a battle keeps for a game that owns its bodies. `tick::reports` acts on it.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{ids::*, intent::Aim, measures::Ticks};

/// The part of a battle's state that only a game's has. With it, the battle never ends.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Host {
    /// Attacks touch nobody until the game says so, and nothing but the game changes health.
    pub judges_hits: bool,
    /// For the next tick.
    pub reports: Vec<Report>,
    /// The same for health: changes and not levels, so that a game which repeats what it was told undoes no hit.
    pub health_changes: BTreeMap<UnitId, f32>,
    /// By unit: what its last attack was aimed at. An attack can begin and end within a tick.
    pub aims: Vec<Option<Aim>>,
    /// By unit: the tick on which it last turned towards some direction, and that direction.
    pub looks: Vec<(Ticks, Vec2)>,
}

/// Something that has happened in the game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Report {
    /// A wind-up has begun, whatever the rules would have said.
    Attack {
        unit: UnitId,
        attack: AttackId,
        aim: Aim,
    },
    Hit {
        attacker: UnitId,
        target: UnitId,
        attack: AttackId,
        damage: f32,
    },
    Door {
        door: DoorId,
        open: bool,
    },
    Gone {
        unit: UnitId,
    },
}
