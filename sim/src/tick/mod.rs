//! The five phases of a tick, a file each.

pub mod detection;
pub mod input;
pub mod publish;
pub mod terrain;
pub mod update;

// Parts of those phases.
mod steering;
pub mod swings;
pub mod upkeep;

use crate::{Event, ids::UnitId, resolve::Change};

/// What the phases of one tick hand on to each other.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub events: Vec<Event>,
    /// Units with a sweep that is active in this tick, in order.
    pub sweeping: Vec<UnitId>,
    /// What detection asks the authority to do, with each request's number.
    pub changes: Vec<(UnitId, u32, Change)>,
    /// Victims and their attackers.
    pub alarms: Vec<(UnitId, UnitId)>,
    /// Each unit that dies in this tick, once, with its killer and whether it fell.
    pub dying: Vec<(UnitId, Option<UnitId>, bool)>,
    /// Units that are disengaging.
    pub running: Vec<UnitId>,
    /// How many units have a parry window open.
    pub parrying: u32,
    /// Whether any body moved, so that the grid is out of date.
    pub moved: bool,
}

impl Ledger {
    pub fn clear(&mut self) {
        self.events.clear();
        self.sweeping.clear();
        self.changes.clear();
        self.alarms.clear();
        self.dying.clear();
        self.running.clear();
        (self.parrying, self.moved) = (0, false);
    }

    #[inline]
    pub fn request(&mut self, unit: UnitId, change: Change) {
        self.changes.push((unit, self.changes.len() as u32, change));
    }
}
