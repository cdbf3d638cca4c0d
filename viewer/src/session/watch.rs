//! Notices saved files. It polls: a world has few, and polling sees every editor's way of saving, on any
//! file system.

use std::{fs, path::PathBuf, time::SystemTime};

const POLL_SECONDS: f32 = 0.1;

type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    since_poll: f32,
    /// A change was seen, and may not be complete.
    stirring: bool,
}

fn stamp(path: &PathBuf) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            if self.files.iter().all(|(known, _)| *known != path) {
                let stamp = stamp(&path);
                self.files.push((path, stamp));
            }
        }
    }

    /// True once after each change, when the files have been still for one poll.
    pub fn changed(&mut self, seconds: f32) -> bool {
        self.since_poll += seconds;
        if self.since_poll < POLL_SECONDS {
            return false;
        }
        self.since_poll = 0.0;
        let mut moved = false;
        for (path, known) in &mut self.files {
            let now = stamp(path);
            moved |= std::mem::replace(known, now) != now;
        }
        std::mem::replace(&mut self.stirring, moved) && !moved
    }
}
