//! Gates and considerations: what anything is scored by.

use std::sync::Arc;

use super::curve::{Curve, QuickCurve};

/// Where something is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub file: Arc<str>,
    pub line: u32,
    /// Whether that is in the library.
    pub built_in: bool,
}

/// Closes what it belongs to unless the input is from `min` to `max`, both included.
#[derive(Clone, Debug)]
pub struct Gate<I> {
    pub name: String,
    pub input: I,
    /// Minus infinity when not given.
    pub min: f32,
    /// Infinity when not given.
    pub max: f32,
    /// The bounds while its option is the present choice. They are no tighter.
    pub stay: [f32; 2],
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct Consideration<I> {
    pub name: String,
    pub input: I,
    pub curve: Curve,
    pub source: Source,
}

/// Gates and considerations, made ready to score. Battles, games and the tools that explain a trace all
/// get their scores from here.
#[derive(Clone, Debug)]
pub struct Criteria<I> {
    /// Each with its bounds, and those for staying.
    gates: Vec<(I, [[f32; 2]; 2])>,
    curves: Vec<(I, QuickCurve)>,
    /// The share of what a score lacks that compensation gives back.
    compensation: f32,
}

impl<I: Copy> Criteria<I> {
    /// With `compensation`, each consideration's score is raised, as a product of many scores under 1 is small.
    pub fn new(
        gates: impl IntoIterator<Item = (I, [[f32; 2]; 2])>,
        curves: impl IntoIterator<Item = (I, Curve)>,
        compensation: bool,
    ) -> Self {
        let curves: Vec<_> =
            curves.into_iter().map(|(input, curve)| (input, QuickCurve::new(&curve))).collect();
        let count = if compensation { curves.len().max(1) } else { 1 };
        Self { gates: gates.into_iter().collect(), curves, compensation: 1.0 - 1.0 / count as f32 }
    }

    pub fn of<'a>(
        gates: impl IntoIterator<Item = &'a Gate<I>>,
        considerations: impl IntoIterator<Item = &'a Consideration<I>>,
        compensation: bool,
    ) -> Self
    where
        I: 'a,
    {
        Self::new(
            gates.into_iter().map(|gate| (gate.input, [[gate.min, gate.max], gate.stay])),
            considerations.into_iter().map(|each| (each.input, each.curve.clone())),
            compensation,
        )
    }

    /// Each gate's input, its bounds, and those for staying.
    pub(super) fn gates(&self) -> &[(I, [[f32; 2]; 2])] {
        &self.gates
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = I> {
        self.gates.iter().map(|gate| gate.0).chain(self.curves.iter().map(|curve| curve.0))
    }

    /// With only some of its gates and considerations. Each of those counts as it did, so the score is no lower.
    pub(super) fn only(&self, gates: impl Fn(I) -> bool, curves: impl Fn(I) -> bool) -> Self {
        Self {
            gates: self.gates.iter().filter(|gate| gates(gate.0)).copied().collect(),
            curves: self.curves.iter().filter(|curve| curves(curve.0)).cloned().collect(),
            compensation: self.compensation,
        }
    }

    pub(super) fn curves(&self) -> &[(I, QuickCurve)] {
        &self.curves
    }

    /// The index of the first gate that is closed. An input that is not a number closes its gate.
    #[inline(always)]
    pub fn closed_gate(&self, staying: bool, mut read: impl FnMut(I) -> f32) -> Option<usize> {
        self.gates.iter().position(|(input, bounds)| {
            let [min, max] = bounds[usize::from(staying)];
            !(min..=max).contains(&read(*input))
        })
    }

    /// What the consideration at this index gives for an input, before compensation.
    pub fn output(&self, consideration: usize, input: f32) -> f32 {
        self.curves[consideration].1.score(input)
    }

    /// `weight` times each consideration, or something under `to_beat` as soon as it is sure to be. An input that
    /// is not a number is left out.
    #[inline(always)]
    pub fn score(&self, weight: f32, to_beat: f32, mut read: impl FnMut(I) -> f32) -> f32 {
        let mut score = weight;
        for (input, curve) in &self.curves {
            if score < to_beat {
                break;
            }
            let value = read(*input);
            let output = if value.is_nan() { 1.0 } else { curve.score(value) };
            score *= output + (1.0 - output) * self.compensation * output;
        }
        score
    }
}
