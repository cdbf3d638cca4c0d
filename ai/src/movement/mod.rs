//! Getting somewhere: paths round walls and pits for each size of body, and steering round other bodies.

mod graph;
mod route;
mod search;
mod steering;
mod walker;

pub use self::{
    graph::Atlas,
    route::Route,
    search::Search,
    steering::Crowd,
    walker::{Destination, Walker},
};
