//! Running again whenever a file changes.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use notify::{
    Event, RecursiveMode, Watcher,
    event::{EventKind, ModifyKind},
};

use super::{is_ignored, is_yaml};
use crate::shared::{BadInput, CommandResult, PROGRESS, Verdict};

/// An editor saves in several steps; this much quiet means that it is done.
const QUIET: Duration = Duration::from_millis(150);

/// A file that a world lacks could appear anywhere, so a load that failed is tried again this often.
const RETRY: Duration = Duration::from_secs(1);

/// Loads and runs now and after every change, until Ctrl-C. `load` says which files it read.
pub fn repeat<T>(
    paths: &[PathBuf],
    load: impl Fn(&mut Vec<PathBuf>) -> Result<T, BadInput>,
    run: impl Fn(T, &[PathBuf]) -> CommandResult,
) -> CommandResult {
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
        let loaded = load(&mut inputs);
        let load_error = loaded.as_ref().err().map(ToString::to_string);
        follow(&inputs, &mut files)?;
        match loaded.and_then(|loaded| run(loaded, &inputs)) {
            Err(error) if files.is_empty() && folders.is_empty() => return Err(error),
            Err(error) => note!("error: {error}"),
            Ok(_) if files.is_empty() && folders.is_empty() => {
                return Err("a bundled world has no file to watch".into());
            }
            Ok(_) => {}
        }
        note!("\nwatching for changes; Ctrl-C ends it");
        let (mut changed, mut tried) = (None::<Instant>, Instant::now());
        while changed.is_none_or(|last| last.elapsed() < QUIET) {
            if load_error.is_some() && tried.elapsed() >= RETRY {
                let error = load(&mut Vec::new()).err().map(|error| error.to_string());
                tried = Instant::now();
                changed = changed.or((error != load_error).then_some(tried));
            }
            match changes.recv_timeout(QUIET) {
                _ if PROGRESS.is_stopped() => return Ok(Verdict::Interrupted),
                Ok(Ok(event)) if matters(&event, &files, &folders) => {
                    changed = Some(Instant::now());
                }
                Ok(Ok(_)) | Err(RecvTimeoutError::Timeout) => {}
                Ok(Err(error)) => return Err(error.into()),
                Err(error) => return Err(error.into()),
            }
        }
    }
}

/// Whether it touches a file that was read, or could bring a new world into one of the folders that are searched.
fn matters(event: &Event, files: &[PathBuf], folders: &[PathBuf]) -> bool {
    // A folder that is moved or copied in says nothing of the files in it.
    let moves = matches!(event.kind, EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_)));
    let is_searched = |path: &Path| {
        let mut inside = folders.iter().filter_map(|folder| path.strip_prefix(folder).ok());
        inside.any(|inside| !inside.iter().any(is_ignored))
    };
    let touches = |path: &PathBuf| {
        files.iter().any(|file| file == path || (moves && file.starts_with(path)))
            || (is_searched(path) && (is_yaml(path) || (moves && path.is_dir())))
    };
    !event.kind.is_access() && event.paths.iter().any(touches)
}
