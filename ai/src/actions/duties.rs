//! What a unit does apart from the fight at hand: its duty, doors in its way, and looking about.

use skirmish_sim::{
    AttackId, Vec2,
    defs::Affects,
    geometry::Pose,
    heading,
    intent::{Act, Aim, Face},
};

use super::{
    footwork::ARRIVED,
    plan::{Manner, Plan, Planned},
};
use crate::{
    inputs::Appraisal,
    knowledge::{Actor, Duty, Means},
    movement::Destination,
    reason::Reason,
    tactics::{attacks::HOLD, swings::covers},
};

/// Metres from its post within which one who stands there, or is held up on the way, does not stir.
const NEAR_ENOUGH: [f32; 2] = [0.45, 2.0];
/// Metres from which it shoots at a door.
const DOOR_RANGE: f32 = 5.0;
/// Metres of clear air that a blow at a door leaves round an ally.
const ALLY_ROOM: f32 = 0.1;
/// Degrees a second at which it looks round.
const LOOKING_ROUND: f32 = 110.0;
/// An escort that walks at its post looks these degrees to each side in turn, for these seconds.
const ASIDE: f32 = 65.0;
const GLANCE: f32 = 0.8;

pub fn duty(it: &Appraisal, _: &Manner) -> Planned {
    let post = it.memory.errand.as_ref().and_then(|errand| errand.post).ok_or(Reason::NoDuty)?;
    let (me, goal) = (it.me, it.duty_goal().unwrap_or(post.at));
    let is_taken = |at: Vec2| !me.ground().has_room(at, me.body.radius) || it.allies.stand_at(at);
    let away = goal.distance(me.here());
    let slack = if it.walker.heading.is_some() { ARRIVED } else { NEAR_ENOUGH[0] };
    Ok(if away >= slack && (away >= NEAR_ENOUGH[1] || !is_taken(goal)) {
        let keeps_watch = it.duty.is_some_and(Duty::is_escort) && away < NEAR_ENOUGH[1];
        let face = if keeps_watch { from_side_to_side(me, post.facing) } else { Face::Travel };
        Plan { go: Destination::Place(goal), face, ..Default::default() }
    } else if it.enemies.is_empty() {
        Plan {
            face: Face::Point(me.here() + post.facing * me.ground().terrain.size.length()),
            ..Default::default()
        }
    } else {
        Plan::waiting(it.enemies)
    })
}

fn from_side_to_side(me: &Actor, ahead: Vec2) -> Face {
    let side = if (me.now / me.rules().ticks(GLANCE)).is_multiple_of(2) { 1.0 } else { -1.0 };
    Face::Point(
        me.here() + ahead.rotate(heading(side * me.handedness() * ASIDE)) * me.ground().terrain.size.length(),
    )
}

pub fn break_door(it: &Appraisal, manner: &Manner) -> Planned {
    let (me, barrier) =
        (it.me, it.memory.barrier().filter(|barrier| barrier.gain > 0.0).ok_or(Reason::NoDoorInTheWay)?);
    let obstacle = me.defs()[barrier.door].obstacle;
    let rate =
        |attack: &AttackId| me.worth(*attack).direct * me.worth(*attack).blows / me.worth(*attack).duration();
    let attack = me
        .usable(Means::WEAPON)
        .filter(|attack| rate(attack) > 0.0)
        .max_by(|a, b| rate(a).total_cmp(&rate(b)));
    let door = &me.ground().terrain.obstacles[obstacle.index()].footprint;
    // A little in from the jamb, or the blow might meet the wall.
    let at = door.nearest(me.here().lerp(door.inward(me.here(), me.body.radius), 0.5));
    let reach = attack.map_or(me.profile.melee_reach, |attack| me.book.reach(attack).ahead).min(DOOR_RANGE);
    let is_clear = me.ground().blocker(me.here(), 0.0, at.move_towards(me.here(), ALLY_ROOM), 0.0).is_none();
    if !is_clear || at.distance(me.here()) > (HOLD * reach).max(me.body.radius + ARRIVED) {
        let before = at.move_towards(me.here(), me.body.radius + ALLY_ROOM);
        return Ok(Plan {
            go: Destination::Place(if is_clear { before } else { barrier.threshold }),
            ..Default::default()
        });
    }
    let pose = Pose { at: me.here(), facing: (at - me.here()).normalize_or(me.body.facing) };
    let spares_allies = |&attack: &AttackId| {
        let from = if me.defs()[attack].placed().is_some() { Pose { at, ..pose } } else { pose };
        let mut allies = it.allies.bodies();
        !(manner.style.spare_allies
            && me.rules().friendly_fire
            && me.defs()[attack].affects == Affects::Anyone)
            || allies.all(|ally| !covers(me.book, attack, from, ally.position, ally.radius + ALLY_ROOM))
    };
    let in_reach =
        |attack: &AttackId| rate(attack) > 0.0 && me.book.reach(*attack).ahead >= at.distance(me.here());
    let best = me
        .usable(Means::WEAPON)
        .filter(in_reach)
        .filter(spares_allies)
        .max_by(|a, b| rate(a).total_cmp(&rate(b)));
    let strike = |attack| Act::Attack { attack, aim: Aim::Point(at), within: f32::INFINITY, repeat: true };
    Ok(Plan { act: best.map_or(Act::Nothing, strike), face: Face::Point(at), ..Default::default() })
}

pub fn look(it: &Appraisal, manner: &Manner) -> Planned {
    let me = it.me;
    let turn = LOOKING_ROUND * me.seconds(me.book.think_period) * me.handedness();
    let at = match manner.place {
        Some(_) => manner.place(it, None)?,
        None => me.here() + me.body.facing.rotate(heading(turn.clamp(-90.0, 90.0))),
    };
    Ok(Plan { face: Face::Point(at), ..Default::default() })
}
