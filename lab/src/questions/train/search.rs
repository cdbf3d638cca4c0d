//! The search itself: one generation after another.

use rayon::prelude::*;

use super::{
    checkpoint::{Checkpoint, Generation},
    cmaes::{Point, Strategy},
    fights::{Fights, Score, Values},
    knobs::Knob,
    safeguards::{Depth, Safeguards},
};
use crate::{mistake::Mistake, report::numbers::tidy, stats::scramble};

/// Every so many generations, all the tests are run on the best guess.
const AUDIT_EVERY: usize = 3;
/// How many generations' best candidates are kept, to challenge the mean at the end.
const CHAMPIONS: usize = 8;
/// A spread, as a share of each range, under which rounding leaves the candidates much the same.
const SETTLED: f64 = 0.004;
/// Each stage has seeds of its own, this far apart: the confirmation's come first, then pruning's, then the search's.
const STAGE_SEEDS: u64 = 1_000_000_000;

pub struct Search<'a> {
    pub knobs: Vec<Knob>,
    pub fights: Fights<'a>,
    pub safeguards: Safeguards<'a>,
    pub seed: u64,
    /// Battles for each candidate in each fight.
    pub runs: u64,
    pub population: usize,
}

impl Search<'_> {
    pub fn unchanged(&self) -> Values {
        vec![None; self.knobs.len()]
    }

    pub fn values_at(&self, point: &[f64]) -> Values {
        self.knobs.iter().zip(point).map(|(knob, &share)| Some(knob.value_at(share))).collect()
    }

    fn start(&self) -> Point {
        self.knobs.iter().map(|knob| knob.share_of(knob.was)).collect()
    }

    /// The search's mean, as far as that loads.
    pub fn best_guess(&self, state: &Checkpoint) -> Point {
        self.repaired(state.strategy.mean(), &self.start())
    }

    /// As much of `wanted` as loads, and the rest from `safe`. Among many values, some pair nearly always clashes,
    /// as two points of a curve do when they cross.
    fn repaired(&self, wanted: &[f64], safe: &[f64]) -> Point {
        let (mut point, mut stretches) = (safe.to_vec(), vec![(0, safe.len())]);
        while let Some((from, to)) = stretches.pop() {
            let mut bolder = point.clone();
            bolder[from..to].copy_from_slice(&wanted[from..to]);
            if self.fights.load_with(&self.values_at(&bolder)) {
                point = bolder;
            } else if to - from > 1 {
                stretches.extend([((from + to) / 2, to), (from, (from + to) / 2)]);
            }
        }
        point
    }

    /// Whether giving a knob this value changes any of the fights.
    pub fn changes(&self, knob: &Knob, value: f64) -> bool {
        let mut numbers = self.fights.list.iter().flat_map(|fight| fight.adjustable.world.numbers());
        numbers.any(|number| number.path == knob.path && tidy(number.value) != value)
    }

    pub fn pruning_seed(&self) -> u64 {
        self.seed.wrapping_add(STAGE_SEEDS)
    }

    pub fn begin(&self, question: String, keep_tests: bool) -> Checkpoint {
        let mut kept = if keep_tests { self.safeguards.all() } else { Vec::new() };
        let failing = self.safeguards.failures(&kept, &self.unchanged(), Depth::Full);
        kept.retain(|&test| !failing.iter().any(|failure| failure.test == test));
        let strategy = Strategy::new(self.start());
        Checkpoint {
            question,
            finished: false,
            strategy,
            kept,
            watched: Vec::new(),
            champions: Vec::new(),
            history: Vec::new(),
        }
    }

    pub fn has_settled(&self, state: &Checkpoint) -> bool {
        state.strategy.spread() < SETTLED
    }

    /// The state after one more generation. It means nothing if the work was stopped meanwhile.
    pub fn advance(&self, mut state: Checkpoint) -> Result<Checkpoint, Mistake> {
        let number = state.generations() as u64;
        let drawn = state.strategy.sample(scramble(scramble(self.seed) ^ number), self.population);
        let safe = self.best_guess(&state);
        let points: Vec<_> = drawn.par_iter().map(|point| self.repaired(point, &safe)).collect();
        // The candidates share their seeds, so that luck does not rank them. The next generation has new ones,
        // so that the search does not learn the seeds.
        let battles = self.runs * self.fights.list.len() as u64;
        let first_seed = self.seed.wrapping_add(2 * STAGE_SEEDS).wrapping_add(number.wrapping_mul(battles));
        self.fights.progress.plan(battles * self.population as u64);
        let judge = |point: &Vec<f64>| -> Result<(f64, Score), Mistake> {
            let values = self.values_at(point);
            let score = self.fights.score(&values, first_seed, self.runs)?;
            let failures = self.safeguards.failures(&state.watched, &values, Depth::Glance);
            Ok((failures.iter().fold(0.0, |sum, failure| sum + failure.shortfall), score))
        };
        let results: Vec<_> = points.par_iter().map(judge).collect();
        let results = results.into_iter().collect::<Result<Vec<_>, _>>()?;
        let standing = |index: usize| (results[index].0, results[index].1.loss, results[index].1.tie_break);
        let mut order: Vec<_> = (0..points.len()).collect();
        order.sort_by(|&a, &b| standing(a).partial_cmp(&standing(b)).unwrap_or(std::cmp::Ordering::Equal));
        let is_flat = standing(order[0]) == standing(order[order.len() - 1]);

        if is_flat {
            state.strategy.widen();
        } else {
            state.strategy.learn(&order.iter().map(|&index| &points[index]).collect::<Vec<_>>());
        }
        state.champions.insert(0, points[order[0]].clone());
        state.champions.truncate(CHAMPIONS);
        state.history.push(Generation {
            average: results.iter().map(|(_, score)| score.figure).sum::<f64>() / results.len() as f64,
            best: results[order[0]].1.figure,
            spread: state.strategy.spread(),
            failing: results.iter().filter(|(shortfall, _)| *shortfall > 0.0).count(),
        });
        if state.generations() % AUDIT_EVERY == 1 {
            self.audit(&mut state);
        }
        Ok(state)
    }

    /// Starts to watch the tests that the best guess fails.
    fn audit(&self, state: &mut Checkpoint) {
        let others: Vec<_> =
            state.kept.iter().copied().filter(|test| !state.watched.contains(test)).collect();
        let failures =
            self.safeguards.failures(&others, &self.values_at(&self.best_guess(state)), Depth::Glance);
        state.watched.extend(failures.iter().map(|failure| failure.test));
        state.watched.sort_unstable();
    }
}
