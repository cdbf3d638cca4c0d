//! Simple polygons, convex or not, given as their corners in order.

use glam::Vec2;

use super::nearest_on_segment;

/// Each side, as its two ends.
pub fn sides(corners: impl Iterator<Item = Vec2> + Clone) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.clone().zip(corners.cycle().skip(1))
}

pub fn contains(corners: impl Iterator<Item = Vec2> + Clone, point: Vec2) -> bool {
    let crosses = |&(a, b): &(Vec2, Vec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides(corners).filter(crosses).count() % 2 == 1
}

/// The point of the filled polygon that is nearest to `point`.
pub fn nearest(corners: impl Iterator<Item = Vec2> + Clone, point: Vec2) -> Vec2 {
    if contains(corners.clone(), point) {
        return point;
    }
    sides(corners)
        .map(|(a, b)| nearest_on_segment(point, a, b))
        .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
        .unwrap_or(point)
}

/// Whether two segments that are not parallel share a point.
pub fn segments_cross(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> bool {
    let (first, second) = (b - a, d - c);
    let turn = first.perp_dot(second);
    let within = |share: f32| (0.0..=1.0).contains(&share);
    turn != 0.0 && within((c - a).perp_dot(second) / turn) && within((c - a).perp_dot(first) / turn)
}
