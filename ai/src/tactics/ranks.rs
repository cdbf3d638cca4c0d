//! How many can fight one enemy at once, and who has to give way.

use std::f32::consts::TAU;

use skirmish_sim::Vec2;

use super::attacks::HOLD;
use crate::knowledge::{Actor, Allies, Enemy, NEIGHBOURHOOD, Role, Side, TINY};

/// The ground round an enemy is tried at this many places, and this is the turn from one to the next.
const PLACES: usize = 12;
const TURN: Vec2 = Vec2::new(0.866_025_4, 0.5);
/// The share of its reach that an attacker needs beside its body, if its swings can hurt allies.
const SWING_ROOM: f32 = 0.85;
/// Metres beyond its reach within which it minds who is ahead of it.
const QUEUE_LENGTH: f32 = 6.0;
/// The same for one that has run into the back of a crowd.
pub const LONGEST_QUEUE: f32 = 12.0;
/// Metres beyond its reach at which the last rank waits. Sent past the queue's end, it would come straight back.
const LAST_RANK: f32 = QUEUE_LENGTH - 1.5;
/// Metres of air between one rank and the next.
const RANK_GAP: f32 = 0.3;
/// Metres by which one who has given way must be nearer to come first again, so that two do not keep swapping.
const OVERTAKING: f32 = 0.6;
/// The share of its own speed at which an ally ahead is getting out of its way.
const MAKING_WAY: f32 = 0.3;
/// The cosine and sine of 70°.
const SLANT: Vec2 = Vec2::new(0.342, 0.94);

/// Which rank it is in before an enemy: 0 if there is room for it beside the allies who are nearer, 1 if it is among
/// the next as many, and so on.
#[inline]
pub fn rank(me: &Actor, enemy: &Enemy, side: Side) -> f32 {
    let (gap, own_role) = (enemy.gap(me), || side.own_claim().map_or(Role::Coming, |claim| claim.role));
    if gap > QUEUE_LENGTH && !(gap < LONGEST_QUEUE && (me.unit.crowded || own_role() == Role::GivingWay)) {
        return 0.0;
    }
    let handicap = |role| if role == Role::GivingWay { OVERTAKING } else { 0.0 };
    let role = own_role();
    let own = enemy.distance + handicap(role);
    let nearer = side.claims_on(enemy.unit).filter(|(_, claim)| {
        claim.role != Role::Shooting
            && claim.origin.from.distance(enemy.position) + handicap(claim.role) < own
    });
    match nearer.count() {
        0 => 0.0,
        ahead => (ahead / room_round(me, enemy, role == Role::GivingWay)) as f32,
    }
}

/// How far beyond its reach one of this rank waits.
pub fn waiting_gap(me: &Actor, rank: f32) -> f32 {
    (rank.max(1.0) * (2.0 * me.body.radius + RANK_GAP)).min(LAST_RANK)
}

/// A slanting step round those who wait ahead of it, so that a crowd spreads and does not trail back in files.
pub fn step_past(me: &Actor, allies: &Allies, way: Vec2) -> Option<Vec2> {
    let stride = 2.0 * me.body.radius;
    let ways = [1.0, -1.0].map(|side| way.rotate(SLANT.with_y(SLANT.y * side * me.handedness())));
    let mut steps =
        ways.into_iter().filter(|&way| !is_hemmed_in(me, allies, way)).map(|way| me.here() + way * stride);
    steps.find(|&to| me.ground().is_open(me.here(), to, me.body.radius))
}

/// Whether an ally stands, or all but stands, right where it would step.
pub fn is_hemmed_in(me: &Actor, allies: &Allies, way: Vec2) -> bool {
    allies.within(NEIGHBOURHOOD).iter().map(|ally| me.look(ally)).any(|ally| {
        let (offset, touching) = (ally.position - me.here(), me.body.radius + ally.radius);
        (0.0..touching + RANK_GAP).contains(&offset.dot(way))
            && offset.perp_dot(way).abs() < touching
            && ally.velocity.dot(way) < MAKING_WAY * me.unit.speed
    })
}

/// How many of its own size and reach fit on the stretch of open ground round an enemy that it comes to.
fn room_round(me: &Actor, enemy: &Enemy, giving_way: bool) -> usize {
    let (ground, radius) = (me.ground(), me.body.radius);
    let ring = (HOLD * (me.profile.melee_reach + enemy.form.radius)).max(radius + enemy.form.radius);
    let spacing =
        2.0 * radius + if me.rules().friendly_fire { SWING_ROOM * me.profile.melee_reach } else { 0.0 };
    let all_round = TAU * ring / spacing;
    if ground.has_room(enemy.position, ring + radius) {
        return (all_round as usize).max(1);
    }
    let is_open = |way: &Vec2| {
        let at = enemy.position + *way * ring;
        ground.has_room(at, radius) && ground.is_open(at, enemy.position, TINY)
    };
    let open_steps = |turn: Vec2| {
        let ways = std::iter::successors(Some(-enemy.direction), |way| Some(way.rotate(turn)));
        ways.skip(1).take(PLACES).take_while(is_open).count()
    };
    let steps = open_steps(TURN) + open_steps(TURN.with_y(-TURN.y));
    // The count goes up and down by one as they move, which is not enough to come forward for.
    let steps = steps.saturating_sub(usize::from(giving_way));
    // An arc has a place at each of its ends.
    (all_round * steps as f32 / PLACES as f32 + 1.0).min(all_round).max(1.0) as usize
}
