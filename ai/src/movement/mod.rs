//! Getting somewhere: paths round walls, pits and danger for each size of body, and steering round other bodies.

mod atlas;
mod chokes;
mod dotted;
mod graph;
mod navigator;
mod queue;
mod route;
mod search;
mod steering;
mod walker;
mod ways;

pub use self::{
    atlas::Atlas,
    navigator::{Navigator, along},
    queue::Queue,
    route::Route,
    search::{Search, Toll},
    steering::Crowd,
    walker::{Destination, Walker},
};
