//! Where each unit turns and tries to go in this tick.

use glam::Vec2;

use super::terrain::{Gait, Moves};
use crate::{
    defs::*,
    ids::UnitId,
    intent::*,
    measures::{greater, lesser},
    rulebook::Rulebook,
    state::{Scene, State},
    unit::*,
};

#[inline]
pub fn steer(book: &Rulebook, state: &mut State, id: UnitId, moves: &mut Moves) {
    let (pace, look) = freedom(state.scene(book), id);
    let (bodies, unit) = (&mut state.bodies[..], &mut state.units[id.index()]);
    let body = &bodies[id.index()];
    if unit.driven {
        if unit.push.ticks > 0 {
            let (gait, step) = yield_to_push(&mut unit.push, Vec2::ZERO);
            moves.add(id, step, gait, body.radius);
        }
        return;
    }
    if matches!(look, Look::Rooted) && !unit.crowded && unit.push.ticks == 0 {
        bodies[id.index()].velocity = Vec2::ZERO;
        return;
    }
    let mut gait = Gait::Walk;
    let mut step = if pace > 0.0 { walk(book, bodies, body, unit, pace) } else { Vec2::ZERO };
    let wanted = match look {
        Look::Locked | Look::Rooted => Vec2::ZERO,
        Look::At(aim) => aim.point(bodies).map_or(Vec2::ZERO, |point| point - body.position),
        Look::AsIntended => intended_facing(bodies, body, unit, step),
    };
    let facing = turn(body.facing, wanted, unit.turn);
    match unit.activity {
        Activity::Dashing { step: dash } => step = dash,
        Activity::Attacking(Swing { phase: Phase::Active, attack, .. }) => {
            if let Delivery::Sweep(Sweep { lunge, .. }) = book.defs[attack].delivery
                && lunge > 0.0
            {
                (gait, step) = (Gait::Lunge, facing * lunge / book.reach(attack).active as f32);
            }
        }
        Activity::Ready
        | Activity::Attacking(_)
        | Activity::Parrying { .. }
        | Activity::Guarding
        | Activity::Stunned
        | Activity::Busy(_) => {}
    }

    let body = &mut bodies[id.index()];
    if unit.push.ticks > 0 {
        (gait, step) = yield_to_push(&mut unit.push, step);
    } else if let Movement::To { first, then } = &mut unit.intent.movement
        && (body.position + step).distance_squared(*first) < 1e-6
    {
        *first = *then;
    }
    body.facing = facing;
    if step != Vec2::ZERO || unit.crowded {
        moves.add(id, step, gait, body.radius);
    } else {
        body.velocity = Vec2::ZERO;
    }
    state.note_look(id, wanted);
}

/// The step of a unit that is being pushed, and would otherwise take `own`.
fn yield_to_push(push: &mut Push, own: Vec2) -> (Gait, Vec2) {
    // It slows evenly, so the way left goes as the square of the time left, at any tick rate.
    push.ticks -= 1;
    let time_left = (push.ticks as f32 - push.spare).clamp(0.0, push.time_left);
    let kept = if time_left > 0.0 { time_left / push.time_left } else { 0.0 };
    let step = push.remaining * (1.0 - kept * kept);
    (push.remaining, push.time_left) = (push.remaining - step, time_left);
    // A push that ends within a tick leaves it the rest of that tick.
    let own = own * push.spare;
    if push.ticks == 0 && own.length_squared() > step.length_squared() {
        (Gait::Walk, step + own)
    } else {
        (Gait::Pushed, step)
    }
}

enum Look {
    Locked,
    /// Locked, and nothing that it does moves it. Much of a fight is spent so.
    Rooted,
    At(Aim),
    AsIntended,
}

/// The share of its speed that a unit's activity leaves it, and where that lets it look.
#[inline]
fn freedom(scene: Scene, id: UnitId) -> (f32, Look) {
    match scene.unit(id).activity {
        Activity::Ready | Activity::Busy(Task::Draw(_)) => (1.0, Look::AsIntended),
        Activity::Attacking(swing) => {
            let attack = &scene.defs()[swing.attack];
            match (&attack.delivery, swing.phase) {
                (Delivery::Shot(_), Phase::Recovery) => (attack.mobility, Look::AsIntended),
                (Delivery::Shot(_), _) => (attack.mobility, Look::At(swing.aim)),
                (Delivery::Sweep(_), Phase::Windup) => (attack.mobility, Look::Locked),
                (Delivery::Sweep(_), Phase::Active) => (0.0, Look::Locked),
                (Delivery::Sweep(_), Phase::Recovery) => (0.0, Look::Rooted),
            }
        }
        Activity::Guarding => (scene.guard(id).map_or(1.0, |guard| guard.speed), Look::AsIntended),
        Activity::Dashing { .. } | Activity::Busy(Task::TakePosture(_) | Task::SwapPlate) => {
            (0.0, Look::AsIntended)
        }
        Activity::Parrying { .. } | Activity::Stunned | Activity::Busy(_) => (0.0, Look::Rooted),
    }
}

#[inline]
fn walk(book: &Rulebook, bodies: &[Body], body: &Body, unit: &Unit, pace: f32) -> Vec2 {
    let stride = unit.speed * pace * book.dt;
    let (offset, short_by) = match unit.intent.movement {
        Movement::Stay => return Vec2::ZERO,
        Movement::Along(direction) => (direction * stride, 0.0),
        Movement::To { first, .. } => (first - body.position, 0.0),
        Movement::Follow { unit: other, distance } => match &bodies[other.index()] {
            other if other.is_active() => (other.position - body.position, distance),
            _ => return Vec2::ZERO,
        },
    };
    if offset.length_squared() <= (short_by + 1e-4) * (short_by + 1e-4) {
        return Vec2::ZERO;
    }
    let length = offset.length();
    let direction = offset / length;
    let backwards = greater(-direction.dot(body.facing), 0.0);
    let stride = stride * (1.0 - backwards * (1.0 - book.rules().backward_speed));
    direction * lesser(stride, length - short_by)
}

/// The direction that a free unit wants to face, of any length. Zero keeps its facing.
#[inline]
fn intended_facing(bodies: &[Body], body: &Body, unit: &Unit, step: Vec2) -> Vec2 {
    let toward = |aim: Aim| aim.point(bodies).map(|point| point - body.position);
    match unit.intent.act {
        Act::Attack { aim, within, .. } => {
            if let Some(offset) = toward(aim).filter(|offset| offset.length_squared() <= within * within) {
                return offset;
            }
        }
        Act::Overwatch { at, .. } => return at - body.position,
        Act::Nothing
        | Act::Parry
        | Act::Guard
        | Act::Dash { .. }
        | Act::Wield(_)
        | Act::SwitchForm(_)
        | Act::PickUp(_)
        | Act::SwapPlate
        | Act::CallOut { .. } => {}
    }
    match (unit.intent.face, unit.activity) {
        (Face::Travel, Activity::Dashing { step }) => step,
        (Face::Travel, _) => step,
        (Face::Point(point), _) => point - body.position,
        (Face::Unit(unit), _) => toward(Aim::Unit { unit, region: None }).unwrap_or(Vec2::ZERO),
    }
}

/// Turns `facing` toward `wanted` by no more than the rotation `most`.
#[inline]
fn turn(facing: Vec2, wanted: Vec2, most: Vec2) -> Vec2 {
    let length_squared = wanted.length_squared();
    let aside = facing.perp_dot(wanted);
    let faces_it = aside * aside <= 1e-10 * length_squared && facing.dot(wanted) >= 0.0;
    if faces_it || length_squared < 1e-12 || most.y == 0.0 && most.x > 0.0 {
        return facing;
    }
    let wanted = wanted / length_squared.sqrt();
    if facing.dot(wanted) >= most.x {
        return wanted;
    }
    let side = if aside < 0.0 { -most.y } else { most.y };
    facing.rotate(Vec2::new(most.x, side)).normalize()
}
