//! Looking after itself and its allies.

use skirmish_sim::{
    AttackId, Vec2,
    defs::{Affects, Verb},
    intent::{Act, Aim, Face},
    observation::PICKUP_REACH,
    unit::{Activity, Body, Task},
};

use super::plan::{Manner, Plan, Planned, on_the_spot, reachable};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, Means, Person},
    movement::Destination,
    reason::Reason,
    tactics::{attacks::HOLD, gear::better_form, outcome::boon},
};

/// Metres inside its reach that it stands to pick something up, lest a nudge spoil it.
const PICKUP_MARGIN: f32 = 0.05;
/// The share of an ally's radius that a healing touch counts on, so that it overlaps the body.
const TOUCH: f32 = 0.8;
/// Metres by which a bolt is to pass a bystander, and that it steps aside at a time for that.
const BOLT_ROOM: f32 = 0.15;
const SIDESTEP: f32 = 1.0;

pub fn loot(it: &Appraisal, _: &Manner) -> Planned {
    let (me, loot) = (it.me, it.loot().ok_or(Reason::NoLoot)?);
    Ok(if matches!(me.unit.activity, Activity::Busy(Task::PickUp(_))) {
        Plan::default()
    } else if loot.at.distance(me.here()) <= me.body.radius + PICKUP_REACH - PICKUP_MARGIN {
        Plan { act: Act::PickUp(loot.item), ..Default::default() }
    } else {
        Plan { go: Destination::Place(loot.at), ..Default::default() }
    })
}

pub fn swap_plate(it: &Appraisal, _: &Manner) -> Planned {
    let unit = it.me.unit;
    it.me.most_worn_plate().filter(|_| unit.kit.spare_plates > 0).ok_or(Reason::NoPlateToSwap)?;
    let under_way = unit.activity == Activity::Busy(Task::SwapPlate);
    Ok(Plan { act: if under_way { Act::Nothing } else { Act::SwapPlate }, ..Plan::waiting(it.enemies) })
}

pub fn heal(it: &Appraisal, patient: Person) -> Planned {
    let (me, itself) = (it.me, patient.unit == it.me.id);
    let healing = |attack: &_| me.worth(*attack).healing;
    let suitable =
        me.usable(Means::HEAL).filter(|&attack| (me.defs()[attack].affects == Affects::Actor) == itself);
    let attack = suitable.max_by(|a, b| healing(a).total_cmp(&healing(b))).ok_or(Reason::NoUsableHealing)?;
    if itself {
        return Ok(Plan { act: on_the_spot(attack), ..Plan::waiting(it.enemies) });
    }
    aid(it, patient, attack)
}

pub fn buff(it: &Appraisal, friend: Person) -> Planned {
    let (me, itself) = (it.me, friend.unit == it.me.id);
    let good = |attack: &_| boon(me, *attack, friend.statuses);
    let lasts = |attack: &AttackId| {
        me.defs()[*attack].effects.iter().any(|effect| {
            // A spell of invulnerability would be over before it was needed, and is kept for `brace`.
            matches!(effect.verb, Verb::Status { status, .. } if !(itself && me.defs()[status].invulnerable))
                || matches!(effect.verb, Verb::Cleanse { .. } | Verb::Summon { .. })
        })
    };
    let suitable = me
        .usable(if itself { Means::BRACE } else { Means::AID })
        .filter(|attack| lasts(attack) && good(attack) > 0.0);
    let attack = suitable.max_by(|a, b| good(a).total_cmp(&good(b))).ok_or(Reason::NoGoodToDo)?;
    if itself {
        Ok(Plan { act: on_the_spot(attack), ..Plan::waiting(it.enemies) })
    } else {
        aid(it, friend, attack)
    }
}

/// A step out from behind any ally that would take a bolt meant for another.
fn past_bystanders(it: &Appraisal, patient: Person) -> Option<Vec2> {
    let (me, across) = (it.me, patient.direction.perp());
    let blocks = |ally: &&Body| {
        let offset = ally.position - me.here();
        (0.0..patient.distance - patient.radius).contains(&offset.dot(patient.direction))
            && offset.dot(across).abs() < ally.radius + BOLT_ROOM
    };
    let side = -(it.allies.bodies().find(blocks)?.position - me.here()).dot(across).signum();
    let steps = [side, -side].map(|side| me.here() + across * side * SIDESTEP);
    steps.into_iter().find(|&at| {
        me.ground().has_room(at, me.body.radius) && me.ground().is_open(me.here(), at, me.body.radius)
    })
}

/// Gets into reach of an ally, and uses an attack on it.
pub(super) fn aid(it: &Appraisal, patient: Person, attack: AttackId) -> Planned {
    let me = it.me;
    reachable(it, patient.unit, patient.position)?;
    let within =
        me.book.reach(attack).ahead + if me.shot_of(attack).is_some() { 0.0 } else { TOUCH * patient.radius };
    if let Some(step) =
        me.shot_of(attack).filter(|_| patient.distance <= within).and_then(|_| past_bystanders(it, patient))
    {
        return Ok(Plan {
            go: Destination::Place(step),
            face: Face::Unit(patient.unit),
            ..Default::default()
        });
    }
    let in_sight = !me.is_walled_off(patient.position, me.body.height);
    let (aim, hold) =
        (Aim::Unit { unit: patient.unit, region: None }, if in_sight { HOLD * within } else { 0.0 });
    Ok(Plan {
        go: Destination::Unit { unit: patient.unit, at: patient.position, hold, in_sight },
        face: Face::Unit(patient.unit),
        act: if in_sight { Act::Attack { attack, aim, within, repeat: true } } else { Act::Nothing },
        ..Default::default()
    })
}

pub fn call_out(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    let (plate, _) =
        enemy.sight.and_then(|(_, noticed)| it.me.weak_plate(&noticed)).ok_or(Reason::NoWornPlate)?;
    if it.me.winding_up().is_some() {
        return Err(Reason::Busy);
    }
    Ok(Plan { act: Act::CallOut { target: enemy.unit, plate }, ..Plan::facing(enemy) })
}

pub fn switch_form(it: &Appraisal, enemy: &Enemy, _: &Manner) -> Planned {
    let me = it.me;
    let (form, _) = better_form(me, enemy, it.enemies).ok_or(Reason::NoOtherForm)?;
    let radius = me.creature.forms[form.index()].radius;
    if me.unit.energy < me.creature.energy.switch_cost {
        Err(Reason::NoEnergy)
    } else if radius > me.body.radius && me.ground().room_near(me.here(), radius, radius, true).is_none() {
        Err(Reason::NoRoomForForm)
    } else {
        Ok(Plan { act: Act::SwitchForm(form), ..Plan::facing(enemy) })
    }
}
