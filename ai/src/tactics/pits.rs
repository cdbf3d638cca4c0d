//! Pushing an enemy into a pit.

use skirmish_sim::{AttackId, Vec2, terrain::Barriers};

use super::{attacks::AttackPlan, melee::weigh_sweep};
use crate::knowledge::{Actor, Enemy, Means, TINY};

/// Metres from an enemy within which a pit is of interest.
const PIT_SEARCH: f32 = 8.0;
/// Metres past the brink that it aims for.
const PAST_THE_BRINK: f32 = 0.2;
/// The share of a push that it counts on.
const SURE_PUSH: f32 = 0.95;
/// The cosine of 41°. A push within this of the way to the pit brings the enemy well nearer it.
const ROUGHLY_TOWARD: f32 = 0.75;

/// A way to put an enemy in a pit.
#[derive(Clone, Copy, Debug)]
pub struct Shove {
    pub plan: AttackPlan,
    pub pushes: f32,
    /// Where to push from.
    pub from: Vec2,
    /// Whether a push from where it stands now goes toward the pit.
    pub lined_up: bool,
}

/// How to push an enemy into the nearest pit.
pub fn shove(me: &Actor, enemy: &Enemy, enemies: &[Enemy]) -> Option<Shove> {
    let (ground, at) = (me.ground(), enemy.position);
    let brinks = ground.terrain.pits().iter().map(|pit| (pit, pit.core(PAST_THE_BRINK).nearest(at)));
    let (pit, brink) = brinks.min_by(|a, b| a.1.distance_squared(at).total_cmp(&b.1.distance_squared(at)))?;
    let needed = brink.distance(at);
    let knockback = |attack: &AttackId| me.worth(*attack).knockback;
    let attack = me
        .usable(Means::SHOVE)
        .filter(|_| needed < PIT_SEARCH)
        .max_by(|a, b| knockback(a).total_cmp(&knockback(b)))?;
    let creature = enemy.creature(me);
    let fragility =
        creature.defence.map_or(0.0, |defence| (1.0 - enemy.health_share) * creature.health / defence);
    let push = knockback(&attack) / enemy.form.weight.max(1.0) * (1.0 + fragility);

    let plan = weigh_sweep(me, attack, enemy, enemies, false);
    let toward_pit = (brink - at).normalize_or(enemy.direction(me));
    let from = at - toward_pit * plan.hold;
    let open = ground.has_room(from, me.body.radius)
        && ground.sweep(at, toward_pit * needed, enemy.form.radius, Barriers::Pushed).is_none();
    let lined_up = if push >= needed {
        pit.clip(at, enemy.direction(me) * push * SURE_PUSH).is_some()
    } else {
        enemy.direction(me).dot(toward_pit) > ROUGHLY_TOWARD
    };
    (open || lined_up).then_some(Shove { plan, pushes: needed / push.max(TINY), from, lined_up })
}
