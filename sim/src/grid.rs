//! The uniform grid that finds a unit's neighbours.

use std::fmt;

use glam::Vec2;
use wide::{f32x4, f32x8};

use crate::{cells::Cells, geometry::Aabb, ids::*, pyramid::Pyramid, unit::Body};

/// With this few units, looking at all of them beats finding their cells.
pub const ONE_CELL: usize = 24;

/// A search tests this many units at once. Adding, multiplying and comparing in lanes gives the very bits
/// that doing so one at a time would.
const LANES: usize = 8;
/// With this many units, and senses that reach over this many cells, a search by rings can meet far too many.
const FAR_FROM: usize = 200;
const FAR_CELLS: f32 = 10.0;

/// A unit that a search has found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub position: Vec2,
    pub unit: UnitId,
    pub side: TeamId,
}

/// A squared distance and a unit in one number that sorts by both: the bits of a float that is not negative
/// sort as the float does. The lowest two bits are spare.
#[inline]
fn sort_key(squared: f32, unit: UnitId) -> u64 {
    u64::from(squared.to_bits()) << 32 | u64::from(unit.0) << 2
}

#[inline]
pub fn from_sort_key(key: u64) -> (f32, UnitId) {
    (f32::from_bits((key >> 32) as u32), UnitId(key as u32 >> 2))
}

#[derive(Clone, Default)]
pub struct Grid {
    cells: Cells,
    /// Where each cell's units start, and the end of the last. Empty when there is one cell.
    starts: Vec<u32>,
    /// The units in cell order, so that a search reads memory in a straight line.
    units: Vec<(UnitId, TeamId)>,
    /// Their x, y and side, with spare lanes at the end.
    columns: [Vec<f32>; 3],
    unsorted: Vec<(u32, Entry)>,
    /// Empty unless somebody senses many cells away.
    pyramid: Pyramid,
}

/// Shows the units in it. The rest follows from them, or is left over from an earlier battle.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { units, columns: [xs, ys, _], cells: _, starts: _, unsorted: _, pyramid: _ } = self;
        f.debug_list().entries(units.iter().zip(xs.iter().zip(ys))).finish()
    }
}

impl Grid {
    /// `sense` is how far anybody sees or hears.
    pub fn rebuild(&mut self, bodies: &[Body], active: &[UnitId], least_side: f32, sense: f32) {
        let entries = active.iter().map(|&unit| {
            let body = &bodies[unit.index()];
            Entry { position: body.position, unit, side: body.side }
        });
        let count = active.len();
        self.starts.clear();
        self.pyramid.clear();
        if self.columns[0].len() != count + LANES {
            self.units.resize(count, Default::default());
            for column in &mut self.columns {
                column.truncate(count);
                column.resize(count + LANES, f32::INFINITY);
            }
        }
        let [xs, ys, sides] = self.columns.each_mut().map(|column| &mut column[..count]);
        let units = &mut self.units[..count];
        let mut put = |place: usize, entry: Entry| {
            units[place] = (entry.unit, entry.side);
            (xs[place], ys[place], sides[place]) = (entry.position.x, entry.position.y, entry.side.0.into());
        };
        if count <= ONE_CELL {
            return entries.enumerate().for_each(|(place, entry)| put(place, entry));
        }
        let mut bounds = Aabb::around(bodies[active[0].index()].position, 0.0);
        self.unsorted.clear();
        self.unsorted.extend(entries.map(|entry| {
            bounds = bounds.union(Aabb { min: entry.position, max: entry.position });
            (0, entry)
        }));
        let most = 2 * count;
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
        for &(cell, entry) in &self.unsorted {
            let next = &mut self.starts[cell as usize + 1];
            put(*next as usize, entry);
            *next += 1;
        }
        if count >= FAR_FROM && sense > FAR_CELLS * self.cells.side() {
            self.pyramid.fill(
                self.cells,
                most,
                self.unsorted.iter().map(|(_, entry)| (entry.position, entry.side)),
            );
        }
    }

    /// All of the units if there are no more than [`ONE_CELL`], and else none.
    #[inline]
    pub fn few(&self) -> &[(UnitId, TeamId)] {
        if self.starts.is_empty() { &self.units } else { &[] }
    }

    /// False only if at most one unit is within `radius`, which is usual and is quickly told. Not for [`Self::few`].
    #[inline(always)]
    pub fn may_hold_two(&self, centre: Vec2, radius: f32) -> bool {
        let ([xs, ys, _], mut count) = (&self.columns, f32x4::ZERO);
        let [(left, bottom), (right, top)] =
            [centre - radius, centre + radius].map(|at| self.cells.locate(at));
        for row in (bottom..top + 1).map(|row| row * self.cells.columns) {
            let (first, end) = (self.starts[row + left] as usize, self.starts[row + right + 1] as usize);
            // Going on past the end of a run can only count too many.
            let run = first..first + (end - first).next_multiple_of(4);
            for (x, y) in xs[run.clone()].as_chunks().0.iter().zip(ys[run].as_chunks().0) {
                let (x, y) = (f32x4::from_array(*x) - centre.x, f32x4::from_array(*y) - centre.y);
                count += (x * x + y * y).simd_le(f32x4::splat(radius * radius)) & f32x4::ONE;
            }
        }
        count.reduce_add() > 1.0
    }

    /// Whether [`Self::nearest_first`] can be used.
    #[inline]
    pub fn has_pyramid(&self) -> bool {
        !self.pyramid.is_empty()
    }

    /// Visits the units of `side` (or, without `same_side`, of all others) on ground that `may_hold` any of
    /// interest, roughly the nearest first, as [`sort_key`]s. `visit` gives the squared distance beyond which no
    /// more are wanted.
    pub fn nearest_first(
        &self,
        centre: Vec2,
        (side, same_side): (TeamId, bool),
        may_hold: impl Fn(Aabb) -> bool,
        mut visit: impl FnMut(u64) -> f32,
    ) {
        let mut limit = f32::INFINITY;
        self.pyramid.search(centre, (side, same_side), &may_hold, &mut |columns, rows| {
            let runs = rows.map(|row| row * self.cells.columns);
            for place in runs.flat_map(|row| {
                self.starts[row + columns.start] as usize..self.starts[row + columns.end] as usize
            }) {
                let squared =
                    Vec2::new(self.columns[0][place], self.columns[1][place]).distance_squared(centre);
                let (unit, its_side) = self.units[place];
                if squared <= limit && (its_side == side) == same_side {
                    limit = visit(sort_key(squared, unit));
                }
            }
            limit
        });
    }

    /// Visits the units in the cells under `area` whose x, y and side pass `test`. Their order depends on
    /// the cell size, so no result may depend on it.
    #[inline(always)]
    fn select(&self, area: Aabb, test: impl Fn([f32x8; 3]) -> f32x8, mut visit: impl FnMut(&Entry)) {
        let count = self.units.len();
        let [xs, ys, sides] = self.columns.each_ref().map(|column| &column[..count + LANES]);
        // One loop for both layouts, so that `visit` is called in one place and can be inlined.
        let one_cell = self.starts.is_empty();
        let [(left, bottom), (right, top)] =
            if one_cell { [(0, 0); 2] } else { [self.cells.locate(area.min), self.cells.locate(area.max)] };
        for row in bottom..top + 1 {
            let start = |column: usize| self.starts[row * self.cells.columns + column] as usize;
            let (mut first, end) =
                if one_cell { (0, count) } else { (start(left), start(right + 1).min(count)) };
            while first < end {
                let lanes = |column: &[f32]| {
                    f32x8::from_array(*column[first..].first_chunk().unwrap_or(&[0.0; LANES]))
                };
                let mut found = test([lanes(xs), lanes(ys), lanes(sides)]).to_bitmask()
                    & ((1 << (end - first).min(LANES)) - 1);
                while found != 0 {
                    let place = first + found.trailing_zeros() as usize;
                    let (unit, side) = self.units[place];
                    visit(&Entry { position: Vec2::new(xs[place], ys[place]), unit, side });
                    found &= found - 1;
                }
                first += LANES;
            }
        }
    }

    /// Visits each unit whose centre is in `area`.
    #[inline(always)]
    pub fn inside(&self, area: Aabb, visit: impl FnMut(&Entry)) {
        let between = |lanes: f32x8, low: f32, high: f32| {
            lanes.simd_ge(f32x8::splat(low)) & lanes.simd_le(f32x8::splat(high))
        };
        self.select(
            area,
            |[x, y, _]| between(x, area.min.x, area.max.x) & between(y, area.min.y, area.max.y),
            visit,
        );
    }

    /// Visits each unit whose centre is within `radius`, with the squared distance.
    #[inline(always)]
    pub fn within(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(&Entry, f32)) {
        let near =
            |[x, y, _]: [f32x8; 3]| squared_distances(x, y, centre).simd_le(f32x8::splat(radius * radius));
        self.select(Aabb::around(centre, radius), near, |entry| {
            visit(entry, entry.position.distance_squared(centre))
        });
    }

    /// Lists the units of `side` (or, without `same_side`, of all others) whose squared distance from `centre`
    /// is above `ring[0]` and at most `ring[1]`, each as a [`sort_key`].
    #[inline(always)]
    pub fn gather(&self, centre: Vec2, ring: [f32; 2], side: TeamId, same_side: bool, found: &mut Vec<u64>) {
        let wanted = |[x, y, sides]: [f32x8; 3]| {
            let (squared, side) = (squared_distances(x, y, centre), f32x8::splat(side.0.into()));
            let sides = if same_side { sides.simd_eq(side) } else { sides.simd_ne(side) };
            squared.simd_gt(f32x8::splat(ring[0])) & squared.simd_le(f32x8::splat(ring[1])) & sides
        };
        found.clear();
        self.select(Aabb::around(centre, ring[1].sqrt()), wanted, |entry| {
            found.push(sort_key(entry.position.distance_squared(centre), entry.unit));
        });
    }

    /// A radius round `centre` that holds roughly `count` units, going by how full its cell is.
    #[inline]
    pub fn radius_for(&self, centre: Vec2, count: usize) -> f32 {
        if self.starts.is_empty() {
            return f32::INFINITY;
        }
        let cell = self.cells.index(centre);
        let here = (self.starts[cell + 1] - self.starts[cell]).max(1);
        self.cells.side() * (count as f32 / (here as f32 * std::f32::consts::PI)).sqrt()
    }
}

#[inline(always)]
fn squared_distances(x: f32x8, y: f32x8, centre: Vec2) -> f32x8 {
    let (x, y) = (x - f32x8::splat(centre.x), y - f32x8::splat(centre.y));
    x * x + y * y
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, roll};

    #[test]
    fn lanes_give_the_same_bits_as_scalar_code() {
        for case in 0..10_000 {
            let draw = |number: usize| 1000.0 * roll(case, Purpose::Placement, number as u64);
            let centre = Vec2::new(draw(16), draw(17));
            let (xs, ys): ([f32; 8], [f32; 8]) =
                (std::array::from_fn(draw), std::array::from_fn(|lane| draw(8 + lane)));
            let scalar =
                std::array::from_fn(|lane| Vec2::new(xs[lane], ys[lane]).distance_squared(centre).to_bits());
            assert_eq!(
                squared_distances(f32x8::from_array(xs), f32x8::from_array(ys), centre)
                    .to_array()
                    .map(f32::to_bits),
                scalar
            );
        }
    }
}
