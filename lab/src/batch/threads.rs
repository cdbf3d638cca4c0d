//! Sharing seeds out among threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::Seeds;

/// How far a job has got, and the way to stop it, for another thread.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    planned: AtomicU64,
    stopped: AtomicBool,
}

impl Progress {
    pub const fn new() -> Self {
        Self { done: AtomicU64::new(0), planned: AtomicU64::new(0), stopped: AtomicBool::new(false) }
    }

    /// The seeds that are done, and those known to be needed so far.
    pub fn counts(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.planned.load(Relaxed))
    }

    /// No more battles begin. Returns whether that was already so.
    pub fn stop(&self) -> bool {
        self.stopped.swap(true, Relaxed)
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Starts counting again, for the next job.
    pub fn clear(&self) {
        self.done.store(0, Relaxed);
        self.planned.store(0, Relaxed);
    }

    /// Guesses that the job has this many seeds to go, whatever was planned before.
    pub(crate) fn expect(&self, seeds: u64) {
        self.planned.store(self.done.load(Relaxed).saturating_add(seeds), Relaxed);
    }

    /// Says that this many more seeds will be run.
    pub(crate) fn plan(&self, seeds: u64) {
        self.planned.fetch_max(self.done.load(Relaxed).saturating_add(seeds), Relaxed);
    }
}

/// Calls `work` once for each seed, on the current rayon pool, and returns each thread's state.
///
/// Seeds are handed out in order, and one that is begun is finished. So after a stop the work done is exactly
/// that of the first so many seeds: it can be repeated, and it does not favour short battles.
pub fn spread<S: Send>(
    seeds: Seeds,
    progress: &Progress,
    new: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64) + Sync,
) -> Vec<S> {
    progress.plan(seeds.count);
    let next = AtomicU64::new(0);
    let labour = |_| {
        let mut state = new();
        while !progress.is_stopped() {
            let index = next.fetch_add(1, Relaxed);
            if index >= seeds.count {
                break;
            }
            work(&mut state, seeds.first.wrapping_add(index));
            progress.done.fetch_add(1, Relaxed);
        }
        state
    };
    let threads = seeds.count.min(rayon::current_num_threads() as u64) as usize;
    (0..threads).into_par_iter().with_max_len(1).map(labour).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_job_has_done_exactly_its_first_seeds() {
        let progress = Progress::new();
        let work = |done: &mut Vec<u64>, seed| {
            done.push(seed);
            if seed == 500 {
                progress.stop();
            }
        };
        let mut done = spread(Seeds { first: 1, count: u64::MAX }, &progress, Vec::new, work).concat();
        done.sort_unstable();
        assert!(done.len() >= 500 && done.iter().copied().eq(1..=done.len() as u64));
    }
}
