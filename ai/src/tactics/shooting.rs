//! What each shot is worth against an enemy, from the same odds that the rules use.

use skirmish_sim::{
    AttackId, RegionId, Vec2,
    defs::{Affects, Attack},
    shots::{Mark, ShotGeometry},
};

use super::{
    attacks::{AttackPlan, OVERKILL, Style, cost_in_time, pick},
    blows::contact_time,
    outcome::{Hit, is_suicidal},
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
/// A smaller chance of hitting a region is not worth looking up its plate.
const NEGLIGIBLE: f32 = 1e-4;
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
    let body = enemy.body().ok_or(Reason::Unseen)?;
    let mut reason = Reason::NoUsableShot;
    let plans = me.usable(purpose).filter(|&attack| !is_suicidal(me, attack)).filter_map(|id| {
        let (attack, shot) = (&me.defs()[id], me.shot_of(id)?);
        let mut refuse = |why| {
            reason = why;
            None
        };
        if enemy.distance > shot.range {
            return refuse(Reason::OutOfRange);
        }
        let hit = Hit::new(me, id, enemy, me.here());
        let aim_at = |region| {
            let mark = Mark::Body { at: enemy.position, outline: me.book.outline(body), region };
            // The middle round stands for a whole burst.
            let geometry = me.shot_geometry(shot, mark, shot.rounds / 2);
            (weigh_shot(me, id, enemy, &hit, region, &geometry), geometry.radius)
        };
        let (mut plan, spread) = aim_at(attack.region);
        for region in other_aims(me, enemy, plan.chance, spread) {
            let other = aim_at(Some(region)).0;
            plan = if other.value > plan.value * BETTER_AIM { other } else { plan };
        }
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
    let (regions, plates) = (&me.defs()[enemy.form.silhouette].regions, &enemy.creature(me).plates);
    let weak = enemy.weak_plate(me).and_then(|(plate, _)| plates[plate.index()].regions.first().copied());
    let area = |index: &usize| regions[*index].bounds.size().element_product();
    let best_by = |merit: &dyn Fn(&usize) -> f32| {
        (0..regions.len()).max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|index| regions[index].name)
    };
    let vital = (spread < TIGHT_SPREAD || chance < POOR_CHANCE)
        .then(|| best_by(&|index| (regions[*index].multiplier - 1.0) * area(index)))
        .flatten();
    let is_bare = |index: &usize| plates.iter().all(|plate| !plate.regions.contains(&regions[*index].name));
    let bare = (!plates.is_empty())
        .then(|| best_by(&|index| f32::from(is_bare(index)) * regions[*index].multiplier * area(index)))
        .flatten();
    [weak, vital, bare].into_iter().flatten()
}

fn weigh_shot(
    me: &Actor,
    id: AttackId,
    enemy: &Enemy,
    hit: &Hit,
    region: Option<RegionId>,
    geometry: &ShotGeometry,
) -> AttackPlan {
    let (attack, worth) = (&me.defs()[id], me.worth(id));
    let (mut chance, mut direct, mut sum) = (0.0, 0.0, 0.0);
    me.odds(geometry, |region, open, _| {
        chance += open;
        if open > NEGLIGIBLE {
            let outcome = hit.on(region);
            direct += open * outcome.damage;
            sum += open * outcome.worth();
        }
    });
    // One round can do no more than kill, however hard it hits.
    let health = OVERKILL * enemy.health(me);
    let each = sum.min(health * chance);
    let damage = (each * worth.blows).min(health);
    let release = me.time_to_release(id);
    let in_time = match release < contact_time(me, enemy) {
        true => 1.0,
        false if enemy.faces(me) && me.creature.poise == 0.0 => CANCELLED,
        false => MAYBE_CANCELLED,
    };
    let charges = me.defs()[attack.weapon].charges;
    let ammunition =
        charges.map_or(0.0, |most| WEAPON_IN_SECONDS * attack.cost.charges as f32 / most.max(1) as f32);
    let time = release + worth.follow_through + cost_in_time(me, attack) + ammunition;
    let (value, range) = (in_time * damage.max(TINY * chance) / time, me.book.reach(id).ahead);
    AttackPlan {
        attack: id,
        region,
        damage,
        each: direct / chance.max(TINY),
        value,
        chance,
        within: range,
        hold: range,
    }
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
