//! Signals that have been raised and that somebody may have yet to hear.

use serde::{Deserialize, Serialize};
use skirmish_sim::{SignalId, UnitId, Vec2};

use super::channel::Origin;

/// The same signal from within this many metres on the same tick is one shout, so that an army's stay few.
const ONE_SHOUT: f32 = 3.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Signal {
    pub origin: Origin,
    pub unit: UnitId,
    pub id: SignalId,
    /// The place that it is about.
    pub about: Vec2,
}

/// Oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Signals(pub(super) Vec<Signal>);

impl Signals {
    pub fn raise(&mut self, signal: Signal) {
        let Origin { side, from, at } = signal.origin;
        let this_tick = self.0.iter().rev().take_while(|other| other.origin.at == at);
        let mut echoes = this_tick.filter(|other| {
            (other.id, other.origin.side) == (signal.id, side) && other.origin.from.distance(from) < ONE_SHOUT
        });
        // Two are kept, as nobody hears its own.
        if echoes.nth(1).is_none() {
            self.0.push(signal);
        }
    }
}
