//! Which sides are in ever larger squares of a grid, so that a far search can pass over all the ground that has
//! nobody of interest.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec2;

use crate::{cells::Cells, geometry::Aabb, ids::TeamId};

/// The cells along each side of the least squares.
const LEAF: usize = 4;

/// The units in a square.
#[derive(Clone, Copy)]
struct Square {
    bounds: Aabb,
    /// The least and greatest of their sides.
    sides: [TeamId; 2],
}

fn join(into: &mut Option<Square>, other: Square) {
    let Square { bounds, sides } = into.unwrap_or(other);
    let sides = [sides[0].min(other.sides[0]), sides[1].max(other.sides[1])];
    *into = Some(Square { bounds: bounds.union(other.bounds), sides });
}

#[derive(Clone, Copy)]
struct Level {
    first: usize,
    columns: usize,
    rows: usize,
}

#[derive(Clone, Default)]
pub struct Pyramid {
    cells: Cells,
    /// From the least squares up to one that holds all.
    levels: ArrayVec<Level, { usize::BITS as usize }>,
    squares: Vec<Option<Square>>,
}

impl Pyramid {
    #[inline]
    pub fn clear(&mut self) {
        self.levels.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    /// `room` is enough squares for any shape of grid, so that a crowd that spreads out does not make this allocate.
    pub fn fill(&mut self, cells: Cells, room: usize, units: impl Iterator<Item = (Vec2, TeamId)>) {
        let mut level =
            Level { first: 0, columns: cells.columns.div_ceil(LEAF), rows: cells.rows.div_ceil(LEAF) };
        self.cells = cells;
        self.squares.clear();
        self.squares.reserve(room);
        self.squares.resize(level.columns * level.rows, None);
        for (at, side) in units {
            let (column, row) = cells.locate(at);
            let unit = Square { bounds: Aabb { min: at, max: at }, sides: [side; 2] };
            join(&mut self.squares[row / LEAF * level.columns + column / LEAF], unit);
        }
        self.levels.push(level);
        while level.columns * level.rows > 1 {
            let below = level;
            level = Level {
                first: self.squares.len(),
                columns: below.columns.div_ceil(2),
                rows: below.rows.div_ceil(2),
            };
            self.squares.resize(level.first + level.columns * level.rows, None);
            for (column, row) in
                (0..below.rows).flat_map(|row| (0..below.columns).map(move |column| (column, row)))
            {
                if let Some(square) = self.squares[below.first + row * below.columns + column] {
                    join(&mut self.squares[level.first + row / 2 * level.columns + column / 2], square);
                }
            }
            self.levels.push(level);
        }
    }

    /// Hands over the columns and rows of each least square that may have a wanted unit. `visit` gives the squared
    /// distance beyond which no more are wanted.
    pub fn search(
        &self,
        centre: Vec2,
        (side, same_side): (TeamId, bool),
        may_hold: &impl Fn(Aabb) -> bool,
        visit: &mut impl FnMut(Range<usize>, Range<usize>) -> f32,
    ) {
        // Each level leaves at most three squares waiting.
        let mut waiting = ArrayVec::<(f32, [usize; 3]), { 4 * usize::BITS as usize }>::new();
        waiting.push((0.0, [self.levels.len() - 1, 0, 0]));
        let mut limit = f32::INFINITY;
        while let Some((squared, [height, column, row])) = waiting.pop() {
            if squared > limit {
                continue;
            }
            let Some(below) = height.checked_sub(1) else {
                let span = |index: usize, end: usize| index * LEAF..end.min((index + 1) * LEAF);
                limit = visit(span(column, self.cells.columns), span(row, self.cells.rows));
                continue;
            };
            let (level, first) = (self.levels[below], waiting.len());
            for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (2 * column + x, 2 * row + y))
            {
                if column < level.columns
                    && row < level.rows
                    && let Some(Square { bounds, sides }) =
                        self.squares[level.first + row * level.columns + column]
                    && if same_side { (sides[0]..=sides[1]).contains(&side) } else { sides != [side; 2] }
                    && may_hold(bounds)
                {
                    waiting.push((bounds.nearest(centre).distance_squared(centre), [below, column, row]));
                }
            }
            waiting[first..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        }
    }
}
