//! What stands between a unit and an enemy: cover, walls and smoke.

use skirmish_sim::{Vec2, defs::Concealment};

use crate::knowledge::{Actor, Enemy};

/// The share of a body's height at which its eyes and muzzle are.
pub(super) const EYE_LEVEL: f32 = 0.83;
/// The share of a body's height at which its upper chest is.
const UPPER_BODY: f32 = 0.8;
/// Metres by which a muzzle must clear cover, as rounds scatter downward too.
const MUZZLE_CLEARANCE: f32 = 0.05;

/// The share of its height that cover would hide from an enemy at `at`, were it this high.
pub fn cover_at(me: &Actor, enemy: &Enemy, at: Vec2, height: f32) -> f32 {
    let eye = enemy.body().map_or(enemy.form.height * EYE_LEVEL, |body| body.eye_height());
    (me.ground().shadow(enemy.position, eye, at) / height).min(1.0)
}

/// Whether it could shoot at an enemy's upper body from `at` with its muzzle at this height.
pub fn has_line_from(me: &Actor, enemy: &Enemy, at: Vec2, muzzle: f32) -> bool {
    at.distance(enemy.position) <= me.profile.range && sees_over(me, enemy, at, muzzle)
}

/// The same at any range.
pub fn sees_over(me: &Actor, enemy: &Enemy, at: Vec2, muzzle: f32) -> bool {
    let height = enemy.body().map_or(enemy.form.height, |body| body.height);
    me.ground().blocker(at, muzzle - MUZZLE_CLEARANCE, enemy.position, UPPER_BODY * height).is_none()
}

pub fn standing_muzzle(me: &Actor) -> f32 {
    me.form.height * EYE_LEVEL
}

/// Where an enemy most likely is, and what is in the way of seeing it there. One that has vanished within a
/// metre of smoke is taken to be in it.
pub fn hiding_place(me: &Actor, enemy: &Enemy) -> (Vec2, Concealment) {
    let (ahead, step) = (enemy.direction, f32::from(enemy.sight.is_none()));
    let nearby = [ahead, ahead.perp(), -ahead.perp()].map(|way| enemy.position + way * step);
    let look = |at| (at, me.concealment(at));
    nearby
        .into_iter()
        .map(look)
        .fold(look(enemy.position), |best, other| if other.1 > best.1 { other } else { best })
}
