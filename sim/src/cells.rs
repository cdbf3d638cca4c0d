//! Square cells over a box, for whatever is filed by place.

use glam::Vec2;

use crate::{
    geometry::Aabb,
    measures::{greater, lesser},
};

/// Square cells laid over a box. Anything outside the box counts as in the nearest cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells {
    origin: Vec2,
    per_metre: f32,
    /// The middle of the last column and row, counted in cells.
    last: Vec2,
    pub columns: usize,
    pub rows: usize,
}

impl Cells {
    /// Cells no smaller than `least_side`, and not many more of them than `most`.
    pub fn covering(bounds: Aabb, least_side: f32, most: usize) -> Self {
        let size = bounds.size();
        let most = most.max(1) as f32;
        let side = least_side.max((size.x * size.y / most).sqrt()).max(size.max_element() / most);
        let count = |length: f32| (length / side) as usize + 1;
        let (columns, rows) = (count(size.x), count(size.y));
        Self {
            origin: bounds.min,
            per_metre: 1.0 / side,
            last: Vec2::new(columns as f32, rows as f32) - 0.5,
            columns,
            rows,
        }
    }

    pub fn count(&self) -> usize {
        self.columns * self.rows
    }

    pub fn side(&self) -> f32 {
        1.0 / self.per_metre
    }

    pub fn row_bottom(&self, row: usize) -> f32 {
        self.origin.y + row as f32 * self.side()
    }

    /// The ground of a cell. One at the edge has no end.
    pub fn area(&self, column: usize, row: usize) -> Option<Aabb> {
        ((1..self.columns - 1).contains(&column) && (1..self.rows - 1).contains(&row))
            .then(|| self.block(column, row, 1))
    }

    /// The ground of a square of so many cells a side, given its column and row among such squares.
    #[inline]
    pub fn block(&self, column: usize, row: usize, cells: usize) -> Aabb {
        let side = self.side() * cells as f32;
        let min = self.origin + Vec2::new(column as f32, row as f32) * side;
        Aabb { min, max: min + side }
    }

    /// The column and row of a point. One on the line between two cells may count as in either.
    #[inline]
    pub fn locate(&self, point: Vec2) -> (usize, usize) {
        let cell = (point - self.origin) * self.per_metre;
        // Adding 2²³ leaves a small float's whole part in its low bits, at a third of the cost of a cast.
        let whole = |cell: f32, last: f32| {
            ((greater(lesser(cell, last), 0.5) - 0.5 + 8_388_608.0).to_bits() & 0x7f_ffff) as usize
        };
        (whole(cell.x, self.last.x), whole(cell.y, self.last.y))
    }

    #[inline]
    pub fn index(&self, point: Vec2) -> usize {
        let (column, row) = self.locate(point);
        row * self.columns + column
    }
}
