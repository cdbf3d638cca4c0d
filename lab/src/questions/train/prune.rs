//! From where a search ended to the few changes worth making.

use super::{
    checkpoint::Checkpoint,
    fights::{Score, Values},
    safeguards::{Depth, Failure},
    search::Search,
};

/// Pruning decides for good, so it takes this many times the battles that ranking a candidate does.
const THOROUGHNESS: u64 = 5;
/// The shares of the gain that a shorter answer may cost: always, and if that is within the noise.
const CHEAP: f64 = 0.05;
const DEAREST: f64 = 0.2;
/// The shares of the way from the starting values that are tried in turn, until the tests pass.
const RETREATS: [f64; 7] = [1.0, 0.97, 0.93, 0.85, 0.7, 0.5, 0.25];

/// The values that matter and keep the tests passing; or, if none do, how the best guess fails them.
pub fn finalist(search: &Search, state: &Checkpoint) -> Result<Values, Vec<Failure>> {
    let guess = play_off(search, state);
    let pruned = pruned(search, state, &guess);
    let mut first_failures = None;
    // A value that does nothing for the figure may be what keeps a test passing.
    let attempts = RETREATS.into_iter().flat_map(|share| [(&pruned, share), (&guess, share)]);
    let mut tried = Vec::new();
    for values in attempts.map(|(values, share)| part_of_the_way(search, values, share)) {
        if tried.contains(&values) || !search.fights.load_with(&values) {
            continue;
        }
        let failures = search.safeguards.failures(&state.kept, &values, Depth::Full);
        if failures.is_empty() {
            return Ok(values);
        }
        first_failures.get_or_insert(failures);
        tried.push(values);
    }
    first_failures.map_or_else(|| Ok(search.unchanged()), Err)
}

fn careful_score(search: &Search, values: &Values) -> Option<Score> {
    search.fights.score(values, search.pruning_seed(), search.runs * THOROUGHNESS).ok()
}

/// The mean, unless a recent candidate is clearly better. One more hit to kill is a cliff, and the mean of good
/// candidates can lie on the wrong side of it.
fn play_off(search: &Search, state: &Checkpoint) -> Values {
    let mean = search.values_at(&search.best_guess(state));
    let loss = |values: &Values, doubt: f64| {
        let passes = search.safeguards.failures(&state.watched, values, Depth::Glance).is_empty();
        careful_score(search, values)
            .filter(|_| passes)
            .map_or(f64::INFINITY, |it| it.loss + doubt * it.margin)
    };
    let champions = state.champions.iter().map(|point| search.values_at(point));
    let contenders =
        [(loss(&mean, 0.0), mean.clone())].into_iter().chain(champions.map(|it| (loss(&it, 1.0), it)));
    contenders.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(mean, |(_, values)| values)
}

fn part_of_the_way(search: &Search, values: &Values, share: f64) -> Values {
    let moved = search.knobs.iter().zip(values).map(|(knob, value)| {
        let value = knob.value_at(knob.share_of(knob.was + ((*value)? - knob.was) * share));
        search.changes(knob, value).then_some(value)
    });
    moved.collect()
}

/// Puts values back as they were, for as long as that costs next to nothing: many at once, and fewer if it does.
fn pruned(search: &Search, state: &Checkpoint, guess: &Values) -> Values {
    let score = |values: &Values| careful_score(search, values);
    let (Some(before), Some(after)) = (score(&search.unchanged()), score(guess)) else {
        return guess.clone();
    };
    let gain = before.loss - after.loss;
    if gain < 0.0 {
        return guess.clone();
    }
    let bearable = after.loss + (after.margin / 2.0).clamp(CHEAP * gain, DEAREST * gain);

    let travel = |&index: &usize| {
        let knob = &search.knobs[index];
        guess[index].map_or(0.0, |value| (knob.share_of(value) - knob.share_of(knob.was)).abs())
    };
    let mut least_moved_first: Vec<_> = (0..guess.len()).collect();
    least_moved_first.sort_by(|a, b| travel(a).total_cmp(&travel(b)));
    let (mut values, mut groups) = (guess.clone(), vec![&least_moved_first[..]]);
    while let Some(group) = groups.pop().filter(|_| !search.fights.progress.is_stopped()) {
        let mut fewer = values.clone();
        group.iter().for_each(|&index| fewer[index] = None);
        if score(&fewer).is_some_and(|score| score.loss <= bearable)
            && search.safeguards.failures(&state.watched, &fewer, Depth::Glance).is_empty()
        {
            values = fewer;
        } else if group.len() > 1 {
            let (first, second) = group.split_at(group.len() / 2);
            groups.extend([second, first]);
        }
    }
    values
}
