//! The course of an encounter: which conditions hold, and the waves, summons and doors that follow.

mod arrivals;
mod conditions;
mod doors;

use crate::{Event, ledger::Ledger, placer::Placer, rulebook::Rulebook, state::State};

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
