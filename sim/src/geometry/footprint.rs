//! The ground that a wall, pit or zone covers. Nothing outside this file knows what shape that is.

use glam::Vec2;

use super::{Aabb, Touch};

/// How far from a corner to look for another footprint that continues it.
const SEAM: f32 = 0.002;
/// Two places on the sides of an octagon take a body round a right angle. This is tan 22.5°.
const OCTAGON: f32 = 0.414_213_6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint(Aabb);

/// A corner that juts out of a footprint.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub at: Vec2,
    /// If any of these is solid, another footprint continues this one, and the corner is only a seam.
    pub surroundings: [Vec2; 3],
    /// The offsets, for a body of radius 1, of the two places that take it round the corner.
    pub way_round: [Vec2; 2],
}

impl Footprint {
    pub fn rectangle(centre: Vec2, size: Vec2) -> Self {
        Self(Aabb::centred(centre, size))
    }

    /// The rectangle with these two opposite corners.
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self(Aabb::spanning(a, b))
    }

    pub fn point(at: Vec2) -> Self {
        Self(Aabb::around(at, 0.0))
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        self.0
    }

    /// Its least x and y, and its greatest.
    #[inline]
    pub fn extent(&self) -> [Vec2; 2] {
        [self.0.min, self.0.max]
    }

    #[inline]
    pub fn centre(&self) -> Vec2 {
        self.0.centre()
    }

    /// No two of its points are further apart.
    pub fn span(&self) -> f32 {
        self.0.size().length()
    }

    /// The same with a margin all round, which is taken off if it is negative.
    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        Self(self.0.grown(margin))
    }

    /// What lies `depth` inside it, or its middle where it is thinner than that.
    pub fn core(&self, depth: f32) -> Self {
        self.grown(-(self.0.size().min_element() / 2.0).min(depth))
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.0.contains(point)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.overlaps(other.0)
    }

    /// Its nearest point, which is `point` itself if that is inside.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        self.0.nearest(point)
    }

    /// The shares of the segment from `from` to `from + delta` at which it enters and leaves.
    #[inline]
    pub fn clip(&self, from: Vec2, delta: Vec2) -> Option<(f32, f32)> {
        self.0.clip(from, delta)
    }

    /// Where a circle that moves by `delta` first touches it.
    #[inline]
    pub fn sweep(&self, from: Vec2, delta: Vec2, radius: f32) -> Option<Touch> {
        self.0.sweep(from, delta, radius)
    }

    /// The points of its outline, counter-clockwise.
    #[inline]
    pub fn outline(&self) -> impl Iterator<Item = Vec2> + use<> {
        self.0.corners().into_iter()
    }

    /// The sides of its outline, each from one point to the next.
    pub fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> + use<> {
        let points = self.0.corners();
        (0..points.len()).map(move |side| (points[side], points[(side + 1) % points.len()]))
    }

    pub fn corners(&self) -> impl Iterator<Item = Corner> + use<> {
        let outward = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Vec2::from);
        self.outline().zip(outward).map(|(at, out)| Corner {
            at,
            surroundings: [out, out.perp(), -out.perp()].map(|side| at + side * SEAM),
            way_round: [Vec2::new(1.0, OCTAGON), Vec2::new(OCTAGON, 1.0)].map(|slant| out * slant),
        })
    }
}
