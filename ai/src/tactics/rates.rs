//! The damage a second that a unit could do to an enemy: from a place, and from the best side.

use skirmish_sim::{
    AttackId, Vec2,
    defs::{Shot, Side},
    greater, heading,
    observation::{RegionOdds, Tell},
};
use wide::f32x4;

use super::{cover::standing_muzzle, danger::shares_within, outcome::Attempt, swings::degrees_between};
use crate::knowledge::{Actor, Enemy, FAR, Means, SIDES, TINY};

/// The share of its range from which a shooter is taken to fire, when it can pick its place.
const USUAL_RANGE: f32 = 0.4;

/// Whether it is all the same to an enemy what strikes it, and from where.
#[inline]
pub fn is_plain(me: &Actor, enemy: &Enemy) -> bool {
    let creature = enemy.creature(me);
    creature.plates.is_empty() && creature.resistances.is_empty() && !enemy.is_invulnerable(me)
}

/// A rough form of a shot's real odds: each region counts for its area and for how near it lies to the aim, as far
/// as it shows above the height that is `hidden`.
fn scatter(
    me: &Actor,
    (shot, aimed): (&Shot, usize),
    enemy: &Enemy,
    distance: f32,
    hidden: f32,
) -> RegionOdds {
    let silhouette = &me.defs()[enemy.form.silhouette];
    let scale = silhouette.scale_for(enemy.form.height);
    let cone = (shot.spread * shot.spread_factor).to_radians() / me.creature.skill.max(TINY);
    let deviation = greater(distance.min(shot.range) * cone / 4.0, TINY) / scale;
    let aim = silhouette.regions[aimed].bounds.centre();
    let (aim, floor) = (f32x4::from_array([aim.x, aim.y, aim.x, aim.y]), hidden / scale);
    let floor = f32x4::from_array([f32::MIN, floor, f32::MIN, floor]).fast_min(f32x4::splat(FAR));
    let mut odds = RegionOdds::from_elem(0.0, silhouette.regions.len());
    for (odds, region) in odds.iter_mut().zip(&silhouette.regions) {
        let (least, most) = (region.bounds.min, region.bounds.max);
        let edges = f32x4::from_array([least.x, least.y, most.x, most.y]).fast_max(floor) - aim;
        let [left, bottom, right, top] = shares_within(2.0 * edges, deviation).to_array();
        *odds = (right - left) * (top - bottom) / 4.0;
    }
    odds
}

/// Its attacks that serve a purpose, each with its blows a second if it is made again and again, and the region
/// that it is aimed at.
fn attacks(me: &Actor, enemy: &Enemy, means: Means) -> impl Iterator<Item = (AttackId, f32, usize)> {
    me.mainstays().filter(move |&attack| me.worth(attack).means.any_of(means)).map(|attack| {
        let (worth, def) = (me.worth(attack), &me.defs()[attack]);
        let pace = worth.blows / greater(worth.duration(), me.seconds(def.cooldown));
        (attack, pace, me.defs()[enemy.form.silhouette].aimed_region(def.region))
    })
}

/// A unit vector from an enemy, out of one of its sides.
fn out_of(enemy: &Enemy, side: Side) -> Vec2 {
    let facing = if enemy.facing == Vec2::ZERO { -enemy.direction } else { enemy.facing };
    match side {
        Side::Front => facing,
        Side::Flank => facing.perp(),
        Side::Back => -facing,
    }
}

/// The best that it could do to an enemy, if every blow and round landed as well as it can.
#[inline]
pub fn best_rate_against(me: &Actor, enemy: &Enemy) -> f32 {
    if is_plain(me, enemy) { me.profile.rate } else { rate_from_best_side(me, enemy) }
}

fn rate_from_best_side(me: &Actor, enemy: &Enemy) -> f32 {
    let rate = |(attack, pace, aimed): (AttackId, f32, usize)| {
        let attempt = Attempt::new(me, attack, enemy);
        let from =
            |side| attempt.there(out_of(enemy, side), me.body.radius + enemy.form.radius).on(aimed).worth();
        // But for plates, nothing is better than the back.
        let weakest = enemy.anatomy.parts[aimed].weakest;
        pace * greater(from(Side::Back), if weakest == Side::Back { 0.0 } else { from(weakest) })
    };
    attacks(me, enemy, Means::WEAPON).map(rate).fold(0.0, greater)
}

/// What it would do from a place, as a share of what it would do from the best side with nothing in the way.
/// Melee is taken to be in reach.
pub fn bite(me: &Actor, enemy: &Enemy, from: Vec2) -> f32 {
    let (toward, distance) = (from - enemy.position).normalize_and_length();
    let distance = distance.min(USUAL_RANGE * me.profile.range).max(me.body.radius + enemy.form.radius);
    let (arm, hidden) = match me.has(Means::SHOT) {
        true => (
            Means::SHOT,
            me.ground().shadow(enemy.position + toward * distance, standing_muzzle(me), enemy.position),
        ),
        false => (Means::MELEE.with(Means::BLAST), 0.0),
    };
    let (mut there, mut best) = (0.0, 0.0);
    for (attack, pace, aimed) in attacks(me, enemy, arm) {
        let attempt = Attempt::new(me, attack, enemy);
        let odds =
            |hidden| me.shot_of(attack).map(|shot| scatter(me, (shot, aimed), enemy, distance, hidden));
        let rate = |toward, odds: &Option<RegionOdds>| {
            let hit = attempt.there(toward, distance);
            pace * odds.as_ref().map_or_else(|| hit.on(aimed), |odds| hit.over(odds).0).worth()
        };
        let open = odds(0.0);
        best = SIDES.into_iter().map(|side| rate(out_of(enemy, side), &open)).fold(best, greater);
        there = greater(there, if hidden > 0.0 { rate(toward, &odds(hidden)) } else { rate(toward, &open) });
    }
    if best > 0.0 { (there / best).min(1.0) } else { 0.0 }
}

/// [`bite`] from where it stands, as far as armour makes a difference, by the time that a blow would land.
#[inline]
pub fn bite_here(me: &Actor, enemy: &Enemy) -> f32 {
    if enemy.creature(me).plates.is_empty() {
        return f32::from(best_rate_against(me, enemy) > 0.0);
    }
    let windup = me.winding_up().map_or(me.profile.windup, |(_, left)| left);
    let (toward, lands_in) = (-enemy.direction, me.rooted_for() + windup);
    let side = enemy.facing.perp_dot(toward);
    let turn = match enemy.tell(me) {
        Tell::WindingUp { .. } => 0.0,
        // It may turn on whoever is behind it as soon as it is free.
        Tell::Occupied { free_in } => {
            ((lands_in - me.seconds(free_in)).max(0.0) * enemy.form.turn_rate).copysign(side)
        }
        Tell::Nothing | Tell::Defending => enemy.turned.to_degrees() * lands_in,
    };
    let most = if turn * side > 0.0 { degrees_between(enemy.facing, toward) } else { f32::INFINITY };
    bite(me, &Enemy { facing: enemy.facing.rotate(heading(turn.clamp(-most, most))), ..*enemy }, me.here())
}
