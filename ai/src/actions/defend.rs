//! Meeting a blow.

use skirmish_sim::{intent::Act, unit::Activity};

use super::plan::{Manner, Plan, Planned, face, on_the_spot};
use crate::{inputs::Appraisal, knowledge::Means, movement::Destination, reason::Reason, tactics::blows};

pub fn dodge(it: &Appraisal, _: &Manner) -> Planned {
    let blow = it.blow().ok_or(Reason::NothingComing)?;
    let (direction, distance) = blows::dodge(it.me, blow, it.enemies, it.allies)?;
    let act = Act::Dash { direction, distance };
    Ok(Plan { act, face: face(&it.enemies[blow.enemy]), urgent: true, ..Default::default() })
}

pub fn parry(it: &Appraisal, _: &Manner) -> Planned {
    let me = it.me;
    let parry = me.parry().ok_or(Reason::NoParryInHand)?;
    let blow = it.blow().ok_or(Reason::NothingComing)?;
    let attacker = &it.enemies[blow.enemy];
    let facing = Plan { face: face(attacker), urgent: true, ..Default::default() };
    if !me.defs()[blow.attack].parryable {
        Err(Reason::Unparryable)
    } else if matches!(me.unit.activity, Activity::Parrying { .. }) {
        Ok(facing)
    } else if !me.is_free() {
        Err(Reason::Busy)
    } else if blow.lands_in >= parry.window {
        Ok(facing)
    } else if parry.angle.holds(me.body.facing, attacker.direction(me)) {
        Ok(Plan { act: Act::Parry, ..facing })
    } else {
        Err(Reason::OutsideArc)
    }
}

pub fn guard(it: &Appraisal, _: &Manner) -> Planned {
    let me = it.me;
    let guard = me.guard().ok_or(Reason::NoGuardInHand)?;
    let blow = it.blow().ok_or(Reason::NothingComing)?;
    let (attacker, worth) = (&it.enemies[blow.enemy], me.worth(blow.attack));
    if guard.stamina * worth.damage > me.unit.stamina {
        return Err(Reason::GuardWouldBreak);
    }
    // Under arrows it keeps walking, or the archer would never run out of time.
    let hold = me.profile.melee_reach + attacker.form.radius;
    let go = if worth.means.any_of(Means::SHOT) {
        Destination::Unit { unit: attacker.unit, at: attacker.position, hold, in_sight: true }
    } else {
        Destination::Nowhere
    };
    Ok(Plan { go, act: Act::Guard, face: face(attacker), urgent: true, ..Default::default() })
}

pub fn brace(it: &Appraisal, _: &Manner) -> Planned {
    let worth = |attack: &_| it.me.worth(*attack).extras;
    let best = it.me.usable(Means::BRACE).max_by(|a, b| worth(a).total_cmp(&worth(b)));
    Ok(Plan { act: on_the_spot(best.ok_or(Reason::NoUsableAttack)?), ..Plan::waiting(it.enemies) })
}
