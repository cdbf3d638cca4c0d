//! The trained values against the starting ones, on seeds that the search never saw.

use super::fights::{Fights, Values, margin_of_mean};
use crate::{
    batch::{Pair, Seeds},
    mistake::Mistake,
    stats::{Estimate, RISK},
};

/// One fight, before and after.
pub struct Comparison {
    pub seeds: Seeds,
    pub pair: Pair,
    pub before: f64,
    pub after: f64,
    pub change: Estimate,
}

pub struct Confirmation {
    pub fights: Vec<Comparison>,
    /// The means over the fights.
    pub before: f64,
    pub after: f64,
    pub change: Estimate,
    /// How much nearer to the goal the fights are, on average.
    pub gain: Estimate,
}

pub fn confirm(
    fights: &Fights,
    values: &Values,
    first_seed: u64,
    runs: u64,
) -> Result<Confirmation, Mistake> {
    fights.progress.plan(runs * fights.list.len() as u64);
    let mut compared = Vec::new();
    for (fight, seeds) in fights.list.iter().zip(fights.seeds(first_seed, runs)) {
        let world = &fight.adjustable.world;
        let trained = world.with(&fight.adjustable.overrides(values))?;
        let pair = Pair::run(&fight.experiment(world)?, &fight.experiment(&trained)?, seeds, fights.progress);
        let [before, after] = [&pair.a, &pair.b].map(|batch| batch.reading(0).value_or_stand_in());
        let change = pair.changes().next().and_then(|change| change.estimate(RISK));
        let change = change.unwrap_or(Estimate::around(after - before, f64::INFINITY));
        compared.push(Comparison { seeds, pair, before, after, change });
    }
    let mean =
        |part: &dyn Fn(&Comparison) -> f64| compared.iter().map(part).sum::<f64>() / compared.len() as f64;
    let margin = margin_of_mean(compared.iter().map(|fight| fight.change.margin()));
    Ok(Confirmation {
        before: mean(&|fight| fight.before),
        after: mean(&|fight| fight.after),
        change: Estimate::around(mean(&|fight| fight.change.value), margin),
        gain: Estimate::around(
            mean(&|fight| fights.aim.loss(fight.before) - fights.aim.loss(fight.after)),
            margin,
        ),
        fights: compared,
    })
}
