//! The numbers that a search may turn, and how far.

use std::str::FromStr;

use rayon::prelude::*;
use skirmish_worlds::{Number, Override, World};

use crate::{
    mistake::Mistake,
    questions::{parse_amount, vary::number_within},
    report::numbers::tidy,
};

/// The search keeps a table of every pair of values.
const MOST_KNOBS: usize = 500;
/// A value is rounded to the power of ten that leaves its range at least this many steps.
const LEAST_STEPS: f64 = 30.0;
/// Halvings of a range that find a limit in it to within one such step.
const BISECTIONS: usize = 9;
/// What a path with no range gets: from half of its value to twice.
const USUAL_FACTORS: [f64; 2] = [0.5, 2.0];

/// `PATH=LOW..HIGH`, `PATH=xLOW..HIGH` for multiples of the present value, or `PATH`. It may hold wildcards.
#[derive(Clone, Debug)]
pub struct Selection {
    pattern: String,
    ends: [f64; 2],
    relative: bool,
}

impl FromStr for Selection {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((pattern, range)) = text.rsplit_once('=') else {
            return Ok(Self { pattern: text.into(), ends: USUAL_FACTORS, relative: true });
        };
        let (low, high) = range.split_once("..").ok_or("expected PATH=LOW..HIGH, PATH=xLOW..HIGH or PATH")?;
        let [low_end, high_end] = [low, high].map(|end| parse_amount(end.strip_prefix('x').unwrap_or(end)));
        let ends = [low_end?, high_end?];
        if ends[0] >= ends[1] {
            return Err(format!("the range {range} is empty; the low end comes first"));
        }
        Ok(Self { pattern: pattern.into(), ends, relative: low.starts_with('x') })
    }
}

/// One number to search.
#[derive(Clone, Debug)]
pub struct Knob {
    pub path: String,
    /// Its value in the first world that has it.
    pub was: f64,
    pub low: f64,
    pub high: f64,
    grain: f64,
}

impl Knob {
    /// The rounded value at a share of the way through its range.
    pub fn value_at(&self, share: f64) -> f64 {
        let exact = self.low + (self.high - self.low) * share;
        let rounded = (exact / self.grain).round() * self.grain;
        // Adding zero turns -0 into 0.
        (if self.grain < 1.0 { tidy(rounded) } else { rounded }).clamp(self.low, self.high) + 0.0
    }

    pub fn share_of(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Cut down to what loads while all else stays as it is: a curve's point must stay between its neighbours.
    fn narrowed(self, world: &World) -> Option<Self> {
        let loads = |share| world.with(&[Override::new(&self.path, self.value_at(share))]).is_ok();
        let limit = |end: f64| {
            if loads(end) {
                return self.value_at(end);
            }
            let (mut inside, mut outside, mut found) = (self.share_of(self.was), end, self.was);
            for _ in 0..BISECTIONS {
                let middle = (inside + outside) / 2.0;
                if loads(middle) {
                    (inside, found) = (middle, self.value_at(middle));
                } else {
                    outside = middle;
                }
            }
            found.clamp(self.low, self.high)
        };
        let (low, high) = (limit(0.0), limit(1.0));
        (low < high).then_some(Self { low, high, ..self })
    }
}

impl Selection {
    fn has_wildcard(&self) -> bool {
        self.pattern.split('.').any(is_wildcard)
    }

    /// `None` if the number has no room to move in this range.
    fn knob(&self, number: &Number) -> Option<Knob> {
        let [a, b] = self.ends.map(|end| if self.relative { tidy(end * number.value) } else { end });
        let (low, high) = (a.min(b).max(number.min), a.max(b).min(number.max));
        let (low, high) = if number.whole { (low.ceil(), high.floor()) } else { (low, high) };
        let grain = libm::pow(10.0, libm::log10((high - low) / LEAST_STEPS).floor());
        (low < high && (high - low).is_finite()).then(|| Knob {
            path: number.path.clone(),
            was: tidy(number.value),
            low,
            high,
            grain: if number.whole { grain.max(1.0) } else { grain },
        })
    }

    fn knobs(&self, worlds: &[&World]) -> Result<Vec<Knob>, Mistake> {
        let pattern = &self.pattern;
        let numbers = if self.has_wildcard() { self.matches(worlds)? } else { vec![self.named(worlds)?] };
        // A range that was given for one number by name is meant as it stands.
        let is_loose = self.relative || self.has_wildcard();
        let knob = |(world, number): &(&World, Number)| {
            self.knob(number).and_then(|knob| if is_loose { knob.narrowed(world) } else { Some(knob) })
        };
        let knobs: Vec<_> = numbers.par_iter().filter_map(knob).collect();
        if knobs.is_empty() {
            let value = tidy(numbers[0].1.value);
            return Err(format!(
                "`{pattern}` has no room to move from {value} in that range\n  help: give one that it can take, as in {pattern}=LOW..HIGH"
            )
            .into());
        }
        Ok(knobs)
    }

    fn named<'a>(&self, worlds: &[&'a World]) -> Result<(&'a World, Number), Mistake> {
        let world = worlds.iter().find(|world| world.number(&self.pattern).is_ok()).unwrap_or(&worlds[0]);
        if self.relative {
            Ok((world, world.number(&self.pattern)?))
        } else {
            Ok((world, number_within(world, &self.pattern, self.ends[0], self.ends[1])?))
        }
    }

    fn matches<'a>(&self, worlds: &[&'a World]) -> Result<Vec<(&'a World, Number)>, Mistake> {
        let words: Vec<_> = self.pattern.split('.').collect();
        // Left open at its end, a pattern would take in dozens of defaults that nobody has thought about.
        let wants_defaults = !words.last().copied().is_some_and(is_wildcard);
        let mut found: Vec<(&World, Number)> = Vec::new();
        for (world, number) in
            worlds.iter().flat_map(|&world| world.numbers().iter().map(move |it| (world, it)))
        {
            if (number.written || wants_defaults)
                && fits(&words, &number.path.split('.').collect::<Vec<_>>())
                && !found.iter().any(|(_, earlier)| earlier.path == number.path)
            {
                found.push((world, number.clone()));
            }
        }
        if found.is_empty() {
            let fixed: Vec<_> = words.iter().copied().take_while(|word| !is_wildcard(word)).collect();
            if !fixed.is_empty() {
                worlds[0].get(&fixed.join("."))?;
            }
            return Err(format!(
                "no number matches `{}`\n  help: `*` stands for one word of a path, and `**` for any number of words",
                self.pattern
            )
            .into());
        }
        Ok(found)
    }
}

fn is_wildcard(word: &str) -> bool {
    matches!(word, "*" | "**")
}

fn fits(pattern: &[&str], path: &[&str]) -> bool {
    match (pattern, path) {
        ([], _) => path.is_empty(),
        (["**", rest @ ..], _) => (0..=path.len()).any(|skipped| fits(rest, &path[skipped..])),
        ([wanted, rest @ ..], [word, after @ ..]) => (*wanted == "*" || wanted == word) && fits(rest, after),
        (_, []) => false,
    }
}

/// Every number that the selections name in any of the worlds. Of two ranges for one number, the later counts.
pub fn select(selections: &[Selection], worlds: &[&World]) -> Result<Vec<Knob>, Mistake> {
    let mut knobs: Vec<Knob> = Vec::new();
    for selection in selections {
        for knob in selection.knobs(worlds)? {
            knobs.retain(|earlier| earlier.path != knob.path);
            knobs.push(knob);
        }
    }
    match knobs.len() {
        1..=MOST_KNOBS => Ok(knobs),
        count => {
            Err(format!("--vary names {count} values, and a search takes from 1 to {MOST_KNOBS}").into())
        }
    }
}
