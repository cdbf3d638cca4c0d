//! Silhouettes in the form that the odds of a shot are summed over.

use glam::Vec2;

use crate::defs::Silhouette;

/// A silhouette cut into upright columns of spans that don't overlap.
#[derive(Debug)]
pub struct Columns {
    /// From left to right, each beginning where the last ends.
    pub list: Vec<Column>,
    /// Each height at which a region begins or ends, upward.
    pub heights: Vec<f32>,
    pub half_width: f32,
}

#[derive(Debug)]
pub struct Column {
    pub left: f32,
    pub right: f32,
    /// Bottom and top, as indices in the heights, and region; upward.
    pub spans: Vec<(usize, usize, usize)>,
}

impl Columns {
    pub fn new(silhouette: &Silhouette) -> Self {
        let edges = |axis: usize| {
            let bounds = silhouette
                .regions
                .iter()
                .flat_map(|region| [region.bounds.min[axis], region.bounds.max[axis]]);
            let mut edges: Vec<f32> = bounds.collect();
            edges.sort_by(f32::total_cmp);
            edges.dedup_by(|a, b| (*a - *b).abs() < 1e-6);
            edges
        };
        let heights = edges(1);
        let column = |sides: &[f32]| {
            let mut spans: Vec<(usize, usize, usize)> = Vec::new();
            for (low, ends) in heights.windows(2).enumerate() {
                let middle = Vec2::new(sides[0].midpoint(sides[1]), ends[0].midpoint(ends[1]));
                match (silhouette.region_at(middle), spans.last_mut()) {
                    (Some(region), Some(last)) if (last.1, last.2) == (low, region) => last.1 = low + 1,
                    (Some(region), _) => spans.push((low, low + 1, region)),
                    (None, _) => {}
                }
            }
            Column { left: sides[0], right: sides[1], spans }
        };
        let sides = edges(0);
        let half_width = sides.iter().fold(0.0, |most, side| side.abs().max(most));
        Self { list: sides.windows(2).map(column).collect(), heights, half_width }
    }
}
