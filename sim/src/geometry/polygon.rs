//! Simple polygons, convex or not, given as their corners in order.

use glam::Vec2;

use super::nearest_on_segment;

/// Each side, as its two ends.
pub fn sides(corners: impl Iterator<Item = Vec2> + Clone) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.clone().zip(corners.cycle().skip(1))
}

pub fn contains(corners: impl Iterator<Item = Vec2> + Clone, point: Vec2) -> bool {
    sides(corners).filter(|&side| is_right_of(side, point)).count() % 2 == 1
}

/// Whether a ray from `point` along +x crosses a side.
#[inline]
pub(super) fn is_right_of((a, b): (Vec2, Vec2), point: Vec2) -> bool {
    (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
}

/// Below zero if the corners run clockwise.
pub fn area(corners: &[Vec2]) -> f32 {
    let origin = corners.first().copied().unwrap_or_default();
    sides(corners.iter().map(|&corner| corner - origin)).map(|(a, b)| a.perp_dot(b)).sum::<f32>() / 2.0
}

/// Two sides that cross, touch or run along each other, each as the index of its first corner. No corner may be
/// the same as the next.
pub fn fault(corners: &[Vec2]) -> Option<[usize; 2]> {
    let count = corners.len();
    let side =
        |index: usize| [index, (index + 1) % count].map(|corner| corners[corner].to_array().map(f64::from));
    let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
    pairs.into_iter().find(|&[first, second]| {
        let ([a, b], [c, d]) = (side(first), side(second));
        // In double precision the sign of this is all but exact.
        let turn = |p: [f64; 2], q: [f64; 2], r: [f64; 2]| {
            (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
        };
        let lies_on = |p: [f64; 2], q: [f64; 2], r: [f64; 2]| {
            turn(p, q, r) == 0.0 && (r[0] - p[0]) * (r[0] - q[0]) + (r[1] - p[1]) * (r[1] - q[1]) <= 0.0
        };
        if second == first + 1 {
            lies_on(a, b, d) || lies_on(c, d, a)
        } else if second == first + count - 1 {
            lies_on(a, b, c) || lies_on(c, d, b)
        } else {
            (turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0)
                || lies_on(a, b, c)
                || lies_on(a, b, d)
                || lies_on(c, d, a)
                || lies_on(c, d, b)
        }
    })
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
