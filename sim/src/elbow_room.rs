//! A map of how far the nearest wall or pit is, so that a body in the open need not look for any.

use glam::Vec2;

use crate::{
    cells::Cells,
    geometry::{Aabb, Footprint},
};

/// Metres beyond which it does not tell distances apart.
const FURTHEST: f32 = 4.0;
const LEAST_CELL: f32 = 0.5;
const MOST_CELLS: usize = 1 << 14;
/// Cells times footprints, which bounds the time to make it.
const MOST_WORK: usize = 1 << 24;

#[derive(Clone, Debug)]
pub struct ElbowRoom {
    cells: Cells,
    /// By cell: no footprint is nearer to any part of it.
    metres: Vec<f32>,
}

impl ElbowRoom {
    pub fn new(footprints: &[Footprint], arena: Vec2) -> Self {
        let most = MOST_WORK.checked_div(footprints.len()).map_or(1, |most| most.min(MOST_CELLS));
        let cells = Cells::covering(Aabb::spanning(Vec2::ZERO, arena), LEAST_CELL, most);
        let mut metres = vec![if footprints.is_empty() { f32::INFINITY } else { FURTHEST }; cells.count()];
        for bounds in footprints.iter().map(Footprint::bounds) {
            let near = bounds.grown(FURTHEST);
            let [(left, bottom), (right, top)] = [near.min, near.max].map(|corner| cells.locate(corner));
            for (column, row) in
                (bottom..=top).flat_map(|row| (left..=right).map(move |column| (column, row)))
            {
                // A cell is taken a little larger, as a point on its edge may be filed next door.
                let cell = cells.block(column, row, 1).grown(cells.side() / 16.0);
                let gap = (bounds.min - cell.max).max(cell.min - bounds.max).max(Vec2::ZERO).length();
                let least = &mut metres[row * cells.columns + column];
                *least = least.min(gap);
            }
        }
        Self { cells, metres }
    }

    /// For a place in the arena.
    #[inline]
    pub fn at(&self, place: Vec2) -> f32 {
        self.metres[self.cells.index(place)]
    }
}
