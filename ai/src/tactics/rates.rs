//! The damage a second that a unit could do to an enemy: from a place, and from the best side.

use skirmish_sim::{AttackId, Vec2, greater, heading, observation::Tell};

use super::{cover::standing_muzzle, danger::share_within, outcome::Hit, swings::degrees_between};
use crate::knowledge::{Actor, Enemy, Means, TINY};

/// The share of its range from which a shooter is taken to fire, when it can pick its place.
const USUAL_RANGE: f32 = 0.4;
/// A smaller chance of hitting a region is not worth looking up its plate.
const NEGLIGIBLE: f32 = 1e-3;

/// Whether it is all the same to an enemy what strikes it, and from where.
#[inline]
pub fn is_plain(me: &Actor, enemy: &Enemy) -> bool {
    let creature = enemy.creature(me);
    creature.plates.is_empty() && creature.resistances.is_empty() && !enemy.is_invulnerable(me)
}

/// What is taken to become of a shot.
#[derive(Clone, Copy, PartialEq)]
enum Rounds {
    AsAimed,
    Scattered,
    /// Scattered, and stopped by what cover there is.
    PastCover,
}

/// With one attack made again and again from a place. Melee is taken to be in reach.
fn attack_rate(me: &Actor, attack: AttackId, enemy: &Enemy, from: Vec2, rounds: Rounds) -> f32 {
    let (worth, def, hit) = (me.worth(attack), &me.defs()[attack], Hit::new(me, attack, enemy, from));
    let silhouette = &me.defs()[enemy.form.silhouette];
    let aimed = silhouette.aimed_region(def.region);
    let each = match me.shot_of(attack).filter(|_| rounds != Rounds::AsAimed) {
        None => hit.on(aimed).worth(),
        Some(shot) => {
            // Each region counts for its area and for how near it lies to the aim: a rough form of the real odds.
            let (scale, distance) =
                (silhouette.scale_for(enemy.form.height), from.distance(enemy.position).min(shot.range));
            let cone = (shot.spread * shot.spread_factor).to_radians() / me.creature.skill.max(TINY);
            let deviation = greater(distance * cone / 4.0, TINY) / scale;
            let hidden = match rounds {
                Rounds::PastCover => me.ground().shadow(from, standing_muzzle(me), enemy.position) / scale,
                Rounds::AsAimed | Rounds::Scattered => 0.0,
            };
            let aim = silhouette.regions[aimed].bounds.centre();
            let up_to = |edge: f32| share_within(2.0 * edge.abs(), deviation).copysign(edge) / 2.0;
            let regions =
                silhouette.regions.iter().enumerate().filter(|(_, region)| region.bounds.max.y > hidden);
            let each = regions.map(|(index, region)| {
                let (least, most) = (
                    region.bounds.min.with_y(region.bounds.min.y.max(hidden)) - aim,
                    region.bounds.max - aim,
                );
                let chance = (up_to(most.x) - up_to(least.x)) * (up_to(most.y) - up_to(least.y));
                if chance > NEGLIGIBLE { chance * hit.on(index).worth() } else { 0.0 }
            });
            each.sum()
        }
    };
    each * worth.blows / worth.duration().max(me.seconds(def.cooldown))
}

fn best_rate(me: &Actor, enemy: &Enemy, from: Vec2, rounds: Rounds, means: Means) -> f32 {
    let attacks = me.carried().filter(|&attack| me.worth(attack).means.any_of(means));
    attacks.map(|attack| attack_rate(me, attack, enemy, from, rounds)).fold(0.0, greater)
}

/// What it fights with by choice.
fn arm(me: &Actor) -> Means {
    if me.has(Means::SHOT) { Means::SHOT } else { Means::MELEE.with(Means::BLAST) }
}

/// The places in front of, beside and behind an enemy, at this distance.
fn sides(me: &Actor, enemy: &Enemy, distance: f32) -> [Vec2; 3] {
    let facing = if enemy.facing == Vec2::ZERO { -enemy.direction(me) } else { enemy.facing };
    [facing, facing.perp(), -facing].map(|way| enemy.position + way * distance)
}

fn from_best_side(me: &Actor, enemy: &Enemy, distance: f32, rounds: Rounds, means: Means) -> f32 {
    sides(me, enemy, distance)
        .into_iter()
        .map(|from| best_rate(me, enemy, from, rounds, means))
        .fold(0.0, greater)
}

/// The best that it could do to an enemy, if every blow and round landed as well as it can.
#[inline]
pub fn best_rate_against(me: &Actor, enemy: &Enemy) -> f32 {
    if is_plain(me, enemy) {
        me.profile.rate
    } else {
        from_best_side(me, enemy, me.body.radius + enemy.form.radius, Rounds::AsAimed, Means::WEAPON)
    }
}

/// What it would do from a place, as a share of what it would do from the best side with nothing in the way.
pub fn bite(me: &Actor, enemy: &Enemy, from: Vec2) -> f32 {
    let distance = from
        .distance(enemy.position)
        .min(USUAL_RANGE * me.profile.range)
        .max(me.body.radius + enemy.form.radius);
    let level = enemy.position + (from - enemy.position).normalize_or(Vec2::X) * distance;
    let best = from_best_side(me, enemy, distance, Rounds::Scattered, arm(me));
    if best > 0.0 { (best_rate(me, enemy, level, Rounds::PastCover, arm(me)) / best).min(1.0) } else { 0.0 }
}

/// [`bite`] from where it stands, as far as armour makes a difference, by the time that a blow would land.
#[inline]
pub fn bite_here(me: &Actor, enemy: &Enemy) -> f32 {
    if enemy.creature(me).plates.is_empty() {
        return f32::from(best_rate_against(me, enemy) > 0.0);
    }
    let windup = me.winding_up().map_or(me.profile.windup, |(_, left)| left);
    let (toward, lands_in) = (-enemy.direction(me), me.rooted_for() + windup);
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
