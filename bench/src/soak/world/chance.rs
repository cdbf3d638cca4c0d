//! The draws from which a random world is made.

use std::ops::{Range, RangeInclusive};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Map, Value};

pub struct Chance {
    random: Pcg32,
    /// How often a number is one of its extremes.
    wildness: f64,
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        let mut chance = Self { random: Pcg32::seed_from_u64(seed), wildness: 0.0 };
        chance.wildness = chance.pick(&[0.0, 0.02, 0.1, 0.3]);
        chance
    }

    pub fn odds(&mut self, chance: f64) -> bool {
        self.random.random_bool(chance)
    }

    pub fn wild(&mut self) -> bool {
        self.odds(self.wildness)
    }

    pub fn count(&mut self, range: RangeInclusive<usize>) -> usize {
        // Drawn as 32 bits, so that a seed gives the same world on any machine.
        self.random.random_range(*range.start() as u32..=*range.end() as u32) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.count(0..=choices.len() - 1)].clone()
    }

    /// To two decimals, so that a failing world can be read.
    pub fn within(&mut self, range: Range<f64>) -> f64 {
        (self.random.random_range(range) * 100.0).round() / 100.0
    }

    pub fn number(&mut self, usual: Range<f64>, extremes: &[f64]) -> f64 {
        if self.wild() { self.pick(extremes) } else { self.within(usual) }
    }

    pub fn points(&mut self, most: f64) -> f64 {
        self.number(0.0..most, &[0.0, 0.001, 1e9])
    }

    pub fn metres(&mut self, usual: Range<f64>) -> f64 {
        self.number(usual, &[0.0, 0.001, 1000.0, 100_000.0])
    }

    pub fn seconds(&mut self, most: f64) -> f64 {
        self.number(0.0..most, &[0.0, 0.0, 0.001, 10_000.0])
    }

    /// For a key that may not be zero.
    pub fn positive(&mut self, most: f64) -> f64 {
        self.number(0.05..most, &[0.001, 10_000.0])
    }

    pub fn share(&mut self) -> f64 {
        self.number(0.0..1.0, &[0.0, 1.0])
    }

    pub fn factor(&mut self) -> f64 {
        self.number(0.3..2.0, &[0.0, 100.0])
    }

    pub fn width(&mut self) -> f64 {
        self.number(40.0..360.0, &[0.0, 0.01, 180.0, 360.0])
    }

    pub fn bearing(&mut self) -> f64 {
        self.number(-180.0..180.0, &[0.0, 180.0, -180.0, 720.0])
    }

    pub fn color(&mut self) -> String {
        format!("#{:06x}", self.count(0..=0xff_ffff))
    }

    pub fn list(&mut self, length: RangeInclusive<usize>, mut item: impl FnMut(&mut Self) -> Value) -> Value {
        (0..self.count(length)).map(|_| item(self)).collect()
    }

    /// A map whose keys are `stem` and a number from zero.
    pub fn named(
        &mut self,
        stem: &str,
        count: usize,
        mut item: impl FnMut(&mut Self, usize) -> Value,
    ) -> Value {
        Value::Object((0..count).map(|number| (format!("{stem}{number}"), item(self, number))).collect())
    }

    /// The keys of `always`, and each key of `sometimes` with these odds.
    pub fn mix(&mut self, always: Value, odds: f64, sometimes: Value) -> Value {
        let keys = |value| if let Value::Object(map) = value { map } else { Map::new() };
        let chosen = keys(sometimes).into_iter().filter(|_| self.odds(odds));
        Value::Object(keys(always).into_iter().chain(chosen).collect())
    }
}
