//! Which enemy is on an ally who can take it less well.

use skirmish_sim::unit::Body;

use crate::knowledge::{Actor, Allies, Enemy, Means};

/// Metres beyond its reach from which an enemy that looks at an ally is going for it.
const COMING_FROM: f32 = 4.0;
/// The cosine of 37°, within which it is looking at that ally.
const LOOKING_AT: f32 = 0.8;

/// The enemy that it would do most good to draw off, and how much, from 0 to 1: all of it for one on a healer, and
/// else by how much less health its victim has.
pub fn harrier<'a>(me: &Actor, enemies: &'a [Enemy<'a>], allies: &Allies) -> Option<(&'a Enemy<'a>, f32)> {
    let need = |ally: &Body| {
        let heals = me.arsenal.typical(ally.creature).means.any_of(Means::HEAL);
        if heals && !me.has(Means::HEAL) { 1.0 } else { 1.0 - ally.health / me.body.health }
    };
    let harries = |enemy: &'a Enemy<'a>| {
        let profile = enemy.profile;
        let attention = |body: &Body| {
            let (way, distance) = (body.position - enemy.position).normalize_and_length();
            let reach = (profile.melee_reach + body.radius + COMING_FROM).max(profile.range);
            // Of an enemy that it only hears, it knows just whom that is near.
            let looks =
                if enemy.sight.is_some() { enemy.facing.dot(way) } else { f32::from(distance < COMING_FROM) };
            if distance <= reach && looks > LOOKING_AT { looks / distance } else { 0.0 }
        };
        let victim = allies.bodies().max_by(|a, b| attention(a).total_cmp(&attention(b)))?;
        (attention(victim) > attention(me.body)).then(|| (enemy, need(victim)))
    };
    let loose = enemies.iter().filter(|enemy| enemy.at == me.now && me.taunter_of(enemy.unit).is_none());
    loose
        .filter_map(harries)
        .filter(|found| found.1 > 0.0)
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}
