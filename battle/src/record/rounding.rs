//! Numbers as records hold them: short, and finite because JSON has nothing else.

use skirmish_sim::Vec2;
use skirmish_trace::Point;

fn rounded(value: f32, scale: f32) -> f32 {
    if value.abs() < 1e6 {
        // Going through an integer is quicker than `round`, and turns -0 into 0.
        let steps = (f64::from(value) * f64::from(scale) + 0.5_f64.copysign(value.into())) as i64;
        (steps as f64 / f64::from(scale)) as f32
    } else if value.is_nan() {
        0.0
    } else {
        value.clamp(f32::MIN, f32::MAX)
    }
}

pub fn tenths(value: f32) -> f32 {
    rounded(value, 10.0)
}

/// Lengths to the millimetre, and amounts likewise. What is not zero stays so: a living unit has health.
pub fn fine(value: f32) -> f32 {
    if value != 0.0 && value.abs() < 0.001 { 0.001_f32.copysign(value) } else { rounded(value, 1000.0) }
}

/// Inputs, scores and chances, which matter in proportion to their size.
pub fn ratio(value: f32) -> f32 {
    match value.abs() {
        2.0.. => rounded(value, 1e3),
        0.01.. => rounded(value, 1e4),
        0.0001.. => rounded(value, 1e6),
        _ if value.is_nan() => 0.0,
        _ => value + 0.0,
    }
}

pub fn point(at: Vec2) -> Point {
    [rounded(at.x, 1000.0), rounded(at.y, 1000.0)]
}

/// `None` for a figure without limit.
pub fn limit(value: f32) -> Option<f32> {
    value.is_finite().then_some(value)
}
