//! What follows from the scores of a round robin.

use petgraph::{algo::astar, graph::DiGraph};

use crate::{
    figures::distinct,
    stats::{Estimate, RISK},
};

/// A dense tournament has more cycles than anybody wants to read.
const MOST_CYCLES: usize = 12;

pub(super) const MEAN_RATING: f64 = 1500.0;
/// The points that stand for odds of ten to one.
const TENFOLD: f64 = 400.0;
/// Longer odds count as these. A clean sweep says only that they are long, and longer the more battles it took.
const LONGEST_ODDS: f64 = 100.0;

pub(super) struct Standings {
    /// By row and column: the row's score, with an interval that allows for the number of pairings, and the
    /// battles that it rests on.
    results: Vec<Vec<Option<(Estimate, f64)>>>,
}

impl Standings {
    /// Each result is a pair, the points of the first, and the battles.
    pub fn new(entrants: usize, played: impl Iterator<Item = ([usize; 2], f64, f64)>) -> Self {
        let risk = RISK / (entrants * (entrants - 1) / 2) as f64;
        let mut results = vec![vec![None; entrants]; entrants];
        for ([first, second], points, battles) in played {
            results[first][second] = Some((Estimate::of_rate(points, battles, risk), battles));
            results[second][first] = Some((Estimate::of_rate(battles - points, battles, risk), battles));
        }
        Self { results }
    }

    fn entrants(&self) -> std::ops::Range<usize> {
        0..self.results.len()
    }

    pub fn score(&self, row: usize, column: usize) -> Option<f64> {
        self.results[row][column].map(|(score, _)| score.value)
    }

    /// Beyond what luck explains.
    fn beats(&self, row: usize, column: usize) -> bool {
        self.results[row][column].is_some_and(|(score, _)| score.low > 0.5)
    }

    pub fn beats_all(&self, entrant: usize) -> bool {
        self.entrants().all(|other| other == entrant || self.beats(entrant, other))
    }

    /// Those that beat an entrant, and do no worse than it against anybody else.
    pub fn dominating(&self, entrant: usize) -> Vec<usize> {
        let keeps_up =
            |rival: usize, third: usize| match (self.results[rival][third], self.score(entrant, third)) {
                (Some((score, _)), Some(own)) => score.high >= own,
                _ => third == rival || third == entrant,
            };
        self.entrants()
            .filter(|&rival| {
                self.beats(rival, entrant) && self.entrants().all(|third| keeps_up(rival, third))
            })
            .collect()
    }

    /// The shortest cycle through each win that is in one. Each entrant beats the next, and the last the first.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let pairs = self.entrants().flat_map(|row| self.entrants().map(move |column| (row, column)));
        let wins: DiGraph<(), (), usize> =
            DiGraph::from_edges(pairs.filter(|&(row, column)| self.beats(row, column)));
        let cycles = wins.raw_edges().iter().filter_map(|win| {
            let (_, way_back) = astar(&wins, win.target(), |node| node == win.source(), |_| 1, |_| 0)?;
            let mut cycle: Vec<_> = way_back.iter().map(|node| node.index()).collect();
            let start = (0..cycle.len()).min_by_key(|&place| cycle[place])?;
            cycle.rotate_left(start);
            Some(cycle)
        });
        let mut cycles = distinct(cycles);
        cycles.sort_by_key(Vec::len);
        cycles.truncate(MOST_CYCLES);
        cycles
    }

    /// Each entrant's mean lead over the field, in log odds. These are the Bradley-Terry strengths that fit the
    /// pairings' log odds best. An interval takes every pairing at the same end of its own, which holds however
    /// much luck they share.
    pub fn ratings(&self) -> Vec<Estimate> {
        let lead = |score: f64| {
            TENFOLD * libm::log10((score / (1.0 - score)).clamp(1.0 / LONGEST_ODDS, LONGEST_ODDS))
        };
        let rating = |row: &Vec<Option<(Estimate, f64)>>| {
            let scores = row
                .iter()
                .flatten()
                .map(|&(score, battles)| Estimate::of_rate(score.value * battles, battles, RISK));
            let at = |end: fn(Estimate) -> f64| {
                MEAN_RATING + scores.clone().map(end).map(lead).sum::<f64>() / row.len() as f64
            };
            Estimate { value: at(|it| it.value), low: at(|it| it.low), high: at(|it| it.high) }
        };
        self.results.iter().map(rating).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standings(entrants: usize, scores: &[([usize; 2], f64)]) -> Standings {
        Standings::new(entrants, scores.iter().map(|&(pair, score)| (pair, score * 1e6, 1e6)))
    }

    #[test]
    fn ratings_recover_the_strengths_behind_the_scores() {
        let ladder = standings(3, &[([0, 1], 10.0 / 11.0), ([1, 2], 10.0 / 11.0), ([0, 2], 100.0 / 101.0)]);
        assert_eq!(
            ladder.ratings().iter().map(|rating| rating.value.round()).collect::<Vec<_>>(),
            [1900.0, 1500.0, 1100.0]
        );
        assert!(ladder.cycles().is_empty() && ladder.beats_all(0));
        assert_eq!([0, 1, 2].map(|entrant| ladder.dominating(entrant)), [vec![], vec![0], vec![0, 1]]);
    }

    #[test]
    fn more_battles_narrow_a_rating_and_do_not_move_it() {
        let rating = |battles: f64| {
            let scores = [([0, 1], 1.0), ([0, 2], 0.75), ([1, 2], 0.0)];
            Standings::new(3, scores.into_iter().map(|(pair, score)| (pair, score * battles, battles)))
                .ratings()[0]
        };
        let [few, many] = [20.0, 20_000.0].map(rating);
        assert_eq!(few.value, many.value);
        assert!(few.low < many.low && many.holds(many.value) && many.high < few.high, "{few:?} {many:?}");
    }

    #[test]
    fn nobody_in_a_cycle_is_dominated() {
        let scores =
            [([0, 1], 0.2), ([1, 2], 0.2), ([0, 2], 0.8), ([0, 3], 0.9), ([1, 3], 0.9), ([2, 3], 0.9)];
        let standings = standings(4, &scores);
        assert_eq!(standings.cycles(), [[0, 2, 1]]);
        assert_eq!([0, 1, 2, 3].map(|entrant| standings.dominating(entrant).len()), [0, 0, 0, 3]);
    }
}
