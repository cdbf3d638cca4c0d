//! Whether a battle is over, and why.

use crate::{
    defs::Team,
    field::{Ending, Outcome},
    ids::TeamId,
    rulebook::Rulebook,
    state::State,
};

pub fn judge(book: &Rulebook, state: &mut State, roster_changed: bool) -> Option<(Outcome, Ending)> {
    for standing in &mut state.standings {
        if standing.health < standing.lowest {
            (standing.lowest, state.progress_at) = (standing.health, state.tick);
        }
    }
    let stale = state.tick - state.progress_at >= book.stalemate_ticks && book.stalemate_ticks > 0;
    let verdict = if roster_changed || stale || book.plotted { verdict(book, state, stale) } else { None };
    verdict.or((state.tick >= book.defs.time_limit).then_some((Outcome::Timeout, Ending::TimeLimit)))
}

fn verdict(book: &Rulebook, state: &State, stale: bool) -> Option<(Outcome, Ending)> {
    let teams = &book.defs.teams;
    let left = || {
        let standings = teams.iter().zip(&state.standings);
        standings.filter(|(_, it)| !it.lost && (it.units > 0 || it.due)).map(|(team, _)| team)
    };
    match first_two(left().filter(|team| team.wins.as_ref().is_some_and(|wins| state.plot.holds(wins)))) {
        (Some(side), None) => return Some((Outcome::Win(side), Ending::Wins)),
        (Some(_), Some(_)) => return Some((Outcome::Draw, Ending::Wins)),
        (None, _) => {}
    }
    let contested = teams.iter().any(|team| team.side != teams[0].side);
    let (first, second) = first_two(left());
    let forfeited = teams.iter().zip(&state.standings).any(|(team, it)| it.lost && Some(team.side) != first);
    let ending = if forfeited { Ending::Loses } else { Ending::Elimination };
    match (first, second) {
        (None, _) if contested || book.defs.has_objectives() => Some((Outcome::Draw, ending)),
        (Some(side), None) if contested && (forfeited || left().all(|team| team.wins.is_none())) => {
            Some((Outcome::Win(side), ending))
        }
        (Some(a), Some(b)) => {
            let is_deadlocked = stale
                && left().all(|team| team.side == a || team.side == b)
                && teams.iter().all(|team| team.wins.is_none());
            is_deadlocked.then_some((Outcome::Stalemate, Ending::Stalemate))
        }
        _ => None,
    }
}

/// The first two different sides of some teams.
fn first_two<'a>(teams: impl Iterator<Item = &'a Team>) -> (Option<TeamId>, Option<TeamId>) {
    let mut sides = teams.map(|team| team.side);
    let first = sides.next();
    (first, sides.find(|&side| Some(side) != first))
}
