//! Digests that are the same in every build and on every platform.

use std::fmt::{self, Debug, Write};

/// FNV-1a.
struct Digest(u64);

impl Digest {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    fn add(&mut self, bytes: &[u8]) {
        self.0 =
            bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.add(text.as_bytes());
        Ok(())
    }
}

pub fn bytes_digest(bytes: &[u8]) -> u64 {
    let mut digest = Digest::EMPTY;
    digest.add(bytes);
    digest.0
}

/// Goes by a value's `Debug` output, which when derived cannot miss a field. Floats are printed with all the digits
/// that tell them apart, so no difference is rounded away.
pub fn debug_digest(value: &impl Debug) -> u64 {
    let mut digest = Digest::EMPTY;
    write!(digest, "{value:?}").expect("hashing cannot fail");
    digest.0
}
