//! Footwork during a wind-up: facing is locked, but a step or two still decides whom the blow catches.

use skirmish_sim::{
    Vec2,
    defs::{Affects, Delivery},
    geometry::Pose,
    intent::Movement,
    unit::{Activity, Phase, Swing},
};

use crate::{arsenal::Means, judge::HOLD, situation::Situation};

/// How much clear air it wants round an ally, and how much more for each second that is left to go wrong.
const ALLY_ROOM: [f32; 2] = [0.06, 0.8];

/// What to do about the sweep that a unit is winding up.
#[derive(Clone, Copy, Debug)]
pub enum FollowThrough {
    Move(Movement),
    /// An ally would be hit wherever it stepped.
    PullTheBlow,
}

/// `None` unless it is winding up a sweep.
#[inline]
pub fn follow_through(situation: &Situation) -> Option<FollowThrough> {
    let (seen, defs) = (&situation.seen, situation.defs());
    let Activity::Attacking(Swing { phase: Phase::Windup, attack, aim, .. }) = seen.unit.activity else {
        return None;
    };
    let def = &defs[attack];
    let Delivery::Sweep(_) = def.delivery else { return None };
    let hostile = situation.compiled.arsenal.attack(attack).means.any_of(Means::MELEE);
    let target = situation
        .foes
        .iter()
        .find(|foe| hostile && Some(foe.unit) == aim.unit())
        .and_then(|foe| Some((foe, foe.sight?.0)));
    let reach = seen.book.reach(attack);
    let left = situation.seconds(seen.unit.until.saturating_sub(seen.now + 1));
    let stride = seen.unit.speed * def.mobility * left;
    let (pursuit, to_target) = match target {
        Some((foe, body)) => {
            let hold = ((reach.ahead + body.radius) * HOLD).max(seen.body.radius + body.radius);
            let offset = foe.position + body.velocity * left - situation.here();
            let step = offset.clamp_length_max((offset.length() - hold).clamp(0.0, stride));
            (Movement::Follow { unit: foe.unit, distance: hold }, step)
        }
        None if hostile => (Movement::Stay, Vec2::ZERO),
        None => (seen.unit.intent.movement, Vec2::ZERO),
    };
    if !(situation.mind.spares_allies && defs.rules.friendly_fire && def.affects == Affects::Anyone) {
        return Some(FollowThrough::Move(pursuit));
    }

    let allies = situation.allies_within(reach.extent + stride + 1.7);
    let (facing, active) = (seen.body.facing, situation.seconds(reach.active));
    let pose = |step: Vec2| Pose { at: situation.here() + step, facing };
    let spares_allies = |step: Vec2, room: f32| {
        allies.iter().all(|ally| {
            let body = seen.look(ally);
            // The ally may keep going until the swing is over, or stop where it is.
            let clear_after = |time: f32| {
                !situation.covers(
                    attack,
                    pose(step),
                    ally.position + body.velocity * time,
                    body.radius + room,
                )
            };
            clear_after(left + active) && clear_after(left / 2.0)
        })
    };
    let room = ALLY_ROOM[0] + ALLY_ROOM[1] * left.min(0.2);
    if spares_allies(to_target, room) {
        return Some(FollowThrough::Move(pursuit));
    }
    let lands = |step: Vec2| {
        target.is_some_and(|(foe, body)| {
            situation.covers(attack, pose(step), foe.position + body.velocity * left, body.radius - 0.05)
        })
    };
    let (side, back) = (facing.perp(), -facing * defs.rules.backward_speed);
    let ways = [
        Vec2::ZERO,
        side,
        -side,
        (facing + side) * 0.7,
        (facing - side) * 0.7,
        (back + side) * 0.6,
        (back - side) * 0.6,
        back,
    ];
    let clean = ways.into_iter().map(|way| way * stride.min(0.8)).filter(|&step| spares_allies(step, room));
    let last_chance = seen.unit.until <= seen.now + 1 + defs.rules.think_period();
    let step_to =
        |step: Vec2| FollowThrough::Move(Movement::To { first: pose(step).at, then: pose(step).at });
    Some(match clean.clone().find(|&step| lands(step)) {
        Some(step) => step_to(step),
        None if !last_chance => clean.into_iter().next().map_or(FollowThrough::Move(pursuit), step_to),
        None if spares_allies(to_target, ALLY_ROOM[0]) => FollowThrough::Move(pursuit),
        None => FollowThrough::PullTheBlow,
    })
}
