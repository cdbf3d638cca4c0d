//! Who strikes first within a long tick.
//!
//! Blows on one tick trade. The longer the tick, the more blows that would spare from being cancelled, which
//! favours the quick and frail. So a blow that is really due after one that threatens it waits for the next tick.

use crate::{
    clock::Span,
    defs::Delivery,
    ids::UnitId,
    rulebook::Rulebook,
    state::{Scene, State},
    unit::*,
};

pub fn run(book: &Rulebook, state: &mut State, outrun: &mut Vec<UnitId>) {
    let scene = state.scene(book);
    outrun.clear();
    outrun.reserve(state.units.len());
    for &id in &state.active {
        let Some((swing, due)) = going_off(scene, id) else { continue };
        let body = scene.body(id);
        let mut race = |rival: UnitId| {
            // Blows within half an instant of each other count as one moment, as they do at the usual rate.
            let later = going_off(scene, rival).is_some_and(|(_, its)| (its - due) * 2 > book.instant);
            if later && scene.body(rival).side != body.side && !outrun.contains(&rival) {
                outrun.push(rival);
            }
        };
        match &book.defs[swing.attack].delivery {
            Delivery::Sweep(sweep) if sweep.placed.is_some() => {}
            Delivery::Sweep(_) => {
                let extent = book.reach(swing.attack).extent + book.widest_body;
                state.grid.within(body.position, extent, |entry, _| race(entry.unit));
            }
            Delivery::Shot(shot) => {
                swing.aim.unit().filter(|_| shot.speed.is_none()).into_iter().for_each(race)
            }
        }
    }
    for id in outrun {
        let unit = &mut state.units[id.index()];
        unit.until += 1;
        unit.carry.overrun();
    }
}

/// The attack whose wind-up ends on this tick, and how long after the tick it is really due.
fn going_off(scene: Scene, id: UnitId) -> Option<(Swing, Span)> {
    let unit = scene.unit(id);
    if unit.until != scene.state.tick {
        return None;
    }
    let Activity::Attacking(swing @ Swing { phase: Phase::Windup, .. }) = unit.activity else { return None };
    Some((swing, unit.carry.owed()))
}
