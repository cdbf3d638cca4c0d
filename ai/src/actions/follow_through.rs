//! Footwork during a wind-up: facing is locked, but a step or two still decides whom the blow catches.

use skirmish_sim::{
    Vec2,
    defs::{Affects, Delivery},
    geometry::Pose,
    intent::Movement,
    unit::{Activity, Phase, Swing},
};

use crate::{
    knowledge::{Actor, Allies, Enemy, Means},
    tactics::{
        attacks::{ALLY_HORIZON, HOLD, Style},
        swings::covers,
        weaving::{Stand, Stroke, best_stand},
    },
};

/// Metres of clear air that it wants round an ally.
const ALLY_ROOM: f32 = 0.06;
/// Metres more for each second that is left to go wrong, up to [`FORESIGHT`] seconds.
const ROOM_A_SECOND: f32 = 0.8;
const FORESIGHT: f32 = 0.2;
/// Metres by which a blow must overlap its target to be counted on.
const SURE_OVERLAP: f32 = 0.05;
/// The longest step, in metres, that it takes to spare an ally.
const SIDESTEP: f32 = 0.8;
/// What keeps a diagonal step within a stride, forward and (being slower) backward.
const DIAGONAL: f32 = 0.7;
const BACK_DIAGONAL: f32 = 0.6;

/// What to do about the sweep that a unit is winding up.
#[derive(Clone, Copy, Debug)]
pub enum FollowThrough {
    Move(Movement),
    /// An ally would be hit wherever it stepped.
    PullTheBlow,
}

/// `None` unless it is winding up a sweep.
#[inline]
pub fn follow_through(me: &Actor, enemies: &[Enemy], allies: &Allies, style: Style) -> Option<FollowThrough> {
    let Activity::Attacking(Swing { phase: Phase::Windup, attack, aim, .. }) = me.unit.activity else {
        return None;
    };
    let (def, reach) = (&me.defs()[attack], me.book.reach(attack));
    let Delivery::Sweep(sweep) = &def.delivery else { return None };
    if sweep.placed.is_some() {
        return Some(FollowThrough::Move(me.unit.intent.movement));
    }
    let hostile = me.worth(attack).means.any_of(Means::MELEE);
    let target = enemies.iter().find(|enemy| hostile && Some(enemy.unit) == aim.unit());
    let left = me.seconds(me.unit.until.saturating_sub(me.now + 1));
    let stroke = Stroke { attack, facing: me.body.facing, lands_in: left };
    let stand =
        target.filter(|_| style.weave).and_then(|target| best_stand(me, stroke, target, enemies, allies));
    if let Some(Stand::Aside(at)) = stand {
        return Some(FollowThrough::Move(Movement::To { first: at, then: at }));
    }
    let target = target.and_then(|enemy| Some((enemy.unit, enemy.body()?)));
    let stride = me.unit.speed * def.mobility * left;
    let (pursuit, to_target) = match target {
        Some((unit, body)) => {
            let hold = ((reach.ahead + body.radius) * HOLD).max(me.body.radius + body.radius);
            let offset = body.position + body.velocity * left - me.here();
            let step = offset.clamp_length_max((offset.length() - hold).clamp(0.0, stride));
            (Movement::Follow { unit, distance: hold }, step)
        }
        None if hostile => (Movement::Stay, Vec2::ZERO),
        None => (me.unit.intent.movement, Vec2::ZERO),
    };
    let pursuit = FollowThrough::Move(pursuit);
    if stand.is_some() || !(style.spare_allies && me.rules().friendly_fire && def.affects == Affects::Anyone)
    {
        return Some(pursuit);
    }

    let allies = allies.within(reach.extent + stride + ALLY_HORIZON);
    let pose = |step: Vec2| Pose { at: me.here() + step, facing: me.body.facing };
    let spares_allies = |step: Vec2, room: f32| {
        allies.iter().map(|ally| me.look(ally)).all(|ally| {
            // The ally may keep going until the swing is over, or stop where it is.
            let clear_after = |time: f32| {
                !covers(me.book, attack, pose(step), ally.position + ally.velocity * time, ally.radius + room)
            };
            clear_after(left + me.seconds(reach.active)) && clear_after(left / 2.0)
        })
    };
    let room = ALLY_ROOM + ROOM_A_SECOND * left.min(FORESIGHT);
    if spares_allies(to_target, room) {
        return Some(pursuit);
    }
    let lands = |step: Vec2| {
        target.is_some_and(|(_, body)| {
            covers(
                me.book,
                attack,
                pose(step),
                body.position + body.velocity * left,
                body.radius - SURE_OVERLAP,
            )
        })
    };
    let steps = sidesteps(me).into_iter().map(|way| way * stride.min(SIDESTEP));
    let mut clean = steps.filter(|&step| spares_allies(step, room));
    let last_chance = me.unit.until <= me.now + 1 + me.book.think_period;
    let step_to =
        |step: Vec2| FollowThrough::Move(Movement::To { first: pose(step).at, then: pose(step).at });
    Some(match clean.clone().find(|&step| lands(step)) {
        Some(step) => step_to(step),
        None if !last_chance => clean.next().map_or(pursuit, step_to),
        None if spares_allies(to_target, ALLY_ROOM) => pursuit,
        None => FollowThrough::PullTheBlow,
    })
}

/// The ways that it can step, the least drastic first.
fn sidesteps(me: &Actor) -> [Vec2; 8] {
    let ahead = me.body.facing;
    let (side, back) = (ahead.perp(), -ahead * me.rules().backward_speed);
    [
        Vec2::ZERO,
        side,
        -side,
        (ahead + side) * DIAGONAL,
        (ahead - side) * DIAGONAL,
        (back + side) * BACK_DIAGONAL,
        (back - side) * BACK_DIAGONAL,
        back,
    ]
}
