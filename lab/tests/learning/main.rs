//! The learning environment, tested through real worlds.

mod acting;
mod episodes;
mod perceiving;
mod support;
