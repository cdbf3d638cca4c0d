//! The further counters that `doctor` keeps: faults by option, states entered and places found.

use skirmish_ai::Brain;

/// The index of a counter in a sheet.
pub(crate) type Slot = usize;

/// Something that a unit does wrong, which is put down to the option that it had chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// Ticks of dithering.
    Dithering,
    /// Ticks of being stuck.
    Stuck,
    /// Thinks spent moving, on an errand or changing its mind, with nothing gained.
    Toiling,
    /// Health lost to shots while it neither got away nor answered.
    UnderFire,
    /// Hits on enemies whose damage came to nothing.
    Harmless,
    /// Hits on enemies that gave a damaging status to one who is immune.
    Immune,
    /// Heals of the unhurt.
    NeedlessHeal,
    /// Health lost to its own attacks.
    SelfHarm,
}

const FAULTS: usize = Fault::SelfHarm as usize + 1;

/// Where those counters stand, for one group of units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chart {
    first: Slot,
    options: usize,
    states: usize,
    queries: usize,
}

impl Chart {
    pub fn new(first: Slot, brain: &Brain) -> Self {
        Self { first, options: brain.options.len(), states: brain.states.len(), queries: brain.places.len() }
    }

    /// The heals that it chose to give, needed or not.
    pub fn heals(self) -> Slot {
        self.first
    }

    /// `option` is `None` for when every option was closed.
    pub fn fault(self, fault: Fault, option: Option<usize>) -> Slot {
        self.heals() + 1 + fault as usize * (self.options + 1) + option.unwrap_or(self.options)
    }

    pub fn entered(self, state: usize) -> Slot {
        self.heals() + 1 + FAULTS * (self.options + 1) + state
    }

    pub fn asked(self, query: usize) -> Slot {
        self.entered(self.states) + query
    }

    pub fn answered(self, query: usize) -> Slot {
        self.asked(self.queries) + query
    }

    /// The slot after its last.
    pub fn end(self) -> Slot {
        self.answered(self.queries)
    }
}
