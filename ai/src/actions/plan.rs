//! What an action comes to, and the pieces that actions build it from.

use skirmish_sim::{
    AttackId, Posture, UnitId,
    intent::{Act, Aim, Face},
};

use crate::{
    inputs::Appraisal,
    knowledge::{Actor, Enemy, Failure, Role},
    movement::Destination,
    reason::Reason,
};

/// Within this gap in metres, a unit that is closing in counts as one of the enemy's attackers.
const ENGAGING: f32 = 2.5;

/// What a unit means to do, before a way is found for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    pub go: Destination,
    pub face: Face,
    pub act: Act,
    /// `None` keeps its stance if it stays put, and stands up if it moves.
    pub stance: Option<Posture>,
    pub disengaging: bool,
    /// It would rather do this than finish a shot.
    pub urgent: bool,
    /// What it tells its allies: its role, and the damage that it has lined up.
    pub claim: Option<(Role, f32)>,
}

/// A plan, or why there is none.
pub type Planned = Result<Plan, Reason>;

impl Plan {
    /// Stands still, facing the nearest enemy that it knows of.
    pub(super) fn waiting(enemies: &[Enemy]) -> Self {
        Self { face: enemies.first().map_or(Face::Travel, face), ..Default::default() }
    }

    /// Stands still, facing an enemy that it has as its target.
    pub(super) fn facing(enemy: &Enemy) -> Self {
        Self { face: face(enemy), claim: Some((Role::Coming, 0.0)), ..Default::default() }
    }

    /// The same, as one who fights that enemy in melee or is on its way to.
    pub(super) fn engaging(it: &Appraisal, enemy: &Enemy) -> Self {
        Self { claim: Some((melee_role(it, enemy), 0.0)), ..Self::facing(enemy) }
    }
}

/// It can track only what it sees.
pub fn face(enemy: &Enemy) -> Face {
    if enemy.sight.is_some() { Face::Unit(enemy.unit) } else { Face::Point(enemy.position) }
}

/// To within `hold` of an enemy in sight, or else to where it was.
pub fn close(enemy: &Enemy, hold: f32) -> Destination {
    let in_sight = enemy.sight.is_some();
    Destination::Unit {
        unit: enemy.unit,
        at: enemy.position,
        hold: if in_sight { hold } else { 0.0 },
        in_sight,
    }
}

/// One use of an attack, where it stands.
pub fn on_the_spot(attack: AttackId) -> Act {
    Act::Attack { attack, aim: Aim::Ahead, within: f32::INFINITY, repeat: false }
}

pub fn melee_role(it: &Appraisal, enemy: &Enemy) -> Role {
    if enemy.gap(it.me) < ENGAGING && it.has_turn(enemy) { Role::Melee } else { Role::Coming }
}

/// Refuses what has failed a moment ago.
pub fn unless_failed(it: &Appraisal, failure: Failure, reason: Reason) -> Result<(), Reason> {
    if it.memory.failures.is_fresh(failure, it.me) { Err(reason) } else { Ok(()) }
}

pub fn reachable(it: &Appraisal, target: UnitId) -> Result<(), Reason> {
    unless_failed(it, Failure::Unreachable(target), Reason::NoWayThere)
}

pub fn clear_swing(me: &Actor, enemy: &Enemy) -> Result<(), Reason> {
    let body = enemy.body().ok_or(Reason::Unseen)?;
    if me.is_walled_off(enemy.position, body.height) { Err(Reason::WallInTheWay) } else { Ok(()) }
}

/// Whether the ground runs straight to an enemy. Half a body's width will do, as it can slide past a corner.
pub fn is_in_the_open(me: &Actor, enemy: &Enemy) -> bool {
    me.ground().is_open(me.here(), enemy.position, me.body.radius / 2.0)
}
