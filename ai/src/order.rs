//! Orders: what scripts, players and host programs tell a unit in place of its brain.

use serde::{Deserialize, Serialize};
use skirmish_sim::{AttackId, FormId, Posture, RegionId, Ticks, UnitId, Vec2, WeaponId};

/// One instruction. Moving, facing, acting and posture are independent: an order changes only its own part.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Stop moving and acting. Script: `stop: true`.
    Stop,
    /// Find a way to a place. Script: `move_to: [x, y]`.
    MoveTo(Vec2),
    /// Keep walking this way; zero stands still. Script: `walk: DEGREES`.
    Walk(Vec2),
    /// Keep facing a place. Script: `face: [x, y]`.
    Face(Vec2),
    /// Attack once, straight ahead. Script: `attack: NAME`.
    Attack(AttackId),
    /// Turn to a unit and attack it once, aiming at a region if one is given.
    /// Script: `attack: NAME, target: UNIT, aim: REGION`.
    AttackUnit(AttackId, UnitId, Option<RegionId>),
    /// Turn to a place and attack once: blind fire, or a throw. Script: `attack: NAME, at: [x, y]`.
    AttackPoint(AttackId, Vec2),
    /// Hold a shot ready for the first enemy to appear towards a place. Script: `overwatch: NAME, at: [x, y]`.
    Overwatch(AttackId, Vec2),
    /// Open a parry window. It beats an attack ordered on the same tick. Script: `parry: true`.
    Parry,
    /// Raise or lower the guard. Script: `guard: true`.
    Guard(bool),
    /// Dash this way. Script: `dash: DEGREES`.
    Dash(Vec2),
    /// Script: `posture: crouching`.
    Posture(Posture),
    /// Bring a weapon to hand. Script: `wield: WEAPON`.
    Wield(WeaponId),
    /// Script: `form: NAME`.
    Form(FormId),
    /// Pick up the nearest weapon within reach. Script: `pick_up: true`.
    PickUp,
    /// Replace the most worn plate with a spare. Script: `swap_plate: true`.
    SwapPlate,
    /// Give the unit back to its brain. Script: `think: true`.
    Think,
}

/// YAML: `{time: SECONDS, …}` with one order.
#[derive(Clone, Copy, Debug)]
pub struct ScriptStep {
    /// The order is given once this many ticks have been done.
    pub time: Ticks,
    pub order: Order,
}
