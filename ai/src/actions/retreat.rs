//! Getting away: by a step, by a run, or for good.

use skirmish_sim::{
    Vec2,
    intent::{Act, Face},
    terrain::Barriers,
};

use super::{
    footwork::walk_to,
    plan::{Manner, Plan, Planned},
};
use crate::{
    inputs::Appraisal,
    knowledge::{Actor, Enemy},
    movement::Destination,
    reason::Reason,
};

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

pub fn disengage(it: &Appraisal, manner: &Manner) -> Planned {
    let running = Plan { disengaging: true, urgent: true, ..Plan::waiting(it.enemies) };
    let Some(nearest) = it.enemies.first() else { return Ok(running) };
    // With nowhere better to go, it stands and watches, and may yet escape.
    let Ok(place) = manner.place(it, None).and_then(|place| walk_to(it, place).map(|_| place)) else {
        return Ok(running);
    };
    let act = dash_away(it.me, nearest, FLIGHT_DASH, place);
    Ok(Plan { go: Destination::Place(place), face: Face::Travel, act, ..running })
}

pub fn kite(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    let place = manner.place(it, Some(enemy))?;
    Ok(Plan {
        go: walk_to(it, place)?,
        act: dash_away(it.me, enemy, KITE_DASH, place),
        urgent: enemy.is_upon(it.me, NO_TIME_TO_SHOOT),
        ..Default::default()
    })
}

pub fn step_back(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    let (me, here, radius) = (it.me, it.me.here(), it.me.body.radius);
    let safe = enemy.profile.melee_reach.max(me.profile.melee_reach) + radius + BACK_OFF;
    if enemy.distance >= safe {
        return Ok(Plan::facing(enemy));
    }
    let away = -enemy.direction;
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
