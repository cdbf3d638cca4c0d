//! How far an encounter has got. `plot` moves it on.

use std::collections::VecDeque;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Condition, Spawn},
    ids::*,
    measures::Ticks,
    rulebook::Rulebook,
};

/// Of the weapons that latecomers drop, so many stay. Every think and frame goes through those on the ground.
const MOST_LITTER: usize = 32;

/// It is empty in a world with no conditions and no units that come later.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plot {
    /// By spawn.
    pub musters: Vec<Muster>,
    /// By clause.
    pub verdicts: Vec<Verdict>,
    /// Who is in the area of which clause, and since when. Sorted.
    pub stays: Vec<(usize, UnitId, Ticks)>,
    /// By signal: what it was last raised about.
    pub signals: Vec<Option<Vec2>>,
    /// By door.
    pub latches: Vec<Latch>,
    /// By creature: how many have been summoned. Teams share the count, as they do the name.
    pub summoned: Vec<u32>,
    pub summons: u32,
    pub nested_summons: u32,
    /// Those who came later and have left the field, and when.
    pub departures: Vec<(Ticks, UnitId)>,
    /// The weapons that they dropped last, the oldest first.
    litter: VecDeque<ItemId>,
}

/// How far a spawn has got.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Muster {
    pub waves: u32,
    pub entered: u32,
    /// The tick of its next wave, once that is settled.
    pub next: Option<Ticks>,
    /// Time alone will bring more of it.
    pub due: bool,
}

impl Muster {
    fn at_start(spawn: &Spawn) -> Self {
        let has_begun = spawn.arrival.when.is_none() && !spawn.is_summoned();
        let next = (has_begun && spawn.arrival.times > 1).then_some(spawn.arrival.every);
        Self { waves: has_begun.into(), entered: spawn.at_start(), next, due: false }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Latch {
    /// Whether `opens` and `closes` held in the last tick.
    pub held: [bool; 2],
    /// It is to close as soon as nobody stands in it.
    pub closing: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    pub holds: bool,
    /// It holds, or will with nothing but time.
    pub coming: bool,
    /// For a clause with a delay: when the rest of it first held.
    pub first_held: Option<Ticks>,
}

impl Plot {
    /// As it was last judged.
    pub fn holds(&self, condition: &Condition) -> bool {
        self.verdicts[condition.0.clone()].iter().any(|verdict| verdict.holds)
    }

    /// Notes a weapon that a latecomer has dropped, and says which is to vanish for it.
    pub fn note_litter(&mut self, item: ItemId) -> Option<ItemId> {
        self.litter.push_back(item);
        (self.litter.len() > MOST_LITTER).then(|| self.litter.pop_front()).flatten()
    }

    pub fn begin(&mut self, book: &Rulebook) {
        fn refill<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
            list.clear();
            list.resize(length, T::default());
        }
        if !book.plotted {
            return;
        }
        let defs = &*book.defs;
        self.musters.clear();
        self.musters.extend(defs.spawns.iter().map(Muster::at_start));
        refill(&mut self.verdicts, defs.clauses.len());
        refill(&mut self.signals, defs.signals.len());
        refill(&mut self.latches, defs.arena.doors.len());
        refill(&mut self.summoned, defs.creatures.len());
        self.stays.clear();
        self.departures.clear();
        self.litter.clear();
        (self.summons, self.nested_summons) = (0, 0);
    }
}
