//! Plane geometry, with no knowledge of units.

mod aabb;
mod footprint;
mod outline;
pub mod polygon;
mod shape;

use glam::Vec2;

pub(crate) use self::{
    aabb::{Aabb, Touch, sweep_circles},
    shape::deep_enough,
};
pub use self::{
    footprint::Footprint,
    shape::{Pose, Shape},
};

/// The point of the segment from `a` to `b` that is nearest to `point`.
#[inline]
pub fn nearest_on_segment(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    let along = b - a;
    let length_squared = along.length_squared();
    if length_squared == 0.0 {
        return a;
    }
    a + along * ((point - a).dot(along) / length_squared).clamp(0.0, 1.0)
}
