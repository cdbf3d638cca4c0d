//! Axis-aligned boxes, and rays and moving circles against them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::measures::{greater, lesser};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

/// Where a moving circle first touches something.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The share of the move that is free.
    pub share: f32,
    /// A unit vector out of the thing touched.
    pub normal: Vec2,
}

impl Aabb {
    pub fn centred(at: Vec2, size: Vec2) -> Self {
        Self { min: at - size / 2.0, max: at + size / 2.0 }
    }

    #[inline]
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub fn around(centre: Vec2, radius: f32) -> Self {
        Self { min: centre - radius, max: centre + radius }
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Counter-clockwise from the lower left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (point.x >= self.min.x) & (point.x <= self.max.x) & (point.y >= self.min.y) & (point.y <= self.max.y)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && self.max.x >= other.min.x
            && self.min.y <= other.max.y
            && self.max.y >= other.min.y
    }

    #[inline]
    pub fn nearest(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// The shares of the segment from `from` to `from + delta` at which it enters and leaves the box.
    #[inline]
    pub fn clip(self, from: Vec2, delta: Vec2) -> Option<(f32, f32)> {
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for axis in 0..2 {
            if delta[axis] == 0.0 {
                if from[axis] < self.min[axis] || from[axis] > self.max[axis] {
                    return None;
                }
            } else {
                let a = (self.min[axis] - from[axis]) / delta[axis];
                let b = (self.max[axis] - from[axis]) / delta[axis];
                enter = greater(lesser(a, b), enter);
                leave = lesser(greater(a, b), leave);
            }
        }
        (enter <= leave).then_some((enter, leave))
    }

    /// Where a circle that moves by `delta` first touches the box.
    ///
    /// A circle that starts in contact may slide along the box or leave it, but go no deeper.
    pub fn sweep(self, from: Vec2, delta: Vec2, radius: f32) -> Option<Touch> {
        let (enter, _) = self.grown(radius).clip(from, delta)?;
        let out = from - self.nearest(from);
        if out.length_squared() <= radius * radius {
            let normal = out.try_normalize().unwrap_or_else(|| self.way_out(from));
            return (delta.dot(normal) < 0.0).then_some(Touch { share: 0.0, normal });
        }
        let entry = from + delta * enter;
        let nearest = self.nearest(entry);
        if nearest.x != entry.x && nearest.y != entry.y {
            // The grown box has square corners and the true outline round ones. A path that misses this
            // corner's circle leaves the grown box without touching a face.
            return sweep_circles(from, delta, nearest, radius);
        }
        let normal = (entry - nearest).try_normalize().unwrap_or_else(|| self.way_out(entry));
        (delta.dot(normal) < 0.0).then_some(Touch { share: enter, normal })
    }

    /// The direction of the nearest face, for a point inside.
    fn way_out(self, point: Vec2) -> Vec2 {
        let (low, high) = (point - self.min, self.max - point);
        [(low.x, Vec2::NEG_X), (high.x, Vec2::X), (low.y, Vec2::NEG_Y), (high.y, Vec2::Y)]
            .into_iter()
            .fold((f32::INFINITY, Vec2::X), |best, face| if face.0 < best.0 { face } else { best })
            .1
    }
}

/// Where a point that moves by `delta` first comes within `radius` of `centre`, if it is closing on it.
#[inline]
pub fn sweep_circles(from: Vec2, delta: Vec2, centre: Vec2, radius: f32) -> Option<Touch> {
    let offset = from - centre;
    let closing = -offset.dot(delta);
    if closing <= 0.0 {
        return None;
    }
    // Going by the closest approach stays accurate for a long move past a small circle.
    let length_squared = delta.length_squared();
    let closest = closing / length_squared;
    let slack = radius * radius - (offset + delta * closest).length_squared();
    if slack <= 0.0 {
        return None;
    }
    let share = (closest - (slack / length_squared).sqrt()).max(0.0);
    (share <= 1.0).then(|| Touch { share, normal: (offset + delta * share).normalize_or(Vec2::X) })
}
