//! How the two sides compare, as far as one unit can tell.

use skirmish_sim::{lesser, unit::Body};

use crate::knowledge::{Actor, Allies, Enemy, TINY};

/// Ratios stop here.
const MOST_RATIO: f32 = 10.0;
/// The same for `outmatched`, which a dying unit takes far higher.
const MOST_OUTMATCHED: f32 = 100.0;
/// What each enemy but the nearest counts for, as not all can come at it at once.
const OTHER_ENEMY: f32 = 0.25;
/// What each ally counts for.
const ALLY: f32 = 0.5;
/// Metres a second at which an ally is on its way to an enemy.
const COMING: f32 = 0.5;
/// Metres from an enemy within which an ally has come to it.
const AT_CLOSE_QUARTERS: f32 = 3.0;

/// `a` over `b`, within bounds whatever either is.
#[inline]
pub fn ratio(a: f32, b: f32) -> f32 {
    if a > 0.0 { lesser(a / b, MOST_RATIO) } else { 0.0 }
}

/// The enemy's strength over its own side's.
pub fn outmatched(me: &Actor, enemies: &[Enemy], allies: &Allies) -> f32 {
    let strength = |enemy: &Enemy| enemy.health_share * me.defs()[enemy.creature(me).kind].menace;
    let mut fighting =
        enemies.iter().filter(|enemy| enemy.body().is_none_or(|body| !body.disengaging)).map(strength);
    let Some(nearest) = fighting.next() else { return 0.0 };
    let theirs = nearest + OTHER_ENEMY * fighting.sum::<f32>();
    let support: f32 =
        allies.bodies().filter(|body| !body.disengaging).map(|body| body.health / body.max_health).sum();
    // Allies are a comfort in proportion to its own health: they don't make a dying unit feel safe.
    (theirs / (me.health_share() * (1.0 + ALLY * support)).max(TINY)).min(MOST_OUTMATCHED)
}

/// How much nearer an enemy it is than the middle one of the allies who are on their way there.
pub fn lead(enemy: &Enemy, allies: &Allies) -> f32 {
    let coming = allies.bodies().filter(|ally| is_coming(ally, enemy));
    let (sum, count) = coming
        .fold((0.0, 0.0), |(sum, count), ally| (sum + ally.position.distance(enemy.position), count + 1.0));
    if count > 0.0 { sum / count - enemy.distance } else { 0.0 }
}

pub fn assaulting(enemy: &Enemy, allies: &Allies) -> f32 {
    allies
        .bodies()
        .filter(|ally| is_coming(ally, enemy) || ally.position.distance(enemy.position) < AT_CLOSE_QUARTERS)
        .count() as f32
}

fn is_coming(ally: &Body, enemy: &Enemy) -> bool {
    !ally.disengaging && ally.velocity.dot((enemy.position - ally.position).normalize_or_zero()) > COMING
}
