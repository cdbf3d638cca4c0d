//! Units that enter after the start: waves and summons.

use glam::Vec2;

use super::conditions;
use crate::{
    Event,
    ids::*,
    intent::Refusal,
    ledger::{Ledger, Summons},
    placer::Placer,
    plot_state::Verdict,
    random::{Purpose, derive},
    rulebook::Rulebook,
    spawn,
    state::State,
};

/// Brings in the waves whose time has come, and notes which spawns and teams have more to come.
pub fn call_waves(book: &Rulebook, state: &mut State, placer: &mut Placer, events: &mut Vec<Event>) {
    let (spawns, now) = (book.defs.listed_spawns(), state.tick);
    // Waves may wait on each other, so while they are judged only what is beyond doubt counts as due.
    note_due(book, state, |clause, verdict| verdict.first_held.is_some() || clause.is_timed());
    let mut coming = 0;
    for (index, spawn) in spawns.iter().enumerate() {
        if let Some(when) = spawn.arrival.when.as_ref().filter(|_| state.plot.musters[index].waves == 0)
            && conditions::judge(book, state, when, Some(SpawnId::from_index(index)))
        {
            state.plot.musters[index].next = Some(now);
        }
        coming += usize::from(state.plot.musters[index].next.is_some_and(|next| next <= now))
            * spawn.count as usize;
    }
    if coming > 0 {
        placer.survey(state.scene(book), coming);
    }
    for (index, spawn) in spawns.iter().enumerate() {
        let (id, muster) = (SpawnId::from_index(index), &mut state.plot.musters[index]);
        if muster.next.is_none_or(|next| next > now) {
            continue;
        }
        let (ordinals, mut scatter) = (muster.entered..muster.entered + spawn.count, spawn.scatter);
        (muster.waves, muster.entered) = (muster.waves + 1, ordinals.end);
        muster.next = (muster.waves < spawn.arrival.times).then(|| now.saturating_add(spawn.arrival.every));
        for ordinal in ordinals {
            let key = spawn::key_of(book, state.seed, id, ordinal);
            let unit = enter(book, state, placer, (id, ordinal), key, (spawn.at, &mut scatter));
            events.push(Event::Entered { unit, summoner: None });
        }
    }
    if coming > 0 {
        state.rebuild_grid(book);
    }
    note_due(book, state, |_, verdict| verdict.coming);
    state.standings.iter_mut().for_each(|standing| standing.due = false);
    for (spawn, _) in spawns.iter().zip(&state.plot.musters).filter(|(_, muster)| muster.due) {
        (state.standings[spawn.team.index()].due, state.progress_at) = (true, now);
    }
}

fn note_due(book: &Rulebook, state: &mut State, will_hold: impl Fn(&crate::defs::Clause, &Verdict) -> bool) {
    let verdicts = &state.plot.verdicts;
    for (spawn, muster) in book.defs.listed_spawns().iter().zip(&mut state.plot.musters) {
        let mut clauses = spawn.arrival.when.iter().flat_map(|when| when.0.clone());
        let is_awaited =
            muster.waves == 0 && clauses.any(|at| will_hold(&book.defs.clauses[at], &verdicts[at]));
        muster.due = spawn.count > 0 && (muster.next.is_some() || is_awaited);
    }
}

/// Brings in what this tick's hits have summoned, as far as the limits allow.
pub fn summon(book: &Rulebook, state: &mut State, placer: &mut Placer, ledger: &mut Ledger) {
    if ledger.summons.is_empty() {
        return;
    }
    placer.survey(state.scene(book), ledger.summons.iter().map(|summons| usize::from(summons.count)).sum());
    // At a limit, the order decides who is refused, and that must not be the order of the teams.
    ledger.summons.sort_by_key(|summons| state.units[summons.summoner.index()].key);
    for &Summons { summoner, beside, creature, count } in &ledger.summons {
        let (caller, spawns) = (state.bodies[summoner.index()], &book.summon_spawns);
        let Ok(found) = spawns.binary_search_by_key(&(caller.team, creature), |spawn| spawn.0) else {
            continue;
        };
        let (spawn, host) = (spawns[found].1, state.bodies[beside.index()]);
        let is_nested = book.defs[state.units[summoner.index()].spawn].is_summoned();
        let mut scatter = host.radius + 2.0 * book.defs[creature].forms[0].radius;
        for _ in 0..count {
            let (plot, rules) = (&mut state.plot, book.rules());
            let refusal = (plot.summons >= rules.max_summons)
                .then_some(Refusal::TooManySummons)
                .or((is_nested && plot.nested_summons >= rules.max_nested_summons)
                    .then_some(Refusal::TooManyNestedSummons));
            if let Some(reason) = refusal {
                ledger.events.push(Event::Refused { unit: summoner, reason });
                break;
            }
            let (ordinal, muster) = (plot.summoned[creature.index()], &mut plot.musters[spawn.index()]);
            (muster.waves, muster.entered) = (1, muster.entered + 1);
            plot.summoned[creature.index()] += 1;
            (plot.summons, plot.nested_summons) =
                (plot.summons + 1, plot.nested_summons + u32::from(is_nested));
            let parent = &mut state.units[summoner.index()];
            let key = derive(parent.key, Purpose::Summon, parent.kit.summoned.into());
            parent.kit.summoned += 1;
            let unit = enter(book, state, placer, (spawn, ordinal), key, (host.position, &mut scatter));
            state.bodies[unit.index()].facing = caller.facing;
            ledger.events.push(Event::Entered { unit, summoner: Some(summoner) });
        }
    }
    state.rebuild_grid(book);
}

fn enter(
    book: &Rulebook,
    state: &mut State,
    placer: &mut Placer,
    (spawn, ordinal): (SpawnId, u32),
    key: u64,
    (near, scatter): (Vec2, &mut f32),
) -> UnitId {
    let (defs, ground) = (&*book.defs, state.scene(book).ground());
    let place = placer.admit(ground, near, scatter, defs[defs[spawn].creature].forms[0].radius, key);
    let mut unit = spawn::new_unit(defs, (spawn, ordinal), key, Default::default());
    (unit.since, unit.until) = (state.tick, state.tick);
    spawn::enlist(book, state, spawn::new_body(defs, &defs[spawn], place, &unit), unit)
}
