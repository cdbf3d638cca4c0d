//! zstd, or in a build without that feature an error that says so.

#[cfg(not(feature = "zstd"))]
pub(crate) use self::absent::{Absent as Compressor, Absent as Decoder};
#[cfg(feature = "zstd")]
pub(crate) use self::present::{Compressor, Decoder};

/// What one call of a decoder did.
pub(crate) struct Decoded {
    pub bytes_read: usize,
    /// Whether it stopped in the middle of a zstd frame.
    pub in_frame: bool,
}

#[cfg(feature = "zstd")]
mod present {
    use std::io;

    use zstd::stream::raw::{self, InBuffer, Operation, OutBuffer};

    use super::Decoded;

    /// A quarter smaller than the default level, which leaves a busy minute of 20 units over 3 MB.
    const LEVEL: i32 = 8;

    pub struct Compressor {
        zstd: zstd::bulk::Compressor<'static>,
        frame: Vec<u8>,
    }

    impl Compressor {
        pub fn new() -> io::Result<Self> {
            let mut zstd = zstd::bulk::Compressor::new(LEVEL)?;
            zstd.include_checksum(true)?;
            Ok(Self { zstd, frame: Vec::new() })
        }

        /// `text` as one checksummed zstd frame.
        pub fn compress(&mut self, text: &[u8]) -> io::Result<&[u8]> {
            self.frame.clear();
            self.frame.reserve(zstd::zstd_safe::compress_bound(text.len()));
            self.zstd.compress_to_buffer(text, &mut self.frame)?;
            Ok(&self.frame)
        }
    }

    pub struct Decoder(raw::Decoder<'static>);

    impl Decoder {
        pub fn new() -> io::Result<Self> {
            raw::Decoder::new().map(Self)
        }

        /// Decodes as much of `input` as fits in the spare capacity of `text`.
        pub fn decode(&mut self, input: &[u8], text: &mut Vec<u8>) -> io::Result<Decoded> {
            let (mut source, length) = (InBuffer::around(input), text.len());
            let remaining = self.0.run(&mut source, &mut OutBuffer::around_pos(text, length))?;
            Ok(Decoded { bytes_read: source.pos(), in_frame: remaining != 0 })
        }
    }
}

#[cfg(not(feature = "zstd"))]
mod absent {
    use std::io;

    use super::Decoded;
    use crate::error::missing_feature;

    /// There is no value of this type, so only `new` can be called.
    pub enum Absent {}

    impl Absent {
        pub fn new() -> io::Result<Self> {
            Err(missing_feature("zstd"))
        }

        pub fn compress(&mut self, _: &[u8]) -> io::Result<&[u8]> {
            match *self {}
        }

        pub fn decode(&mut self, _: &[u8], _: &mut Vec<u8>) -> io::Result<Decoded> {
            match *self {}
        }
    }
}
