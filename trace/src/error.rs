//! What can go wrong with a trace file.

use std::{fmt, io, path::PathBuf};

use crate::{FORMAT_VERSION, Tick};

/// Why a trace could not be read or written. Its message names the file, and the place in it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum TraceError {
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{} is not a Skirmish trace: {reason}", path.display())]
    NotATrace { path: PathBuf, reason: String },
    #[error(
        "{} has trace format {format}, and this release reads up to format {FORMAT_VERSION}; \
         open it with a newer Skirmish",
        path.display()
    )]
    NewerFormat { path: PathBuf, format: u64 },
    #[doc(hidden)]
    #[error("{} is {damage}", path.display())]
    Damaged { path: PathBuf, damage: Damage },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    pub position: Position,
    pub reason: String,
}

/// How far into a trace a reader has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// From 1, in the decompressed text.
    pub line: u64,
    /// In the file: where the line starts, or its compressed block.
    pub byte: u64,
    /// That of the last good record.
    pub tick: Tick,
}

/// Without the `files` feature nothing may touch the disk.
pub(crate) fn require_files() -> io::Result<()> {
    if cfg!(feature = "files") { Ok(()) } else { Err(missing_feature("files")) }
}

pub(crate) fn missing_feature(feature: &str) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, format!("this build lacks the `{feature}` feature"))
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Position { line, byte, tick } = self.position;
        write!(f, "damaged at line {line} (byte {byte}, after tick {tick}): {}", self.reason)
    }
}
