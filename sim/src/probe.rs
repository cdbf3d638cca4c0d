//! The first phases of a tick one at a time, so that a benchmark can time resolution alone.

use crate::{
    Sim,
    resolve::authority,
    tick::{detection, input},
};

impl Sim {
    /// Starts a tick and runs its input phase.
    pub fn probe_input(&mut self) {
        self.ledger.clear();
        self.state.tick += 1;
        input::run(&self.book, &mut self.state, &mut self.ledger);
    }

    /// Detects that tick's contacts and commits them. Nothing moves, and no action ends.
    pub fn probe_resolution(&mut self) {
        detection::run(&self.book, &mut self.state, self.dice, &mut self.detection, &mut self.ledger);
        authority::commit(&self.book, &mut self.state, &mut self.ledger);
    }
}
