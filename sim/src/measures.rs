//! Time and angles. Lengths are plain `f32` metres.

use glam::Vec2;
use wide::f32x4;

/// A number of simulation ticks: a duration, or an instant counted from the start of the battle.
pub type Ticks = u32;

/// The unit vector at `degrees` counter-clockwise from +x.
pub fn heading(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
    // Right angles must be exact, or mirrored battles would not be mirrored.
    let snap = |value: f64| if value.abs() < 1e-12 { 0.0 } else { value as f32 };
    Vec2::new(snap(cos), snap(sin))
}

/// The direction of a vector in degrees counter-clockwise from +x, from -180 to 180.
pub fn degrees_of(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x).to_degrees()
}

/// An angular width of up to 360°, centred on some direction, with its trigonometry done once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wedge {
    degrees: f32,
    edge: Vec2,
}

impl Wedge {
    /// No width at all.
    pub const NONE: Self = Self { degrees: 0.0, edge: Vec2::X };

    /// A wedge whose full width is `degrees`.
    pub fn new(degrees: f32) -> Self {
        let degrees = degrees.clamp(0.0, 360.0);
        Self { degrees, edge: heading(degrees / 2.0) }
    }

    /// The full width.
    pub fn degrees(self) -> f32 {
        self.degrees
    }

    /// The direction of the left edge when the wedge is centred on +x.
    #[inline]
    pub fn edge(self) -> Vec2 {
        self.edge
    }

    /// Whether `offset` lies in the wedge centred on the unit vector `axis`. Edges and the apex count.
    #[inline]
    pub fn holds(self, axis: Vec2, offset: Vec2) -> bool {
        self.holds_at(axis, offset, offset.length())
    }

    /// [`Self::holds`], for a caller that knows the length of `offset`.
    #[inline(always)]
    pub fn holds_at(self, axis: Vec2, offset: Vec2, length: f32) -> bool {
        axis.dot(offset) >= length * self.least_cosine()
    }

    /// The same for four offsets, given as their x and their y.
    #[inline(always)]
    pub(crate) fn holds_four(self, axis: Vec2, [x, y]: [f32x4; 2], lengths: f32x4) -> f32x4 {
        (x * axis.x + y * axis.y).simd_ge(lengths * self.least_cosine())
    }

    #[inline(always)]
    fn least_cosine(self) -> f32 {
        // Rounding must not move a direction that is exactly on the edge to the outside.
        const SLACK: f32 = 1e-6;
        self.edge.x - SLACK
    }
}

/// The greater of two numbers, or `b` if either is NaN. One instruction, where `f32::max` is five.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The counterpart of [`greater`].
#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
