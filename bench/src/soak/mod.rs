//! Random worlds, run in search of a broken rule: see [`run`].

mod balance;
mod figures;
mod findings;
mod invariants;
mod plot;
mod trial;
mod world;

use skirmish_lab::{
    questions::{Progress, Seeds},
    spread,
};

pub use self::{findings::Findings, invariants::Invariants, trial::Meddling, world::RandomWorld};

/// Makes a world from each seed and fights it out. Every tick must keep the [`Invariants`]; a clone and a fork
/// taken midway, a recording and its rerun must all agree; and nothing may panic. Then the same battle is fought
/// with the teams listed in reverse, and the lab must count it rightly.
pub fn run(seeds: Seeds, progress: &Progress) -> Findings {
    run_meddled(seeds, progress, |_| {})
}

/// The same, with something done to each battle behind its clone's back, to show that the checks can fail.
pub fn run_meddled(seeds: Seeds, progress: &Progress, meddle: Meddling) -> Findings {
    let mut all = Findings::default();
    for part in spread(seeds, progress, Findings::default, |part, seed| {
        trial::run(&RandomWorld::new(seed), seed, meddle, part)
    }) {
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

/// Puts one given world through the same checks.
pub fn retry(world: &RandomWorld, seed: u64) -> Findings {
    let mut findings = Findings::default();
    trial::run(world, seed, |_| {}, &mut findings);
    findings
}
