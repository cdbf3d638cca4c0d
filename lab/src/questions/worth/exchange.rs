//! How many of one creature are an even match for one of another.
//!
//! The weaker side grows a unit at a time. Each size is a *rung*: above 0 the second creature has that many more than
//! the first, and below 0 the first has more. So the first's score falls from rung to rung.

use std::collections::{BTreeMap, btree_map::Entry};

use skirmish_worlds::World;

use super::Options;
use crate::{
    batch::{Batch, Experiment, Progress, Seeds, Sighting},
    mistake::Mistake,
    questions::ring::{Score, bout},
    stats::{Estimate, RISK},
};

/// The battles for a rung while the even one is being looked for.
const QUICK_LOOK: u64 = 12;
/// If one more unit moves the score by this much, nothing says where between the two the balance lies.
const CLIFF: f64 = 0.9;

pub(super) struct Exchange {
    pub rate: Rate,
    /// The fights that were measured in full: the two counts, and the first's score.
    pub fights: Vec<([u32; 2], Score)>,
    /// A typical battle of the most even of those.
    pub example: Option<([u32; 2], Sighting)>,
}

/// How many of the second creature one of the first is worth.
#[derive(Clone, Copy)]
pub(super) enum Rate {
    Found(Estimate),
    /// The largest crowd allowed is not enough. It is further from 1 than this.
    Beyond(f64),
    /// Most battles have no winner.
    Undecided,
}

struct Ladder<'a> {
    world: &'a World,
    names: [&'a str; 2],
    options: &'a Options<'a>,
    progress: &'a Progress,
    /// With the first creature at home, and away.
    rungs: BTreeMap<i32, [(Experiment, Batch); 2]>,
}

/// `None` if it was interrupted.
pub(super) fn find(
    world: &World,
    names: [&str; 2],
    options: &Options,
    progress: &Progress,
) -> Result<Option<Exchange>, Mistake> {
    let mut ladder = Ladder { world, names, options, progress, rungs: BTreeMap::new() };
    let rate = ladder.rate()?;
    let full = ladder.rungs.iter().map(|(&rung, [home, away])| (rung, Score::of(&home.1, &away.1)));
    let full: Vec<_> = full.filter(|(_, score)| score.battles >= options.runs as f64).collect();
    let evenness = |score: &Score| (score.points / score.battles - 0.5).abs();
    let example =
        full.iter().min_by(|a, b| evenness(&a.1).total_cmp(&evenness(&b.1))).and_then(|&(rung, _)| {
            let batch = &ladder.rungs[&rung][0].1;
            batch
                .sums
                .typical()
                .map(|(seed, tick)| (ladder.counts(rung), batch.world.sighting(seed, tick, None)))
        });
    let fights = full.into_iter().map(|(rung, score)| (ladder.counts(rung), score)).collect();
    Ok((!progress.is_stopped()).then_some(Exchange { rate, fights, example }))
}

fn is_undecided(score: Score) -> bool {
    score.undecided > score.battles / 2.0
}

impl Ladder<'_> {
    fn counts(&self, rung: i32) -> [u32; 2] {
        [-rung, rung].map(|more| self.options.count + more.max(0) as u32)
    }

    /// At a rung, or between two.
    fn ratio(&self, rung: f64) -> f64 {
        let count = f64::from(self.options.count);
        (count + rung.max(0.0)) / (count - rung.min(0.0))
    }

    fn score(&mut self, rung: i32, runs: u64) -> Result<Score, Mistake> {
        let ([first, second], [few, many]) = (self.names, self.counts(rung));
        let bouts = match self.rungs.entry(rung) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let [home, away] = [[(first, few), (second, many)], [(second, many), (first, few)]]
                    .map(|sides| bout(self.world, sides).map(|it| (it.clone(), it.batch())));
                new.insert([home?, away?])
            }
        };
        let (all, half) =
            (Seeds { first: self.options.seed, count: u64::MAX }, self.options.runs.div_ceil(2));
        for ((experiment, batch), seeds) in bouts.iter_mut().zip([all, all.skip(half)]) {
            experiment.top_up(batch, seeds.take(half).take(runs.div_ceil(2)), self.progress);
        }
        Ok(Score::of(&bouts[0].1, &bouts[1].1))
    }

    /// Whether the first creature scores half or more, going by a few battles.
    fn first_leads(&mut self, rung: i32) -> Result<bool, Mistake> {
        self.score(rung, QUICK_LOOK).map(|score| score.points * 2.0 >= score.battles)
    }

    fn rate(&mut self) -> Result<Rate, Mistake> {
        let (top, runs) = ((self.options.most - self.options.count) as i32, self.options.runs);
        let leads = self.first_leads(0)?;
        let way = if leads { 1 } else { -1 };
        // In ever longer strides to a rung where the lead has changed hands, and then by halves.
        let (mut near, mut far) = (0, way);
        while self.first_leads(far)? == leads && far.abs() < top && !self.progress.is_stopped() {
            (near, far) = (far, (far * 2 + way).clamp(-top, top));
        }
        if self.first_leads(far)? == leads {
            let score = self.score(far, QUICK_LOOK)?;
            if is_undecided(score) {
                return Ok(Rate::Undecided);
            } else if !score.estimate(RISK).holds(0.5) {
                return Ok(Rate::Beyond(self.ratio(far.into())));
            }
            near = far - way;
        }
        while (far - near).abs() > 1 {
            let middle = near.midpoint(far);
            *(if self.first_leads(middle)? == leads { &mut near } else { &mut far }) = middle;
        }
        // Then in full, outwards until each side is sure to win.
        let mut curve = BTreeMap::new();
        for (mut rung, mut stride) in [(near.min(far), -1_i32), (near.max(far), 1)] {
            loop {
                let score = self.score(rung, runs)?;
                if is_undecided(score) || self.progress.is_stopped() {
                    return Ok(Rate::Undecided);
                }
                let score = score.estimate(RISK);
                curve.insert(rung, score);
                let is_sure = if stride < 0 { score.low > 0.5 } else { score.high < 0.5 };
                if is_sure || rung == top * stride.signum() {
                    break;
                }
                (rung, stride) = ((rung + stride).clamp(-top, top), stride * 2);
            }
        }
        Ok(match balance(&curve.into_iter().collect::<Vec<_>>()) {
            Some(Estimate { value, low, high }) => Rate::Found(Estimate {
                value: self.ratio(value),
                low: self.ratio(low),
                high: self.ratio(high),
            }),
            None => Rate::Beyond(self.ratio((top * way).into())),
        })
    }
}

/// Where the scores of rising rungs fall through a half, with the span in which their intervals do.
fn balance(curve: &[(i32, Estimate)]) -> Option<Estimate> {
    let crossings = |end: fn(Estimate) -> f64| {
        curve.windows(2).filter_map(move |pair| {
            let [(from, above), (to, below)] =
                [pair[0], pair[1]].map(|(rung, score)| (f64::from(rung), end(score)));
            let at = from + (to - from) * (above - 0.5) / (above - below);
            (above >= 0.5 && below < 0.5).then_some((at, [from, to], above - below))
        })
    };
    let (value, [from, to], drop) = crossings(|score| score.value).next()?;
    if drop >= CLIFF {
        return Some(Estimate { value, low: from, high: to });
    }
    let low = crossings(|score| score.low).next().filter(|_| curve[0].1.low >= 0.5);
    let high = crossings(|score| score.high).next_back().filter(|_| curve[curve.len() - 1].1.high < 0.5);
    Some(Estimate {
        value,
        low: low.map_or(f64::NEG_INFINITY, |it| it.0),
        high: high.map_or(f64::INFINITY, |it| it.0),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::scramble;

    #[test]
    fn the_interval_of_the_balance_holds_the_true_one() {
        // The chance falls by 15 points a rung, and is a half at 2.4.
        let covers = |trial: &u64| {
            let score = |rung: i32| {
                let luck = |battle| scramble(scramble(trial * 10 + rung as u64) ^ battle) % 100;
                let wins = (0..100).filter(|&battle| luck(battle) < (86 - 15 * rung) as u64).count();
                (rung, Estimate::of_rate(wins as f64, 100.0, RISK))
            };
            let found = balance(&(0..6).map(score).collect::<Vec<_>>()).unwrap();
            assert!(found.margin() < 1.5, "{found:?}");
            found.holds(2.4)
        };
        let covered = (0..500).filter(covers).count();
        assert!(covered >= 475, "{covered}");
    }

    #[test]
    fn at_a_cliff_the_balance_is_anywhere_between_two_rungs() {
        let curve = [(3, 100.0), (4, 0.0)].map(|(rung, wins)| (rung, Estimate::of_rate(wins, 100.0, RISK)));
        assert_eq!(balance(&curve), Some(Estimate { value: 3.5, low: 3.0, high: 4.0 }));
    }
}
