//! Closing in and attacking.

use skirmish_sim::{Posture, intent::Act};

use super::{
    footwork::approach,
    plan::{Manner, Plan, Planned, clear_swing, close, is_in_the_open, melee_role, pursuable},
};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, FAR, Role},
    movement::Destination,
    reason::Reason,
    tactics::{
        attacks::{HOLD, blunt_plan},
        blows::walks_into_blow,
        melee::{endangers_ally, weigh_sweep},
        pits::{fewest_pushes, hardest_push, pushes_from},
    },
};

/// The share of a body's height at which a shot is aimed by default.
const CHEST: f32 = 0.72;
/// A push is lined up if it would take no more than this many times as many as from the best side.
const ROUGHLY_TOWARD: f32 = 1.15;

/// Whether its allies have had time to hear that it has taken a turn. Two may take the last one at once.
#[inline]
fn turn_is_settled(it: &Appraisal, enemy: &Enemy) -> bool {
    it.me.rules().max_attackers.is_none()
        || it
            .side
            .own_claim()
            .is_some_and(|claim| claim.target == Some(enemy.unit) && claim.role == Role::Melee)
}

pub fn attack(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    let me = it.me;
    let attack = blunt_plan(me, enemy, manner.style.choose)?;
    let is_shot = me.shot_of(attack.attack).is_some();
    let clear = match enemy.body().filter(|_| is_shot) {
        Some(body) => me
            .ground()
            .blocker(me.here(), me.body.eye_height(), enemy.position, CHEST * body.height)
            .is_none(),
        None => clear_swing(me, enemy).is_ok(),
    };
    if !clear || !(is_shot || it.may_engage(enemy)) {
        return approach(it, enemy, manner);
    }
    if enemy.distance > attack.within {
        pursuable(it, enemy)?;
    }
    Ok(Plan {
        go: close(enemy, attack.hold),
        act: if is_shot || turn_is_settled(it, enemy) { attack.act(enemy.unit) } else { Act::Nothing },
        claim: Some((if is_shot { Role::Shooting } else { melee_role(it, enemy) }, 0.0)),
        ..Plan::facing(enemy)
    })
}

pub fn strike(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    let me = it.me;
    clear_swing(me, enemy)?;
    if !it.may_engage(enemy) {
        return Err(Reason::WaitingItsTurn);
    }
    let mut attack = it.sweep(enemy, manner.style)?;
    if manner.style.anticipate && walks_into_blow(me, &attack, enemy) {
        return Ok(Plan::engaging(it, enemy));
    }
    let reach = attack.hold / HOLD;
    if enemy.distance > attack.within && !it.may_pursue(enemy) {
        return Err(Reason::BeyondLeash);
    }
    if enemy.distance > reach && !is_in_the_open(me, enemy) {
        // It can't count on closing over a pit or a low wall during the wind-up.
        pursuable(it, enemy)?;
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

pub fn receive(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    Ok(Plan { go: Destination::Nowhere, ..strike(it, enemy, manner)? })
}

pub fn shove(it: &Appraisal, enemy: &Enemy, manner: &Manner) -> Planned {
    let me = it.me;
    clear_swing(me, enemy)?;
    let (attack, _) =
        hardest_push(me, enemy).filter(|_| it.may_engage(enemy)).ok_or(Reason::NoPushIntoPit)?;
    let (from_here, engaging) = (pushes_from(me, enemy, me.here()), Plan::engaging(it, enemy));
    let lined_up =
        from_here <= 1.0 || (from_here < FAR && from_here <= ROUGHLY_TOWARD * fewest_pushes(me, enemy));
    if !(lined_up && turn_is_settled(it, enemy)) {
        pursuable(it, enemy)?;
        return Ok(Plan {
            go: Destination::Round { centre: enemy.position, to: manner.place(it, Some(enemy))? },
            ..engaging
        });
    }
    let push = weigh_sweep(me, attack, enemy, it.enemies, false);
    if endangers_ally(me, it.allies, &push, enemy) {
        return Err(Reason::AllyInTheWay);
    }
    Ok(Plan { go: close(enemy, push.hold), act: push.act(enemy.unit), ..engaging })
}
