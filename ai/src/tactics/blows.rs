//! Blows that are on their way to a unit: when they land, and whether it can beat or dodge them.

use skirmish_sim::{
    AttackId, Ticks, Vec2, geometry::Pose, observation::Tell, terrain::Barriers, unit::Activity,
};

use super::{attacks::AttackPlan, hazards::shuns, swings::covers};
use crate::{
    knowledge::{Actor, Allies, Enemy, FAR, Means, TINY},
    reason::Reason,
};

/// Metres beyond its reach that an enemy can still step during a wind-up.
pub const WINDUP_STEP: f32 = 1.5;
/// Metres beyond which no sweep is looked out for.
const SWEEP_HORIZON: f32 = 8.0;
/// An attacker is taken to stop at this share of its reach.
const ATTACKER_STOPS: f32 = 0.8;
/// Metres by which a blow must miss to be called a miss.
const GRAZE: f32 = 0.05;
/// The cosine of 26°. A unit that faces within this of an enemy can swing without first turning.
const SQUARED_UP: f32 = 0.9;
/// Stands in for a speed of zero that is to be divided by.
pub(super) const STANDSTILL: f32 = 0.01;
/// The shares of its dash that a dodge tries. The shortest that works leaves it nearest for the counter.
const DODGE_LENGTHS: [f32; 3] = [0.4, 0.7, 1.0];
/// Metres under which a dash is not worth its cooldown.
const LEAST_DODGE: f32 = 0.2;
/// A dodge must get clear with this many metres to spare, as it starts a tick late.
const DODGE_SPARE: f32 = 0.15;
/// How many of the nearest enemies a dodge avoids running into.
const DODGE_MINDS: usize = 4;

/// A wind-up that a unit stands in the way of.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    /// An index in the list of enemies.
    pub enemy: usize,
    pub attack: AttackId,
    pub lands_in: Ticks,
}

/// The first blow that will land on it. A shot counts only if it has a guard, a parry or a roll to meet it with.
#[inline]
pub fn first_blow(me: &Actor, enemies: &[Enemy]) -> Option<Blow> {
    let meets_shots = me.has(Means::GUARD.with(Means::PARRY)) || roll_time(me) > 0;
    let feared = if meets_shots { Means::MELEE.with(Means::SHOT) } else { Means::MELEE };
    let near = enemies.iter().filter(|enemy| {
        enemy.sight.is_some()
            && (meets_shots || (enemy.distance < SWEEP_HORIZON && enemy.is_upon(me, WINDUP_STEP)))
    });
    let blows = near.filter_map(|enemy| {
        let Tell::WindingUp { attack, lands_in } = enemy.tell(me) else { return None };
        let blow = Blow { enemy: enemy.index.into(), attack, lands_in };
        (me.worth(attack).means.any_of(feared) && would_hit(me, enemy, blow, me.here())).then_some(blow)
    });
    blows.min_by_key(|blow| blow.lands_in)
}

/// Whether a blow would catch it at `at`, if the attacker follows it there as best it can.
fn would_hit(me: &Actor, attacker: &Enemy, blow: Blow, at: Vec2) -> bool {
    let Some(body) = attacker.body() else { return false };
    let pace = attacker.form.speed * me.defs()[blow.attack].mobility;
    let room = (at.distance(attacker.position) - ATTACKER_STOPS * me.book.reach(blow.attack).ahead).max(0.0);
    let advance = (at - attacker.position).clamp_length_max((pace * me.seconds(blow.lands_in)).min(room));
    let pose = Pose { at: attacker.position + advance, facing: body.facing };
    covers(me.book, blow.attack, pose, at, me.body.radius + GRAZE)
}

/// How soon an enemy could land a melee blow on it.
#[inline]
pub fn contact_time(me: &Actor, enemy: &Enemy) -> f32 {
    let profile = enemy.profile;
    let reach = profile.melee_reach + me.body.radius;
    let busy = match enemy.tell(me) {
        Tell::Occupied { free_in } => me.seconds(free_in),
        Tell::WindingUp { attack, lands_in } if me.worth(attack).means.any_of(Means::MELEE) => {
            if enemy.distance < reach + WINDUP_STEP {
                return me.seconds(lands_in);
            }
            me.seconds(lands_in)
        }
        Tell::WindingUp { .. } | Tell::Nothing | Tell::Defending => 0.0,
    };
    if !profile.means.any_of(Means::MELEE) {
        return FAR;
    }
    let gap = (enemy.distance - profile.melee_reach - me.body.radius).max(0.0);
    (busy + gap / enemy.form.speed.max(TINY) + profile.windup).min(FAR)
}

/// Whether an attack of its own would land before a blow, and cancel it.
pub fn preempts(me: &Actor, plan: &AttackPlan, attacker: &Enemy, blow: Blow) -> bool {
    (matches!(me.unit.activity, Activity::Ready) || me.winding_up().is_some())
        && me.body.facing.dot(attacker.direction) > SQUARED_UP
        && me.time_to_release(plan.attack) < me.seconds(blow.lands_in)
        && attacker.distance <= plan.within
        && plan.damage > attacker.creature(me).poise
}

/// Whether going in to attack an enemy would take it from safety into that enemy's blow.
#[inline]
pub fn walks_into_blow(me: &Actor, plan: &AttackPlan, enemy: &Enemy) -> bool {
    let Some(blow) = blow_in_the_air(me, enemy) else { return false };
    let (time, speed) = (me.seconds(blow.lands_in), me.unit.speed);
    let walk = (enemy.distance - plan.within).max(0.0) / speed.max(STANDSTILL);
    let cancels_it = walk + me.time_to_release(plan.attack) < time && plan.damage > enemy.creature(me).poise;
    let lasts = me.seconds(me.book.reach(blow.attack).active);
    let step = (enemy.distance - plan.hold).clamp(0.0, speed * (time + lasts));
    !cancels_it
        && me.worth(blow.attack).means.any_of(Means::MELEE)
        && !would_hit(me, enemy, blow, me.here())
        && would_hit(me, enemy, blow, me.here() + enemy.direction * step)
}

/// The attack that an enemy is winding up or may still be swinging.
#[inline]
fn blow_in_the_air(me: &Actor, enemy: &Enemy) -> Option<Blow> {
    let (attack, lands_in) = match enemy.tell(me) {
        Tell::WindingUp { attack, lands_in } => (attack, lands_in),
        Tell::Occupied { .. } => {
            let body = enemy.body()?;
            let (since_release, active) = (me.now - body.noise.0, |&id: &AttackId| me.book.reach(id).active);
            let attacks = me.defs()[body.wielded?].attacks.iter().copied();
            (attacks.filter(|id| active(id) > since_release + 1).min_by_key(active)?, 0)
        }
        Tell::Nothing | Tell::Defending => return None,
    };
    Some(Blow { enemy: enemy.index.into(), attack, lands_in })
}

/// For how long its dash makes it invulnerable.
#[inline]
pub fn roll_time(me: &Actor) -> Ticks {
    me.creature.dash.map_or(0, |dash| dash.invulnerable)
}

/// A dash, as a direction and a distance, that gets it clear of a blow in time, or rolls it through.
pub fn dodge(me: &Actor, blow: Blow, enemies: &[Enemy], allies: &Allies) -> Result<(Vec2, f32), Reason> {
    let dash = me.ready_dash()?;
    let (attacker, here, width) = (&enemies[blow.enemy], me.here(), 2.0 * me.body.radius);
    let flight =
        me.shot_of(blow.attack).and_then(|shot| shot.speed).map_or(0.0, |speed| attacker.distance / speed);
    let over_in = blow.lands_in + me.book.reach(blow.attack).active + me.rules().ticks(flight);
    let (is_sweep, rolls) = (me.worth(blow.attack).means.any_of(Means::MELEE), over_in <= dash.invulnerable);
    if !is_sweep && !rolls {
        return Err(Reason::ShotFollows);
    }
    let in_time = (dash.speed * me.unit.speed * me.seconds(blow.lands_in)).min(dash.distance);
    let is_free = |to: Vec2| {
        let enemies = enemies.iter().take(DODGE_MINDS).map(|enemy| enemy.position);
        let mut others = enemies.chain(allies.within(in_time + width).iter().map(|ally| ally.position));
        me.ground().sweep(here, to - here, me.body.radius, Barriers::Walking).is_none()
            && others.all(|other| other.distance(to) > width)
            && !shuns(me, to)
    };
    let away = -attacker.direction;
    let side = away.perp() * me.handedness();
    let ways = [side, -side, (away + side).normalize(), (away - side).normalize(), away];
    let mut dashes = DODGE_LENGTHS.into_iter().flat_map(|share| ways.map(|way| (way, in_time * share)));
    let gets_clear = |&(way, distance): &(Vec2, f32)| {
        distance > LEAST_DODGE
            && !would_hit(me, attacker, blow, here + way * (distance - DODGE_SPARE))
            && is_free(here + way * distance)
    };
    // A roll need not get clear, nor even get far.
    let length = DODGE_LENGTHS[0] * dash.distance;
    let roll = || {
        ways.into_iter().find(|&way| is_free(here + way * length)).map_or((side, 0.0), |way| (way, length))
    };
    dashes.find(gets_clear).filter(|_| is_sweep).or_else(|| rolls.then(roll)).ok_or(Reason::NoDodgeInTime)
}
