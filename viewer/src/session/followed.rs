//! A trace that a game is still writing.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use skirmish_trace::{Follower, News, Recording, TraceError};

/// How long one frame may spend on taking in what has been written.
const ALLOWANCE: Duration = Duration::from_millis(20);

pub struct Followed {
    pub recording: Recording,
    /// How many times the game has begun the file again.
    pub revision: u64,
    follower: Follower,
}

impl Followed {
    /// Waits for the file to have a header, and calls `waiting` if that takes a while.
    pub fn open(path: &Path, waiting: impl FnOnce()) -> Result<Self, TraceError> {
        const A_WHILE: Duration = Duration::from_millis(300);
        let (follower, mut waiting) = (Follower::new(path), Some(waiting));
        let recording = loop {
            match follower.next(A_WHILE) {
                Some(News::Begun(header)) => break Recording::new(header),
                Some(News::Failed(error)) => return Err(error),
                Some(News::Grown(_)) | None => waiting.take().into_iter().for_each(|tell| tell()),
            }
        };
        Ok(Self { recording, revision: 0, follower })
    }

    /// Takes in what has been written. Returns whether there was anything.
    pub fn catch_up(&mut self) -> Result<bool, TraceError> {
        let (started, mut grew) = (Instant::now(), false);
        while started.elapsed() < ALLOWANCE
            && let Some(news) = self.follower.next(Duration::ZERO)
        {
            match news {
                News::Begun(header) => {
                    (self.recording, self.revision) = (Recording::new(header), self.revision + 1)
                }
                News::Grown(records) => records.into_iter().for_each(|record| self.recording.push(record)),
                News::Failed(error) => return Err(error),
            }
            grew = true;
        }
        Ok(grew)
    }
}
