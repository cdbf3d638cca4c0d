//! YAML text to a tree and back.

mod read;
mod write;

#[cfg(feature = "files")]
pub use self::write::WIDTH;
pub use self::{
    read::parse,
    write::{block, flow},
};
