//! Where each side has looked, and when.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use skirmish_sim::{TeamId, Ticks, UnitId, Vec2, observation::Observation, terrain::Ground};

/// The least width of a cell, in metres: about the smallest nook that a body could hide in.
const LEAST_CELL: f32 = 2.0;
/// A larger arena gets larger cells, so that a search of the chart stays quick.
const MOST_CELLS: f32 = 2500.0;
/// So does one with thousands of teams, as each side keeps its own record of every cell. This is for them all.
const MOST_RECORDS: f32 = 2e6;
/// The radius of the body for which a cell's spot has room.
const SPOT_ROOM: f32 = 0.4;
/// Metres within which a unit knows that nobody is there, whichever way it looks.
const AT_HAND: f32 = 2.0;
/// Spots are looked at four at a time, so there are this many past the last.
const SPARE: usize = 3;

/// An arena cut into cells, each with a spot to stand on.
#[derive(Debug)]
pub struct Chart {
    cell: f32,
    columns: usize,
    /// Their x and their y, by cell. They are not numbers for a cell that is all wall.
    spots: [Vec<f32>; 2],
}

impl Chart {
    pub fn new(ground: Ground, teams: usize) -> Self {
        let (size, most) = (ground.terrain.size, MOST_CELLS.min(MOST_RECORDS / teams as f32));
        let cell = (size.x * size.y / most).sqrt().max(LEAST_CELL).max(size.max_element() / most);
        let [columns, rows] = (size / cell).ceil().to_array().map(|count| count as usize);
        let spot = |index: usize| {
            let corner = Vec2::new((index % columns) as f32, (index / columns) as f32) * cell;
            let centre = corner.midpoint((corner + cell).min(size));
            ground.room_near(centre, SPOT_ROOM, cell / 2.0 - SPOT_ROOM / 2.0, false)
        };
        let spots =
            (0..columns * rows).map(|index| spot(index).unwrap_or(Vec2::NAN)).chain([Vec2::NAN; SPARE]);
        let (xs, ys) = spots.map(|spot| (spot.x, spot.y)).unzip();
        Self { cell, columns, spots: [xs, ys] }
    }

    pub fn cell_width(&self) -> f32 {
        self.cell
    }

    pub fn cells(&self) -> usize {
        self.spots[0].len() - SPARE
    }

    pub fn spot(&self, cell: usize) -> Option<Vec2> {
        Some(Vec2::new(self.spots[0][cell], self.spots[1][cell])).filter(|spot| !spot.x.is_nan())
    }

    pub fn cell_at(&self, at: Vec2) -> usize {
        let (column, row) = ((at.x / self.cell) as usize, (at.y / self.cell) as usize);
        row.min(self.cells() / self.columns - 1) * self.columns + column.min(self.columns - 1)
    }

    /// The rows of cells in a square that reaches `radius` from `centre`.
    #[inline]
    pub fn around(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = Range<usize>> {
        let (first, last) = (self.cell_at(centre - radius), self.cell_at(centre + radius));
        let width = last % self.columns - first % self.columns + 1;
        (first..last + 1).step_by(self.columns).map(move |start| start..start + width)
    }

    /// Marks each cell whose spot a unit can see.
    pub fn look(&self, seen: &Observation, marks: &mut Vec<Mark>) {
        let sees = seen.lookout(AT_HAND);
        let reach = seen.creature.vision.iter().map(|cone| cone.radius).fold(AT_HAND, f32::max);
        for row in self.around(seen.body.position, reach) {
            let mut first = row.start;
            while first < row.end {
                let count = (row.end - first).min(u64::BITS as usize);
                let [xs, ys] = &self.spots;
                let span = first..first + count.next_multiple_of(SPARE + 1);
                let cells = sees([xs[span.clone()].as_chunks().0, ys[span].as_chunks().0])
                    & u64::MAX >> (u64::BITS as usize - count);
                if cells != 0 {
                    marks.push(Mark { side: seen.body.side, unit: seen.id, first, cells });
                }
                first += count;
            }
        }
    }
}

/// That a unit has seen some cells.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub side: TeamId,
    pub unit: UnitId,
    first: usize,
    /// A bit for each from the first on.
    cells: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Look {
    pub first: Ticks,
    pub last: Ticks,
    /// A bit for each unit that has seen it for itself. In a side of over 64, some share a bit.
    witnesses: u64,
}

impl Look {
    fn bit(unit: UnitId) -> u64 {
        1 << (unit.0 % u64::BITS)
    }

    pub fn was_by(&self, unit: UnitId) -> bool {
        self.witnesses & Self::bit(unit) != 0
    }
}

/// By side and cell. A side that has not searched has no cells.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Survey(Vec<Vec<Look>>);

/// Leaves out the room that is kept from an earlier battle.
impl std::fmt::Debug for Survey {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_map()
            .entries(self.0.iter().enumerate().filter(|(_, cells)| !cells.is_empty()))
            .finish()
    }
}

impl Survey {
    pub(super) fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    #[cold]
    fn begin(&mut self, side: TeamId, chart: &Chart) {
        self.0.resize_with(self.0.len().max(side.index() + 1), Vec::new);
        self.0[side.index()].resize(chart.cells(), Look::default());
    }

    #[inline]
    pub fn note(&mut self, Mark { side, unit, first, mut cells }: Mark, chart: &Chart, now: Ticks) {
        if self.0.get(side.index()).is_none_or(Vec::is_empty) {
            self.begin(side, chart);
        }
        let looks = &mut self.0[side.index()][first..];
        while cells != 0 {
            let look = &mut looks[cells.trailing_zeros() as usize];
            let first = std::hint::select_unpredictable(look.witnesses == 0, now, look.first);
            *look = Look { first, last: now, witnesses: look.witnesses | Look::bit(unit) };
            cells &= cells - 1;
        }
    }

    #[inline]
    pub(super) fn look(&self, side: TeamId, cell: usize) -> Option<&Look> {
        self.0.get(side.index())?.get(cell).filter(|look| look.witnesses != 0)
    }
}
