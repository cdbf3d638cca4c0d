//! Actions that have no enemy as their target.

use skirmish_sim::{
    defs::Affects,
    intent::{Act, Aim, Face},
    observation::PICKUP_REACH,
    unit::{Activity, Task},
};

use super::{
    Deed, Go,
    versus::{face, reachable},
};
use crate::{arsenal::Means, situation::Situation};

type Outcome = Result<Deed, &'static str>;

/// A running unit that is this far from every enemy, and out of their sights, stops to watch.
const SAFE_DISTANCE: f32 = 16.0;

pub fn wait(situation: &Situation) -> Deed {
    Deed { face: situation.foes.first().map_or(Face::Travel, face), ..Default::default() }
}

/// The most seconds that a unit spends looking round at the end of a trail.
const LOOK_ROUND: f32 = 2.0;

pub fn advance(situation: &Situation) -> Deed {
    let (seen, body) = (&situation.seen, situation.seen.body);
    let full_turn = (360.0 / seen.book.form_of(body).turn_rate).min(LOOK_ROUND);
    if situation.mind.lost_trail_at.is_some_and(|lost| situation.seconds(seen.now - lost) < full_turn) {
        Deed { face: Face::Point(body.position + body.facing.perp()), ..Default::default() }
    } else {
        Deed { go: Go::Search, ..Default::default() }
    }
}

pub fn disengage(situation: &Situation) -> Deed {
    let running = Deed { disengaging: true, urgent: true, ..wait(situation) };
    let Some(nearest) = situation.foes.first() else { return running };
    let pursued =
        situation.foes.iter().any(|foe| situation.has_me_in_sights(foe)) || nearest.distance < SAFE_DISTANCE;
    let worth_going = |place: &crate::judge::Place| {
        pursued && (place.at.distance(nearest.position) > nearest.distance + 1.0 || nearest.distance < 6.0)
    };
    let Some(place) = situation.refuge().filter(worth_going) else { return running };
    let way = place.at - situation.here();
    let act = match situation.ready_dash() {
        Ok(_) if situation.is_upon_me(nearest, 2.0) => {
            Act::Dash { direction: way.normalize_or_zero(), distance: way.length() }
        }
        _ => Act::Nothing,
    };
    Deed { go: Go::To(place.at), face: Face::Travel, act, ..running }
}

pub fn dodge(situation: &Situation) -> Outcome {
    let (direction, distance) = situation.dodge()?;
    let face = situation.danger().map_or(Face::Travel, |danger| face(&situation.foes[danger.foe]));
    Ok(Deed { act: Act::Dash { direction, distance }, face, urgent: true, ..Default::default() })
}

pub fn parry(situation: &Situation) -> Outcome {
    let parry = situation.seen.parry().ok_or("has nothing to parry with in hand")?;
    let danger = situation.danger().ok_or("nothing is coming")?;
    let foe = &situation.foes[danger.foe];
    let facing = Deed { face: face(foe), urgent: true, ..Default::default() };
    match situation.seen.unit.activity {
        _ if !situation.defs()[danger.attack].parryable => Err("the attack cannot be parried"),
        Activity::Parrying { .. } => Ok(facing),
        Activity::Ready | Activity::Guarding if danger.lands_in >= parry.window => Ok(facing),
        Activity::Ready | Activity::Guarding
            if parry.angle.holds(situation.seen.body.facing, situation.toward(foe)) =>
        {
            Ok(Deed { act: Act::Parry, ..facing })
        }
        Activity::Ready | Activity::Guarding => Err("the blow comes from outside its arc"),
        _ => Err("in the middle of something"),
    }
}

pub fn guard(situation: &Situation) -> Outcome {
    let guard = situation.seen.guard().ok_or("has nothing to guard with in hand")?;
    let danger = situation.danger().ok_or("nothing is coming")?;
    let (foe, worth) = (&situation.foes[danger.foe], situation.compiled.arsenal.attack(danger.attack));
    if guard.stamina * worth.damage > situation.seen.unit.stamina {
        return Err("its guard would break");
    }
    // Under arrows it keeps walking, or the archer would never run out of time.
    let hold = situation.own.melee_reach + situation.form_of(foe).radius;
    let go = if worth.means.any_of(Means::SHOT) {
        Go::Close { unit: foe.unit, at: foe.position, hold, in_sight: true }
    } else {
        Go::Nowhere
    };
    Ok(Deed { go, act: Act::Guard, face: face(foe), urgent: true, ..Default::default() })
}

pub fn brace(situation: &Situation) -> Outcome {
    let worth = |attack: &_| situation.compiled.arsenal.attack(*attack).extras;
    let attack = situation
        .usable(Means::BRACE)
        .max_by(|a, b| worth(a).total_cmp(&worth(b)))
        .ok_or("no usable attack")?;
    Ok(Deed {
        act: Act::Attack { attack, aim: Aim::Ahead, within: f32::INFINITY, repeat: false },
        ..wait(situation)
    })
}

pub fn loot(situation: &Situation) -> Outcome {
    let loot = situation.loot().ok_or("nothing worth taking lies nearby")?;
    let in_reach = loot.at.distance(situation.here()) <= situation.seen.body.radius + PICKUP_REACH - 0.05;
    Ok(match situation.seen.unit.activity {
        Activity::Busy(Task::PickUp(_)) => Deed::default(),
        _ if in_reach => Deed { act: Act::PickUp(loot.item), ..Default::default() },
        _ => Deed { go: Go::To(loot.at), ..Default::default() },
    })
}

pub fn swap_plate(situation: &Situation) -> Outcome {
    let unit = situation.seen.unit;
    situation
        .seen
        .most_worn_plate()
        .filter(|_| unit.kit.spare_plates > 0)
        .ok_or("no spare plate, or no worn one")?;
    let under_way = unit.activity == Activity::Busy(Task::SwapPlate);
    Ok(Deed { act: if under_way { Act::Nothing } else { Act::SwapPlate }, ..wait(situation) })
}

pub fn heal(situation: &Situation, index: usize) -> Outcome {
    let patient = situation.patients()[index];
    let itself = patient.unit == situation.seen.id;
    let healing = |attack: &_| situation.compiled.arsenal.attack(*attack).healing;
    let suitable = situation
        .usable(Means::HEAL)
        .filter(|&attack| (situation.defs()[attack].affects == Affects::Actor) == itself);
    let attack = suitable
        .max_by(|a, b| healing(a).total_cmp(&healing(b)))
        .ok_or("no usable attack heals that unit")?;
    if itself {
        return Ok(Deed {
            act: Act::Attack { attack, aim: Aim::Ahead, within: f32::INFINITY, repeat: false },
            ..wait(situation)
        });
    }
    reachable(situation, patient.unit)?;
    let within = situation.seen.book.reach(attack).ahead
        + if situation.shot_of(attack).is_some() { 0.0 } else { 0.8 * patient.radius };
    let in_sight = !situation.seen.is_walled_off(patient.position, situation.seen.body.height);
    let aim = Aim::Unit { unit: patient.unit, region: None };
    Ok(Deed {
        go: Go::Close {
            unit: patient.unit,
            at: patient.position,
            hold: if in_sight { 0.85 * within } else { 0.0 },
            in_sight,
        },
        face: Face::Unit(patient.unit),
        act: if in_sight { Act::Attack { attack, aim, within, repeat: true } } else { Act::Nothing },
        ..Default::default()
    })
}
