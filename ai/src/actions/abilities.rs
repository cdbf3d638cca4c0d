//! Placed attacks and taunts, and getting out from under a blast.

use skirmish_sim::{
    AttackId,
    intent::{Act, Aim, Face},
};

use super::plan::{Manner, Plan, Planned, close, pursuable};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, Means, Role, TINY},
    movement::Destination,
    reason::Reason,
    tactics::{attacks::HOLD, hazards, taunts::harrier},
};

/// Seconds that it likes to have in hand when it walks out of a blast.
const TIME_IN_HAND: f32 = 0.1;

pub fn blast(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    let blast = it.blast(enemy)?;
    Ok(Plan {
        act: blast.act(),
        face: Face::Point(blast.at),
        claim: Some((Role::Coming, 0.0)),
        ..Default::default()
    })
}

pub fn step_out(it: &Appraisal, manner: &Manner) -> Planned {
    let (me, lands_in) = (it.me, hazards::lands_in(it.me).ok_or(Reason::NothingComing)?);
    let place = manner.place(it, None)?;
    let (direction, distance) = (place - me.here()).normalize_and_length();
    let walk = (distance - hazards::STANDING) / me.unit.speed.max(TINY);
    let dashes = me.ready_dash().is_ok_and(|dash| {
        let gets_clear = distance
            <= dash.distance + me.unit.speed * (lands_in - dash.distance / dash.speed / me.unit.speed);
        // A roll that would not get it clear is saved for the moment that the blast strikes.
        gets_clear || dash.invulnerable == 0 || lands_in < me.seconds(dash.invulnerable)
    });
    let is_late = lands_in > 0.0 && walk + TIME_IN_HAND > lands_in;
    Ok(Plan {
        go: Destination::Place(place),
        act: if is_late && dashes && me.ground().is_open(me.here(), place, me.body.radius) {
            Act::Dash { direction, distance }
        } else {
            Act::Nothing
        },
        // With time to spare it keeps its eyes on the enemy, though it is slower backward.
        face: if walk / me.rules().backward_speed.max(TINY) + TIME_IN_HAND < lands_in {
            Plan::waiting(it.enemies).face
        } else {
            Face::Travel
        },
        urgent: true,
        evading: true,
        ..Default::default()
    })
}

pub fn taunt(it: &Appraisal, _: &Manner) -> Planned {
    let attack = it.me.usable(Means::TAUNT).next().ok_or(Reason::NoUsableAttack)?;
    let (enemy, _) = harrier(it.me, it.enemies, it.allies).ok_or(Reason::NobodyToDrawOff)?;
    if enemy.distance > it.me.book.reach(attack).ahead {
        pursuable(it, enemy)?;
    }
    Ok(taunt_enemy(it, enemy, attack))
}

pub(super) fn taunt_enemy(it: &Appraisal, enemy: &Enemy, attack: AttackId) -> Plan {
    let within = it.me.book.reach(attack).ahead;
    let is_clear = !it.me.is_walled_off(enemy.position, enemy.form.height);
    let aim = Aim::Unit { unit: enemy.unit, region: None };
    Plan {
        go: close(enemy, if is_clear { HOLD * within } else { 0.0 }),
        act: if is_clear { Act::Attack { attack, aim, within, repeat: true } } else { Act::Nothing },
        claim: None,
        ..Plan::facing(enemy)
    }
}
