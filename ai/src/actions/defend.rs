//! Meeting a blow.

use skirmish_sim::{intent::Act, unit::Activity};

use super::plan::{Manner, Plan, Planned, face, on_the_spot};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, Means},
    movement::Destination,
    reason::Reason,
    tactics::{
        blows,
        footing::{Minding, best_footing},
        outcome::boon,
    },
};

/// The share of the harm that a step must be expected to save.
const WORTH_A_STEP: f32 = 0.45;

pub fn dodge(it: &Appraisal, _: &Manner) -> Planned {
    let blow = it.blow().ok_or(Reason::NothingComing)?;
    let (direction, distance) = blows::dodge(it.me, blow, it.enemies, it.allies)?;
    let act = Act::Dash { direction, distance };
    Ok(Plan { act, face: face(&it.enemies[blow.enemy]), urgent: true, ..Default::default() })
}

pub fn slip(it: &Appraisal, _: &Manner) -> Planned {
    let attacker = &it.enemies[it.blow().ok_or(Reason::NothingComing)?.enemy];
    step_clear(it, attacker, Minding::Seen)
}

pub fn pull_blow(it: &Appraisal, _: &Manner) -> Planned {
    it.me.winding_up().ok_or(Reason::NotWindingUp)?;
    Ok(Plan { urgent: true, evading: true, ..Plan::waiting(it.enemies) })
}

pub fn circle(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    step_clear(it, enemy, Minding::Likely)
}

fn step_clear(it: &Appraisal, enemy: &Enemy, minding: Minding) -> Planned {
    let footing = best_footing(it.me, enemy, it.enemies, it.allies, minding);
    let footing = footing.filter(|footing| footing.saves >= WORTH_A_STEP).ok_or(Reason::NoStepInTime)?;
    Ok(Plan {
        go: Destination::Step(footing.to),
        urgent: true,
        evading: minding == Minding::Seen,
        ..Plan::engaging(it, enemy)
    })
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
    } else if parry.angle.holds(me.body.facing, attacker.direction) {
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
    let stamina_needed = me
        .carried()
        .filter(|&attack| me.worth(attack).means.any_of(Means::WEAPON))
        .map(|attack| me.defs()[attack].cost.stamina);
    if worth.means.any_of(Means::SHOT)
        && me.unit.stamina - guard.stamina * worth.damage < stamina_needed.reduce(f32::min).unwrap_or(0.0)
    {
        return Err(Reason::GuardWouldTire);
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
    let me = it.me;
    let missing = me.body.max_health - me.body.health;
    // Healing counts only if hardly any of it would be wasted.
    let healing =
        |attack| Some(me.worth(attack).healing).filter(|&healing| healing <= missing).unwrap_or(0.0);
    let good = |attack: &_| boon(me, *attack, &me.unit.kit.statuses) + healing(*attack);
    let best = me
        .usable(Means::BRACE)
        .filter(|attack| good(attack) > 0.0)
        .max_by(|a, b| good(a).total_cmp(&good(b)));
    Ok(Plan { act: on_the_spot(best.ok_or(Reason::NoGoodToDo)?), ..Plan::waiting(it.enemies) })
}
