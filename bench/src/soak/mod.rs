//! Random worlds, run in search of a broken rule: see [`run`].

mod arms;
mod chance;
mod invariants;
mod trial;
mod world;

use std::{collections::BTreeSet, fmt};

use skirmish_lab::{
    questions::{Progress, Seeds},
    spread,
};
use skirmish_trace::EVENT_TYPES;

pub use self::{invariants::Invariants, trial::Meddling, world::RandomWorld};

/// Chance alone gives a lead of this many standard errors less than once in 100,000 soaks.
const UNFAIR: f64 = 4.5;

/// What a soak found. It is the same on any number of threads.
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

/// Makes a world from each seed and fights it out. Every tick must keep the [`Invariants`]; a clone taken
/// midway, a recording and its rerun must all agree; and nothing may panic. Then the same battle is fought
/// with the teams listed in reverse.
pub fn run(seeds: Seeds, progress: &Progress) -> Findings {
    run_meddled(seeds, progress, |_| {})
}

/// The same, with something done to each battle behind its clone's back, to show that the checks can fail.
pub fn run_meddled(seeds: Seeds, progress: &Progress, meddle: Meddling) -> Findings {
    let mut all = Findings::default();
    for part in spread(seeds, progress, Findings::default, |part, seed| trial::run(seed, meddle, part)) {
        all.worlds += part.worlds;
        all.ticks += part.ticks;
        all.better_first += part.better_first;
        all.better_last += part.better_last;
        all.failures.extend(part.failures);
        all.seen.extend(part.seen);
    }
    all.failures.sort();
    all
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
