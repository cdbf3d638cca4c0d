//! Hashing a value through its `Debug` output, which when derived cannot miss a field.

use std::{
    fmt::{self, Debug, Write},
    hash::{DefaultHasher, Hasher},
};

struct Digest(DefaultHasher);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}

/// Floats are printed with all the digits that tell them apart, so no difference is rounded away.
pub fn debug_digest(value: &impl Debug) -> u64 {
    let mut digest = Digest(DefaultHasher::new());
    write!(digest, "{value:?}").expect("hashing cannot fail");
    digest.0.finish()
}
