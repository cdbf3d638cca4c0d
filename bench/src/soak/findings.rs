//! What a soak found.

use std::{collections::BTreeSet, fmt};

use skirmish_trace::EVENT_TYPES;

/// Chance alone gives a lead of this many standard errors less than once in 100,000 soaks.
const UNFAIR: f64 = 4.5;

/// It is the same on any number of threads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub worlds: u64,
    pub ticks: u64,
    /// Each failed seed, in order, and what was wrong.
    pub failures: Vec<(u64, String)>,
    /// The worlds in which a team did better when it was listed first.
    pub better_first: u64,
    pub better_last: u64,
    /// The types of event that happened.
    pub seen: BTreeSet<&'static str>,
}

impl Findings {
    /// A sign test over the worlds in which the order of the teams made any difference.
    pub fn is_fair(&self) -> bool {
        let differing = (self.better_first + self.better_last) as f64;
        self.better_first.abs_diff(self.better_last) as f64 <= UNFAIR * differing.sqrt()
    }

    pub fn passed(&self) -> bool {
        self.failures.is_empty() && self.is_fair()
    }

    /// The types of event that never happened, and so went untested.
    pub fn unseen(&self) -> Vec<&'static str> {
        EVENT_TYPES.iter().map(|&(name, _)| name).filter(|name| !self.seen.contains(name)).collect()
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const LISTED: usize = 20;
        for (seed, fault) in self.failures.iter().take(LISTED) {
            writeln!(f, "seed {seed}: {fault}")?;
        }
        if self.failures.len() > LISTED {
            writeln!(f, "and {} more", self.failures.len() - LISTED)?;
        }
        writeln!(f, "worlds: {} ({} ticks), failed: {}", self.worlds, self.ticks, self.failures.len())?;
        let verdict = if self.is_fair() { "within chance" } else { "MORE THAN CHANCE" };
        let Self { better_first, better_last, .. } = self;
        writeln!(f, "being listed first helped in {better_first} and hurt in {better_last}: {verdict}")?;
        match self.unseen() {
            unseen if unseen.is_empty() => write!(f, "every type of event happened"),
            unseen => write!(f, "events that never happened: {}", unseen.join(", ")),
        }
    }
}
