//! Any shape but an upright box: all that lies within a radius of a ring of corners, or inside it.
//!
//! One corner makes a disc, two a capsule, a ring that goes there and back a thick line, and a ring with no radius
//! a polygon. So each question is answered once, for the capsule round one side.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Aabb, Touch, nearest_on_segment, polygon, sweep_circles};

/// How many sides share a box, so that a query can skip most of a long outline.
const RUN: usize = 8;
/// Metres of thickness that a bare side is given, or rounding could let a ray out between two of them.
const HAIR: f32 = 1e-5;
/// Metres by which the way round a curve may stray further from it than the way round a box's corner does.
const BULGE: f32 = 0.02;
/// Into how many parts a step round a curve is cut where there is little room. It strays the square of this less.
const CLOSER: u32 = 4;
/// Metres past a place at which to look for what comes next.
const JUST_BEYOND: f32 = 1e-4;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// Counter-clockwise, with the first again at the end.
    ring: Vec<Vec2>,
    pub radius: f32,
    /// The bounds of each [`RUN`] of sides.
    runs: Vec<Aabb>,
}

impl Outline {
    /// `ring` must not be empty.
    pub fn new(mut ring: Vec<Vec2>, radius: f32) -> Self {
        ring.push(ring[0]);
        let bounds = |first: usize| {
            let run = ring[first..].iter().take(RUN + 1);
            run.fold(Aabb::around(ring[first], 0.0), |all, &at| all.union(Aabb::around(at, 0.0)))
        };
        Self { runs: (0..ring.len() - 1).step_by(RUN).map(bounds).collect(), ring, radius }
    }

    pub fn bounds(&self) -> Aabb {
        self.runs.iter().fold(self.runs[0], |all, &run| all.union(run)).grown(self.radius)
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.ring[1..]
    }

    pub fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.ring.windows(2).map(|side| (side[0], side[1]))
    }

    /// The sides of each run whose bounds pass a test.
    fn sides_where(&self, test: impl Fn(Aabb) -> bool) -> impl Iterator<Item = (Vec2, Vec2)> {
        let runs = self.runs.iter().enumerate().filter(move |(_, run)| test(**run));
        runs.flat_map(|(run, _)| self.ring[run * RUN..].windows(2).take(RUN)).map(|side| (side[0], side[1]))
    }

    fn sides_along(&self, from: Vec2, delta: Vec2, reach: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.sides_where(move |run| run.grown(reach + JUST_BEYOND).clip(from, delta).is_some())
    }

    /// Whether a point is inside the ring itself. Only a polygon has an inside.
    fn encloses(&self, point: Vec2) -> bool {
        let level =
            self.sides_where(|run| (run.min.y..=run.max.y).contains(&point.y) && run.max.x >= point.x);
        self.radius == 0.0 && level.filter(|&side| polygon::is_right_of(side, point)).count() % 2 == 1
    }

    /// The nearest point of the ring itself.
    fn nearest_on_ring(&self, point: Vec2) -> Vec2 {
        let mut best = (self.ring[0].distance_squared(point), self.ring[0]);
        for (run, bounds) in self.runs.iter().enumerate() {
            if bounds.nearest(point).distance_squared(point) < best.0 {
                for side in self.ring[run * RUN..].windows(2).take(RUN) {
                    let at = nearest_on_segment(point, side[0], side[1]);
                    if at.distance_squared(point) < best.0 {
                        best = (at.distance_squared(point), at);
                    }
                }
            }
        }
        best.1
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        if self.encloses(point) { point } else { within(self.radius, self.nearest_on_ring(point), point) }
    }

    /// The nearest point of each side that is no further than `reach`.
    pub fn facing(&self, point: Vec2, reach: f32) -> impl Iterator<Item = Vec2> {
        let sides = self.sides_along(point, Vec2::ZERO, reach + self.radius);
        sides.map(move |(a, b)| within(self.radius, nearest_on_segment(point, a, b), point))
    }

    /// See [`super::Footprint::inward`].
    pub fn inward(&self, point: Vec2, depth: f32) -> Vec2 {
        let edge = self.nearest_on_ring(point);
        if self.radius > 0.0 {
            return within((self.radius - depth).max(0.0), edge, point);
        }
        let is_inside = self.encloses(point);
        if is_inside && edge.distance(point) >= depth {
            return point;
        }
        // At a corner, the two sides' normals together point into it.
        let touching = self.sides_along(edge, Vec2::ZERO, JUST_BEYOND);
        let touching =
            touching.filter(|&(a, b)| nearest_on_segment(edge, a, b).distance(edge) <= 10.0 * JUST_BEYOND);
        let step = touching.map(|(a, b)| (b - a).normalize_or_zero().perp()).sum::<Vec2>() * depth;
        let room = self.passage(edge, 2.0 * step, 0.0, 0.0).map_or(0.0, |(_, leave)| leave);
        edge + step * room
    }

    /// The first stretch of a segment that lies within `margin` of it, from the share `start` on.
    pub fn passage(&self, from: Vec2, delta: Vec2, margin: f32, start: f32) -> Option<(f32, f32)> {
        let reach = (self.radius + margin).max(HAIR);
        if delta == Vec2::ZERO {
            return (self.nearest(from).distance(from) <= margin).then_some((start, 1.0));
        }
        let crossings = || {
            self.sides_along(from, delta, reach)
                .filter_map(move |side| clip_capsule(side, reach, from, delta))
        };
        let next_after =
            |share: f32| crossings().filter(|&(_, leave)| leave > share).min_by(|a, b| a.0.total_cmp(&b.0));
        let encloses_between = |a: f32, b: f32| self.encloses(from + delta * a.midpoint(b.min(1.0)));
        let (mut enter, mut at) = (None, start);
        // Between two sides a ray is wholly in or wholly out, so the middle tells which, far from any rounding.
        while at < 1.0 {
            let (begins, ends) = next_after(at).unwrap_or((f32::INFINITY, f32::INFINITY));
            if begins <= at || encloses_between(at, begins) {
                enter.get_or_insert(at);
            } else if enter.is_some() || begins > 1.0 {
                break;
            } else {
                enter = Some(begins);
            }
            at = ends;
        }
        enter.map(|enter| (enter, at.min(1.0)))
    }

    /// See [`Aabb::sweep`].
    pub fn sweep(&self, from: Vec2, delta: Vec2, radius: f32) -> Option<Touch> {
        let reach = (self.radius + radius).max(HAIR);
        let at_once = |normal: Vec2| (delta.dot(normal) < 0.0).then_some(Touch { share: 0.0, normal });
        if self.encloses(from) {
            return at_once((self.nearest_on_ring(from) - from).normalize_or(Vec2::X));
        }
        let touches = self.sides_along(from, delta, reach).filter_map(|(a, b)| {
            let (out, outward) =
                (from - nearest_on_segment(from, a, b), -(b - a).normalize_or(Vec2::Y).perp());
            if out.length_squared() <= reach * reach {
                return at_once(out.normalize_or(outward));
            }
            let normal = outward * outward.dot(from - a).signum();
            let share = (normal.dot(from - a) - reach) / -normal.dot(delta);
            let along = (from + delta * share - a).dot(b - a);
            // Beside a side, rounding may leave it a hair inside by this measure and outside by the one above.
            let is_beside = (0.0..=a.distance_squared(b)).contains(&(from - a).dot(b - a));
            if a != b && normal.dot(delta) < 0.0 && share <= 0.0 && is_beside {
                Some(Touch { share: 0.0, normal })
            } else if a != b
                && normal.dot(delta) < 0.0
                && (0.0..=1.0).contains(&share)
                && (0.0..=a.distance_squared(b)).contains(&along)
            {
                Some(Touch { share, normal })
            } else {
                earliest([a, b].into_iter().filter_map(|end| sweep_circles(from, delta, end, reach)))
            }
        });
        earliest(touches)
    }

    /// The places that take a body of this radius round each corner that juts out, and the way out at each.
    /// Where `is_open` says that a step of the way is blocked, it keeps closer, as a gap may be only just wide enough.
    pub fn ways_round(
        &self,
        body: f32,
        is_open: impl Fn(Vec2, Vec2) -> bool + Copy,
    ) -> impl Iterator<Item = (Vec2, Vec2)> {
        let reach = self.radius + body;
        let furthest = body / libm::cosf(FRAC_PI_4 / 2.0) + self.radius + BULGE.min(self.radius);
        let longest_step = (2.0 * libm::acosf(reach / furthest)).clamp(0.02, FRAC_PI_4);
        self.arcs().flat_map(move |(corner, first, turn)| {
            let steps = (turn / longest_step - 0.01).ceil().max(1.0);
            let way = move |step: u32, steps: f32| {
                let out = rotated(first, turn * (step as f32 + 0.5) / steps);
                (corner + out * reach / libm::cosf(turn / steps / 2.0), out)
            };
            (0..steps as u32).flat_map(move |step| {
                let touching = |end: u32| corner + rotated(first, turn * end as f32 / steps) * reach;
                let is_roomy = [step, step + 1].iter().all(|&end| is_open(way(step, steps).0, touching(end)));
                let parts = if is_roomy { 1 } else { CLOSER };
                (0..parts).map(move |part| way(step * parts + part, steps * parts as f32))
            })
        })
    }

    /// Each corner that juts out, the normal of the side before it, and the radians that the outline turns there.
    fn arcs(&self) -> impl Iterator<Item = (Vec2, Vec2, f32)> {
        let next = self.ring.iter().skip(2).chain(&self.ring[1..2]);
        self.sides().zip(next).filter_map(|((before, corner), &after)| {
            let (incoming, onward) = (corner - before, after - corner);
            let turn = match (before == corner, before == after) {
                (true, _) => TAU,
                (false, true) => PI,
                (false, false) => libm::atan2f(incoming.perp_dot(onward), incoming.dot(onward)),
            };
            (turn > 0.0).then(|| (corner, -incoming.normalize_or(Vec2::Y).perp(), turn))
        })
    }

    /// Simple polygons that together cover it, with each curve as chords of a few degrees.
    pub fn polygons(&self) -> Vec<Vec<Vec2>> {
        const CHORDS_AN_END: u32 = 24;
        if self.radius == 0.0 {
            return vec![self.ring[..self.ring.len() - 1].to_vec()];
        }
        let capsule = |(a, b): (Vec2, Vec2)| {
            let right = -(b - a).normalize_or(Vec2::Y).perp() * self.radius;
            let end = |centre: Vec2, first: Vec2| {
                (0..CHORDS_AN_END + u32::from(a != b))
                    .map(move |step| centre + rotated(first, PI * step as f32 / CHORDS_AN_END as f32))
            };
            end(b, right).chain(end(a, -right)).collect()
        };
        // The second half of the ring only comes back along the first.
        self.sides().take(self.ring.len() / 2).map(capsule).collect()
    }
}

fn rotated(vector: Vec2, radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    vector.rotate(Vec2::new(cos, sin))
}

/// The point of a disc that is nearest to `point`.
fn within(radius: f32, centre: Vec2, point: Vec2) -> Vec2 {
    let distance = centre.distance(point);
    if distance <= radius { point } else { centre + (point - centre) * (radius / distance) }
}

fn earliest(touches: impl Iterator<Item = Touch>) -> Option<Touch> {
    touches.min_by(|a, b| a.share.total_cmp(&b.share))
}

/// The shares at which an endless line enters and leaves all that is within `radius` of a side.
fn clip_capsule((a, b): (Vec2, Vec2), radius: f32, from: Vec2, delta: Vec2) -> Option<(f32, f32)> {
    let disc = |centre: Vec2| {
        let closest = (centre - from).dot(delta) / delta.length_squared();
        let slack = radius * radius - (from - centre + delta * closest).length_squared();
        let half = (slack / delta.length_squared()).sqrt();
        (slack >= 0.0).then_some((closest - half, closest + half))
    };
    let (along, length) = (b - a).normalize_and_length();
    let slab = |axis: Vec2, low: f32, high: f32| {
        let (start, speed) = ((from - a).dot(axis), delta.dot(axis));
        if speed == 0.0 {
            return (low..=high).contains(&start).then_some((f32::NEG_INFINITY, f32::INFINITY));
        }
        let [first, second] = [low, high].map(|edge| (edge - start) / speed);
        Some((first.min(second), first.max(second)))
    };
    let body = (slab(along, 0.0, length).zip(slab(along.perp(), -radius, radius)))
        .map(|(lengthwise, across)| (lengthwise.0.max(across.0), lengthwise.1.min(across.1)))
        .filter(|(enter, leave)| a != b && enter <= leave);
    [body, disc(a), disc(b)].into_iter().flatten().reduce(|x, y| (x.0.min(y.0), x.1.max(y.1)))
}
