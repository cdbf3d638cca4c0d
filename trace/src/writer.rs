//! Writing a trace as it happens, in constant memory.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{Record, Tick, TraceError, compression::Compressor, error::require_files};

/// A simulated second is held back until it is over, unless it grows beyond this.
const MAX_PENDING_BYTES: usize = 4 << 20;

/// Writes JSON Lines, a simulated second at a time. Compressed, each is one checksummed zstd frame, so a file
/// that is cut anywhere still reads up to the cut.
pub struct Writer<W: Write = File> {
    output: W,
    path: PathBuf,
    compressor: Option<Compressor>,
    pending: Vec<u8>,
    tick_rate: Tick,
    second: Tick,
    /// Once a write has failed, nothing more is written: the file must not look whole.
    failed: bool,
}

impl Writer {
    /// Compresses if the name ends in `.zst`.
    pub fn create(path: &Path) -> Result<Self, TraceError> {
        Self::opening(path, || require_files().and_then(|()| File::create(path)))
    }

    /// Writes what is held back, and waits for the disk: some only then admit that they are full.
    pub fn finish(mut self) -> Result<(), TraceError> {
        self.flush()?;
        let on_disk = self.output.metadata().is_ok_and(|metadata| metadata.is_file());
        if on_disk { self.output.sync_data().map_err(|source| self.error(source)) } else { Ok(()) }
    }
}

impl<W: Write> Writer<W> {
    /// `path` chooses the compression, and is named in errors.
    pub fn new(output: W, path: &Path) -> Result<Self, TraceError> {
        Self::opening(path, || Ok(output))
    }

    /// The output is opened last, so that no file is emptied for a trace that cannot be written.
    fn opening(path: &Path, open: impl FnOnce() -> io::Result<W>) -> Result<Self, TraceError> {
        let error = |source| TraceError::Write { path: path.into(), source };
        let compress = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zst"));
        let compressor = compress.then(Compressor::new).transpose().map_err(error)?;
        Ok(Self {
            output: open().map_err(error)?,
            path: path.into(),
            compressor,
            pending: Vec::new(),
            tick_rate: 1,
            second: 0,
            failed: false,
        })
    }

    pub fn write(&mut self, record: &Record) -> Result<(), TraceError> {
        let second = record.tick() / self.tick_rate;
        if second != self.second || self.pending.len() > MAX_PENDING_BYTES {
            self.second = second;
            self.flush()?;
        }
        serde_json::to_writer(&mut self.pending, record).map_err(|error| self.error(error.into()))?;
        self.pending.push(b'\n');
        if let Record::Header(header) = record {
            self.tick_rate = header.tick_rate.max(1);
            self.flush()?;
        }
        Ok(())
    }

    /// Hands what is held back to the output.
    pub fn flush(&mut self) -> Result<(), TraceError> {
        let written =
            if self.failed { Err(io::Error::other("an earlier write failed")) } else { self.send() };
        self.pending.clear();
        self.failed = written.is_err();
        written.map_err(|source| self.error(source))
    }

    fn send(&mut self) -> io::Result<()> {
        match &mut self.compressor {
            Some(compressor) if !self.pending.is_empty() => {
                self.output.write_all(compressor.compress(&self.pending)?)?;
            }
            _ => self.output.write_all(&self.pending)?,
        }
        self.output.flush()
    }

    fn error(&self, source: io::Error) -> TraceError {
        TraceError::Write { path: self.path.clone(), source }
    }
}

impl<W: Write> Drop for Writer<W> {
    /// Keeps the last moments of a battle that was abandoned. Callers that can report an error flush first.
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
