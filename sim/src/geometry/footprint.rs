//! The ground that a wall, pit or zone covers. Nothing outside this module knows what shape that is.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Aabb, Touch, outline::Outline, polygon};

/// How far from a corner to look for another footprint that continues it.
const SEAM: f32 = 0.002;
/// Two places on the sides of an octagon take a body round a right angle. This is tan 22.5°.
const OCTAGON: f32 = 0.414_213_6;
/// Metres from the end of one passage at which to look for the next.
const PAST_A_PASSAGE: f32 = 0.001;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    bounds: Aabb,
    /// `None` for an upright box, which most walls are and which is far quicker to test.
    outline: Option<Arc<Outline>>,
}

impl Footprint {
    pub fn rectangle(centre: Vec2, size: Vec2) -> Self {
        Self { bounds: Aabb::centred(centre, size), outline: None }
    }

    /// The rectangle with these two opposite corners.
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { bounds: Aabb::spanning(a, b), outline: None }
    }

    pub fn point(at: Vec2) -> Self {
        Self::spanning(at, at)
    }

    /// A rectangle that is turned counter-clockwise about its centre.
    pub fn turned_rectangle(centre: Vec2, size: Vec2, degrees: f32) -> Self {
        if degrees % 90.0 == 0.0 {
            return Self::rectangle(
                centre,
                if degrees % 180.0 == 0.0 { size } else { Vec2::new(size.y, size.x) },
            );
        }
        let corners = Aabb::centred(Vec2::ZERO, size).corners();
        Self::polygon(corners.map(|corner| centre + corner.rotate(crate::heading(degrees))).to_vec())
    }

    /// A polygon that does not cross itself, with its corners in either order. There must be at least one.
    pub fn polygon(mut corners: Vec<Vec2>) -> Self {
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        if polygon::area(&corners) < 0.0 {
            corners.reverse();
        }
        Self::of(Outline::new(corners, 0.0))
    }

    /// All that lies within `radius` of a path, which must have a point. With only one, that is a disc.
    pub fn line(mut points: Vec<Vec2>, radius: f32) -> Self {
        points.dedup();
        let back: Vec<_> = points.iter().skip(1).rev().skip(1).copied().collect();
        points.extend(back);
        Self::of(Outline::new(points, radius))
    }

    fn of(outline: Outline) -> Self {
        Self { bounds: outline.bounds(), outline: Some(Arc::new(outline)) }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Its least x and y, and its greatest.
    #[inline]
    pub fn extent(&self) -> [Vec2; 2] {
        [self.bounds.min, self.bounds.max]
    }

    /// The middle of its extent.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        self.bounds.centre()
    }

    /// No two of its points are further apart, even with this margin round it.
    pub fn span(&self, margin: f32) -> f32 {
        self.bounds.grown(margin).size().length()
    }

    /// Polygons that together cover it, for drawing. There are none if it fills its extent.
    pub fn polygons(&self) -> Vec<Vec<Vec2>> {
        self.outline.as_ref().map_or_else(Vec::new, |outline| outline.polygons())
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.bounds.contains(point)
            && self.outline.as_ref().is_none_or(|outline| outline.nearest(point) == point)
    }

    /// Whether it may reach into a box. It can be wrong by half of the box's diagonal.
    pub(crate) fn may_touch(&self, area: Aabb) -> bool {
        let is_near = |outline: &Arc<Outline>| {
            outline.nearest(area.centre()).distance(area.centre()) <= area.size().length() / 2.0 + SEAM
        };
        self.outline.as_ref().is_none_or(is_near)
    }

    /// Whether their extents overlap.
    pub fn is_near(&self, other: &Self) -> bool {
        self.bounds.overlaps(other.bounds)
    }

    /// Its nearest point, which is `point` itself if that is inside.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        self.outline.as_ref().map_or_else(|| self.bounds.nearest(point), |outline| outline.nearest(point))
    }

    /// Its nearest point and, as a shape may bend round `point`, that of each other side within `reach`.
    pub fn facing(&self, point: Vec2, reach: f32) -> impl Iterator<Item = Vec2> {
        let sides = self.outline.iter().flat_map(move |outline| outline.facing(point, reach));
        self.if_box(move |bounds| [bounds.nearest(point)]).chain(sides)
    }

    fn if_box<I: IntoIterator>(&self, items: impl FnOnce(Aabb) -> I) -> impl Iterator<Item = I::Item> {
        self.outline.is_none().then(|| items(self.bounds)).into_iter().flatten()
    }

    fn core(&self, depth: f32) -> Aabb {
        self.bounds.grown(-(self.bounds.size().min_element() / 2.0).min(depth))
    }

    /// The nearest point that lies `depth` inside it, or in its middle where it is thinner than that.
    pub fn inward(&self, point: Vec2, depth: f32) -> Vec2 {
        self.outline.as_ref().map_or_else(|| self.core(depth).nearest(point), |it| it.inward(point, depth))
    }

    /// The share of a segment at which it has got about `depth` inside.
    pub fn entry(&self, from: Vec2, delta: Vec2, depth: f32) -> Option<f32> {
        let Some(outline) = &self.outline else { return Some(self.core(depth).clip(from, delta)?.0) };
        let (enter, leave) = outline.passage(from, delta, 0.0, 0.0)?;
        Some((enter + depth / delta.length()).min(enter.midpoint(leave)))
    }

    /// The shares of the segment from `from` to `from + delta` at which it first comes within `margin`, and next
    /// leaves.
    #[inline]
    pub fn first_passage(&self, from: Vec2, delta: Vec2, margin: f32) -> Option<(f32, f32)> {
        let within_bounds = self.bounds.grown(margin).clip(from, delta)?;
        self.outline.as_ref().map_or(Some(within_bounds), |outline| outline.passage(from, delta, margin, 0.0))
    }

    /// Every such passage, in order. A shape that bends can have several.
    #[inline]
    pub fn passages(&self, from: Vec2, delta: Vec2, margin: f32) -> impl Iterator<Item = (f32, f32)> {
        std::iter::successors(self.first_passage(from, delta, margin), move |&(_, leave)| {
            let outline = self.outline.as_ref()?;
            let start = (leave + PAST_A_PASSAGE / delta.length()).max(leave.next_up());
            outline.passage(from, delta, margin, start).filter(|_| start < 1.0)
        })
    }

    /// From the start of the first passage to the end of the last.
    #[inline]
    pub fn clip(&self, from: Vec2, delta: Vec2, margin: f32) -> Option<(f32, f32)> {
        let within_bounds = self.bounds.grown(margin).clip(from, delta)?;
        if self.outline.is_none() { Some(within_bounds) } else { self.clip_outline(from, delta, margin) }
    }

    #[inline(never)]
    fn clip_outline(&self, from: Vec2, delta: Vec2, margin: f32) -> Option<(f32, f32)> {
        self.passages(from, delta, margin).reduce(|first, last| (first.0, last.1))
    }

    /// Where a circle that moves by `delta` first touches it.
    #[inline]
    pub fn sweep(&self, from: Vec2, delta: Vec2, radius: f32) -> Option<Touch> {
        match &self.outline {
            None => self.bounds.sweep(from, delta, radius),
            Some(outline) => self
                .bounds
                .grown(radius + SEAM)
                .clip(from, delta)
                .and_then(|_| outline.sweep(from, delta, radius)),
        }
    }

    /// Its corners, each as the centre and radius of a disc. A sharp one has no radius.
    pub fn corners(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let rounded =
            self.outline.iter().flat_map(|it| it.corners().iter().map(|&corner| (corner, it.radius)));
        self.if_box(Aabb::corners).map(|corner| (corner, 0.0)).chain(rounded)
    }

    /// Visits a point on each line from `eye` at which the shadow of it, and a margin round it, may begin or end.
    #[inline]
    pub fn each_grazing_point(&self, eye: Vec2, margin: f32, mut visit: impl FnMut(Vec2)) {
        let Some(outline) = &self.outline else {
            return self.bounds.grown(margin).corners().into_iter().for_each(visit);
        };
        for offset in outline.corners().iter().map(|&corner| corner - eye) {
            let sin = ((outline.radius + margin) / offset.length()).min(1.0);
            for side in [sin, -sin] {
                visit(eye + offset.rotate(Vec2::new((1.0 - sin * sin).sqrt(), side)));
            }
        }
    }

    /// The straight stretches that a body of this radius walks along beside it.
    pub fn sides(&self, body: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
        let shifted = self.outline.iter().flat_map(move |outline| {
            outline.sides().map(move |(a, b)| {
                let out = -(b - a).normalize_or_zero().perp() * (outline.radius + body);
                (a + out, b + out)
            })
        });
        self.if_box(move |bounds| polygon::sides(bounds.grown(body).corners().into_iter())).chain(shifted)
    }

    /// The places that take a body of this radius round the corners that jut out, each with the unit vector away
    /// from its corner. `is_solid` tells a seam, where another footprint continues this one.
    pub fn ways_round(
        &self,
        body: f32,
        is_solid: impl Fn(Vec2) -> bool,
        is_open: impl Fn(Vec2, Vec2) -> bool + Copy,
    ) -> impl Iterator<Item = (Vec2, Vec2)> {
        let outward = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Vec2::from);
        let juts_out = move |&(at, out): &(Vec2, Vec2)| {
            ![out, out.perp(), -out.perp()].into_iter().any(|side| is_solid(at + side * SEAM))
        };
        let square = self.if_box(Aabb::corners).zip(outward).filter(juts_out).flat_map(move |(at, out)| {
            let slants = [Vec2::new(1.0, OCTAGON), Vec2::new(OCTAGON, 1.0)];
            slants.map(|slant| (at + out * slant * body, (out * slant).normalize()))
        });
        square.chain(self.outline.iter().flat_map(move |outline| outline.ways_round(body, is_open)))
    }
}
