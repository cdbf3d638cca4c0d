//! YAML text to a tree and back.

mod read;
mod write;

pub use self::{
    read::parse,
    write::{WIDTH, block, flow},
};
