//! The uniform grid that finds a unit's neighbours.

use glam::Vec2;

use crate::{geometry::Aabb, ids::*, unit::Body};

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

    /// The column and row of a point. One on the line between two cells may count as in either.
    #[inline]
    pub fn locate(&self, point: Vec2) -> (usize, usize) {
        let cell = (point - self.origin) * self.per_metre;
        // Adding 2²³ leaves a small float's whole part in its low bits, at a third of the cost of a cast.
        let whole = |cell: f32, last: f32| {
            let capped = if cell < last { cell } else { last };
            (((if capped > 0.5 { capped } else { 0.5 }) - 0.5 + 8_388_608.0).to_bits() & 0x7f_ffff) as usize
        };
        (whole(cell.x, self.last.x), whole(cell.y, self.last.y))
    }

    #[inline]
    fn index(&self, point: Vec2) -> usize {
        let (column, row) = self.locate(point);
        row * self.columns + column
    }
}

/// A squared distance and a unit in one number that sorts by both: the bits of a float that is not negative
/// sort as the float does.
#[inline]
fn sort_key(squared: f32, unit: UnitId) -> u64 {
    u64::from(squared.to_bits()) << 32 | u64::from(unit.0)
}

#[inline]
pub fn from_sort_key(key: u64) -> (f32, UnitId) {
    (f32::from_bits((key >> 32) as u32), UnitId(key as u32))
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
    #[inline(always)]
    pub fn runs(&self, area: Aabb, mut visit: impl FnMut(&[Entry])) {
        // One loop for both layouts, so that `visit` is called in one place and can be inlined.
        let one_cell = self.starts.is_empty();
        let [(left, bottom), (right, top)] =
            if one_cell { [(0, 0); 2] } else { [self.cells.locate(area.min), self.cells.locate(area.max)] };
        for row in bottom..top + 1 {
            let start = |column: usize| self.starts[row * self.cells.columns + column] as usize;
            visit(if one_cell { &self.entries } else { &self.entries[start(left)..start(right + 1)] });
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

    /// Lists the units of `side` (or, without `same_side`, of all others) whose squared distance from `centre`
    /// is above `ring[0]` and at most `ring[1]`. Each is a [`sort_key`], at the start of `room`.
    #[inline]
    pub fn gather<'r>(
        &self,
        centre: Vec2,
        ring: [f32; 2],
        side: TeamId,
        same_side: bool,
        room: &'r mut Vec<u64>,
    ) -> &'r mut [u64] {
        let mut kept = 0;
        self.runs(Aabb::around(centre, ring[1].sqrt()), |run| {
            if room.len() < kept + run.len() {
                room.resize(2 * (kept + run.len()), 0);
            }
            // Whether a unit is wanted is a coin toss to the processor, so each is written down first and
            // then kept or not, with no branch.
            let (free, mut added) = (&mut room[kept..kept + run.len()], 0);
            for entry in run {
                let squared = entry.position.distance_squared(centre);
                free[added] = sort_key(squared, entry.unit);
                added += usize::from(
                    (squared > ring[0]) & (squared <= ring[1]) & ((entry.side == side) == same_side),
                );
            }
            kept += added;
        });
        &mut room[..kept]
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
