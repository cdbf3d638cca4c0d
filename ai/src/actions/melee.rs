//! Closing in and attacking.

use skirmish_sim::{Posture, intent::Act};

use super::{
    footwork::approach,
    plan::{Plan, Planned, clear_swing, close, is_in_the_open, melee_role, reachable},
};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, Role},
    movement::Destination,
    reason::Reason,
    tactics::{
        attacks::{HOLD, Style, blunt_plan},
        blows::walks_into_blow,
        melee::endangers_ally,
        pits,
    },
};

/// The share of a body's height at which a shot is aimed by default.
const CHEST: f32 = 0.72;

/// Whether its allies have had time to hear that it has taken a turn. Two may take the last one at once.
#[inline]
fn turn_is_settled(it: &Appraisal, enemy: &Enemy) -> bool {
    it.me.rules().max_attackers.is_none() || it.squad.has_claimed_melee(enemy.unit)
}

pub fn attack(it: &Appraisal, enemy: &Enemy, style: Style) -> Planned {
    let me = it.me;
    let attack = blunt_plan(me, enemy, style.choose)?;
    let is_shot = me.shot_of(attack.attack).is_some();
    let clear = match enemy.body().filter(|_| is_shot) {
        Some(body) => me
            .ground()
            .blocker(me.here(), me.body.eye_height(), enemy.position, CHEST * body.height)
            .is_none(),
        None => clear_swing(me, enemy).is_ok(),
    };
    if !clear || !(is_shot || it.has_turn(enemy)) {
        return approach(it, enemy, style);
    }
    if enemy.distance > attack.within {
        reachable(it, enemy.unit)?;
    }
    Ok(Plan {
        go: close(enemy, attack.hold),
        act: if is_shot || turn_is_settled(it, enemy) { attack.act(enemy.unit) } else { Act::Nothing },
        claim: Some((if is_shot { Role::Shooting } else { melee_role(it, enemy) }, 0.0)),
        ..Plan::facing(enemy)
    })
}

pub fn strike(it: &Appraisal, enemy: &Enemy, style: Style) -> Planned {
    let me = it.me;
    clear_swing(me, enemy)?;
    if !it.has_turn(enemy) {
        return Err(Reason::WaitingItsTurn);
    }
    let mut attack = it.sweep(enemy, style)?;
    if style.anticipate && walks_into_blow(me, &attack, enemy) {
        return Ok(Plan::engaging(it, enemy));
    }
    let reach = attack.hold / HOLD;
    if enemy.distance > reach && !is_in_the_open(me, enemy) {
        // It can't count on closing over a pit or a low wall during the wind-up.
        reachable(it, enemy.unit)?;
        attack.within = attack.within.min(reach);
    }
    Ok(Plan {
        go: close(enemy, attack.hold),
        act: if turn_is_settled(it, enemy) { attack.act(enemy.unit) } else { Act::Nothing },
        stance: Some(Posture::Standing),
        claim: Some((
            melee_role(it, enemy),
            if enemy.distance < attack.within { attack.damage } else { 0.0 },
        )),
        ..Plan::facing(enemy)
    })
}

pub fn shove(it: &Appraisal, enemy: &Enemy, _: Style) -> Planned {
    clear_swing(it.me, enemy)?;
    let shove =
        pits::shove(it.me, enemy, it.enemies).filter(|_| it.has_turn(enemy)).ok_or(Reason::NoPushIntoPit)?;
    let engaging = Plan::engaging(it, enemy);
    if !(shove.lined_up && turn_is_settled(it, enemy)) {
        reachable(it, enemy.unit)?;
        Ok(Plan { go: Destination::Round { centre: enemy.position, to: shove.from }, ..engaging })
    } else if endangers_ally(it.me, &it.allies, &shove.plan, enemy) {
        Err(Reason::AllyInTheWay)
    } else {
        Ok(Plan { go: close(enemy, shove.plan.hold), act: shove.plan.act(enemy.unit), ..engaging })
    }
}
