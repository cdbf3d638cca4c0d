//! Shooting and throwing.

use skirmish_sim::{
    AttackId, Posture, Vec2,
    defs::Concealment,
    intent::{Act, Aim},
};

use super::plan::{Manner, Plan, Planned, close, pursuable};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, Means, Role},
    reason::Reason,
    tactics::{
        attacks::{AttackPlan, HOLD_SHOT, Style},
        cover::{has_line_from, hiding_place},
        shooting::{LineOfFire, best_shot},
    },
};

/// How wide a line must be clear of allies, as a share of the range: for overwatch, which fires without thinking
/// again, and for blind fire, which has no body to aim at.
const WATCH_FAN: f32 = 0.15;
const BLIND_FAN: f32 = 0.25;
/// Blind fire needs a clear line only to this many metres short of the enemy, which may be behind cover.
const SHORT_OF_COVER: f32 = 1.5;
/// Metres above the ground at which it fires blind.
const BLIND_HEIGHT: f32 = 1.2;

fn firing(enemy: &Enemy, shot: AttackPlan) -> Plan {
    Plan { act: shot.act(enemy.unit), claim: Some((Role::Shooting, shot.damage)), ..Plan::facing(enemy) }
}

pub(super) fn at_point(attack: AttackId, at: Vec2) -> Act {
    Act::Attack { attack, aim: Aim::Point(at), within: f32::INFINITY, repeat: true }
}

/// Refuses a shot with an ally anywhere in a fan toward the enemy.
fn clear_fan(it: &Appraisal, enemy: &Enemy, attack: AttackId, fan: f32) -> Result<(), Reason> {
    let line =
        LineOfFire { from: it.me.here(), to: enemy.position, spread: fan * enemy.distance, chance: 0.0 };
    if line.endangers(it.me, it.allies, &it.me.defs()[attack]) {
        Err(Reason::AllyInLineOfFire)
    } else {
        Ok(())
    }
}

pub fn shoot(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    Ok(firing(enemy, it.shot(enemy, manner.style)?))
}

pub fn open_fire(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    let (me, distance) = (it.me, enemy.distance.min(HOLD_SHOT * it.me.profile.range));
    pursuable(it, enemy)?;
    if !me.ground().is_open(me.here(), enemy.position, me.body.radius) {
        return Err(Reason::WallInTheWay);
    }
    // The shot is weighed as it will be once the two have closed.
    let in_range = Enemy { position: me.here() + enemy.direction * distance, distance, ..*enemy };
    let shot = best_shot(me, &in_range, it.allies, manner.style, Means::SHOT)?;
    Ok(Plan { go: close(enemy, HOLD_SHOT * shot.within), ..firing(enemy, shot) })
}

pub fn crouch(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    get_low(it, enemy, Posture::Crouching)
}

pub fn go_prone(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    get_low(it, enemy, Posture::Prone)
}

fn get_low(it: &Appraisal, enemy: &Enemy, posture: Posture) -> Planned {
    let (me, postures) = (it.me, &it.me.rules().postures);
    let share = postures[posture as usize].height / postures[me.body.posture as usize].height;
    if it.walker.stance as usize >= posture as usize {
        Err(Reason::AlreadyLow)
    } else if !has_line_from(me, enemy, me.here(), me.body.eye_height() * share) {
        Err(Reason::NoShotFromThere)
    } else {
        Ok(Plan { stance: Some(posture), ..firing(enemy, it.shot(enemy, Style::default())?) })
    }
}

pub fn overwatch(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    let merit = |attack: &_| (it.me.book.reach(*attack).ahead, it.me.worth(*attack).damage);
    let best = it
        .me
        .usable(Means::SHOT)
        .reduce(|best, other| if merit(&other) > merit(&best) { other } else { best });
    let attack = best.ok_or(Reason::NoUsableShot)?;
    clear_fan(it, enemy, attack, WATCH_FAN)?;
    Ok(Plan { act: Act::Overwatch { attack, at: enemy.position }, ..Plan::facing(enemy) })
}

pub fn suppress(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    match enemy.sight {
        Some(_) => Ok(firing(enemy, best_shot(it.me, enemy, it.allies, manner.style, Means::SUPPRESS)?)),
        None => fire_at_place(it, enemy, manner.style, Means::SUPPRESS),
    }
}

pub fn blind_fire(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    fire_at_place(it, enemy, manner.style, Means::SHOT)
}

fn fire_at_place(it: &Appraisal, enemy: &Enemy, style: Style, purpose: Means) -> Planned {
    let me = it.me;
    let in_range = me.usable(purpose).filter(|&attack| me.book.reach(attack).ahead >= enemy.distance);
    let rays = |attack: &_| me.worth(*attack).blows;
    let attack = in_range.max_by(|a, b| rays(a).total_cmp(&rays(b))).ok_or(Reason::NoUsableShotInRange)?;
    let short_of_it = enemy.position - enemy.direction * enemy.distance.min(SHORT_OF_COVER);
    if me.ground().blocker(me.here(), me.body.eye_height(), short_of_it, BLIND_HEIGHT).is_some() {
        return Err(Reason::WallInTheWay);
    }
    if style.spare_allies {
        clear_fan(it, enemy, attack, BLIND_FAN)?;
    }
    let act = at_point(attack, hiding_place(me, enemy).0);
    Ok(Plan { act, claim: Some((Role::Shooting, 0.0)), ..Plan::facing(enemy) })
}

pub fn throw_smoke(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    let me = it.me;
    let attack = me.usable(Means::SMOKE).next().ok_or(Reason::NoUsableSmoke)?;
    if me.concealment(enemy.position) >= Concealment::Moderate {
        return Err(Reason::AlreadyConcealed);
    }
    // The nearer the enemy that the cloud is, the more of the way there it hides.
    let short_by = me
        .shot_of(attack)
        .and_then(|shot| shot.smoke)
        .map_or(0.0, |smoke| smoke.radius)
        .min(enemy.distance / 2.0);
    let at = me.here() + enemy.direction * (enemy.distance - short_by).min(me.book.reach(attack).ahead);
    let under_way = me.winding_up().is_some_and(|(winding, _)| winding == attack);
    Ok(Plan { act: if under_way { Act::Nothing } else { at_point(attack, at) }, ..Plan::facing(enemy) })
}
