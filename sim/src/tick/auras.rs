//! Statuses that units keep on those near them.

use crate::{
    Event,
    defs::{Affects, Verb},
    ids::UnitId,
    ledger::{Change, Ledger},
    state::Scene,
};

/// Renews every aura. Only a unit that comes under one afresh gets an event.
pub fn renew(scene: Scene, ledger: &mut Ledger) {
    for &source in &scene.state.active {
        let bearer = scene.body(source);
        for aura in &scene.creature(source).auras {
            let status = aura.status;
            let mut reached = std::mem::take(&mut ledger.reached);
            let is_affected = |unit: UnitId, allied: bool| match aura.affects {
                Affects::Actor => unit == source,
                Affects::Allies => allied,
                Affects::Enemies => !allied && !scene.body(unit).invulnerable,
                Affects::Anyone => unit != source,
            };
            scene.state.grid.within(bearer.position, aura.radius, |entry, _| {
                reached.extend(is_affected(entry.unit, entry.side == bearer.side).then_some(entry.unit));
            });
            reached.sort_unstable();
            for unit in reached.drain(..) {
                ledger.request(unit, Change::Sustain { status, source });
                if scene.unit(unit).kit.statuses.iter().all(|had| had.status != status) {
                    let verb = Verb::Status { status, stacks: 1 };
                    ledger.events.push(Event::Effect { source, unit, verb, amount: 1.0 });
                }
            }
            ledger.reached = reached;
        }
    }
}
