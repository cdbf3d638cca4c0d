//! Exact sums, and the confidence intervals that follow from them.

mod moments;
mod quantile;

use serde::Serialize;
use skirmish_battle::odds::wilson;

pub(crate) use self::moments::{Cross, Moments, Sample};

/// The chance that an interval misses the true value, unless several intervals have to share it.
pub const RISK: f64 = 0.05;

/// A measured value with its confidence interval. An end that cannot be known yet is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// A rate with Wilson's score interval.
    pub fn of_rate(successes: f64, trials: f64, risk: f64) -> Self {
        let [low, high] = wilson(successes, trials, quantile::normal(risk));
        Self { value: successes / trials, low, high }
    }

    /// Half of the interval's width.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    pub fn holds(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn scaled(self, factor: f64) -> Self {
        let (low, high) = (self.low * factor, self.high * factor);
        Self { value: self.value * factor, low: low.min(high), high: low.max(high) }
    }

    pub fn clamped(self, low: f64, high: f64) -> Self {
        Self { value: self.value, low: self.low.max(low), high: self.high.min(high) }
    }
}

/// Scrambles a number so that sums of scrambled numbers make a good digest (the SplitMix64 finaliser).
pub fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// A short fingerprint of a text, the same on every machine.
pub(crate) fn digest(text: &str) -> String {
    format!("{:016x}", text.bytes().fold(0, |sum, byte| scramble(sum ^ u64::from(byte))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_have_their_textbook_values() {
        let ends = |successes, trials| {
            let rate = Estimate::of_rate(successes, trials, RISK);
            [rate.low, rate.high].map(|end| (end * 1e4).round() / 1e4)
        };
        assert_eq!(ends(81.0, 263.0), [0.2553, 0.3662]);
        assert_eq!(ends(0.0, 20.0), [0.0, 0.1611]);
        assert_eq!(ends(20.0, 20.0), [0.8389, 1.0]);
    }
}
