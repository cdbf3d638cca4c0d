//! Notices saved files.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    time::Duration,
};

use notify::{Config, Event, PollWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps; this many seconds of quiet mean that it is done.
const QUIET: f32 = 0.1;

type Notice = notify::Result<Event>;

pub struct Watch {
    files: BTreeSet<PathBuf>,
    /// One for each folder. Editors replace a file when they save it, so a watch on the file would be lost.
    watchers: Vec<(PathBuf, Box<dyn Watcher + Send>)>,
    sender: Sender<Notice>,
    notices: Receiver<Notice>,
    /// Seconds since a change that has not been reported.
    quiet_for: Option<f32>,
}

impl Default for Watch {
    fn default() -> Self {
        let (sender, notices) = mpsc::channel();
        Self { files: BTreeSet::new(), watchers: Vec::new(), sender, notices, quiet_for: None }
    }
}

impl Watch {
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        // A link and its target can each be saved over.
        for file in
            paths.into_iter().flat_map(|path| [in_real_folder(&path), path.canonicalize().ok()]).flatten()
        {
            if let Some(folder) = file.parent()
                && self.watchers.iter().all(|(watched, _)| watched != folder)
                && let Ok(watcher) = self.listen(folder).or_else(|_| self.poll(folder))
            {
                self.watchers.push((folder.to_owned(), watcher));
            }
            self.files.insert(file);
        }
    }

    fn listen(&self, folder: &Path) -> notify::Result<Box<dyn Watcher + Send>> {
        start(notify::recommended_watcher(self.sender.clone())?, folder)
    }

    /// For when the system has no more watches to give.
    fn poll(&self, folder: &Path) -> notify::Result<Box<dyn Watcher + Send>> {
        let config = Config::default().with_poll_interval(Duration::from_secs_f32(QUIET));
        start(PollWatcher::new(self.sender.clone(), config)?, folder)
    }

    /// Lets some seconds pass. True once after each change, when the files have been still for a moment.
    pub fn changed(&mut self, seconds: f32) -> bool {
        self.quiet_for = self.quiet_for.map(|quiet| quiet + seconds);
        for event in self.notices.try_iter().flatten() {
            let is_ours = event.need_rescan() || event.paths.iter().any(|path| self.files.contains(path));
            if is_ours && !event.kind.is_access() {
                self.quiet_for = Some(0.0);
            }
        }
        self.quiet_for.take_if(|quiet| *quiet >= QUIET).is_some()
    }
}

fn start(
    mut watcher: impl Watcher + Send + 'static,
    folder: &Path,
) -> notify::Result<Box<dyn Watcher + Send>> {
    watcher.watch(folder, RecursiveMode::NonRecursive)?;
    Ok(Box::new(watcher))
}

/// The path by which changes to a file are reported, whether or not the file is there now.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    Some(folder.join(path.file_name()?))
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;

    /// How often a change is reported in half a second.
    fn reports(watch: &mut Watch) -> usize {
        let tick = |_: &u32| {
            thread::sleep(Duration::from_millis(20));
            watch.changed(0.02)
        };
        (0..25).filter(tick).count()
    }

    #[test]
    fn each_way_of_saving_is_reported_once_and_nothing_else_is() {
        let folder = tempfile::tempdir().unwrap();
        let [file, draft] = ["world.yaml", "draft"].map(|name| folder.path().join(name));
        fs::write(&file, "a").unwrap();
        let mut watch = Watch::default();
        watch.add([file.clone()]);

        fs::write(&draft, fs::read(&file).unwrap()).unwrap();
        assert_eq!(reports(&mut watch), 0, "it was only read");
        fs::rename(&draft, &file).unwrap();
        assert_eq!(reports(&mut watch), 1, "it was replaced");
        fs::write(&file, "b").unwrap();
        assert_eq!(reports(&mut watch), 1, "its replacement was written");
    }
}
