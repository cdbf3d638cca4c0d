//! Getting to where it can fight from.

use skirmish_sim::{
    Vec2,
    intent::{Act, Face},
};

use super::plan::{Manner, Plan, Planned, clear_swing, close, face, is_in_the_open, pursuable};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, Means, Role},
    movement::Destination,
    reason::Reason,
    tactics::{
        attacks::HOLD,
        ranks::{is_hemmed_in, step_past, waiting_gap},
    },
    utility::Target,
};

/// Metres from a place at which it is there, and beyond which one that is standing still sets off for it.
pub const ARRIVED: f32 = 0.2;
const WORTH_A_WALK: f32 = 0.6;
/// Metres within which it walks round an enemy, facing it.
const NEAR_ENEMY: f32 = 8.0;
/// Metres further out that a unit stands while it waits its turn.
const WAITING_ROOM: f32 = 2.0;
/// A shooter that has yet to get a shot walks in to this share of its range.
const SHOOTERS_STOP: f32 = 0.25;
/// The same for one with only placed attacks, which do no better from nearer.
const CASTERS_STOP: f32 = 0.7;
/// Metres between the bodies at which it stops, however short that range is.
const ARMS_LENGTH: f32 = 0.5;
/// Metres inside its reach at which a dash ends.
const DASH_PAST: f32 = 0.3;
/// Metres under which walking is as quick as a dash.
const LEAST_DASH: f32 = 1.0;
/// Thinks in a jam after which it gives up on cover.
const COVER_PATIENCE: u8 = 3;

pub fn approach(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    let me = it.me;
    pursuable(it, enemy)?;
    let touching = me.body.radius + enemy.form.radius;
    let reach = ((me.profile.melee_reach + enemy.form.radius) * HOLD).max(touching);
    let hold = if !it.may_engage(enemy) {
        reach + WAITING_ROOM
    } else if clear_swing(me, enemy).is_err() {
        touching
    } else if me.has(Means::MELEE) {
        reach
    } else {
        let share = if me.has(Means::SHOT) { SHOOTERS_STOP } else { CASTERS_STOP };
        (me.profile.range * share).max(touching + ARMS_LENGTH)
    };
    let face = if enemy.sight.is_some() || is_in_the_open(me, enemy) { face(enemy) } else { Face::Travel };
    let plan = Plan { go: close(enemy, hold), face, ..Plan::engaging(it, enemy) };
    // A shooter whose line is blocked says so, and whoever is in it can step aside.
    let wants_its_line = !me.has(Means::MELEE) && enemy.sight.is_some() && enemy.distance <= me.profile.range;
    Ok(if wants_its_line { Plan { claim: Some((Role::Shooting, 0.0)), ..plan } } else { plan })
}

pub fn give_way(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    let me = it.me;
    clear_swing(me, enemy)?;
    it.may_pursue(enemy).then_some(()).ok_or(Reason::BeyondLeash)?;
    let post = me.profile.melee_reach + enemy.form.radius + waiting_gap(me, it.rank(enemy));
    let back = me.here() - enemy.direction * (post - enemy.distance);
    let go = if enemy.distance > post && is_hemmed_in(me, it.allies, enemy.direction) {
        step_past(me, it.allies, enemy.direction).map_or(Destination::Nowhere, Destination::Step)
    } else if enemy.distance > post {
        close(enemy, post + ARRIVED)
    } else if enemy.distance < post - ARRIVED {
        Destination::Step(back)
    } else {
        Destination::Nowhere
    };
    Ok(Plan { go, claim: Some((Role::GivingWay, 0.0)), ..Plan::facing(enemy) })
}

pub fn dash_in(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    let (me, radius) = (it.me, it.me.body.radius);
    let dash = me.ready_dash()?;
    clear_swing(me, enemy)?;
    let (direction, distance) = (enemy.direction, (enemy.gap(me) + DASH_PAST).min(dash.distance));
    let in_the_way = |at: Vec2| {
        let offset = at - me.here();
        (0.0..distance + radius).contains(&offset.dot(direction))
            && offset.perp_dot(direction).abs() < 2.0 * radius
    };
    if distance < LEAST_DASH || !it.may_engage(enemy) {
        Err(Reason::TooCloseToDash)
    } else if !me.ground().is_open(me.here(), enemy.position, radius)
        || it.allies.within(distance + 2.0 * radius).iter().any(|ally| in_the_way(ally.position))
    {
        Err(Reason::DashBlocked)
    } else {
        Ok(Plan { act: Act::Dash { direction, distance }, ..approach(it, enemy, manner)? })
    }
}

pub fn flank(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    clear_swing(it.me, enemy)?;
    pursuable(it, enemy)?;
    let place = manner.place(it, Some(enemy))?;
    let waiting = if it.may_engage(enemy) { 0.0 } else { WAITING_ROOM };
    let to = place + (place - enemy.position).normalize_or_zero() * waiting;
    Ok(Plan { go: Destination::Round { centre: enemy.position, to }, ..Plan::engaging(it, enemy) })
}

pub fn reposition(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    enemy.sight.ok_or(Reason::Unseen)?;
    Ok(Plan {
        go: walk_to(it, manner.place(it, Some(enemy))?)?,
        urgent: true,
        claim: Some((Role::Shooting, 0.0)),
        ..Plan::facing(enemy)
    })
}

pub fn take_cover(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    let go = walk_to(it, manner.place(it, Some(enemy))?)?;
    if it.walker.jammed >= COVER_PATIENCE {
        Err(Reason::Jammed)
    } else {
        Ok(Plan { go, ..Plan::facing(enemy) })
    }
}

pub fn go(it: &Appraisal, target: Target, manner: &Manner) -> Planned {
    let enemy = it.enemy_if_any(target);
    let place = manner.place(it, enemy)?;
    let go = walk_to(it, place)?;
    let Some(enemy) = enemy else { return Ok(Plan { go, ..Default::default() }) };
    // Near an enemy it keeps its eyes on it, and does not cut through its reach.
    let near = enemy.sight.is_some() && enemy.distance.max(place.distance(enemy.position)) < NEAR_ENEMY;
    Ok(if near {
        Plan { go: Destination::Round { centre: enemy.position, to: place }, ..Plan::facing(enemy) }
    } else {
        Plan { go, face: Face::Travel, ..Plan::facing(enemy) }
    })
}

/// Refuses a place that it has come to. Once there, it takes more than a nudge to set it going again.
pub(super) fn walk_to(it: &Appraisal, place: Vec2) -> Result<Destination, Reason> {
    let slack = if it.walker.heading.is_some() { ARRIVED } else { WORTH_A_WALK };
    if place.distance(it.me.here()) < slack {
        Err(Reason::AlreadyThere)
    } else {
        Ok(Destination::Place(place))
    }
}
