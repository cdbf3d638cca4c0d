//! Silhouettes in the form that the odds of a shot are summed over.

use glam::Vec2;

use crate::defs::Silhouette;

/// A silhouette cut into upright columns of spans that don't overlap.
#[derive(Debug)]
pub struct Columns(pub Vec<Column>);

#[derive(Debug)]
pub struct Column {
    pub left: f32,
    pub right: f32,
    /// Bottom, top and region, upward.
    pub spans: Vec<(f32, f32, usize)>,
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
            let mut spans: Vec<(f32, f32, usize)> = Vec::new();
            for ends in heights.windows(2) {
                let middle = Vec2::new(sides[0].midpoint(sides[1]), ends[0].midpoint(ends[1]));
                match (silhouette.region_at(middle), spans.last_mut()) {
                    (Some(region), Some(last)) if (last.1, last.2) == (ends[0], region) => last.1 = ends[1],
                    (Some(region), _) => spans.push((ends[0], ends[1], region)),
                    (None, _) => {}
                }
            }
            Column { left: sides[0], right: sides[1], spans }
        };
        Self(edges(0).windows(2).map(column).collect())
    }

    pub fn half_width(&self) -> f32 {
        self.0.iter().map(|column| column.left.abs().max(column.right.abs())).fold(0.0, f32::max)
    }
}
