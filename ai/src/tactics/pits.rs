//! Pushing an enemy into a pit.

use skirmish_sim::{AttackId, Vec2, terrain::Barriers};

use crate::knowledge::{Actor, Enemy, FAR, Means, TINY};

/// Metres from an enemy within which a pit is of interest.
const PIT_SEARCH: f32 = 8.0;
/// Metres past the brink that it aims for.
const PAST_THE_BRINK: f32 = 0.2;

/// Metres under which a push would not take one who walks along a brink over it.
const USEFUL_PUSH: f32 = 1.0;

/// Its usable attack that pushes hardest, and how far that would move an enemy.
pub fn hardest_push(me: &Actor, enemy: &Enemy) -> Option<(AttackId, f32)> {
    let knockback = |attack: &AttackId| me.worth(*attack).knockback;
    let attack = me.usable(Means::SHOVE).max_by(|a, b| knockback(a).total_cmp(&knockback(b)))?;
    Some((attack, push(me, attack, enemy)))
}

fn push(me: &Actor, attack: AttackId, enemy: &Enemy) -> f32 {
    let creature = enemy.creature(me);
    let fragility =
        creature.defence.map_or(0.0, |defence| (1.0 - enemy.health_share) * creature.health / defence);
    me.worth(attack).knockback / enemy.form.weight.max(1.0) * (1.0 + fragility)
}

/// From an enemy to the nearest pit, if it carries anything that could send that enemy over the brink.
pub fn pit_distance(me: &Actor, enemy: &Enemy) -> f32 {
    let can_push = me.has(Means::SHOVE) && me.carried().any(|attack| push(me, attack, enemy) >= USEFUL_PUSH);
    if can_push { nearest_pit(me, enemy.position) } else { FAR }
}

/// How many pushes of this length would put an enemy in a pit that lies this way, a unit vector.
fn pushes(me: &Actor, enemy: &Enemy, way: Vec2, push: f32) -> f32 {
    let (ground, at) = (me.ground(), enemy.position);
    let brinks =
        ground.terrain.pits().iter().filter_map(|pit| pit.entry(at, way * PIT_SEARCH, PAST_THE_BRINK));
    let needed = brinks.map(|enter| enter * PIT_SEARCH).reduce(f32::min);
    let unwalled =
        |needed: &f32| ground.sweep(at, way * *needed, enemy.form.radius, Barriers::Pushed).is_none();
    needed.filter(unwalled).map_or(FAR, |needed| (needed / push.max(TINY)).min(FAR))
}

/// How many of its hardest pushes, made from `from`, would put an enemy in a pit.
pub fn pushes_from(me: &Actor, enemy: &Enemy, from: Vec2) -> f32 {
    hardest_push(me, enemy)
        .map_or(FAR, |(_, push)| pushes(me, enemy, (enemy.position - from).normalize_or(Vec2::X), push))
}

/// The same from the best side: straight toward the nearest pit.
pub fn fewest_pushes(me: &Actor, enemy: &Enemy) -> f32 {
    let at = enemy.position;
    let brinks = me.ground().terrain.pits().iter().map(|pit| pit.inward(at, PAST_THE_BRINK + TINY));
    let brink = brinks.min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)));
    brink.map_or(FAR, |brink| pushes_from(me, enemy, at - (brink - at)))
}

pub fn nearest_pit(me: &Actor, at: Vec2) -> f32 {
    me.ground().terrain.pits().iter().map(|pit| pit.nearest(at).distance(at)).fold(FAR, f32::min)
}
