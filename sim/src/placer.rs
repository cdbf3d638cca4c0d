//! Finding each unit a place: at the start of a battle, and for those who come later.

use glam::Vec2;
use rand::RngExt;

use crate::{
    geometry::Aabb,
    ids::*,
    random::{Purpose, derive, stream},
    rulebook::Rulebook,
    state::Scene,
    terrain::Ground,
};

/// Tries in a row that land on a body after which a scatter disc grows.
const PATIENCE: u32 = 16;
/// The same for all tries. A disc that is mostly wall must not grow by bad luck, which thousands of units would have.
const MOST_TRIES: u32 = 128;
/// Units are numbered along bands this many metres high, so that neighbours lie close in memory too.
const BAND: f32 = 16.0;
/// Metres within which one who comes later is not put on the far side of a wall from where it is meant to be.
const SAME_ROOM: f32 = 8.0;
/// For how many units its buffers are kept between battles.
const MOST_KEPT: usize = 4096;

/// Finds places that overlap neither walls nor each other.
#[derive(Clone, Debug, Default)]
pub struct Placer {
    /// By unit: centre and radius.
    pub places: Vec<(Vec2, f32)>,
    /// A hash table of the places taken so far: the newest in each bucket, and each one's predecessor.
    newest: Vec<u32>,
    previous: Vec<u32>,
    taken: Vec<(Vec2, f32)>,
    cell: f32,
    /// Each spawn's turn, its id and its first unit.
    order: Vec<(u64, SpawnId, usize)>,
}

impl Placer {
    const NONE: u32 = u32::MAX;

    pub fn place_all(&mut self, book: &Rulebook, ground: Ground, seed: u64) {
        let defs = &*book.defs;
        let mut count = 0;
        self.order.clear();
        for (index, spawn) in defs.spawns.iter().enumerate() {
            // Units with an exact place go first. The rest go in a random order, so no team gets first pick.
            let exact = spawn.count == 1 && spawn.scatter == 0.0;
            let turn =
                derive(seed, Purpose::Placement, book.spawn_salts[index]) >> 1 | u64::from(!exact) << 63;
            self.order.push((turn, SpawnId::from_index(index), count));
            count += spawn.at_start() as usize;
        }
        self.order.sort_unstable();
        self.places.resize(count, Default::default());
        self.clear(book, count);
        for turn in 0..self.order.len() {
            let (_, id, first) = self.order[turn];
            let spawn = &defs[id];
            let radius = defs[spawn.creature].forms[0].radius;
            let mut random = stream(seed, Purpose::Placement, book.spawn_salts[id.index()]);
            let mut scatter = spawn.scatter;
            let units = first..first + spawn.at_start() as usize;
            for unit in units.clone() {
                let place = (self.find(ground, spawn.at, &mut scatter, radius, 0.0, &mut random), radius);
                self.take(place);
                self.places[unit] = place;
            }
            let band =
                |place: &(Vec2, f32)| ((place.0.y / BAND) as u32, place.0.x.to_bits(), place.0.y.to_bits());
            self.places[units].sort_unstable_by_key(band);
        }
    }

    /// Gives back the room that a large battle took, as it has better uses for it.
    pub fn shed(&mut self) {
        if self.places.len() > MOST_KEPT {
            *self = Self::default();
        }
    }

    fn clear(&mut self, book: &Rulebook, count: usize) {
        self.newest.clear();
        self.newest.resize((2 * count).next_power_of_two(), Self::NONE);
        self.previous.clear();
        self.taken.clear();
        self.cell = (4.0 * book.widest_body).max(0.01);
    }

    /// Takes the places of all who are on the field, ready for about so many more.
    pub fn survey(&mut self, scene: Scene, coming: usize) {
        self.clear(scene.book, scene.state.active.len() + coming);
        for body in scene.state.active.iter().map(|&id| scene.body(id)) {
            self.take((body.position, body.radius));
        }
    }

    /// A place for one more, after a [`Self::survey`].
    pub fn admit(&mut self, ground: Ground, at: Vec2, scatter: &mut f32, radius: f32, key: u64) -> Vec2 {
        let same_room = if ground.has_room(at, 0.0) { SAME_ROOM } else { 0.0 };
        let place =
            self.find(ground, at, scatter, radius, same_room, &mut stream(key, Purpose::Placement, 0));
        self.take((place, radius));
        place
    }

    /// While `scatter` is under `same_room`, the place is in a straight line from `at`.
    fn find(
        &self,
        ground: Ground,
        at: Vec2,
        scatter: &mut f32,
        radius: f32,
        same_room: f32,
        random: &mut impl RngExt,
    ) -> Vec2 {
        let inside = ground.inside(radius);
        let centre = inside.nearest(at);
        let whole_arena = ground.terrain.size.length();
        let mut clear_of_walls = None;
        loop {
            let square = Aabb::around(centre, *scatter);
            let (low, high) = (inside.nearest(square.min), inside.nearest(square.max));
            let mut misses = 0;
            for _ in 0..MOST_TRIES {
                let place = low + (high - low) * Vec2::new(random.random(), random.random());
                if place.distance(centre) > *scatter {
                    continue;
                }
                let is_walled_off =
                    || *scatter < same_room && ground.blocker(centre, 0.0, place, 0.0).is_some();
                if ground.has_room(place, radius) && !is_walled_off() {
                    if self.is_free(place, radius) {
                        return place;
                    }
                    clear_of_walls = Some(place);
                    misses += 1;
                    if misses == PATIENCE {
                        break;
                    }
                }
            }
            if *scatter > whole_arena {
                // The arena is full. Bodies that overlap push each other apart; a wall would hold one for good.
                return clear_of_walls
                    .or_else(|| ground.room_near(centre, radius, whole_arena, false))
                    .unwrap_or(centre);
            }
            *scatter = *scatter * 1.03 + radius.max(0.01) / 4.0;
        }
    }

    fn cell_of(&self, point: Vec2) -> (u32, u32) {
        ((point.x / self.cell) as u32, (point.y / self.cell) as u32)
    }

    fn bucket(&self, (column, row): (u32, u32)) -> usize {
        (column.wrapping_add(row.wrapping_mul(0x9e37_79b1)) as usize) & (self.newest.len() - 1)
    }

    fn take(&mut self, place: (Vec2, f32)) {
        let bucket = self.bucket(self.cell_of(place.0));
        self.previous.push(std::mem::replace(&mut self.newest[bucket], self.taken.len() as u32));
        self.taken.push(place);
    }

    fn is_free(&self, at: Vec2, radius: f32) -> bool {
        let (low, high) = (self.cell_of(at - self.cell / 2.0), self.cell_of(at + self.cell / 2.0));
        (low.1..=high.1).flat_map(|row| (low.0..=high.0).map(move |column| (column, row))).all(|cell| {
            let mut next = self.newest[self.bucket(cell)];
            while next != Self::NONE {
                let (other, other_radius) = self.taken[next as usize];
                if other.distance(at) < radius + other_radius - 1e-4 {
                    return false;
                }
                next = self.previous[next as usize];
            }
            true
        })
    }
}
