//! The threads that battles run on.

use std::sync::Once;

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{arguments::whole, errors::raise};

/// How many threads to work on. `None` is one for each core.
#[derive(Clone, Copy)]
pub struct Threads(Option<usize>);

impl Threads {
    pub fn new(jobs: Option<i128>) -> PyResult<Self> {
        jobs.map(|jobs| whole("jobs", jobs, 1..=1024)).transpose().map(Self)
    }

    /// Never rayon's global pool, whose threads a forked process would wait on for ever.
    pub fn pool(self) -> PyResult<ThreadPool> {
        ThreadPoolBuilder::new().num_threads(self.0.unwrap_or(0)).build().map_err(raise)
    }
}

/// Battles share their work only with a pool of several threads. With this, one that is in no pool stays on the
/// caller's thread, which spares each step the waking of another.
fn keep_global_pool_idle() {
    static SIZED: Once = Once::new();
    // The pool is this library's own, and nothing else in it starts one.
    SIZED.call_once(|| drop(ThreadPoolBuilder::new().num_threads(1).build_global()));
}

/// Threads that last from step to step.
pub struct Workers {
    threads: Threads,
    /// With the id of the process that has them.
    pool: Option<(u32, ThreadPool)>,
}

impl Workers {
    pub fn new(threads: Threads) -> Self {
        Self { threads, pool: None }
    }

    /// Does the work without the GIL.
    pub fn run<T: Send>(&mut self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        if self.threads.0 == Some(1) {
            keep_global_pool_idle();
            return Ok(py.detach(work));
        }
        self.disown_if_forked();
        let (_, pool) = match &mut self.pool {
            Some(pool) => pool,
            none => none.insert((std::process::id(), self.threads.pool()?)),
        };
        Ok(py.detach(|| pool.install(work)))
    }

    /// A forked process has the pool without its threads, so it must neither use it nor wait for it to end.
    fn disown_if_forked(&mut self) {
        std::mem::forget(self.pool.take_if(|(owner, _)| *owner != std::process::id()));
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.disown_if_forked();
    }
}
