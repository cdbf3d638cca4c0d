//! What each melee attack is worth against an enemy, and when to start it.

use skirmish_sim::{
    AttackId,
    defs::{Affects, Delivery},
    geometry::Pose,
};

use super::{
    attacks::{ALLY_HORIZON, AttackPlan, HOLD, MARGIN, OVERKILL, Style, cost_in_time, pick},
    blows::{STANDSTILL, contact_time},
    outcome::{Attempt, is_suicidal},
    swings::{covers, half_width},
    weaving::{Stroke, best_stand},
};
use crate::{
    knowledge::{Actor, Allies, Enemy, FAR, Means},
    reason::Reason,
};

/// Metres of clear air that a swing leaves round an ally.
const ALLY_ROOM: f32 = 0.2;
/// Metres before a swing would start at which it begins to mind its allies. Further off, they will have moved.
const SOON: f32 = 0.8;
/// The share of the ground closed during a wind-up that it counts on, as either may hesitate.
const COUNTED_ADVANCE: f32 = 0.9;
/// Metres between two bodies at which a swing starts at the latest, and at which the attacker stops at the nearest.
const LEAST_START: f32 = 0.05;
const LEAST_HOLD: f32 = 0.02;
/// It closes to this many metres inside where its swing starts, so that it keeps gaining on a runner.
const GAINING: f32 = 0.1;
/// Metres a second at which it is taken to close on one who is as fast.
const LEAST_CLOSING: f32 = 0.5;
/// A blow is sure until its target drifts half of the swing's width, and has no hope at this much of it.
const HOPELESS_DRIFT: f32 = 1.5;
/// The chance that is left even then, as the target may stop or turn.
const LEAST_CHANCE: f32 = 0.2;
/// Metres beyond a swing's start within which a second enemy may be caught too.
const BYSTANDER_REACH: f32 = 1.0;
/// How many of the nearest enemies are tried for that.
const BYSTANDERS: usize = 6;
/// What a blow is worth if it lands first and cancels the enemy's, and if it is likely to be cancelled.
const FIRST_BLOW: f32 = 1.25;
const SECOND_BLOW: f32 = 0.7;
/// An attack that does nothing still has this much, so that the quickest of such attacks is picked.
const LEAST_DAMAGE: f32 = 0.01;

/// The best melee attack on an enemy, or why there is none.
pub fn best_sweep(
    me: &Actor,
    enemy: &Enemy,
    enemies: &[Enemy],
    allies: &Allies,
    style: Style,
) -> Result<AttackPlan, Reason> {
    let mut reason = Reason::NoUsableAttack;
    let plans = me
        .usable(Means::MELEE)
        .filter(|&attack| !is_suicidal(me, attack))
        .map(|attack| weigh_sweep(me, attack, enemy, enemies, style.anticipate));
    let safe = plans.filter(|plan| {
        let soon = enemy.distance < plan.within + SOON;
        let can_weave = || {
            let stroke = Stroke {
                attack: plan.attack,
                facing: enemy.direction,
                lands_in: me.time_to_release(plan.attack),
            };
            style.weave && best_stand(me, stroke, enemy, enemies, allies).is_some()
        };
        // One who weaves settles it as the swing goes, and need not before it is free to start one.
        let undecided =
            style.weave && (me.winding_up().is_some() || me.rooted_for() > me.seconds(me.book.think_period));
        let endangers = style.spare_allies
            && soon
            && !undecided
            && endangers_ally(me, allies, plan, enemy)
            && !can_weave();
        if endangers {
            reason = Reason::AllyInTheWay;
        }
        !endangers
    });
    pick(me, style.choose, safe).ok_or(reason)
}

pub fn weigh_sweep(
    me: &Actor,
    id: AttackId,
    enemy: &Enemy,
    enemies: &[Enemy],
    anticipate: bool,
) -> AttackPlan {
    let (attack, worth) = (&me.defs()[id], me.worth(id));
    let touching = me.body.radius + enemy.form.radius;
    let reach = me.book.reach(id).ahead + enemy.form.radius - MARGIN;
    let within =
        if anticipate { early_start(me, id, enemy, reach).max(touching + LEAST_START) } else { reach };
    let walk = (enemy.distance - within).max(0.0) / (me.unit.speed + enemy.closing()).max(LEAST_CLOSING);
    let lands_in = walk + me.time_to_release(id);

    // Facing is locked in a swing, so an enemy that crosses in front can walk out of a narrow one.
    let drift = enemy.body().map_or(0.0, |body| body.velocity.perp_dot(enemy.direction).abs()) * worth.windup;
    let tolerance = half_width(attack, enemy.distance.min(reach)) + enemy.form.radius;
    let chance = (HOPELESS_DRIFT - drift / tolerance).clamp(LEAST_CHANCE, 1.0);
    let region = me.defs()[enemy.form.silhouette].aimed_region(attack.region);
    let outcome = Attempt::new(me, id, enemy).here().on(region);
    let hit = outcome.worth();
    let mut damage = (hit * worth.blows).min(OVERKILL * enemy.health(me)) * chance;
    if enemies.get(1).is_some_and(|second| second.distance < within + BYSTANDER_REACH) {
        damage += hit * bystander_hits(me, id, enemy, enemies, reach * HOLD);
    }

    let race = match contact_time(me, enemy) {
        theirs if theirs >= FAR || !enemy.faces() => 1.0,
        theirs if lands_in < theirs => FIRST_BLOW,
        _ => SECOND_BLOW,
    };
    let value =
        race * damage.max(LEAST_DAMAGE) / (lands_in + worth.follow_through + cost_in_time(me, attack));
    let hold = (reach * HOLD).min(within - GAINING).max(touching + LEAST_HOLD);
    AttackPlan { attack: id, region: None, damage, each: outcome.damage, value, chance, within, hold }
}

/// The distance at which to start a wind-up, so that the blow lands as the enemy comes into reach.
#[inline]
fn early_start(me: &Actor, id: AttackId, enemy: &Enemy, reach: f32) -> f32 {
    let (windup, closing) = (me.worth(id).windup, enemy.closing());
    let own_advance = me.unit.speed * me.defs()[id].mobility * windup * COUNTED_ADVANCE;
    // An enemy that comes on stops at its own reach.
    let its_stop = (enemy.profile.melee_reach + me.body.radius) * HOLD;
    let its_advance = closing * windup * if closing > 0.0 { COUNTED_ADVANCE } else { 1.0 };
    reach + own_advance + its_advance.min((reach + own_advance - its_stop).max(0.0))
}

/// How many hits' worth a sweep at one enemy adds by catching others, a chain's crits included.
fn bystander_hits(me: &Actor, id: AttackId, enemy: &Enemy, enemies: &[Enemy], hold: f32) -> f32 {
    let attack = &me.defs()[id];
    let Delivery::Sweep(sweep) = &attack.delivery else { return 0.0 };
    let pose = swing_pose(me, enemy, hold);
    let caught = |other: &&Enemy| {
        other.unit != enemy.unit
            && other.body().is_some_and(|body| covers(me.book, id, pose, other.position, body.radius))
    };
    let others = (enemies.iter().take(BYSTANDERS).filter(caught).count() as u32)
        .min(sweep.max_targets.map_or(u32::MAX, |most| most.saturating_sub(1)));
    let chained = attack.crit.chain.is_some_and(|needed| others + 1 >= needed);
    (others + 1) as f32 * if chained { attack.crit.multiplier } else { 1.0 } - 1.0
}

/// Where it will stand, facing an enemy, when a swing lands.
fn swing_pose(me: &Actor, enemy: &Enemy, hold: f32) -> Pose {
    let facing = enemy.direction;
    let share = me.unit.speed / (me.unit.speed + enemy.closing().max(0.0)).max(STANDSTILL);
    Pose { at: me.here() + facing * (enemy.distance - hold).max(0.0) * share, facing }
}

/// Whether an ally is in a swing now, or is about to walk into it.
pub fn endangers_ally(me: &Actor, allies: &Allies, plan: &AttackPlan, enemy: &Enemy) -> bool {
    if !me.rules().friendly_fire || me.defs()[plan.attack].affects != Affects::Anyone {
        return false;
    }
    let (pose, windup) = (swing_pose(me, enemy, plan.hold), me.worth(plan.attack).windup);
    let near = pose.at.distance(me.here()) + me.book.reach(plan.attack).extent + ALLY_HORIZON;
    allies.within(near).iter().any(|ally| {
        let body = me.look(ally);
        let covered = |at| covers(me.book, plan.attack, pose, at, body.radius + ALLY_ROOM);
        covered(ally.position + body.velocity * windup / 2.0)
            || covered(ally.position + body.velocity * windup)
    })
}
