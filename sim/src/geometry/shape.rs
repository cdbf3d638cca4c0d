//! Circles, rects and sectors, and how they overlap bodies and each other.

use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::nearest_on_segment;
use crate::measures::Wedge;

/// The share of the epsilon that an overlap must reach: a shade under all of it, for rounding.
const LENIENCE: f32 = 0.99;

/// A place and a direction: the frame that a shape is drawn in, with x forward and y to the left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

impl Pose {
    #[inline]
    pub fn to_local(self, point: Vec2) -> Vec2 {
        let offset = point - self.at;
        Vec2::new(offset.dot(self.facing), self.facing.perp_dot(offset))
    }

    #[inline]
    pub(crate) fn to_world(self, point: Vec2) -> Vec2 {
        self.at + self.facing.rotate(point)
    }
}

/// A circle or sector is centred on its pose. A rect runs forward from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Circle { radius: f32 },
    Rect { length: f32, width: f32 },
    Sector { radius: f32, angle: Wedge },
}

impl Shape {
    pub fn has_area(self) -> bool {
        match self {
            Self::Circle { radius } => radius > 0.0,
            Self::Rect { length, width } => length > 0.0 && width > 0.0,
            Self::Sector { radius, angle } => radius > 0.0 && angle.degrees() > 0.0,
        }
    }

    /// How far the shape reaches straight ahead.
    pub fn reach(self) -> f32 {
        match self {
            Self::Circle { radius } | Self::Sector { radius, .. } => radius,
            Self::Rect { length, .. } => length,
        }
    }

    /// The radius of the circle round the pose that holds the shape.
    pub fn extent(self) -> f32 {
        match self {
            Self::Rect { length, width } => Vec2::new(length, width / 2.0).length(),
            Self::Circle { .. } | Self::Sector { .. } => self.reach(),
        }
    }

    /// The point of the filled shape that is nearest to `point`. Both are in the shape's frame.
    #[inline]
    pub fn nearest(self, point: Vec2) -> Vec2 {
        match self {
            Self::Circle { radius } => point.clamp_length_max(radius),
            Self::Rect { length, width } => {
                Vec2::new(point.x.max(0.0).min(length), point.y.max(-width / 2.0).min(width / 2.0))
            }
            Self::Sector { radius, angle } => {
                let edge = Vec2::new(angle.edge().x, angle.edge().y.copysign(point.y));
                if angle.holds(Vec2::X, point) {
                    point.clamp_length_max(radius)
                } else {
                    edge * point.dot(edge).max(0.0).min(radius)
                }
            }
        }
    }

    /// Whether the two shapes overlap by at least `epsilon`.
    pub fn overlaps(self, pose: Pose, other: Self, other_pose: Pose, epsilon: f32) -> bool {
        if !self.has_area() || !other.has_area() {
            return false;
        }
        if let Self::Circle { radius } = other {
            let centre = pose.to_local(other_pose.at);
            return deep_enough(radius - centre.distance(self.nearest(centre)), epsilon);
        }
        if matches!(self, Self::Circle { .. }) {
            return other.overlaps(other_pose, self, pose, epsilon);
        }
        // Two shapes overlap by epsilon if they still meet with half of it pared off each.
        let (a, a_pose) = self.pared(pose, epsilon * LENIENCE / 2.0);
        let (b, b_pose) = other.pared(other_pose, epsilon * LENIENCE / 2.0);
        a.edges(a_pose).iter().any(|&(from, to)| b.meets_segment(b_pose, from, to))
            || b.edges(b_pose).iter().any(|&(from, to)| a.meets_segment(a_pose, from, to))
            || a.arcs_cross(a_pose, b, b_pose)
    }

    /// Whether any point of the segment lies in the filled shape.
    pub(crate) fn meets_segment(self, pose: Pose, from: Vec2, to: Vec2) -> bool {
        let (from, to) = (pose.to_local(from), pose.to_local(to));
        let local = Pose { at: Vec2::ZERO, facing: Vec2::X };
        // A segment that crosses no straight edge is inside a sector's angle all along or not at all, so
        // its point nearest the centre decides.
        let nearest = nearest_on_segment(Vec2::ZERO, from, to);
        self.nearest(nearest) == nearest
            || self.edges(local).iter().any(|&(a, b)| super::polygon::segments_cross(a, b, from, to))
    }

    fn pared(self, pose: Pose, by: f32) -> (Self, Pose) {
        let moved = |forward: f32| Pose { at: pose.at + pose.facing * forward, ..pose };
        match self {
            Self::Circle { radius } => (Self::Circle { radius: (radius - by).max(0.0) }, pose),
            Self::Rect { length, width } => {
                let (length, width) = ((length - 2.0 * by).max(0.0), (width - 2.0 * by).max(0.0));
                (Self::Rect { length, width }, moved(by))
            }
            Self::Sector { radius, angle } => {
                // Moving the apex forward moves both edges in. Needles and near-circles get less than `by`.
                let forward = by / angle.edge().y.max(0.25);
                (Self::Sector { radius: (radius - by - forward).max(0.0), angle }, moved(forward))
            }
        }
    }

    /// The straight parts of the outline.
    fn edges(self, pose: Pose) -> ArrayVec<(Vec2, Vec2), 4> {
        let mut edges = ArrayVec::new();
        match self {
            Self::Circle { .. } => {}
            Self::Rect { length, width } => {
                let half = width / 2.0;
                let corners = [(0.0, -half), (length, -half), (length, half), (0.0, half)]
                    .map(|corner| pose.to_world(corner.into()));
                edges.extend((0..4).map(|i| (corners[i], corners[(i + 1) % 4])));
            }
            Self::Sector { radius, angle } => {
                let tip = angle.edge() * radius;
                edges.extend([tip, Vec2::new(tip.x, -tip.y)].map(|tip| (pose.at, pose.to_world(tip))));
            }
        }
        edges
    }

    /// Whether the curved parts of two sectors cross.
    fn arcs_cross(self, pose: Pose, other: Self, other_pose: Pose) -> bool {
        let (Self::Sector { radius: a, angle: a_angle }, Self::Sector { radius: b, angle: b_angle }) =
            (self, other)
        else {
            return false;
        };
        let offset = other_pose.at - pose.at;
        let distance = offset.length();
        if distance == 0.0 || distance > a + b || distance < (a - b).abs() {
            return false;
        }
        let along = (distance * distance + a * a - b * b) / (2.0 * distance);
        let across = (a * a - along * along).max(0.0).sqrt();
        [across, -across].into_iter().any(|across| {
            let point = (offset / distance).rotate(Vec2::new(along, across));
            a_angle.holds(pose.facing, point) && b_angle.holds(other_pose.facing, point - offset)
        })
    }
}

/// Whether an overlap of `depth` is a hit. A depth of exactly `epsilon` is, even after rounding.
#[inline]
pub fn deep_enough(depth: f32, epsilon: f32) -> bool {
    depth >= epsilon * LENIENCE && depth > 0.0
}
