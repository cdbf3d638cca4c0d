//! From where a search ended to the few changes worth making.

use super::{
    checkpoint::Checkpoint,
    fights::{Score, Values},
    goal::Aim,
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
/// How many values are moved onto a target at the end, and by what shares of their ranges.
const FINE_TUNED: usize = 4;
const STRIDES: [f64; 6] = [0.32, 0.16, 0.08, 0.04, 0.02, 0.01];

/// The values that matter and keep the tests passing; or, if none do, how the best guess fails them.
pub fn finalist(search: &Search, state: &Checkpoint, confirm_runs: u64) -> Result<Values, Vec<Failure>> {
    let guess = play_off(search, state);
    let pruned = match (search.fights.aim, pruned(search, state, &guess)) {
        (Aim::Nearest(_), values) => {
            on_target(search, values, &guess, confirm_runs.max(search.runs * THOROUGHNESS))
        }
        (Aim::Highest | Aim::Lowest, values) => values,
    };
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

/// Moves the values that have moved most, one at a time, to where the figure is nearest its target. The search knows
/// a figure only as well as a few battles tell it, and pruning moves it again. If pruning has left no value, those
/// that the search's `guess` had moved most are tried.
fn on_target(search: &Search, mut values: Values, guess: &Values, runs: u64) -> Values {
    let score = |values: &Values| search.fights.score(values, search.pruning_seed(), runs).ok();
    let Some(mut best) = score(&values) else { return values };
    let mut movable = least_moved_first(search, &values);
    movable.retain(|&index| values[index].is_some());
    if movable.is_empty() {
        movable = least_moved_first(search, guess);
    }
    for stride in STRIDES {
        for &index in movable.iter().rev().take(FINE_TUNED) {
            if best.loss <= best.margin / 2.0 || search.fights.progress.is_stopped() {
                return values;
            }
            let knob = &search.knobs[index];
            let share = knob.share_of(values[index].unwrap_or(knob.was));
            let nearer = [share + stride, share - stride].into_iter().find_map(|share| {
                let mut moved = values.clone();
                moved[index] = Some(knob.value_at(share));
                score(&moved).filter(|score| score.loss < best.loss).map(|score| (score, moved))
            });
            if let Some(nearer) = nearer {
                (best, values) = nearer;
            }
        }
    }
    values
}

/// The indices of the knobs, by the share of its range that each has moved.
fn least_moved_first(search: &Search, values: &Values) -> Vec<usize> {
    let travel = |&index: &usize| {
        let knob = &search.knobs[index];
        values[index].map_or(0.0, |value| (knob.share_of(value) - knob.share_of(knob.was)).abs())
    };
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_by(|a, b| travel(a).total_cmp(&travel(b)));
    order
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

    let order = least_moved_first(search, guess);
    let (mut values, mut groups) = (guess.clone(), vec![&order[..]]);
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
