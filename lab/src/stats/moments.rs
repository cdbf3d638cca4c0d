//! Sums of whole numbers. They are exact, so neither the order of battles nor how they were shared out among
//! threads and machines can change a result.

use serde::{Deserialize, Serialize};

use super::{Estimate, quantile};

/// What one battle adds to a figure. The figure is the sum of the parts over the sum of the wholes; for a
/// plain mean, the whole is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    pub part: u64,
    pub whole: u64,
}

/// The sums of `a.part × b.part`, `a.part × b.whole`, `a.whole × b.part` and `a.whole × b.whole`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cross([u128; 4]);

impl Cross {
    #[inline]
    pub fn add(&mut self, a: Sample, b: Sample) {
        let product = |a: u64, b: u64| u128::from(a) * u128::from(b);
        self.merge(&Self([
            product(a.part, b.part),
            product(a.part, b.whole),
            product(a.whole, b.part),
            product(a.whole, b.whole),
        ]));
    }

    #[inline]
    pub fn merge(&mut self, other: &Self) {
        for (sum, other) in self.0.iter_mut().zip(other.0) {
            *sum = sum.saturating_add(other);
        }
    }

    /// The covariance of two ratios, times the degrees of freedom over the runs (the delta method).
    fn covariance(&self, a: &Moments, b: &Moments) -> f64 {
        let [parts, part_whole, whole_part, wholes] = self.0.map(|sum| sum as f64);
        let (ratio_a, ratio_b) = (a.part as f64 / a.whole as f64, b.part as f64 / b.whole as f64);
        let residual = parts - ratio_b * part_whole - ratio_a * whole_part + ratio_a * ratio_b * wholes;
        // What is left when equal terms cancel is rounding, and must not pass for spread.
        if residual.abs() < parts * 1e-13 { 0.0 } else { residual / (a.whole as f64 * b.whole as f64) }
    }
}

/// All that is needed for a figure's value and interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moments {
    pub part: u128,
    pub whole: u128,
    /// The battles that had a whole: the others say nothing about the figure.
    pub battles: u64,
    squares: Cross,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, sample: Sample) {
        self.part += u128::from(sample.part);
        self.whole += u128::from(sample.whole);
        self.battles += u64::from(sample.whole > 0);
        self.squares.add(sample, sample);
    }

    pub fn merge(&mut self, other: &Self) {
        self.part += other.part;
        self.whole += other.whole;
        self.battles += other.battles;
        self.squares.merge(&other.squares);
    }

    /// `None` if there was never a whole, as for the hit rate of an attack that nobody used.
    pub fn value(&self) -> Option<f64> {
        (self.whole > 0).then(|| self.part as f64 / self.whole as f64)
    }

    pub fn estimate(&self, risk: f64) -> Option<Estimate> {
        Some(Estimate::around(self.value()?, margin(self.squares.covariance(self, self), self.battles, risk)))
    }

    /// `b` less `a`, each times its scale, when both were measured on the same seeds. Whatever luck the two
    /// share cancels out, which is why a paired interval is so much tighter than two separate ones.
    pub fn difference(
        (a, scale_a): (&Self, f64),
        (b, scale_b): (&Self, f64),
        cross: &Cross,
        risk: f64,
    ) -> Option<Estimate> {
        let change = b.value()? * scale_b - a.value()? * scale_a;
        let variance = a.squares.covariance(a, a) * scale_a * scale_a
            + b.squares.covariance(b, b) * scale_b * scale_b
            - 2.0 * cross.covariance(a, b) * scale_a * scale_b;
        Some(Estimate::around(change, margin(variance, a.battles.min(b.battles), risk)))
    }
}

fn margin(variance: f64, battles: u64, risk: f64) -> f64 {
    if battles < 2 {
        return f64::INFINITY;
    }
    let unbiased = variance.max(0.0) * battles as f64 / (battles - 1) as f64;
    quantile::student(risk, battles - 1) * unbiased.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{RISK, scramble};

    fn mean(part: u64) -> Sample {
        Sample { part, whole: 1 }
    }

    fn summed(samples: impl IntoIterator<Item = Sample>) -> Moments {
        let mut moments = Moments::default();
        samples.into_iter().for_each(|sample| moments.add(sample));
        moments
    }

    #[test]
    fn a_mean_gets_the_t_interval() {
        let estimate = summed([2, 4, 4, 4, 5, 5, 7, 9].map(mean)).estimate(RISK).unwrap();
        assert_eq!(estimate.value, 5.0);
        assert!((estimate.margin() - 1.7875).abs() < 1e-4, "{estimate:?}");
        assert_eq!(summed([mean(3)]).estimate(RISK).unwrap().high, f64::INFINITY);
        assert_eq!(summed([Sample { part: 1, whole: 3 }; 7]).estimate(RISK).unwrap().margin(), 0.0);
        assert_eq!(summed([Sample::default(); 7]).estimate(RISK), None);
    }

    #[test]
    fn a_paired_difference_is_the_mean_of_the_differences() {
        let (before, gains) = ([100, 900, 350, 20, 610], [2, 4, 3, 6, 1]);
        let after: Vec<u64> = before.iter().zip(gains).map(|(value, gain)| value + gain).collect();
        let mut cross = Cross::default();
        before.iter().zip(&after).for_each(|(&a, &b)| cross.add(mean(a), mean(b)));
        let (a, b) = (summed(before.map(mean)), summed(after.into_iter().map(mean)));
        let paired = Moments::difference((&a, 1.0), (&b, 1.0), &cross, RISK).unwrap();
        let direct = summed(gains.map(mean)).estimate(RISK).unwrap();
        assert!((paired.low - direct.low).abs() < 1e-6 && (paired.high - direct.high).abs() < 1e-6);
    }

    #[test]
    fn intervals_of_a_ratio_cover_the_truth_95_times_in_100() {
        // Each battle has its own hit chance, 10% or 50%, so its attacks are not independent trials.
        let battle = |key: u64| {
            let (attacks, chance) = (1 + scramble(key) % 20, 10 + 40 * (scramble(!key) % 2));
            let hits = (0..attacks).filter(|shot| scramble(scramble(key) ^ shot) % 100 < chance).count();
            Sample { part: hits as u64, whole: attacks }
        };
        let covers = |trial: &u64| {
            summed((0..100).map(|n| battle(trial * 100 + n))).estimate(RISK).unwrap().holds(0.3)
        };
        let covered = (0..1000).filter(covers).count();
        assert!((930..=970).contains(&covered), "{covered}");
    }
}
