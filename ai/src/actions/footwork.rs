//! Getting to where it can fight from.

use skirmish_sim::{
    Vec2,
    intent::{Act, Face},
};

use super::plan::{Plan, Planned, clear_swing, close, face, is_in_the_open, reachable, unless_failed};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, Failure, Means},
    movement::Destination,
    places::{
        self,
        firing::{ARRIVED, sidesteps},
        flank::WAITING_ROOM,
    },
    reason::Reason,
    tactics::attacks::{HOLD, Style},
};

/// A shooter that has yet to get a shot walks in to this share of its range.
const SHOOTERS_STOP: f32 = 0.25;
/// Metres between the bodies at which it stops, however short that range is.
const ARMS_LENGTH: f32 = 0.5;
/// Metres inside its reach at which a dash ends.
const DASH_PAST: f32 = 0.3;
/// Metres under which walking is as quick as a dash.
const LEAST_DASH: f32 = 1.0;
/// Thinks in a jam after which it gives up on cover.
const COVER_PATIENCE: u8 = 3;

pub fn approach(it: &Appraisal, enemy: &Enemy, _: Style) -> Planned {
    let me = it.me;
    reachable(it, enemy.unit)?;
    let touching = me.body.radius + enemy.form.radius;
    let reach = ((me.profile.melee_reach + enemy.form.radius) * HOLD).max(touching);
    let hold = if !it.has_turn(enemy) {
        reach + WAITING_ROOM
    } else if clear_swing(me, enemy).is_err() {
        touching
    } else if me.has(Means::MELEE) {
        reach
    } else {
        (me.profile.range * SHOOTERS_STOP).max(touching + ARMS_LENGTH)
    };
    let face = if enemy.sight.is_some() || is_in_the_open(me, enemy) { face(enemy) } else { Face::Travel };
    Ok(Plan { go: close(enemy, hold), face, ..Plan::engaging(it, enemy) })
}

pub fn dash_in(it: &Appraisal, enemy: &Enemy, style: Style) -> Planned {
    let (me, radius) = (it.me, it.me.body.radius);
    let dash = me.ready_dash()?;
    clear_swing(me, enemy)?;
    let (direction, distance) = (enemy.direction(me), (enemy.gap(me) + DASH_PAST).min(dash.distance));
    let in_the_way = |at: Vec2| {
        let offset = at - me.here();
        (0.0..distance + radius).contains(&offset.dot(direction))
            && offset.perp_dot(direction).abs() < 2.0 * radius
    };
    if distance < LEAST_DASH || !it.has_turn(enemy) {
        Err(Reason::TooCloseToDash)
    } else if !me.ground().is_open(me.here(), enemy.position, radius)
        || it.allies.within(distance + 2.0 * radius).iter().any(|ally| in_the_way(ally.position))
    {
        Err(Reason::DashBlocked)
    } else {
        Ok(Plan { act: Act::Dash { direction, distance }, ..approach(it, enemy, style)? })
    }
}

pub fn flank(it: &Appraisal, enemy: &Enemy, _: Style) -> Planned {
    clear_swing(it.me, enemy)?;
    reachable(it, enemy.unit)?;
    let (place, _) = it.flank(enemy).ok_or(Reason::NoRoomRoundTarget)?;
    Ok(Plan { go: Destination::Round { centre: enemy.position, to: place.at }, ..Plan::engaging(it, enemy) })
}

pub fn reposition(it: &Appraisal, enemy: &Enemy, _: Style) -> Planned {
    let place =
        enemy.sight.and_then(|_| places::best(sidesteps(it.me, enemy, &it.allies, it.walker.heading)));
    Ok(Plan {
        go: Destination::Place(place.ok_or(Reason::NoClearPlace)?.at),
        urgent: true,
        ..Plan::facing(enemy)
    })
}

pub fn take_cover(it: &Appraisal, enemy: &Enemy, _: Style) -> Planned {
    unless_failed(it, Failure::LeftCover, Reason::JustGaveUp)?;
    let place = it.cover(enemy).ok_or(Reason::NoCover)?;
    if place.at.distance(it.me.here()) < ARRIVED {
        Err(Reason::AlreadyInCover)
    } else if it.walker.jammed >= COVER_PATIENCE {
        Err(Reason::Jammed)
    } else {
        Ok(Plan { go: Destination::Place(place.at), ..Plan::facing(enemy) })
    }
}
