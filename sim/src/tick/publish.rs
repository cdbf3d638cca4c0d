//! Phase 5: deaths, drops, escapes and calls for help are settled, an encounter moves on, and the battle may end.

use arrayvec::ArrayVec;

use super::ending;
use crate::{
    Event, defs::MAX_WEAPONS, ids::*, inventory, ledger::Ledger, placer::Placer, plot, rulebook::Rulebook,
    state::State, unit::*,
};

pub fn run(book: &Rulebook, state: &mut State, placer: &mut Placer, ledger: &mut Ledger) {
    let before = state.active.len();
    for place in 0..ledger.dying.len() {
        let (id, killer, fell) = ledger.dying[place];
        die(book, state, id, killer, fell, &mut ledger.events);
    }
    if !ledger.dying.is_empty() {
        state.active.retain(|id| state.bodies[id.index()].is_active());
    }
    if ledger.moved || !ledger.dying.is_empty() {
        state.rebuild_grid(book);
    }
    if !ledger.running.is_empty() {
        escapes(book, state, ledger);
    }
    for &(victim, attacker) in &ledger.alarms {
        call_for_help(book, state, victim, attacker, &mut ledger.events);
    }
    if book.plotted {
        plot::advance(book, state, placer, ledger);
    }
    if state.host.is_none() {
        state.outcome = ending::judge(book, state, state.active.len() < before || state.tick == 1);
    }
}

pub fn leave(state: &mut State, id: UnitId, life: Life) {
    let now = state.tick;
    let (body, unit) = state.both_mut(id);
    (body.life, body.velocity) = (life, glam::Vec2::ZERO);
    (unit.intent, unit.push) = Default::default();
    unit.begin(Activity::Ready, now, 0);
    let team = body.team;
    state.standings[team.index()].units -= 1;
}

fn die(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    killer: Option<UnitId>,
    fell: bool,
    events: &mut Vec<Event>,
) {
    if let Activity::Attacking(swing @ Swing { phase: Phase::Active, .. }) = state.units[id.index()].activity
    {
        events.push(Event::resolved(id, &swing));
    }
    events.push(Event::Death { unit: id, killer, fell });
    // What falls into a pit is lost.
    if !fell {
        let carried: ArrayVec<_, MAX_WEAPONS> = state.units[id.index()].weapons.iter().copied().collect();
        for (place, slot) in carried.into_iter().enumerate() {
            inventory::drop_weapon(book, state, id, slot.weapon, 0.4 * place as f32, events);
        }
    }
    leave(state, id, Life::Dead);
    if let Some(killer) =
        killer.filter(|killer| state.bodies[killer.index()].side != state.bodies[id.index()].side)
    {
        let (body, unit) = state.both_mut(killer);
        let energy = book.defs[body.creature].energy;
        unit.energy = (unit.energy + energy.per_kill).min(energy.max);
    }
}

fn escapes(book: &Rulebook, state: &mut State, ledger: &mut Ledger) {
    let (rules, now) = (book.rules(), state.tick);
    let mut anyone = false;
    for &id in &ledger.running {
        let (body, unit) = (&state.bodies[id.index()], &mut state.units[id.index()]);
        let mut pressed = unit.hurt_at == Some(now) || !body.is_active();
        state
            .grid
            .within(body.position, rules.escape_distance, |entry, _| pressed |= entry.side != body.side);
        if pressed {
            unit.pressed_at = now;
        } else if now - unit.pressed_at >= rules.ticks(rules.escape_time) {
            leave(state, id, Life::Escaped);
            ledger.events.push(Event::Escaped { unit: id });
            state.progress_at = now;
            anyone = true;
        }
    }
    if anyone {
        state.active.retain(|id| state.bodies[id.index()].is_active());
        state.rebuild_grid(book);
    }
}

/// The victim names its attacker to everyone in earshot who has a reason to help.
fn call_for_help(
    book: &Rulebook,
    state: &mut State,
    victim: UnitId,
    attacker: UnitId,
    events: &mut Vec<Event>,
) {
    let defs = &*book.defs;
    let (hurt, culprit) = (state.bodies[victim.index()], state.bodies[attacker.index()]);
    let kind = defs[hurt.creature].kind;
    let between_kinds = defs[culprit.creature].kind != kind;
    let first_provoked = events.len();
    state.grid.within(hurt.position, defs.rules.call_radius, |entry, _| {
        if entry.side == culprit.side {
            return;
        }
        let body = &mut state.bodies[entry.unit.index()];
        let creature = &defs[body.creature];
        let has_reason = entry.side == hurt.side || (between_kinds && creature.kind == kind);
        let own = entry.unit == victim;
        if !(own || (has_reason && creature.hearing > 0.0)) {
            return;
        }
        let known = &mut state.inboxes[entry.unit.index()].attackers;
        if culprit.is_active() && known.iter().all(|&(known, _)| known != attacker) {
            if own {
                known.truncate(known.capacity() - 1);
                known.insert(0, (attacker, culprit.position));
            } else if !known.is_full() {
                known.push((attacker, culprit.position));
            }
        }
        if !std::mem::replace(&mut body.in_combat, true) {
            events.push(Event::Provoked { unit: entry.unit, victim, attacker });
        }
    });
    events[first_provoked..]
        .sort_unstable_by_key(|event| if let Event::Provoked { unit, .. } = event { *unit } else { victim });
}
