//! Which battles a question runs, and running them so that Python goes on and Ctrl-C is heard.

use std::{
    sync::{Mutex, PoisonError, mpsc},
    time::Duration,
};

use pyo3::prelude::*;
use skirmish_lab::questions::{Mistake, Progress, Sampling, Shard};

use crate::{
    arguments::{self, whole},
    errors::raise,
    threads::Threads,
};

/// How often Python gets the chance to notice a signal.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "skirmish._native")]
pub struct Job {
    pub sampling: Sampling,
    threads: Threads,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        seed: i128,
        runs: Option<i128>,
        jobs: Option<i128>,
        shard: Option<(i128, i128)>,
    ) -> PyResult<Self> {
        let shard = shard.map(|(number, of)| -> PyResult<_> {
            let of = whole("of", of, 1..=u32::MAX)?;
            Ok(Shard { number: whole("number", number, 1..=of)?, of })
        });
        let sampling = Sampling {
            seed: arguments::seed(seed)?,
            runs: runs.map(|runs| whole("runs", runs, 1..=u64::MAX)).transpose()?,
            // As on the command line, so that shards from either can be merged.
            maps: shard.is_some(),
            shard: shard.transpose()?,
        };
        Ok(Self { sampling, threads: Threads::new(jobs)? })
    }
}

impl Job {
    /// For a question that has no number of its own.
    pub fn runs(&self) -> PyResult<u64> {
        self.sampling.runs.ok_or_else(|| raise("`runs` must be a number for this question, not None"))
    }

    /// Does the work without the GIL. On Ctrl-C the battles under way finish, and the exception is raised.
    pub fn work<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Progress) -> Result<T, Mistake> + Send,
    ) -> PyResult<T> {
        let (pool, progress) = (self.threads.pool()?, Progress::new());
        let (working, finished) = mpsc::channel::<()>();
        // The mutex only lets the receiver be lent to `detach`.
        let finished = Mutex::new(finished);
        let is_working = || {
            let finished = finished.lock().unwrap_or_else(PoisonError::into_inner);
            finished.recv_timeout(SIGNAL_PERIOD) == Err(mpsc::RecvTimeoutError::Timeout)
        };
        std::thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let _until_done = working;
                pool.install(|| work(&progress))
            });
            let mut signal = Ok(());
            while py.detach(is_working) {
                signal = signal.and_then(|()| py.check_signals());
                if signal.is_err() {
                    progress.stop();
                }
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signal.and_then(|()| result.map_err(raise))
        })
    }
}
