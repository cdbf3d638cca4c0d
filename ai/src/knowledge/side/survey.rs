//! Where each side has looked, and when.

use skirmish_sim::{TeamId, Ticks, UnitId, Vec2, observation::Observation, terrain::Ground};

/// The least width of a cell, in metres: about the smallest nook that a body could hide in.
const LEAST_CELL: f32 = 2.0;
/// A larger arena gets larger cells, so that a search of the chart stays quick.
const MOST_CELLS: f32 = 2500.0;
/// The radius of the body for which a cell's spot has room.
const SPOT_ROOM: f32 = 0.4;
/// Metres within which a unit knows that nobody is there, whichever way it looks.
const AT_HAND: f32 = 2.0;

/// An arena cut into cells, each with a spot to stand on.
#[derive(Debug)]
pub struct Chart {
    cell: f32,
    columns: usize,
    /// `None` for a cell that is all wall.
    spots: Vec<Option<Vec2>>,
}

impl Chart {
    pub fn new(ground: Ground) -> Self {
        let size = ground.terrain.size;
        let cell = (size.x * size.y / MOST_CELLS).sqrt().max(LEAST_CELL).max(size.max_element() / MOST_CELLS);
        let [columns, rows] = (size / cell).ceil().to_array().map(|count| count as usize);
        let spot = |index: usize| {
            let corner = Vec2::new((index % columns) as f32, (index / columns) as f32) * cell;
            let centre = corner.midpoint((corner + cell).min(size));
            ground.room_near(centre, SPOT_ROOM, cell / 2.0 - SPOT_ROOM / 2.0, false)
        };
        Self { cell, columns, spots: (0..columns * rows).map(spot).collect() }
    }

    pub fn cell_width(&self) -> f32 {
        self.cell
    }

    pub fn cells(&self) -> usize {
        self.spots.len()
    }

    pub fn spot(&self, cell: usize) -> Option<Vec2> {
        self.spots[cell]
    }

    pub fn cell_at(&self, at: Vec2) -> usize {
        let (column, row) = ((at.x / self.cell) as usize, (at.y / self.cell) as usize);
        row.min(self.spots.len() / self.columns - 1) * self.columns + column.min(self.columns - 1)
    }

    /// The cells, with their spots, in a square that reaches `radius` from `centre`.
    pub fn around(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = (usize, Vec2)> {
        let (first, last) = (self.cell_at(centre - radius), self.cell_at(centre + radius));
        let row = move |row: usize| {
            row * self.columns + first % self.columns..=row * self.columns + last % self.columns
        };
        (first / self.columns..=last / self.columns)
            .flat_map(row)
            .filter_map(|cell| Some((cell, self.spots[cell]?)))
    }

    /// Marks each cell whose spot a unit can see.
    pub fn look(&self, seen: &Observation, marks: &mut Vec<Mark>) {
        let (here, sees) = (seen.body.position, seen.lookout());
        let reach = seen.creature.vision.iter().map(|cone| cone.radius).fold(AT_HAND, f32::max);
        let in_view =
            self.around(here, reach).filter(|&(_, spot)| spot.distance(here) < AT_HAND || sees(spot));
        marks.extend(in_view.map(|(cell, _)| Mark { side: seen.body.side, unit: seen.id, cell }));
    }
}

/// That a unit has seen a cell.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub side: TeamId,
    pub unit: UnitId,
    pub cell: usize,
}

#[derive(Clone, Copy, Debug, Default)]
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
#[derive(Clone, Default)]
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

    pub fn note(&mut self, Mark { side, unit, cell }: Mark, chart: &Chart, now: Ticks) {
        self.0.resize_with(self.0.len().max(side.index() + 1), Vec::new);
        let cells = &mut self.0[side.index()];
        cells.resize(chart.cells(), Look::default());
        let look = &mut cells[cell];
        let first = if look.witnesses == 0 { now } else { look.first };
        *look = Look { first, last: now, witnesses: look.witnesses | Look::bit(unit) };
    }

    #[inline]
    pub(super) fn look(&self, side: TeamId, cell: usize) -> Option<&Look> {
        self.0.get(side.index())?.get(cell).filter(|look| look.witnesses != 0)
    }
}
