//! Shots that are still in the air, so that nobody wastes more on an enemy that they will kill.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Ticks, UnitId};

use super::channel::Origin;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Flight {
    pub origin: Origin,
    pub shooter: UnitId,
    pub target: UnitId,
    /// What it is expected to do.
    pub damage: f32,
    pub lands_at: Ticks,
}

/// Sorted by target.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Flights(pub(super) Vec<Flight>);

impl Flights {
    pub fn add(&mut self, flight: Flight) {
        self.0.insert(self.0.partition_point(|other| other.target <= flight.target), flight);
    }

    #[inline]
    pub(super) fn at(&self, target: UnitId) -> impl Iterator<Item = &Flight> {
        let first = self.0.partition_point(|flight| flight.target < target);
        self.0[first..].iter().take_while(move |flight| flight.target == target)
    }
}
