//! The course of an encounter: which conditions hold, and the waves, summons and doors that follow.

mod arrivals;
mod conditions;
mod doors;

use std::collections::VecDeque;

use glam::Vec2;

use crate::{
    Event, ids::*, ledger::Ledger, measures::Ticks, placer::Placer, rulebook::Rulebook, state::State,
};

/// Of the weapons that latecomers drop, so many stay. Every think and frame goes through those on the ground.
const MOST_LITTER: usize = 32;

/// It is empty in a world with no conditions and no units that come later.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    /// By spawn.
    musters: Vec<Muster>,
    /// By clause.
    verdicts: Vec<Verdict>,
    /// Who is in the area of which clause, and since when. Sorted.
    stays: Vec<(usize, UnitId, Ticks)>,
    /// By signal: what it was last raised about.
    pub signals: Vec<Option<Vec2>>,
    /// By door.
    latches: Vec<doors::Latch>,
    /// By creature: how many have been summoned. Teams share the count, as they do the name.
    summoned: Vec<u32>,
    summons: u32,
    nested_summons: u32,
    /// Those who came later and have left the field, and when.
    pub departures: Vec<(Ticks, UnitId)>,
    /// The weapons that they dropped last, the oldest first.
    litter: VecDeque<ItemId>,
}

/// How far a spawn has got.
#[derive(Clone, Copy, Debug, Default)]
struct Muster {
    waves: u32,
    entered: u32,
    /// The tick of its next wave, once that is settled.
    next: Option<Ticks>,
    /// Time alone will bring more of it.
    due: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Verdict {
    holds: bool,
    /// It holds, or will with nothing but time.
    coming: bool,
    /// For a clause with a delay: when the rest of it first held.
    first_held: Option<Ticks>,
}

impl Plot {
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

/// Runs once a tick's deaths are settled.
pub fn advance(book: &Rulebook, state: &mut State, placer: &mut Placer, ledger: &mut Ledger) {
    for event in &ledger.events {
        if let Event::Signalled { signal, at, .. } = *event {
            state.plot.signals[signal.index()] = Some(at);
        } else if let Event::Death { unit, .. } | Event::Escaped { unit } = *event
            && unit.0 >= book.starters()
        {
            state.plot.departures.push((state.tick, unit));
        }
    }
    arrivals::summon(book, state, placer, ledger);
    conditions::time_stays(book, state);
    arrivals::call_waves(book, state, placer, &mut ledger.events);
    for (index, team) in book.defs.teams.iter().enumerate() {
        team.wins.as_ref().inspect(|wins| _ = conditions::judge(book, state, wins, None));
        state.standings[index].lost |=
            team.loses.as_ref().is_some_and(|loses| conditions::judge(book, state, loses, None));
    }
    doors::run(book, state, &mut ledger.events);
}
