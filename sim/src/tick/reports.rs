//! Where in a tick the reports of a game take effect.

use std::{
    collections::BTreeMap,
    mem::{swap, take},
};

use super::publish;
use crate::{
    Event,
    clock::Carry,
    host_state::Report,
    ids::*,
    intent::Aim,
    ledger::Ledger,
    resolve::{self, authority},
    rulebook::Rulebook,
    state::State,
    unit::*,
};

/// Before the input phase: attacks begin, hits land and doors move.
pub fn open_tick(book: &Rulebook, state: &mut State, ledger: &mut Ledger) {
    let Some(mut reports) = state.host.as_mut().map(|host| take(&mut host.reports)) else { return };
    for &report in &reports {
        match report {
            Report::Attack { unit, attack, aim } => wind_up(book, state, unit, (attack, aim), ledger),
            Report::Hit { attacker, target, attack, damage } => {
                resolve::reported(state.scene(book), [attacker, target], attack, damage, ledger);
                if damage > 0.0 {
                    state.units[target.index()].hurt_at = Some(state.tick);
                }
            }
            Report::Door { door, open } => {
                // One that is broken stays open.
                let left = &mut state.durability[book.defs[door].obstacle.index()];
                if *left != 0.0 && (*left < 0.0) != open {
                    *left = -*left;
                    ledger.events.push(Event::Door { door, open });
                }
            }
            Report::Gone { .. } => {}
        }
    }
    state.host.iter_mut().for_each(|host| swap(&mut host.reports, &mut reports));
}

fn wind_up(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    (attack, aim): (AttackId, Aim),
    ledger: &mut Ledger,
) {
    if !state.bodies[id.index()].is_active() {
        return;
    }
    authority::break_off(state, id, &mut ledger.events);
    let (now, weapon) = (state.tick, book.defs[attack].weapon);
    if state.scene(book).slots(id).any(|slot| slot.weapon == weapon) {
        state.bodies[id.index()].wielded = Some(weapon);
    }
    let unit = &mut state.units[id.index()];
    (unit.intent.abandon, unit.carry) = (false, Carry::default());
    unit.swings += 1;
    let swing = Swing { attack, phase: Phase::Windup, aim, riposte: 0, hits: 0 };
    unit.begin(Activity::Attacking(swing), now, book.defs[attack].windup);
    ledger.events.push(Event::AttackStarted { unit: id, attack, target: aim.unit() });
}

/// Before deaths are settled: health changes, and units leave.
pub fn close_tick(book: &Rulebook, state: &mut State, ledger: &mut Ledger) {
    let Some(host) = &mut state.host else { return };
    let (mut reports, changes) = (take(&mut host.reports), take(&mut host.health_changes));
    let mut last_attackers = BTreeMap::new();
    for report in &reports {
        if let Report::Hit { attacker, target, .. } = *report {
            last_attackers.insert(target, attacker);
        }
    }
    for (unit, by) in changes {
        if state.bodies[unit.index()].is_active() {
            authority::adjust_health(state, unit, by, last_attackers.get(&unit).copied(), ledger);
        }
    }
    let mut has_any_left = false;
    for report in reports.drain(..) {
        if let Report::Gone { unit } = report
            && state.bodies[unit.index()].is_active()
            && state.bodies[unit.index()].health > 0.0
        {
            publish::leave(state, unit, Life::Escaped);
            ledger.events.push(Event::Escaped { unit });
            has_any_left = true;
        }
    }
    if has_any_left {
        state.active.retain(|id| state.bodies[id.index()].is_active());
        state.rebuild_grid(book);
    }
    state.host.iter_mut().for_each(|host| swap(&mut host.reports, &mut reports));
}
