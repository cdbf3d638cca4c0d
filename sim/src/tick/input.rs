//! Phase 1: each unit's intent is checked, paid for and started, or refused with a reason.

use super::{precedence, swings};
use crate::{
    Event,
    clock::Carry,
    ids::*,
    intent::{Act, Posture, Refusal},
    inventory::first_weapon,
    ledger::Ledger,
    measures::Ticks,
    modifiers,
    rulebook::Rulebook,
    state::State,
    unit::*,
};

pub fn run(book: &Rulebook, state: &mut State, ledger: &mut Ledger) {
    if book.instants_a_tick > 1 {
        precedence::run(book, state, &mut ledger.outrun);
    }
    for place in 0..state.active.len() {
        state.read_ahead(place);
        let id = state.active[place];
        let unit = &mut state.units[id.index()];
        if unit.activity.is_waited_out() {
            if unit.until > state.tick {
                continue;
            }
            unit.begin(Activity::Ready, state.tick, 0);
        }
        match unit.activity {
            Activity::Ready if matches!(unit.intent.act, Act::Nothing) => take_posture(book, state, id),
            Activity::Ready | Activity::Guarding | Activity::Parrying { .. } => {
                if let Err(reason) = start(book, state, id, ledger) {
                    state.units[id.index()].intent.act = Act::Nothing;
                    ledger.events.push(Event::Refused { unit: id, reason });
                }
                ledger.parrying +=
                    u32::from(matches!(state.units[id.index()].activity, Activity::Parrying { .. }));
            }
            Activity::Attacking(swing) => swings::carry_on(book, state, id, swing, ledger),
            Activity::Dashing { .. } | Activity::Stunned | Activity::Busy(_) => {}
        }
    }
}

impl Unit {
    /// Starts an activity on tick `now`.
    #[inline]
    pub(crate) fn begin(&mut self, activity: Activity, now: Ticks, duration: Ticks) {
        (self.activity, self.since, self.until) = (activity, now, now.saturating_add(duration));
    }
}

#[inline]
fn take_posture(book: &Rulebook, state: &mut State, id: UnitId) {
    let now = state.tick;
    let (body, unit) = state.both_mut(id);
    if unit.intent.posture != body.posture && matches!(unit.activity, Activity::Ready) {
        let duration = unit.carry.spend(book.rules().span(book.rules().posture_time));
        unit.begin(Activity::Busy(Task::TakePosture(unit.intent.posture)), now, duration);
    }
}

/// Starts what a unit that is free to act means to do.
fn start(book: &Rulebook, state: &mut State, id: UnitId, ledger: &mut Ledger) -> Result<(), Refusal> {
    let (now, rules) = (state.tick, book.rules());
    let unit = &mut state.units[id.index()];
    let act = unit.intent.act;
    if unit.since < now && unit.flinch_until < now {
        // What follows a pause begins on the tick itself.
        unit.carry = Carry::default();
    }
    if matches!(unit.activity, Activity::Guarding) && act != Act::Guard {
        unit.begin(Activity::Ready, now, 0);
    }
    let scene = state.scene(book);
    let (activity, duration) = match act {
        Act::Nothing => return Ok(()),
        Act::Attack { .. } | Act::Overwatch { .. } => {
            take_posture(book, state, id);
            let busy = matches!(state.units[id.index()].activity, Activity::Busy(_));
            return if busy { Ok(()) } else { swings::try_start(book, state, id, ledger) };
        }
        Act::Guard => {
            scene.guard(id).ok_or(Refusal::CannotGuard)?;
            if !matches!(scene.unit(id).activity, Activity::Guarding) {
                state.units[id.index()].begin(Activity::Guarding, now, Ticks::MAX);
            }
            return Ok(());
        }
        // Asking again must not keep a window open for good.
        Act::Parry if matches!(scene.unit(id).activity, Activity::Parrying { .. }) => return done(state, id),
        Act::Parry => {
            (Activity::Parrying { caught: false }, scene.parry(id).ok_or(Refusal::CannotParry)?.window)
        }
        Act::Dash { direction, distance } => dash(book, state, id, direction, distance, ledger)?,
        Act::Wield(weapon) => {
            scene.slots(id).find(|slot| slot.weapon == weapon).ok_or(Refusal::NoWeapon)?;
            if scene.body(id).wielded == Some(weapon) {
                return done(state, id);
            }
            (Activity::Busy(Task::Draw(weapon)), book.defs[weapon].draw_time)
        }
        Act::SwitchForm(form) => {
            switch_form(book, state, id, form, ledger)?;
            (Activity::Ready, 0)
        }
        Act::PickUp(item) => {
            scene.can_pick_up(id, item)?;
            (Activity::Busy(Task::PickUp(item)), rules.ticks(rules.pickup_time))
        }
        Act::SwapPlate => {
            scene
                .most_worn_plate(id)
                .filter(|_| scene.unit(id).kit.spare_plates > 0)
                .ok_or(Refusal::NoSparePlate)?;
            (Activity::Busy(Task::SwapPlate), rules.ticks(rules.plate_swap_time))
        }
        Act::CallOut { target, plate } => {
            call_out(book, state, id, target, plate, ledger)?;
            return done(state, id);
        }
    };
    state.units[id.index()].begin(activity, now, duration);
    done(state, id)
}

fn done(state: &mut State, id: UnitId) -> Result<(), Refusal> {
    state.units[id.index()].intent.act = Act::Nothing;
    Ok(())
}

fn dash(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    direction: glam::Vec2,
    distance: f32,
    ledger: &mut Ledger,
) -> Result<(Activity, Ticks), Refusal> {
    let now = state.tick;
    let (body, unit) = state.both_mut(id);
    let dash = book.defs[body.creature]
        .dash
        .filter(|dash| dash.speed * unit.speed > 0.0)
        .ok_or(Refusal::CannotDash)?;
    if unit.dash_ready > now {
        return Err(Refusal::CoolingDown);
    }
    (body.posture, unit.intent.posture) = (Posture::Standing, Posture::Standing);
    if dash.invulnerable > 0 {
        (unit.kit.rolling_until, unit.needs_upkeep) = (now.saturating_add(dash.invulnerable), true);
    }
    modifiers::refresh(book, body, unit);
    unit.dash_ready = now.saturating_add(dash.cooldown);
    let distance = distance.min(dash.distance).max(0.0);
    let duration = unit.carry.spend_at_least(book.rules().span(distance / (dash.speed * unit.speed)), 1);
    ledger.events.push(Event::Dashed { unit: id });
    Ok((
        Activity::Dashing { step: direction.normalize_or(body.facing) * distance / duration as f32 },
        duration,
    ))
}

fn switch_form(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    form: FormId,
    ledger: &mut Ledger,
) -> Result<(), Refusal> {
    let scene = state.scene(book);
    let (creature, body) = (scene.creature(id), scene.body(id));
    let radius =
        creature.forms.get(form.index()).filter(|_| form != body.form).ok_or(Refusal::NoSuchForm)?.radius;
    let cost = creature.energy.switch_cost;
    if scene.unit(id).energy < cost {
        return Err(Refusal::NoEnergy);
    }
    let place = if radius > body.radius {
        scene.ground().room_near(body.position, radius, radius, true).ok_or(Refusal::NoRoom)?
    } else {
        body.position
    };
    let (body, unit) = state.both_mut(id);
    let moved = place != body.position;
    (body.form, body.position, body.wielded) = (form, place, first_weapon(&book.defs, &unit.weapons, form));
    (unit.energy, unit.crowded, unit.riposte) = (unit.energy - cost, true, None);
    modifiers::refresh(book, body, unit);
    if moved {
        state.rebuild_grid(book);
    }
    ledger.events.push(Event::FormChanged { unit: id, form });
    Ok(())
}

fn call_out(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    target: UnitId,
    plate: PlateId,
    ledger: &mut Ledger,
) -> Result<(), Refusal> {
    let body = state.bodies[id.index()];
    if book.defs[body.creature].perception < book.rules().plate_perception {
        return Err(Refusal::CannotSeePlates);
    }
    state.grid.within(body.position, book.rules().call_radius, |entry, _| {
        if entry.side == body.side && book.defs[state.bodies[entry.unit.index()].creature].hearing > 0.0 {
            state.inboxes[entry.unit.index()].weak_plate = Some((target, plate));
        }
    });
    state.inboxes[id.index()].weak_plate = Some((target, plate));
    ledger.events.push(Event::CalledOut { unit: id, target, plate });
    Ok(())
}
