//! Two worlds on the same seeds.

use serde::{Deserialize, Serialize};

use super::{Batch, Experiment, Progress, Reading, Seeds, Worker, spread};
use crate::{
    figures::Kind,
    stats::{Cross, Estimate, Moments},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub a: Batch,
    pub b: Batch,
    /// For each figure that both have: its index in each, and the sums of their products.
    shared: Vec<(usize, usize, Cross)>,
    /// How many seeds gave the two worlds different figures, and the lowest of them.
    pub differing: (u64, Option<u64>),
}

/// How one figure differs between the two.
#[derive(Clone, Copy)]
pub(crate) struct FigureChange<'a> {
    pub a: Reading<'a>,
    pub b: Reading<'a>,
    cross: &'a Cross,
}

impl FigureChange<'_> {
    /// Whether it is another's numbers under a new name, as a team's are if it has one creature.
    pub fn repeats(self, other: FigureChange) -> bool {
        (self.a.sums.moments, self.b.sums.moments, self.cross)
            == (other.a.sums.moments, other.b.sums.moments, other.cross)
    }

    /// B less A.
    pub fn estimate(self, risk: f64) -> Option<Estimate> {
        let [a, b] = [self.a, self.b].map(|side| (&side.sums.moments, 1.0 / side.label.divisor));
        let change = Moments::difference(a, b, self.cross, risk)?;
        Some(if self.a.label.kind.is_fraction() { change.clamped(-1.0, 1.0) } else { change })
    }
}

impl Pair {
    pub fn run(a: &Experiment, b: &Experiment, seeds: Seeds, progress: &Progress) -> Self {
        // The worst case of many battles has no paired difference.
        let comparable = a.figures.iter().enumerate().filter(|(_, figure)| figure.label.kind != Kind::Peak);
        let shared = comparable.filter_map(|(index, figure)| {
            let twin = b.figures.iter().position(|other| other.label.name == figure.label.name)?;
            Some((index, twin, Cross::default()))
        });
        let empty = Self { a: a.batch(), b: b.batch(), shared: shared.collect(), differing: (0, None) };
        let fight = |(a, b, pair): &mut (Worker, Worker, Self), seed| {
            a.fight(seed);
            b.fight(seed);
            for (in_a, in_b, cross) in &mut pair.shared {
                cross.add(a.samples[*in_a], b.samples[*in_b]);
            }
            if pair.shared.iter().any(|&(in_a, in_b, _)| a.samples[in_a] != b.samples[in_b]) {
                pair.differ((1, Some(seed)));
            }
        };
        let mut total = empty.clone();
        for (a, b, mut part) in
            spread(seeds, progress, || (Worker::new(a), Worker::new(b), empty.clone()), fight)
        {
            (part.a.sums, part.b.sums) = (a.sums, b.sums);
            total.merge(&part);
        }
        total
    }

    fn differ(&mut self, (count, first): (u64, Option<u64>)) {
        self.differing = (self.differing.0 + count, self.differing.1.into_iter().chain(first).min());
    }

    pub fn merge(&mut self, other: &Self) {
        self.a.sums.merge(&other.a.sums);
        self.b.sums.merge(&other.b.sums);
        self.shared.iter_mut().zip(&other.shared).for_each(|(own, other)| own.2.merge(&other.2));
        self.differ(other.differing);
    }

    pub fn changes(&self) -> impl Iterator<Item = FigureChange<'_>> {
        self.shared.iter().map(|(a, b, cross)| FigureChange {
            a: self.a.reading(*a),
            b: self.b.reading(*b),
            cross,
        })
    }
}
