//! Where to set a placed attack down.

use arrayvec::ArrayVec;
use skirmish_sim::{
    AttackId, Vec2,
    defs::{Affects, Delivery},
    geometry::Pose,
    intent::{Act, Aim},
    observation::ATTENTION,
    unit::Body,
};

use super::{
    attacks::{OVERKILL, cost_in_time},
    outcome::Attempt,
    swings::clearance,
};
use crate::{
    knowledge::{Actor, Allies, Enemy, MOST_ENEMIES, Means},
    reason::Reason,
};

/// The most seconds for which a body is taken to keep going as it does.
const LEAD: f32 = 1.5;
/// What a point of harm to an ally counts for, and the metres that it leaves round one.
const ALLY_HARM: f32 = 3.0;
const ALLY_ROOM: f32 = 0.4;
/// What an enemy at the very edge counts for beside one in the middle, as it is out with a step.
const AT_THE_EDGE: f32 = 0.7;
/// What an enemy counts for that the same attack of its side is already going to strike.
const COVERED: f32 = 0.3;
/// Seconds for which an enemy out of sight is taken to be where it was.
const STILL_THERE: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct BlastPlan {
    attack: AttackId,
    pub at: Vec2,
    /// Expected damage a second, as for any attack.
    pub value: f32,
    /// How many enemies it should catch.
    pub catch: u8,
}

impl BlastPlan {
    pub fn act(&self) -> Act {
        Act::Attack { attack: self.attack, aim: Aim::Point(self.at), within: f32::INFINITY, repeat: true }
    }
}

/// The blast that does most, of those that catch this enemy.
pub fn best_blast(
    me: &Actor,
    enemy: &Enemy,
    enemies: &[Enemy],
    allies: &Allies,
) -> Result<BlastPlan, Reason> {
    let mut best = Err(Reason::NoUsableAttack);
    for attack in me.usable(Means::BLAST) {
        match (aim(me, attack, enemy, enemies, allies), best) {
            (Ok(plan), Ok(BlastPlan { value, .. })) if plan.value <= value => {}
            (Err(_), Ok(_)) => {}
            (better, _) => best = better,
        }
    }
    best
}

fn aim(
    me: &Actor,
    id: AttackId,
    target: &Enemy,
    enemies: &[Enemy],
    allies: &Allies,
) -> Result<BlastPlan, Reason> {
    let (attack, worth, extent) = (&me.defs()[id], me.worth(id), me.book.reach(id).extent);
    let (Delivery::Sweep(sweep), Some(placed)) = (&attack.delivery, attack.placed()) else {
        return Err(Reason::NoUsableAttack);
    };
    let is_known = |enemy: &&Enemy| me.seconds(me.now - enemy.at) <= STILL_THERE;
    if !is_known(&target) {
        return Err(Reason::Unseen);
    } else if target.distance > placed.range + extent {
        return Err(Reason::OutOfRange);
    }
    let lead = (me.time_to_release(id) + me.seconds(placed.delay)).min(LEAD);
    // One who is coming at it will stop when it gets there.
    let later = |body: &Body| {
        let step = body.velocity * lead;
        body.position
            + if step.dot(me.here() - body.position) > 0.0 {
                step.clamp_length_max(body.position.distance(me.here()))
            } else {
                step
            }
    };
    let place_of = |enemy: &Enemy| enemy.body().map_or(enemy.position, later);
    let marks: ArrayVec<_, MOST_ENEMIES> = (enemies.iter().filter(is_known))
        .filter(|enemy| place_of(enemy).distance(place_of(target)) < 2.0 * (extent + enemy.form.radius))
        .map(|enemy| {
            let (at, region) =
                (place_of(enemy), me.defs()[enemy.form.silhouette].aimed_region(attack.region));
            let harm = (Attempt::new(me, id, enemy).here().on(region).worth() * worth.blows)
                .min(OVERKILL * enemy.health(me));
            let mut coming =
                me.blasts().iter().filter(|it| it.attack == id && me.side_of(it.attacker) == me.body.side);
            let is_covered = coming.any(|blast| clearance(me.book, id, blast.pose, at) < enemy.form.radius);
            (at, enemy.form.radius, if is_covered { harm * COVERED } else { harm })
        })
        .collect();
    let endangered = (me.rules().friendly_fire && attack.affects == Affects::Anyone).then(|| allies.bodies());
    let friends: ArrayVec<_, ATTENTION> = endangered.into_iter().flatten().collect();

    let (spot, middle) =
        (place_of(target), marks.iter().map(|mark| mark.0).sum::<Vec2>() / marks.len() as f32);
    // Just off the target on the side away from a friend, so that it is caught and the friend is not.
    let clear_of = friends.iter().map(|friend| spot + (spot - friend.position).normalize_or_zero() * extent);
    let aims =
        [spot, middle].into_iter().chain(marks.iter().map(|mark| mark.0.midpoint(spot))).chain(clear_of);
    let mut best = Err(Reason::OutOfRange);
    for at in aims.map(|aim| placed.landing(me.ground(), me.body, aim)) {
        let pose = Pose { at, facing: (at - me.here()).normalize_or(me.body.facing) };
        let catches = |place: Vec2, radius: f32| {
            clearance(me.book, id, pose, place) < radius && me.ground().blocker(at, 1.0, place, 1.0).is_none()
        };
        let caught = marks.iter().filter(|mark| catches(mark.0, mark.1));
        let caught = caught.take(sweep.max_targets.map_or(usize::MAX, |most| most as usize));
        let depth = |place: Vec2| 1.0 - (1.0 - AT_THE_EDGE) * (place.distance(at) / extent).min(1.0);
        let struck = |friend: &&&Body| {
            [friend.position, later(friend)].iter().any(|&place| catches(place, friend.radius + ALLY_ROOM))
        };
        let catch = caught.clone().count() as u8;
        let harm = caught.map(|mark| mark.2 * depth(mark.0)).sum::<f32>()
            - ALLY_HARM
                * (worth.listed_damage() + worth.extras)
                * friends.iter().filter(struck).count() as f32;
        let value = harm / (me.time_to_release(id) + worth.follow_through + cost_in_time(me, attack));
        best = match best {
            _ if !catches(spot, target.form.radius) => best,
            Ok(BlastPlan { value: to_beat, .. }) if value <= to_beat => best,
            _ if value > 0.0 => Ok(BlastPlan { attack: id, at, value, catch }),
            _ => Err(if harm < 0.0 { Reason::AllyInTheWay } else { Reason::NoGoodToDo }),
        };
    }
    best
}
