//! YAML text to a tree and back.

mod read;
mod write;

pub use self::{
    read::parse,
    write::{block, flow},
};
