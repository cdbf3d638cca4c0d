//! Response curves: from an input, in its own units, to a score from 0 to 1.

use wide::f32x4;

/// A curve of straight lines with no more stretches than this is made quick.
const MOST_RAMPS: usize = 4;
/// A narrower stretch would make its slope overflow.
const LEAST_RAMP: f32 = 1e-9;
/// A curve that comes down to zero must get there despite rounding, as zero rules an option out.
const AS_GOOD_AS_ZERO: f32 = 1e-6;

/// The keys of a curve stand directly on its consideration:
/// `{input: distance, curve: logistic, range: [2, 12], output: [1, 0.2], midpoint: 6}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// YAML: `curve`. Default `linear`, or `points` if that key is given.
    pub shape: CurveShape,
    /// The inputs at which the curve starts and ends, low to high; it is flat beyond. Default `[0, 1]`, or
    /// the span of the points.
    pub range: [f32; 2],
    /// The scores at the bottom and top of the shape. `[1, 0]` turns it over. Default `[0, 1]`.
    pub output: [f32; 2],
}

/// A `midpoint` is in the input's units, and defaults to the middle of the range.
#[derive(Clone, Debug, PartialEq)]
pub enum CurveShape {
    Linear,
    /// The exponent is above 0. Default 2.
    Power {
        exponent: f32,
    },
    /// The steepness is for the whole range. Default 10.
    Logistic {
        midpoint: f32,
        steepness: f32,
    },
    /// The top from the midpoint on.
    Step {
        midpoint: f32,
    },
    /// The width is one standard deviation, above 0. Default a sixth of the range.
    Bell {
        midpoint: f32,
        width: f32,
    },
    /// YAML: `points: [[input, score], …]`, at least two, by rising input, joined by straight lines.
    Points(Vec<[f32; 2]>),
}

impl Curve {
    pub fn score(&self, input: f32) -> f32 {
        let [low, high] = self.range;
        let input = input.max(low).min(high);
        let span = high - low;
        let height = match &self.shape {
            CurveShape::Linear => (input - low) / span,
            CurveShape::Power { exponent } => power((input - low) / span, *exponent),
            CurveShape::Logistic { midpoint, steepness } => {
                1.0 / (1.0 + libm::expf(-steepness * (input - midpoint) / span))
            }
            CurveShape::Step { midpoint } => f32::from(input >= *midpoint),
            CurveShape::Bell { midpoint, width } => {
                let deviations = (input - midpoint) / width;
                libm::expf(-0.5 * deviations * deviations)
            }
            CurveShape::Points(points) => between_points(points, input),
        };
        let [bottom, top] = self.output;
        (bottom + (top - bottom) * height).clamp(0.0, 1.0)
    }

    #[inline(never)]
    fn scores(&self, inputs: f32x4) -> f32x4 {
        f32x4::from_array(inputs.to_array().map(|input| self.score(input)))
    }
}

/// A curve made ready for many evaluations. Straight lines, the usual case, need no branch or division.
#[derive(Clone, Debug)]
pub enum QuickCurve {
    /// The score at the far left, plus what each ramp (from, to, slope) has added by the input.
    Ramps {
        base: f32,
        ramps: Vec<[f32x4; 3]>,
    },
    Other(Curve),
}

impl QuickCurve {
    pub fn new(curve: &Curve) -> Self {
        let [low, high] = curve.range;
        let inner = match &curve.shape {
            CurveShape::Linear => vec![],
            CurveShape::Points(points) => {
                points.iter().map(|point| point[0]).filter(|&x| x > low && x < high).collect()
            }
            CurveShape::Power { .. }
            | CurveShape::Logistic { .. }
            | CurveShape::Step { .. }
            | CurveShape::Bell { .. } => return Self::Other(curve.clone()),
        };
        let knots = [&[low], &inner[..], &[high]].concat();
        // A line that leaves 0 to 1 is clamped there, which bends it between two knots.
        let within = |score: &f32| (0.0..=1.0).contains(score);
        let unclamped = curve.output.iter().all(within)
            && !matches!(&curve.shape, CurveShape::Points(points) if !points.iter().all(|point| within(&point[1])));
        if knots.len() > MOST_RAMPS + 1
            || !unclamped
            || knots.windows(2).any(|pair| pair[1] - pair[0] < LEAST_RAMP)
        {
            return Self::Other(curve.clone());
        }
        let ramp = |pair: &[f32]| {
            [pair[0], pair[1], (curve.score(pair[1]) - curve.score(pair[0])) / (pair[1] - pair[0])]
                .map(f32x4::splat)
        };
        Self::Ramps { base: curve.score(low), ramps: knots.windows(2).map(ramp).collect() }
    }

    #[inline(always)]
    pub fn score(&self, input: f32) -> f32 {
        match self {
            Self::Other(curve) => curve.score(input),
            Self::Ramps { .. } => self.scores(f32x4::splat(input)).to_array()[0],
        }
    }

    #[inline(always)]
    pub fn scores(&self, inputs: f32x4) -> f32x4 {
        let (base, ramps) = match self {
            Self::Ramps { base, ramps } => (base, ramps),
            Self::Other(curve) => {
                return curve.scores(inputs);
            }
        };
        let mut scores = f32x4::splat(*base);
        for &[from, to, slope] in ramps {
            scores += slope * (inputs.fast_max(from).fast_min(to) - from);
        }
        (scores & scores.simd_ge(f32x4::splat(AS_GOOD_AS_ZERO))).fast_min(f32x4::ONE)
    }
}

/// The usual exponents need no logarithm.
fn power(base: f32, exponent: f32) -> f32 {
    match exponent {
        0.5 => base.sqrt(),
        1.5 => base * base.sqrt(),
        2.0 => base * base,
        3.0 => base * base * base,
        _ => libm::powf(base, exponent),
    }
}

fn between_points(points: &[[f32; 2]], input: f32) -> f32 {
    match points.iter().position(|point| point[0] > input) {
        None => points.last().map_or(0.0, |point| point[1]),
        Some(0) => points[0][1],
        Some(next) => {
            let ([x0, y0], [x1, y1]) = (points[next - 1], points[next]);
            y0 + (y1 - y0) * (input - x0) / (x1 - x0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(shape: CurveShape, output: [f32; 2]) -> [f32; 5] {
        let curve = Curve { shape, range: [2.0, 10.0], output };
        for input in (0..120).map(|step| step as f32 / 10.0) {
            let quick = QuickCurve::new(&curve).score(input);
            assert!((quick - curve.score(input)).abs() < 2e-6, "{curve:?} at {input}");
        }
        [0.0, 4.0, 6.0, 10.0, 99.0].map(|input| (curve.score(input) * 1000.0).round() / 1000.0)
    }

    #[test]
    fn each_shape_gives_its_textbook_values_and_is_flat_beyond_its_range() {
        let up = [0.0, 1.0];
        assert_eq!(scores(CurveShape::Linear, up), [0.0, 0.25, 0.5, 1.0, 1.0]);
        assert_eq!(scores(CurveShape::Linear, [1.0, 0.2]), [1.0, 0.8, 0.6, 0.2, 0.2]);
        assert_eq!(scores(CurveShape::Power { exponent: 2.0 }, up), [0.0, 0.063, 0.25, 1.0, 1.0]);
        assert_eq!(
            scores(CurveShape::Logistic { midpoint: 6.0, steepness: 10.0 }, up),
            [0.007, 0.076, 0.5, 0.993, 0.993]
        );
        assert_eq!(scores(CurveShape::Step { midpoint: 6.0 }, up), [0.0, 0.0, 1.0, 1.0, 1.0]);
        assert_eq!(
            scores(CurveShape::Bell { midpoint: 6.0, width: 2.0 }, up),
            [0.135, 0.607, 1.0, 0.135, 0.135]
        );
        let points = CurveShape::Points(vec![[2.0, 0.2], [6.0, 1.0], [10.0, 0.0]]);
        assert_eq!(scores(points, up), [0.2, 0.6, 1.0, 0.0, 0.0]);
    }
}
