//! Fetching what the next few thinks will read. In a large battle they would spend much of their time waiting for
//! memory, as the units that think on one tick are scattered among the rest.

use skirmish_sim::{
    Sim,
    prefetch::{WORTH_IT_FROM, prefetch},
};

use crate::{controller::Controller, knowledge::Board};

/// `coming` are the controllers that think next. Each step reads only what the step before it fetched, a think ago.
#[inline(always)]
pub fn read_ahead(coming: &[Controller], sim: &Sim, board: &Board) {
    if sim.units().len() >= WORTH_IT_FROM {
        fetch(coming, sim, board);
    }
}

fn fetch(coming: &[Controller], sim: &Sim, board: &Board) {
    let [next, second, third, ..] = coming else { return };
    prefetch(third);

    sim.prefetch_own(second.unit);
    board.claims.prefetch_of(second.unit);
    for enemy in &second.memory.enemies {
        sim.prefetch_other(enemy.unit);
        board.claims.prefetch_of(enemy.unit);
    }

    for enemy in &next.memory.enemies {
        board.claims.prefetch_on(enemy.unit);
    }
}
