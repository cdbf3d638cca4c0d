//! The inputs that take more than a line to work out.

use skirmish_sim::{AttackId, Refusal, Vec2, greater, lesser, unit::Affliction};

use super::appraisal::Appraisal;
use crate::{
    knowledge::{Actor, Allies, Enemy, FAR, Failure, Means, Of, TINY},
    places::clearance,
    reason::Reason,
    tactics::{
        attacks::{AttackPlan, Style},
        blows::{WINDUP_STEP, contact_time, preempts},
        strength::outmatched,
        swings::degrees_between,
    },
};

/// Metres beyond its reach within which an enemy counts as an attacker.
const NEARLY_IN_REACH: f32 = 1.0;
/// Even a harmless blow reads as this much, so that `incoming` tells that one is coming.
const LEAST_INCOMING: f32 = 0.01;
/// Metres a second at which an enemy is moving away, not just shuffling.
const RETREATING: f32 = 1.0;
/// A run that has lasted this many times what an escape takes is not going to be one.
const HOUNDED_AFTER: f32 = 1.5;
/// A pursuer with this share of its speed keeps up, as the runner has to turn at walls.
const KEEPS_UP: f32 = 0.6;
/// Seconds into a run after which being hurt means that it has been caught.
const HEAD_START: f32 = 1.0;
/// Thinks in a jam after which a runner is hemmed in.
const HEMMED_IN: u8 = 4;
/// Metres that a refuge must gain on an enemy to be a way out.
const WAY_OUT: f32 = 1.5;
/// A way with less clearance than this leads through the enemy, not past it.
const SLIPS_PAST: f32 = 0.3;
/// Two units whose bearings from an enemy differ in cosine by less than this are in line, and it means the nearer.
const IN_LINE: f32 = 0.01;
/// Seconds for which an enemy out of sight is taken to keep coming.
const STILL_COMING: f32 = 4.0;

#[inline]
pub fn share(left: f32, most: f32) -> f32 {
    if most > 0.0 { left / most } else { 1.0 }
}

/// `amount` over `rate`, within bounds.
#[inline]
pub fn time_for(amount: f32, rate: f32) -> f32 {
    lesser(amount / greater(rate, TINY), FAR)
}

pub fn charges(me: &Actor) -> f32 {
    let held = me.slots().find(|slot| Some(slot.weapon) == me.body.wielded);
    held.and_then(|slot| Some(share(slot.charges as f32, me.defs()[slot.weapon].charges? as f32).min(1.0)))
        .unwrap_or(1.0)
}

pub fn attackers(me: &Actor, enemies: &[Enemy]) -> f32 {
    enemies.iter().filter(|enemy| enemy.faces() && enemy.is_upon(me, NEARLY_IN_REACH)).count() as f32
}

pub fn fear(it: &Appraisal) -> f32 {
    let bravery = it.me.creature.bravery;
    if bravery >= 1.0 { 0.0 } else { outmatched(it.me, it.enemies, it.allies) * (1.0 - bravery) }
}

pub fn incoming(it: &Appraisal) -> f32 {
    it.blow()
        .map_or(0.0, |blow| (it.me.worth(blow.attack).damage / it.me.body.health).clamp(LEAST_INCOMING, 1.0))
}

pub fn can_preempt(it: &Appraisal) -> bool {
    it.blow().is_some_and(|blow| {
        let attacker = &it.enemies[blow.enemy];
        it.sweep(attacker, Style::default()).is_ok_and(|plan| preempts(it.me, &plan, attacker, blow))
    })
}

#[inline(always)]
pub fn turn_time(me: &Actor, toward: Vec2) -> f32 {
    time_for(degrees_between(toward, me.body.facing), me.form.turn_rate)
}

#[inline]
pub fn band(me: &Actor, enemy: &Enemy) -> f32 {
    me.bands().into_iter().filter(|&band| enemy.distance - enemy.form.radius > band).count() as f32
}

#[inline(always)]
pub fn reach_time(me: &Actor, enemy: &Enemy) -> f32 {
    time_for(greater(lesser(enemy.gap(me), enemy.distance - me.profile.range), 0.0), me.unit.speed)
}

pub fn is_evasive(enemy: &Enemy) -> bool {
    enemy.profile.means.any_of(Means::SHOT) || enemy.closing() < -RETREATING
}

pub fn shot_margin(me: &Actor, enemy: &Enemy) -> f32 {
    // One who runs has its back to the enemy, which goes on the way that it was last seen to face.
    let unseen = me.seconds(me.now - enemy.at).min(STILL_COMING);
    contact_time(me, enemy)
        - unseen * (-enemy.facing.dot(enemy.direction)).max(0.0)
        - me.usable(Means::RANGED).map(|attack| me.time_to_release(attack)).fold(FAR, f32::min)
}

pub fn is_hampered(it: &Appraisal, enemy: &Enemy) -> bool {
    it.may_engage(enemy)
        && it.sweep(enemy, Style::default()).is_err_and(|reason| reason == Reason::AllyInTheWay)
}

#[inline]
pub fn shot(it: &Appraisal, enemy: &Enemy) -> Option<AttackPlan> {
    it.me.has(Means::SHOT).then(|| it.shot(enemy, Style::default()).ok()).flatten()
}

pub fn shot_share(it: &Appraisal, enemy: &Enemy) -> f32 {
    shot(it, enemy).map_or(0.0, |shot| {
        share(shot.value, shot.value + it.sweep(enemy, Style::default()).map_or(0.0, |plan| plan.value))
    })
}

/// Whether it was found to be cornered a moment ago, or is now.
pub fn is_cornered(it: &Appraisal) -> bool {
    it.memory.failures.is_fresh(Failure::Cornered, it.me) || is_cornered_now(it)
}

pub fn is_cornered_now(it: &Appraisal) -> bool {
    let (me, rules, started) = (it.me, it.me.rules(), it.course.chosen_at);
    let Some(enemy) = it.enemies.first().filter(|_| me.has(Means::WEAPON)) else { return false };
    let running = me.body.disengaging;
    let hounded = running
        && me.seconds(me.now - started) > HOUNDED_AFTER * rules.escape_time
        && enemy.distance < rules.escape_distance
        && enemy.form.speed > KEEPS_UP * me.unit.speed;
    let caught = || {
        enemy.form.speed > me.unit.speed
            && me.unit.hurt_at.is_some_and(|hurt| hurt > started + rules.ticks(HEAD_START))
    };
    let no_way_out = || {
        it.place(it.sitings.refuge, None).is_none_or(|at| {
            at.distance(enemy.position) < enemy.distance + WAY_OUT
                || clearance(it.around, &it.enemies[..1], at) < SLIPS_PAST
        })
    };
    hounded
        || (enemy.is_upon(me, WINDUP_STEP)
            && ((running && (caught() || it.walker.jammed >= HEMMED_IN)) || no_way_out()))
}

pub fn has(statuses: &[Affliction], of: Of) -> bool {
    statuses.iter().any(|affliction| affliction.status == of.status())
}

pub fn ready_in(me: &Actor, named: &[AttackId]) -> f32 {
    let (unit, regen) = (me.unit, me.creature.regen);
    let wait = |attack: AttackId| {
        let cost = me.defs()[attack].cost;
        let mut cooldowns = unit.kit.cooldowns.iter().filter(|cooldown| cooldown.attack == attack);
        let cooling = cooldowns
            .next_back()
            .map_or(0.0, |cooldown| me.seconds(cooldown.ready.saturating_sub(me.now + 1)));
        match me.can_attack(attack) {
            Ok(()) => 0.0,
            Err(Refusal::CoolingDown | Refusal::NoStamina | Refusal::NoMana) => {
                let saving = |cost: f32, left: f32, rate| time_for(greater(cost - left, 0.0), rate);
                cooling
                    .max(saving(cost.stamina, unit.stamina, regen.stamina))
                    .max(saving(cost.mana, unit.mana, regen.mana))
            }
            Err(_) => FAR,
        }
    };
    me.carried().filter(|attack| named.contains(attack)).map(wait).fold(FAR, f32::min)
}

pub fn is_faced(enemy: &Enemy, allies: &Allies) -> bool {
    let own = -enemy.facing.dot(enemy.direction);
    let draws_it = |at: Vec2| {
        let (way, distance) = (at - enemy.position).normalize_and_length();
        enemy.facing.dot(way) > own + if distance < enemy.distance { -IN_LINE } else { IN_LINE }
    };
    enemy.faces() && !allies.all().iter().any(|ally| draws_it(ally.position))
}

pub fn best_blast(it: &Appraisal, enemy: &Enemy) -> Option<crate::tactics::blasts::BlastPlan> {
    it.me.has(Means::BLAST).then(|| it.blast(enemy).ok()).flatten()
}

pub fn blast_share(it: &Appraisal, enemy: &Enemy) -> f32 {
    best_blast(it, enemy).map_or(0.0, |blast| {
        let others = shot(it, enemy).into_iter().chain(it.sweep(enemy, Style::default()));
        share(blast.value, blast.value + others.map(|plan| plan.value).fold(0.0, greater))
    })
}

pub fn is_unreachable(it: &Appraisal, enemy: &Enemy) -> bool {
    let is_off_limits = || it.duty.is_some_and(|duty| duty.is_guard()) && !it.may_pursue(enemy);
    enemy.distance > it.me.profile.range
        && (it.memory.failures.is_fresh(Failure::Unreachable(enemy.unit, enemy.position), it.me)
            || is_off_limits())
}

#[inline]
pub fn concern(it: &Appraisal, enemy: &Enemy) -> f32 {
    it.errand().map_or(1.0, |(duty, errand)| errand.concern(duty, it.me, enemy, it.is_current(enemy.unit)))
}
