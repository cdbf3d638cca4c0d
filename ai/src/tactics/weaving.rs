//! Where to stand when a swing lands. Facing is locked in a wind-up, but the feet are free, so one step decides
//! whether the blow catches an ally, a second enemy or nobody.

use arrayvec::ArrayVec;
use skirmish_sim::{
    AttackId, Vec2,
    defs::{Affects, Delivery},
    geometry::Pose,
};

use super::{
    attacks::{ALLY_HORIZON, HOLD},
    swings::clearance,
};
use crate::knowledge::{Actor, Allies, Enemy, TINY};

/// How many of the nearest enemies, and of the nearest allies, it minds.
const MINDED: usize = 4;
/// Metres by which a blow is to overlap an enemy, and to miss an ally, when it is about to land.
const SURE_OVERLAP: f32 = 0.05;
const ALLY_ROOM: f32 = 0.06;
/// Metres more for each second that is left to go wrong, up to [`FORESIGHT`] seconds.
const ROOM_A_SECOND: f32 = 0.6;
const FORESIGHT: f32 = 0.2;
/// None of [`STEPS`] is longer.
const LONGEST_STEP: f32 = 1.25;
/// The steps that it tries from where plain pursuit would take it: ahead and to the left, in metres.
const STEPS: [[f32; 2]; 16] = [
    [0.0, 0.0],
    [0.0, 0.35],
    [0.0, -0.35],
    [-0.2, 0.0],
    [0.35, 0.0],
    [0.25, 0.6],
    [0.25, -0.6],
    [-0.15, 0.5],
    [-0.15, -0.5],
    [0.1, 0.85],
    [0.1, -0.85],
    [0.5, 0.9],
    [0.5, -0.9],
    [0.2, 1.2],
    [0.2, -1.2],
    [0.7, 0.0],
];
/// What each enemy caught besides the target is worth, as it may move, and what each metre of stepping costs.
const BYSTANDER: f32 = 0.6;
const EFFORT: f32 = 0.1;

/// A sweep, made with this facing, that lands in so many seconds.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub attack: AttackId,
    pub facing: Vec2,
    pub lands_in: f32,
}

#[derive(Clone, Copy)]
pub enum Stand {
    /// Wherever following the target takes it.
    InPursuit,
    Aside(Vec2),
}

/// The place from which a stroke touches its target and the most other enemies, and no ally. `None` with no such place.
pub fn best_stand(
    me: &Actor,
    stroke: Stroke,
    target: &Enemy,
    enemies: &[Enemy],
    allies: &Allies,
) -> Option<Stand> {
    let Stroke { attack, facing, lands_in } = stroke;
    let (def, reach, here, radius) = (&me.defs()[attack], me.book.reach(attack), me.here(), me.body.radius);
    let Delivery::Sweep(sweep) = &def.delivery else { return None };
    let (body, stride) = (target.body()?, me.unit.speed * def.mobility * lands_in);
    // One who comes on stops at its own reach.
    let ahead_of = |enemy: &Enemy, velocity: Vec2| {
        let room = (enemy.distance - HOLD * (enemy.profile.melee_reach + radius)).max(0.0);
        let excess = (enemy.closing() * lands_in - room).max(0.0);
        enemy.position + velocity * lands_in + enemy.direction * excess
    };
    let mark = ahead_of(target, body.velocity);
    let hold = (HOLD * (reach.ahead + body.radius)).max(radius + body.radius);
    let pursuit = (mark - here).clamp_length_max((mark.distance(here) - hold).clamp(0.0, stride));

    let near = reach.extent + stride + ALLY_HORIZON;
    let others =
        enemies.iter().take(MINDED).filter(|other| other.unit != target.unit && other.distance < near);
    let others: ArrayVec<_, MINDED> = others
        .filter_map(|other| other.body().map(|body| (ahead_of(other, body.velocity), body.radius)))
        .collect();
    let friends: ArrayVec<_, MINDED> =
        allies.within(near).iter().take(MINDED).map(|ally| me.look(ally)).collect();
    let hurts_allies = me.rules().friendly_fire && def.affects == Affects::Anyone;
    let (room, ends_in) =
        (ALLY_ROOM + ROOM_A_SECOND * lands_in.min(FORESIGHT), lands_in + me.seconds(reach.active));
    let most_others = sweep.max_targets.map_or(MINDED, |most| most.saturating_sub(1) as usize);

    // Most bodies are too far from the swing for any step to bring them into it.
    let longest_step = LONGEST_STEP.min(stride + pursuit.length());
    let is_near_swing = |at: Vec2, radius: f32| {
        clearance(me.book, attack, Pose { at: here + pursuit, facing }, at) - radius < longest_step
    };
    let catchable: ArrayVec<_, MINDED> =
        others.iter().filter(|other| is_near_swing(other.0, other.1)).collect();
    // An ally may keep going until the swing is over, or stop where it is.
    let at_risk: ArrayVec<_, { 2 * MINDED }> = (friends.iter().filter(|_| hurts_allies))
        .flat_map(|ally| {
            [ends_in, lands_in / 2.0].map(|time| (ally.position + ally.velocity * time, ally.radius + room))
        })
        .filter(|&(at, radius)| is_near_swing(at, radius))
        .collect();

    let worth = |step: Vec2, to_beat: f32| {
        let pose = Pose { at: here + step, facing };
        let beyond = |at: Vec2, radius: f32| clearance(me.book, attack, pose, at) - radius;
        let bumps = |at: Vec2, other: f32| at.distance(pose.at) < radius + other;
        let (effort, most) = (EFFORT * step.distance(pursuit), catchable.len().min(most_others));
        if BYSTANDER * most as f32 - effort <= to_beat || beyond(mark, body.radius) >= -SURE_OVERLAP {
            return None;
        }
        let caught = catchable.iter().filter(|&&&(at, radius)| beyond(at, radius) < -SURE_OVERLAP).count();
        let worth = BYSTANDER * caught.min(most) as f32 - effort;
        let is_free = || {
            !bumps(mark, body.radius)
                && !friends.iter().any(|ally| bumps(ally.position, ally.radius))
                && !others.iter().any(|&(at, radius)| bumps(at, radius))
                && me.ground().is_open(here, pose.at, radius)
        };
        (worth > to_beat
            && at_risk.iter().all(|&(at, radius)| beyond(at, radius) > 0.0)
            && (step == pursuit || is_free()))
        .then_some(worth)
    };
    let mut best = None::<(f32, Vec2)>;
    for step in STEPS.iter().map(|&step| (pursuit + facing.rotate(step.into())).clamp_length_max(stride)) {
        best = worth(step, best.map_or(f32::MIN, |best| best.0)).map(|worth| (worth, step)).or(best);
        // With nobody else to catch, the first that will do is the shortest.
        if best.is_some() && (catchable.is_empty() || most_others == 0) {
            break;
        }
    }
    best.map(
        |(_, step)| if step.distance(pursuit) < TINY { Stand::InPursuit } else { Stand::Aside(here + step) },
    )
}
