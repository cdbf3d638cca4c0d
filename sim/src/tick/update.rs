//! Phase 3: the authority commits this tick's effects; then statuses, actions and velocities advance.

use super::{steering, swings, terrain::Moves, upkeep};
use crate::{
    Event, clock::Span, ids::UnitId, intent::Act, inventory, ledger::Ledger, modifiers, resolve::authority,
    rulebook::Rulebook, state::State, unit::*,
};

pub fn run(book: &Rulebook, state: &mut State, moves: &mut Moves, ledger: &mut Ledger) {
    if !ledger.changes.is_empty() {
        authority::commit(book, state, ledger);
    }
    moves.clear(state.bodies.len());
    let now = state.tick;
    for place in 0..state.active.len() {
        state.read_ahead(place);
        let id = state.active[place];
        if state.units[id.index()].needs_upkeep {
            upkeep::run(book, state, id, ledger);
        }
        steering::steer(book, state, id, moves);
        let (body, unit) = state.both_mut(id);
        if unit.intent.disengaging {
            if !body.disengaging {
                unit.pressed_at = now;
            }
            ledger.running.push(id);
        }
        body.disengaging = unit.intent.disengaging;
        if !matches!(unit.activity, Activity::Ready) && unit.until <= now + 1 && body.health > 0.0 {
            finish_activity(book, state, id, ledger);
        }
    }
    if !state.clouds.is_empty() {
        state.clouds.retain(|cloud| cloud.until > now);
    }
}

/// Whether a think before the next tick should still find the unit busy, though that tick's input phase frees it.
/// If thinks always found it free, a brain would get to act the sooner, the lower the tick rate.
fn lingers(unit: &Unit) -> bool {
    // No time passes between an attack and its repeat.
    let repeats = matches!(unit.activity, Activity::Attacking(_))
        && matches!(unit.intent.act, Act::Attack { repeat: true, .. });
    unit.activity.is_waited_out() && (repeats || unit.carry.owed() > Span::ZERO)
}

/// Moves on from an activity whose last tick this is.
fn finish_activity(book: &Rulebook, state: &mut State, id: UnitId, ledger: &mut Ledger) {
    if lingers(&state.units[id.index()]) {
        return;
    }
    let (next, duration) = match state.units[id.index()].activity {
        // The input phase releases it, as that has a cost.
        Activity::Attacking(Swing { phase: Phase::Windup, .. }) => return,
        Activity::Attacking(swing @ Swing { phase: Phase::Active, .. }) => {
            ledger.events.push(Event::resolved(id, &swing));
            let reach = book.reach(swing.attack);
            let left =
                reach.exact_active + book.defs[swing.attack].timing.recovery - Span::whole(reach.active);
            return swings::recover(&mut state.units[id.index()], swing, left, state.tick + 1);
        }
        Activity::Parrying { caught: false } => {
            ledger.events.push(Event::AttackResolved { unit: id, attack: None, hits: 0 });
            let recovery = state.scene(book).parry(id).map_or(0, |parry| parry.recovery);
            (Activity::Busy(Task::RecoverFromParry), recovery)
        }
        Activity::Busy(task) => {
            finish_task(book, state, id, task, &mut ledger.events);
            (Activity::Ready, 0)
        }
        Activity::Ready
        | Activity::Attacking(Swing { phase: Phase::Recovery, .. })
        | Activity::Parrying { caught: true }
        | Activity::Guarding
        | Activity::Dashing { .. }
        | Activity::Stunned => (Activity::Ready, 0),
    };
    state.units[id.index()].begin(
        if duration > 0 { next } else { Activity::Ready },
        state.tick + 1,
        duration,
    );
}

fn finish_task(book: &Rulebook, state: &mut State, id: UnitId, task: Task, events: &mut Vec<Event>) {
    match task {
        Task::Draw(weapon) => {
            if state.scene(book).slots(id).any(|slot| slot.weapon == weapon) {
                state.bodies[id.index()].wielded = Some(weapon);
                events.push(Event::Wielded { unit: id, weapon });
            }
        }
        Task::PickUp(item) => inventory::pick_up(book, state, id, item, events),
        Task::SwapPlate => {
            let Some((plate, _)) = state.scene(book).most_worn_plate(id) else { return };
            let (body, unit) = state.both_mut(id);
            unit.kit.plates[plate.index()] = book.defs[body.creature].plates[plate.index()].durability;
            unit.kit.spare_plates = unit.kit.spare_plates.saturating_sub(1);
            modifiers::refresh(book, body, unit);
            events.push(Event::PlateSwapped { unit: id, plate });
        }
        Task::TakePosture(posture) => {
            let (body, unit) = state.both_mut(id);
            body.posture = posture;
            modifiers::refresh(book, body, unit);
        }
        Task::RecoverFromParry => {}
    }
}
