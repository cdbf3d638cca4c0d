//! Running again whenever a file changes.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use notify::{RecursiveMode, Watcher};

use super::is_yaml;
use crate::shared::{CommandResult, PROGRESS, Verdict};

/// An editor saves in several steps; this much quiet means that it is done.
const QUIET: Duration = Duration::from_millis(150);

/// Calls `round` now and after every change, until Ctrl-C. It says which files it read.
pub fn repeat(paths: &[PathBuf], mut round: impl FnMut(&mut Vec<PathBuf>) -> CommandResult) -> CommandResult {
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender)?;
    let folders: Vec<_> =
        paths.iter().filter(|path| path.is_dir()).filter_map(|path| path.canonicalize().ok()).collect();
    folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive))?;
    let mut files = Vec::new();
    let mut follow = |inputs: &[PathBuf], files: &mut Vec<PathBuf>| -> notify::Result<()> {
        for file in inputs.iter().filter_map(|input| input.canonicalize().ok()).filter(|file| file.is_file())
        {
            // Editors replace a file when they save it, so it is its folder that has to be watched.
            if !files.contains(&file)
                && let Some(folder) = file.parent()
            {
                if !folders.iter().any(|watched| folder.starts_with(watched)) {
                    watcher.watch(folder, RecursiveMode::NonRecursive)?;
                }
                files.push(file);
            }
        }
        Ok(())
    };
    follow(paths, &mut files)?;
    loop {
        let mut inputs = Vec::new();
        let result = round(&mut inputs);
        follow(&inputs, &mut files)?;
        match result {
            Err(error) if files.is_empty() && folders.is_empty() => return Err(error),
            Err(error) => note!("error: {error}"),
            Ok(_) if files.is_empty() && folders.is_empty() => {
                return Err("a bundled world has no file to watch".into());
            }
            Ok(_) => {}
        }
        note!("\nwatching for changes; Ctrl-C ends it");
        let matters = |path: &Path| {
            files.iter().any(|file| file == path)
                || (is_yaml(path) && folders.iter().any(|folder| path.starts_with(folder)))
        };
        let mut changed: Option<Instant> = None;
        while changed.is_none_or(|last| last.elapsed() < QUIET) {
            match changes.recv_timeout(QUIET) {
                _ if PROGRESS.is_stopped() => return Ok(Verdict::Interrupted),
                Ok(Ok(event)) if !event.kind.is_access() && event.paths.iter().any(|path| matters(path)) => {
                    changed = Some(Instant::now());
                }
                Ok(Ok(_)) | Err(RecvTimeoutError::Timeout) => {}
                Ok(Err(error)) => return Err(error.into()),
                Err(error) => return Err(error.into()),
            }
        }
    }
}
