//! What each shot is worth against an enemy, from the same odds that the rules use.

use skirmish_sim::{
    AttackId, RegionId, Vec2,
    defs::{Affects, Attack},
    intent::Aim,
    shots::Mark,
    unit::{Activity, Phase, Swing},
};

use super::{
    attacks::{AttackPlan, Choose, OVERKILL, Style, cost_in_time, pick},
    blows::contact_time,
    outcome::{Attempt, Hit, is_suicidal},
};
use crate::{
    knowledge::{Actor, Allies, Enemy, Means, TINY},
    reason::Reason,
};

/// A shot with less chance than this is not worth taking.
const HOPELESS: f32 = 0.04;
/// Another aim must be this much better than the usual one, so that rounding does not move it.
const BETTER_AIM: f32 = 1.05;
/// A cone with a wider radius, in metres, lands where it will, whatever the aim.
const TIGHT_SPREAD: f32 = 0.5;
/// Under this chance the chest is likely hidden, and another aim is worth the arithmetic after all.
const POOR_CHANCE: f32 = 0.3;
/// What a shot is worth if the enemy's blow will cancel it, and if that may go to another or be absorbed.
const CANCELLED: f32 = 0.15;
const MAYBE_CANCELLED: f32 = 0.4;
/// Seconds that using up a whole weapon is reckoned to cost.
const WEAPON_IN_SECONDS: f32 = 5.0;

/// Metres to the side of a line of fire that an ally must be, beyond the spread: half a body, and a step.
const ALLY_ROOM: f32 = 0.7;
/// Within this many metres of the muzzle less room will do, down to [`LEAST_ROOM`] of it.
const NEAR_MUZZLE: f32 = 2.0;
const LEAST_ROOM: f32 = 0.7;
/// The share of the spread's radius that it keeps clear of allies. Few rounds go wider.
const SPREAD_KEPT_CLEAR: f32 = 0.8;
/// Metres ahead of the shooter's centre at which the line of fire begins.
const MUZZLE: f32 = 0.2;
/// Seconds ahead that it looks at where an ally is walking.
const ALLY_FORESIGHT: f32 = 0.2;
/// With this chance of a hit, a round is taken to stop in its target.
const SURE_HIT: f32 = 0.9;
/// Metres beyond the target that it keeps clear if the round may fly on, and if not.
const OVERSHOOT: f32 = 6.0;
const BODY_DEPTH: f32 = 0.3;
/// Metres under which a line of fire has no direction.
const LEAST_RANGE: f32 = 0.1;

/// The best shot at an enemy that serves a purpose, or why there is none.
pub fn best_shot(
    me: &Actor,
    enemy: &Enemy,
    allies: &Allies,
    style: Style,
    purpose: Means,
) -> Result<AttackPlan, Reason> {
    // A shot that is half made is seldom worth giving up for another, so it is weighed alone while it will do.
    if let Activity::Attacking(Swing {
        phase: Phase::Windup, attack, aim: Aim::Unit { unit, region }, ..
    }) = me.unit.activity
        && unit == enemy.unit
        && style.choose == Choose::Best
        && me.time_to_release(attack) < contact_time(me, enemy)
        && let Ok(plan) = best_of(me, enemy, allies, style, purpose, Some((attack, region)))
    {
        return Ok(plan);
    }
    best_of(me, enemy, allies, style, purpose, None)
}

/// The same, of all its attacks and aims or of `only` one.
fn best_of(
    me: &Actor,
    enemy: &Enemy,
    allies: &Allies,
    style: Style,
    purpose: Means,
    only: Option<(AttackId, Option<RegionId>)>,
) -> Result<AttackPlan, Reason> {
    let body = enemy.body().ok_or(Reason::Unseen)?;
    let (outline, silhouette) = (me.book.outline(body), &me.defs()[enemy.form.silhouette]);
    let (mut reason, mut view) = (Reason::NoUsableShot, None);
    let plans = me
        .usable(purpose)
        .filter(|&attack| only.is_none_or(|only| only.0 == attack) && !is_suicidal(me, attack))
        .filter_map(|id| {
            let (attack, shot) = (&me.defs()[id], me.shot_of(id)?);
            let mut refuse = |why| {
                reason = why;
                None
            };
            if enemy.distance > shot.range {
                return refuse(Reason::OutOfRange);
            }
            let mark = Mark::Body { at: enemy.position, outline, region: attack.region };
            // The middle round stands for a whole burst.
            let geometry = me.shot_geometry(shot, mark, shot.rounds / 2);
            let (view, spread) = (view.get_or_insert_with(|| me.view(&geometry, outline)), geometry.radius);
            let attempt = Attempt::new(me, id, enemy);
            let hit = attempt.here();
            let aim_at = |region| {
                let aim = silhouette.regions[silhouette.aimed_region(region)].bounds.centre() * outline.scale;
                weigh_aim(me, id, enemy, &hit, region, &view.odds(aim, spread))
            };
            let mut plan = aim_at(only.map_or(attack.region, |only| only.1));
            // An aim is kept unless cover has since hidden it.
            let is_settled = only.is_some() && plan.chance >= POOR_CHANCE;
            for region in other_aims(me, enemy, plan.chance, spread).filter(|_| !is_settled) {
                let other = aim_at(Some(region));
                plan = if other.value > plan.value * BETTER_AIM { other } else { plan };
            }
            plan.value *= promptness(me, id, enemy);
            if plan.chance < HOPELESS && purpose == Means::SHOT {
                return refuse(Reason::Hopeless);
            }
            let line = LineOfFire { from: me.here(), to: enemy.position, spread, chance: plan.chance };
            if style.spare_allies && line.endangers(me, allies, attack) {
                return refuse(Reason::AllyInLineOfFire);
            }
            if purpose == Means::SUPPRESS {
                plan.value = shot.suppression * me.worth(id).blows / me.worth(id).duration();
            }
            Some(plan)
        });
    pick(me, style.choose, plans).ok_or(reason)
}

/// Regions that may be better to aim at than the usual one: a weak plate, the largest of the regions that
/// take the most damage, and the largest that no plate covers.
fn other_aims(me: &Actor, enemy: &Enemy, chance: f32, spread: f32) -> impl Iterator<Item = RegionId> {
    let plates = &enemy.creature(me).plates;
    let weak = enemy.weak_plate.and_then(|(plate, _)| plates[plate.index()].regions.first().copied());
    let vital = enemy.anatomy.vital.filter(|_| spread < TIGHT_SPREAD || chance < POOR_CHANCE);
    [weak, vital, enemy.anatomy.bare].into_iter().flatten()
}

/// A shot that has these chances of hitting each region. Its value is yet to be multiplied by its [`promptness`].
fn weigh_aim(
    me: &Actor,
    id: AttackId,
    enemy: &Enemy,
    hit: &Hit,
    region: Option<RegionId>,
    odds: &[f32],
) -> AttackPlan {
    let (round, chance) = hit.over(odds);
    // One round can do no more than kill, however hard it hits.
    let health = OVERKILL * enemy.health(me);
    let damage = (round.worth().min(health * chance) * me.worth(id).blows).min(health);
    let (value, range) = (damage.max(TINY * chance), me.book.reach(id).ahead);
    let each = round.damage / chance.max(TINY);
    AttackPlan { attack: id, region, damage, each, value, chance, within: range, hold: range }
}

/// The chance that a shot is not cancelled, over the time that it costs.
fn promptness(me: &Actor, id: AttackId, enemy: &Enemy) -> f32 {
    let (attack, release) = (&me.defs()[id], me.time_to_release(id));
    let in_time = match release < contact_time(me, enemy) {
        true => 1.0,
        false if enemy.faces() && me.creature.poise == 0.0 => CANCELLED,
        false => MAYBE_CANCELLED,
    };
    let charges = me.defs()[attack.weapon].charges;
    let ammunition =
        charges.map_or(0.0, |most| WEAPON_IN_SECONDS * attack.cost.charges as f32 / most.max(1) as f32);
    in_time / (release + me.worth(id).follow_through + cost_in_time(me, attack) + ammunition)
}

#[derive(Clone, Copy)]
pub struct LineOfFire {
    pub from: Vec2,
    pub to: Vec2,
    /// The radius of the cone at `to`.
    pub spread: f32,
    /// The chance that a round hits something there.
    pub chance: f32,
}

impl LineOfFire {
    /// Whether an ally stands, or is about to, where a round could hit it.
    pub fn endangers(self, me: &Actor, allies: &Allies, attack: &Attack) -> bool {
        let (Self { from, to, spread, chance }, rules) = (self, me.rules());
        if !rules.friendly_fire || attack.affects != Affects::Anyone {
            return false;
        }
        let range = from.distance(to).max(LEAST_RANGE);
        let axis = (to - from) / range;
        let flies_on =
            chance < SURE_HIT || attack.penetration.unwrap_or(attack.damage) > rules.body_protection;
        let end = range + if flies_on { OVERSHOOT } else { BODY_DEPTH };
        let is_in_line = |at: Vec2| {
            let along = axis.dot(at - from);
            let room = || {
                ALLY_ROOM * (along / NEAR_MUZZLE).clamp(LEAST_ROOM, 1.0)
                    + SPREAD_KEPT_CLEAR * spread * along / range
            };
            along > MUZZLE && along < end && axis.perp_dot(at - from).abs() < room()
        };
        allies.bodies().any(|ally| {
            is_in_line(ally.position) || is_in_line(ally.position + ally.velocity * ALLY_FORESIGHT)
        })
    }
}
