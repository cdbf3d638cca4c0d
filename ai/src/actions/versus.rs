//! Actions against an enemy. Each takes the enemy's place in the list of foes.

use skirmish_sim::{
    Posture, UnitId, Vec2,
    defs::Concealment,
    intent::{Act, Aim, Face},
    terrain::Barriers,
};

use super::{Deed, Go};
use crate::{
    Style,
    arsenal::Means,
    situation::{Foe, Situation},
    squads::Role,
};

type Outcome = Result<Deed, &'static str>;

/// Within this gap, a unit that is closing in counts as one of the foe's attackers.
const ENGAGING: f32 = 2.5;

/// It can track only what it sees.
pub fn face(foe: &Foe) -> Face {
    if foe.sight.is_some() { Face::Unit(foe.unit) } else { Face::Point(foe.position) }
}

fn close(foe: &Foe, hold: f32) -> Go {
    Go::Close {
        unit: foe.unit,
        at: foe.position,
        hold: if foe.sight.is_some() { hold } else { 0.0 },
        in_sight: foe.sight.is_some(),
    }
}

fn melee_role(situation: &Situation, foe: &Foe) -> Role {
    if situation.gap(foe) < ENGAGING && situation.has_turn(foe) { Role::Melee } else { Role::Coming }
}

pub fn reachable(situation: &Situation, target: UnitId) -> Result<(), &'static str> {
    let given_up =
        situation.mind.unreachable.is_some_and(|(unit, until)| unit == target && until > situation.seen.now);
    if given_up { Err("there is no way there") } else { Ok(()) }
}

fn clear_swing(situation: &Situation, foe: &Foe) -> Result<(), &'static str> {
    let (body, _) = foe.sight.ok_or("cannot see the target")?;
    if situation.seen.is_walled_off(foe.position, body.height) { Err("a wall is in the way") } else { Ok(()) }
}

pub fn attack(situation: &Situation, index: usize, style: Style) -> Outcome {
    let foe = &situation.foes[index];
    let plan = situation.blunt_plan(foe, style.choose)?;
    let is_shot = situation.shot_of(plan.attack).is_some();
    let clear = match foe.sight {
        Some((body, _)) if is_shot => situation
            .seen
            .ground()
            .blocker(situation.here(), situation.seen.body.eye_height(), foe.position, 0.72 * body.height)
            .is_none(),
        _ => clear_swing(situation, foe).is_ok(),
    };
    if !clear || !(is_shot || situation.has_turn(foe)) {
        return approach(situation, index);
    }
    if foe.distance > plan.within {
        reachable(situation, foe.unit)?;
    }
    let claim = Some((if is_shot { Role::Shooting } else { melee_role(situation, foe) }, 0.0));
    Ok(Deed {
        go: close(foe, plan.hold),
        face: face(foe),
        act: if is_shot || situation.turn_is_settled(foe) { plan.act(foe.unit) } else { Act::Nothing },
        claim,
        ..Default::default()
    })
}

pub fn strike(situation: &Situation, index: usize, style: Style) -> Outcome {
    let foe = &situation.foes[index];
    clear_swing(situation, foe)?;
    if !situation.has_turn(foe) {
        return Err("waiting its turn");
    }
    let mut plan = situation.melee(index, style)?;
    if style.anticipate && situation.would_walk_into_blow(index, &plan) {
        return Ok(Deed { claim: Some((melee_role(situation, foe), 0.0)), ..hold(situation, index) });
    }
    if foe.distance > plan.hold / 0.85
        && !situation.seen.ground().is_open(situation.here(), foe.position, 0.5 * situation.seen.body.radius)
    {
        // It can't count on closing over a pit or a low wall during the wind-up.
        reachable(situation, foe.unit)?;
        plan.within = plan.within.min(plan.hold / 0.85);
    }
    let claim =
        Some((melee_role(situation, foe), if foe.distance < plan.within { plan.damage } else { 0.0 }));
    Ok(Deed {
        go: close(foe, plan.hold),
        face: face(foe),
        act: if situation.turn_is_settled(foe) { plan.act(foe.unit) } else { Act::Nothing },
        stance: Some(Posture::Standing),
        claim,
        ..Default::default()
    })
}

pub fn shoot(situation: &Situation, index: usize, style: Style) -> Outcome {
    let (foe, plan) = (&situation.foes[index], situation.shot(index, style)?);
    Ok(Deed {
        face: face(foe),
        act: plan.act(foe.unit),
        claim: Some((Role::Shooting, plan.damage)),
        ..Default::default()
    })
}

pub fn approach(situation: &Situation, index: usize) -> Outcome {
    let foe = &situation.foes[index];
    reachable(situation, foe.unit)?;
    let touching = situation.seen.body.radius + situation.form_of(foe).radius;
    let reach = (situation.own.melee_reach + situation.form_of(foe).radius) * 0.85;
    let hold = match () {
        () if !situation.has_turn(foe) => reach.max(touching) + 2.0,
        () if clear_swing(situation, foe).is_err() => touching,
        () if situation.own.means.any_of(Means::MELEE) => reach.max(touching),
        () => (situation.own.range / 4.0).max(touching + 0.5),
    };
    let in_the_open =
        situation.seen.ground().is_open(situation.here(), foe.position, 0.5 * situation.seen.body.radius);
    let face = if foe.sight.is_some() || in_the_open { face(foe) } else { Face::Travel };
    Ok(Deed {
        go: close(foe, hold),
        face,
        claim: Some((melee_role(situation, foe), 0.0)),
        ..Default::default()
    })
}

pub fn dash_in(situation: &Situation, index: usize) -> Outcome {
    let (foe, body) = (&situation.foes[index], situation.seen.body);
    let dash = situation.ready_dash()?;
    clear_swing(situation, foe)?;
    let (direction, distance) = (situation.toward(foe), (situation.gap(foe) + 0.3).min(dash.distance));
    let in_the_way = |at: Vec2| {
        let offset = at - body.position;
        (0.0..distance + body.radius).contains(&offset.dot(direction))
            && offset.perp_dot(direction).abs() < 2.0 * body.radius
    };
    if distance < 1.0 || !situation.has_turn(foe) {
        Err("too close to dash")
    } else if !situation.seen.ground().is_open(body.position, foe.position, body.radius)
        || situation.allies_within(distance + 2.0 * body.radius).iter().any(|ally| in_the_way(ally.position))
    {
        Err("something is in the way")
    } else {
        Ok(Deed { act: Act::Dash { direction, distance }, ..approach(situation, index)? })
    }
}

pub fn flank(situation: &Situation, index: usize) -> Outcome {
    let foe = &situation.foes[index];
    clear_swing(situation, foe)?;
    reachable(situation, foe.unit)?;
    let (place, _) = situation.flank(index).ok_or("no room round the target")?;
    let go = Go::Round { centre: foe.position, to: place.at };
    Ok(Deed { go, face: face(foe), claim: Some((melee_role(situation, foe), 0.0)), ..Default::default() })
}

pub fn step_back(situation: &Situation, index: usize) -> Outcome {
    let (foe, body) = (&situation.foes[index], situation.seen.body);
    let safe = situation.profile_of(foe).melee_reach.max(situation.own.melee_reach) + body.radius + 1.2;
    if foe.distance >= safe {
        return Ok(hold(situation, index));
    }
    let away = -situation.toward(foe);
    let is_free = |step: &Vec2| {
        situation.seen.ground().sweep(body.position, *step, body.radius, Barriers::Walking).is_none()
            && situation
                .allies_within(1.2 + 2.0 * body.radius)
                .iter()
                .all(|ally| ally.position.distance(body.position + *step) > 2.0 * body.radius)
    };
    let steps = [away, (away + away.perp()).normalize(), (away - away.perp()).normalize()]
        .map(|way| way * (safe - foe.distance).clamp(0.5, 1.2));
    let step = steps.into_iter().find(is_free).ok_or("no room behind it")?;
    Ok(Deed { go: Go::To(body.position + step), ..hold(situation, index) })
}

pub fn hold(situation: &Situation, index: usize) -> Deed {
    Deed { face: face(&situation.foes[index]), claim: Some((Role::Coming, 0.0)), ..Default::default() }
}

pub fn kite(situation: &Situation, index: usize) -> Outcome {
    let foe = &situation.foes[index];
    let place = situation
        .refuge()
        .filter(|place| place.at.distance(foe.position) > foe.distance + 0.5)
        .ok_or("nowhere to go")?;
    let way = place.at - situation.here();
    let act = match situation.ready_dash() {
        Ok(_) if situation.is_upon_me(foe, 2.5) => {
            Act::Dash { direction: way.normalize_or_zero(), distance: way.length() }
        }
        _ => Act::Nothing,
    };
    Ok(Deed { go: Go::To(place.at), act, urgent: situation.is_upon_me(foe, 0.5), ..Default::default() })
}

pub fn reposition(situation: &Situation, index: usize) -> Outcome {
    let foe = &situation.foes[index];
    let place = foe.sight.and_then(|_| situation.firing_place(foe)).ok_or("no clear place nearby")?;
    Ok(Deed { go: Go::To(place.at), urgent: true, ..hold(situation, index) })
}

pub fn take_cover(situation: &Situation, index: usize) -> Outcome {
    let place = situation.cover_place(&situation.foes[index]).ok_or("no cover nearby")?;
    if place.at.distance(situation.here()) < 0.2 {
        return Err("already in cover");
    }
    if situation.mind.blocked >= 3 {
        return Err("somebody is in the way");
    }
    Ok(Deed { go: Go::To(place.at), ..hold(situation, index) })
}

pub fn get_low(situation: &Situation, index: usize, posture: Posture) -> Outcome {
    let (foe, body) = (&situation.foes[index], situation.seen.body);
    let postures = &situation.defs().rules.postures;
    let share = postures[posture as usize].height / postures[body.posture as usize].height;
    if situation.mind.stance as usize >= posture as usize {
        Err("already that low")
    } else if !situation.has_line_from(foe, body.position, body.eye_height() * share) {
        Err("could not shoot from there")
    } else {
        Ok(Deed { stance: Some(posture), ..shoot(situation, index, Style::default())? })
    }
}

pub fn overwatch(situation: &Situation, index: usize) -> Outcome {
    let foe = &situation.foes[index];
    let merit = |attack: &_| {
        (situation.seen.book.reach(*attack).ahead, situation.compiled.arsenal.attack(*attack).damage)
    };
    let attack = situation
        .usable(Means::SHOT)
        .reduce(|best, other| if merit(&other) > merit(&best) { other } else { best })
        .ok_or("no usable shot")?;
    // It fires without thinking again, so no ally may be anywhere near where it watches.
    if situation.ally_in_line(
        &situation.defs()[attack],
        situation.here(),
        foe.position,
        0.15 * foe.distance,
        0.0,
    ) {
        return Err("an ally is in the line of fire");
    }
    Ok(Deed { act: Act::Overwatch { attack, at: foe.position }, ..hold(situation, index) })
}

pub fn suppress(situation: &Situation, index: usize, style: Style) -> Outcome {
    let foe = &situation.foes[index];
    if foe.sight.is_none() {
        return fire_at_place(situation, index, style, Means::SUPPRESS);
    }
    let plan = situation.plan_shot(foe, style, Means::SUPPRESS)?;
    Ok(Deed {
        face: face(foe),
        act: plan.act(foe.unit),
        claim: Some((Role::Shooting, plan.damage)),
        ..Default::default()
    })
}

pub fn blind_fire(situation: &Situation, index: usize, style: Style) -> Outcome {
    fire_at_place(situation, index, style, Means::SHOT)
}

fn fire_at_place(situation: &Situation, index: usize, style: Style, purpose: Means) -> Outcome {
    let (foe, body) = (&situation.foes[index], situation.seen.body);
    let in_range =
        situation.usable(purpose).filter(|&attack| situation.seen.book.reach(attack).ahead >= foe.distance);
    let rays = |attack: &_| situation.compiled.arsenal.attack(*attack).blows;
    let attack = in_range.max_by(|a, b| rays(a).total_cmp(&rays(b))).ok_or("no usable shot in range")?;
    let short_of_it = foe.position - situation.toward(foe) * foe.distance.min(1.5);
    if situation.seen.ground().blocker(body.position, body.eye_height(), short_of_it, 1.2).is_some() {
        Err("a wall is in the way")
    } else if style.spare_allies
        && situation.ally_in_line(
            &situation.defs()[attack],
            body.position,
            foe.position,
            0.25 * foe.distance,
            0.0,
        )
    {
        Err("an ally is in the line of fire")
    } else {
        let act = Act::Attack {
            attack,
            aim: Aim::Point(situation.hiding_place(foe).0),
            within: f32::INFINITY,
            repeat: true,
        };
        Ok(Deed { act, claim: Some((Role::Shooting, 0.0)), ..hold(situation, index) })
    }
}

pub fn throw_smoke(situation: &Situation, index: usize) -> Outcome {
    let foe = &situation.foes[index];
    let attack = situation.usable(Means::SMOKE).next().ok_or("no usable smoke")?;
    if situation.seen.concealment(foe.position) >= Concealment::Moderate {
        return Err("already concealed");
    }
    let at = situation.here()
        + situation.toward(foe) * (foe.distance / 2.0).min(situation.seen.book.reach(attack).ahead);
    let act = match situation.winding_up() {
        Some((under_way, _)) if under_way == attack => Act::Nothing,
        _ => Act::Attack { attack, aim: Aim::Point(at), within: f32::INFINITY, repeat: true },
    };
    Ok(Deed { act, ..hold(situation, index) })
}

pub fn call_out(situation: &Situation, index: usize) -> Outcome {
    let foe = &situation.foes[index];
    let (plate, _) =
        foe.sight.and_then(|(_, noticed)| situation.seen.weak_plate(&noticed)).ok_or("sees no worn plate")?;
    if situation.winding_up().is_some() {
        return Err("in the middle of something");
    }
    Ok(Deed { act: Act::CallOut { target: foe.unit, plate }, ..hold(situation, index) })
}

pub fn shove(situation: &Situation, index: usize) -> Outcome {
    let foe = &situation.foes[index];
    clear_swing(situation, foe)?;
    let shove =
        situation.shove(foe).filter(|_| situation.has_turn(foe)).ok_or("no way to push it into a pit")?;
    let deed = Deed { face: face(foe), claim: Some((melee_role(situation, foe), 0.0)), ..Default::default() };
    if !(shove.lined_up && situation.turn_is_settled(foe)) {
        reachable(situation, foe.unit)?;
        Ok(Deed { go: Go::Round { centre: foe.position, to: shove.from }, ..deed })
    } else if situation.endangers_ally(&shove.plan, foe) {
        Err("an ally is in the way")
    } else {
        Ok(Deed { go: close(foe, shove.plan.hold), act: shove.plan.act(foe.unit), ..deed })
    }
}

pub fn switch_form(situation: &Situation, index: usize) -> Outcome {
    let (form, _) = situation.better_form(&situation.foes[index]).ok_or("has no other form")?;
    let (seen, radius) = (&situation.seen, situation.seen.creature.forms[form.index()].radius);
    if seen.unit.energy < seen.creature.energy.switch_cost {
        Err("not enough energy")
    } else if radius > seen.body.radius
        && seen.ground().room_near(seen.body.position, radius, radius, true).is_none()
    {
        Err("no room for that form")
    } else {
        Ok(Deed { act: Act::SwitchForm(form), ..hold(situation, index) })
    }
}
