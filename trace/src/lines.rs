//! Whole lines out of a file that may be compressed, cut short or damaged.

use std::io::{self, BufRead, BufReader, Read};

use crate::compression::{Decoded, Decoder};

/// The longest record, decompressed. A frame of 200,000 units takes about a sixth of it.
const MAX_RECORD_BYTES: usize = 256 << 20;

/// Text is held back until its zstd frame's checksum has been checked, unless the frame is larger than this,
/// as it is when another program has compressed a whole trace in one.
const MAX_UNCHECKED_BYTES: usize = 16 << 20;
const CHUNK_BYTES: usize = 128 << 10;

pub(crate) enum Fault {
    Io(io::Error),
    Damaged(String),
}

pub(crate) struct Lines<R> {
    input: BufReader<io::Chain<io::Cursor<Vec<u8>>, R>>,
    decoder: Option<Decoder>,
    text: Vec<u8>,
    /// Where the next line starts in `text`, and how far it is known to hold no line end.
    start: usize,
    searched: usize,
    /// Bytes taken from the file so far, and where the present line or its zstd frame starts.
    consumed: u64,
    line_offset: u64,
    in_frame: bool,
    exhausted: bool,
}

pub(crate) struct Line<'a> {
    pub text: &'a [u8],
    /// False for a last line that may have been cut.
    pub terminated: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(mut input: R) -> io::Result<Self> {
        let mut magic = Vec::new();
        input.by_ref().take(4).read_to_end(&mut magic)?;
        // The second kind is a skippable frame, which parallel compressors start with.
        let compressed = matches!(magic[..], [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18]);
        Ok(Self {
            input: BufReader::with_capacity(CHUNK_BYTES, io::Cursor::new(magic).chain(input)),
            decoder: compressed.then(Decoder::new).transpose()?,
            text: Vec::new(),
            start: 0,
            searched: 0,
            consumed: 0,
            line_offset: 0,
            in_frame: false,
            exhausted: false,
        })
    }

    /// Where in the file the last line starts, or the compressed block that it ends in.
    pub fn byte(&self) -> u64 {
        self.line_offset
    }

    /// Whether the file stopped in the middle of a compressed block.
    pub fn was_cut(&self) -> bool {
        self.exhausted && self.in_frame
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>, Fault> {
        if self.decoder.is_none() {
            self.line_offset = self.consumed - (self.text.len() - self.start) as u64;
        }
        loop {
            let newline = memchr::memchr(b'\n', &self.text[self.searched..]).map(|at| self.searched + at);
            let end = newline.unwrap_or(self.text.len());
            if end - self.start > MAX_RECORD_BYTES {
                let limit = MAX_RECORD_BYTES >> 20;
                return Err(Fault::Damaged(format!("a record is longer than the limit of {limit} MB")));
            }
            if newline.is_some() || self.exhausted {
                let text = &self.text[self.start..end];
                self.start = (end + 1).min(self.text.len());
                self.searched = self.start;
                let terminated = newline.is_some();
                return Ok((terminated || !text.is_empty()).then_some(Line { text, terminated }));
            }
            self.text.drain(..self.start);
            (self.start, self.searched) = (0, self.text.len());
            self.fill()?;
        }
    }

    fn fill(&mut self) -> Result<(), Fault> {
        let Some(decoder) = &mut self.decoder else {
            // Only what is there already, as the file may still be growing.
            let input = self.input.fill_buf().map_err(Fault::Io)?;
            let read = input.len();
            self.text.extend_from_slice(input);
            self.input.consume(read);
            self.consumed += read as u64;
            self.exhausted = read == 0;
            return Ok(());
        };
        if !self.in_frame {
            self.line_offset = self.consumed;
        }
        while self.text.len() - self.searched < MAX_UNCHECKED_BYTES {
            let input = self.input.fill_buf().map_err(Fault::Io)?;
            let length = self.text.len();
            self.text.reserve(CHUNK_BYTES);
            let Decoded { bytes_read, in_frame } = decoder
                .decode(input, &mut self.text)
                .map_err(|error| Fault::Damaged(format!("the compressed data is corrupt ({error})")))?;
            if input.is_empty() && self.text.len() == length {
                self.exhausted = true;
                break;
            }
            self.input.consume(bytes_read);
            self.consumed += bytes_read as u64;
            self.in_frame = in_frame;
            if !self.in_frame {
                break;
            }
        }
        Ok(())
    }
}
