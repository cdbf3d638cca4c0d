//! Writing a trace as it happens, in constant memory.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{Record, Tick, TraceError};

/// A simulated second is held back until it is over, unless it grows beyond this.
const MAX_PENDING_BYTES: usize = 4 << 20;
/// A sixth smaller than the default level, which leaves a busy minute of 20 units too near 3 MB.
const COMPRESSION_LEVEL: i32 = 6;

/// Writes JSON Lines, a simulated second at a time. Compressed, each is one checksummed zstd frame, so a file
/// that is cut anywhere still reads up to the cut.
pub struct Writer<W: Write = File> {
    output: W,
    path: PathBuf,
    compressor: Option<zstd::bulk::Compressor<'static>>,
    pending: Vec<u8>,
    compressed: Vec<u8>,
    tick_rate: Tick,
    second: Tick,
    /// Once a write has failed, nothing more is written: the file must not look whole.
    failed: bool,
}

impl Writer {
    /// Compresses if the name ends in `.zst`.
    pub fn create(path: &Path) -> Result<Self, TraceError> {
        let file = File::create(path).map_err(|source| TraceError::Write { path: path.into(), source })?;
        Self::new(file, path)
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
        let compress = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zst"));
        let compressor = compress.then(|| {
            let mut compressor = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
            compressor.include_checksum(true).map(|()| compressor)
        });
        Ok(Self {
            output,
            path: path.into(),
            compressor: compressor
                .transpose()
                .map_err(|source| TraceError::Write { path: path.into(), source })?,
            pending: Vec::new(),
            compressed: Vec::new(),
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
                self.compressed.clear();
                self.compressed.reserve(zstd::zstd_safe::compress_bound(self.pending.len()));
                compressor.compress_to_buffer(&self.pending, &mut self.compressed)?;
                self.output.write_all(&self.compressed)?;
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
