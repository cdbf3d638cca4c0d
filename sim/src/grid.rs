//! The uniform grid that finds a unit's neighbours.

use glam::Vec2;

use crate::{geometry::Aabb, ids::*, perception::Noticed, unit::Body};

/// With this few units, looking at all of them beats finding their cells.
const ONE_CELL: usize = 24;

/// What a search needs of a unit, stored in cell order so that it reads memory in a straight line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub position: Vec2,
    pub unit: UnitId,
    pub side: TeamId,
}

/// Square cells laid over a box. Anything outside the box counts as in the nearest cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells {
    origin: Vec2,
    per_metre: f32,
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
        Self { origin: bounds.min, per_metre: 1.0 / side, columns: count(size.x), rows: count(size.y) }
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

    /// The column and row of a point.
    #[inline]
    pub fn locate(&self, point: Vec2) -> (usize, usize) {
        let cell = (point - self.origin) * self.per_metre;
        ((cell.x as u32 as usize).min(self.columns - 1), (cell.y as u32 as usize).min(self.rows - 1))
    }

    #[inline]
    fn index(&self, point: Vec2) -> usize {
        let (column, row) = self.locate(point);
        row * self.columns + column
    }
}

#[derive(Clone, Debug, Default)]
pub struct Grid {
    cells: Cells,
    /// Where each cell's entries start, and the end of the last. Empty when there is one cell.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    unsorted: Vec<(u32, Entry)>,
}

impl Grid {
    pub fn rebuild(&mut self, bodies: &[Body], active: &[UnitId], least_side: f32) {
        let entries = active.iter().map(|&unit| {
            let body = &bodies[unit.index()];
            Entry { position: body.position, unit, side: body.side }
        });
        self.starts.clear();
        if active.len() <= ONE_CELL {
            self.entries.clear();
            self.entries.extend(entries);
            return;
        }
        let mut bounds = Aabb::around(bodies[active[0].index()].position, 0.0);
        self.unsorted.clear();
        self.unsorted.extend(entries.map(|entry| {
            bounds = bounds.union(Aabb::around(entry.position, 0.0));
            (0, entry)
        }));
        let most = 2 * active.len();
        self.cells = Cells::covering(bounds, least_side, most);
        // Room for any shape of box, so that a crowd that spreads out never makes this allocate.
        self.starts.reserve(3 * most + 4);
        self.starts.resize(self.cells.count() + 2, 0);
        // A counting sort. Counting two places on leaves `starts` right once the entries are dealt.
        for (cell, entry) in &mut self.unsorted {
            *cell = self.cells.index(entry.position) as u32;
            self.starts[*cell as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(active.len(), Entry::default());
        for &(cell, entry) in &self.unsorted {
            let next = &mut self.starts[cell as usize + 1];
            self.entries[*next as usize] = entry;
            *next += 1;
        }
    }

    /// Hands over runs of entries that hold every unit whose centre is in `area`, and some others.
    /// Their order depends on the cell size, so no result may depend on it.
    #[inline]
    pub fn runs(&self, area: Aabb, mut visit: impl FnMut(&[Entry])) {
        if self.starts.is_empty() {
            return visit(&self.entries);
        }
        let (left, bottom) = self.cells.locate(area.min);
        let (right, top) = self.cells.locate(area.max);
        for row in bottom..top + 1 {
            let first = row * self.cells.columns;
            visit(&self.entries[self.starts[first + left] as usize..self.starts[first + right + 1] as usize]);
        }
    }

    /// Visits each unit whose centre is within `radius`, with the squared distance.
    #[inline]
    pub fn within(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(&Entry, f32)) {
        self.runs(Aabb::around(centre, radius), |run| {
            for entry in run {
                let squared = entry.position.distance_squared(centre);
                if squared <= radius * radius {
                    visit(entry, squared);
                }
            }
        });
    }

    /// Adds the units of `side` (or, without `same_side`, of all others) whose squared distance from `centre`
    /// is above `ring[0]` and at most `ring[1]`. Their `distance` is left squared.
    #[inline]
    pub fn gather(
        &self,
        centre: Vec2,
        ring: [f32; 2],
        side: TeamId,
        same_side: bool,
        found: &mut Vec<Noticed>,
    ) {
        self.runs(Aabb::around(centre, ring[1].sqrt()), |run| {
            // Whether a unit is wanted is a coin toss to the processor, so each is written down first and
            // then kept or not, with no branch.
            let mut kept = found.len();
            found.resize(
                kept + run.len(),
                Noticed { distance: 0.0, unit: UnitId(0), position: centre, seen: false },
            );
            for entry in run {
                let distance = entry.position.distance_squared(centre);
                found[kept] = Noticed { distance, unit: entry.unit, position: entry.position, seen: false };
                kept += usize::from(
                    (distance > ring[0]) & (distance <= ring[1]) & ((entry.side == side) == same_side),
                );
            }
            found.truncate(kept);
        });
    }

    /// A radius round `centre` that holds roughly `count` units, going by how full its cell is.
    pub fn radius_for(&self, centre: Vec2, count: usize) -> f32 {
        if self.starts.is_empty() {
            return f32::INFINITY;
        }
        let cell = self.cells.index(centre);
        let here = (self.starts[cell + 1] - self.starts[cell]).max(1);
        self.cells.side() * (count as f32 / (here as f32 * std::f32::consts::PI)).sqrt()
    }
}
