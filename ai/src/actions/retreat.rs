//! Getting away: by a step, by a run, or for good.

use skirmish_sim::{
    Vec2,
    intent::{Act, Face},
    terrain::Barriers,
};

use super::plan::{Plan, Planned};
use crate::{
    inputs::Appraisal,
    knowledge::{Actor, Enemy},
    movement::Destination,
    places::Place,
    reason::Reason,
    tactics::attacks::Style,
};

/// A running unit that is this many metres from every enemy, and out of their sights, stops to watch.
const SAFE_DISTANCE: f32 = 16.0;
/// Nearer an enemy than this many metres, any refuge beats standing still.
const TOO_NEAR: f32 = 6.0;
/// Metres that a refuge must gain on the enemy to be worth fleeing to, and kiting to.
const FLIGHT_GAIN: f32 = 1.0;
const KITE_GAIN: f32 = 0.5;
/// Metres beyond an enemy's reach at which it spends its dash to flee, and to kite.
const FLIGHT_DASH: f32 = 2.0;
const KITE_DASH: f32 = 2.5;
/// Metres beyond an enemy's reach at which a kiter drops its shot to run.
const NO_TIME_TO_SHOOT: f32 = 0.5;
/// Metres beyond either's reach that it backs off to, which is also its longest step.
const BACK_OFF: f32 = 1.2;
/// Metres under which a step would be over before the next think.
const LEAST_STEP: f32 = 0.5;

/// A dash toward a place, if it has one ready and an enemy is within `slack` of reaching it.
fn dash_away(me: &Actor, enemy: &Enemy, slack: f32, to: Vec2) -> Act {
    let way = to - me.here();
    if me.ready_dash().is_ok() && enemy.is_upon(me, slack) {
        Act::Dash { direction: way.normalize_or_zero(), distance: way.length() }
    } else {
        Act::Nothing
    }
}

pub fn disengage(it: &Appraisal) -> Planned {
    let running = Plan { disengaging: true, urgent: true, ..Plan::waiting(it.enemies) };
    let Some(nearest) = it.enemies.first() else { return Ok(running) };
    let pursued =
        it.enemies.iter().any(|enemy| enemy.has_in_sights(it.me)) || nearest.distance < SAFE_DISTANCE;
    let worth_going = |place: &Place| {
        pursued
            && (place.at.distance(nearest.position) > nearest.distance + FLIGHT_GAIN
                || nearest.distance < TOO_NEAR)
    };
    let Some(place) = it.refuge().filter(worth_going) else { return Ok(running) };
    let act = dash_away(it.me, nearest, FLIGHT_DASH, place.at);
    Ok(Plan { go: Destination::Place(place.at), face: Face::Travel, act, ..running })
}

pub fn kite(it: &Appraisal, enemy: &Enemy, _: Style) -> Planned {
    let gains = |place: &Place| place.at.distance(enemy.position) > enemy.distance + KITE_GAIN;
    let place = it.refuge().filter(gains).ok_or(Reason::NowhereToGo)?;
    Ok(Plan {
        go: Destination::Place(place.at),
        act: dash_away(it.me, enemy, KITE_DASH, place.at),
        urgent: enemy.is_upon(it.me, NO_TIME_TO_SHOOT),
        ..Default::default()
    })
}

pub fn step_back(it: &Appraisal, enemy: &Enemy, _: Style) -> Planned {
    let (me, here, radius) = (it.me, it.me.here(), it.me.body.radius);
    let safe = enemy.profile(me).melee_reach.max(me.profile.melee_reach) + radius + BACK_OFF;
    if enemy.distance >= safe {
        return Ok(Plan::facing(enemy));
    }
    let away = -enemy.direction(me);
    let is_free = |step: &Vec2| {
        let mut allies = it.allies.within(BACK_OFF + 2.0 * radius).iter();
        me.ground().sweep(here, *step, radius, Barriers::Walking).is_none()
            && allies.all(|ally| ally.position.distance(here + *step) > 2.0 * radius)
    };
    let steps = [away, (away + away.perp()).normalize(), (away - away.perp()).normalize()]
        .map(|way| way * (safe - enemy.distance).clamp(LEAST_STEP, BACK_OFF));
    let step = steps.into_iter().find(is_free).ok_or(Reason::NoRoomBehind)?;
    Ok(Plan { go: Destination::Place(here + step), ..Plan::facing(enemy) })
}
