//! Finding a way round walls and pits, at any angle, for each size of body.

mod graph;
mod route;
mod search;

pub use self::{graph::Atlas, route::Route, search::Search};
