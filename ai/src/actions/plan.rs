//! What an action comes to, and the pieces that actions build it from.

use skirmish_sim::{
    AttackId, Posture, UnitId, Vec2,
    intent::{Act, Aim, Face},
};

use crate::{
    inputs::Appraisal,
    knowledge::{Actor, Enemy, Failure, Role},
    movement::Destination,
    places::SitingId,
    reason::Reason,
    tactics::attacks::Style,
};

/// Within this gap in metres, a unit that is closing in counts as one of the enemy's attackers.
const ENGAGING: f32 = 2.5;

/// Which way a unit looks as it walks to a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    /// As its action sees fit.
    #[default]
    Auto,
    /// At its target, or else the nearest enemy.
    Target,
    Travel,
}

/// How an option goes about its action.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    pub style: Style,
    pub place: Option<SitingId>,
    pub facing: Facing,
    pub posture: Option<Posture>,
}

impl Manner {
    /// The best place of the option's query.
    pub(super) fn place(&self, it: &Appraisal, enemy: Option<&Enemy>) -> Result<Vec2, Reason> {
        self.place.and_then(|siting| it.place(siting, enemy)).ok_or(Reason::NoPlace)
    }
}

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
    /// It would rather do this than finish a swing.
    pub evading: bool,
    /// It is seeing an attack through, and so does not lower a shot.
    pub carries_on: bool,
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
    if enemy.gap(it.me) < ENGAGING && it.may_engage(enemy) { Role::Melee } else { Role::Coming }
}

pub fn reachable(it: &Appraisal, target: UnitId, at: Vec2) -> Result<(), Reason> {
    if it.memory.failures.is_fresh(Failure::Unreachable(target, at), it.me) {
        Err(Reason::NoWayThere)
    } else {
        Ok(())
    }
}

/// Refuses to go after an enemy that its duty, or the ground, keeps it from.
pub fn pursuable(it: &Appraisal, enemy: &Enemy) -> Result<(), Reason> {
    if it.may_pursue(enemy) { reachable(it, enemy.unit, enemy.position) } else { Err(Reason::BeyondLeash) }
}

pub fn clear_swing(me: &Actor, enemy: &Enemy) -> Result<(), Reason> {
    let body = enemy.body().ok_or(Reason::Unseen)?;
    if me.is_walled_off(enemy.position, body.height) { Err(Reason::WallInTheWay) } else { Ok(()) }
}

/// Whether the ground runs straight to an enemy. Half a body's width will do, as it can slide past a corner.
pub fn is_in_the_open(me: &Actor, enemy: &Enemy) -> bool {
    me.ground().is_open(me.here(), enemy.position, me.body.radius / 2.0)
}
