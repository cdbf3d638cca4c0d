//! Random ground.

use serde_json::{Value, json};

use super::{
    arms::LEVELS,
    chance::Chance,
    conditions::condition,
    files::{self, Files},
};

/// The side of the square in which everything starts.
const FIELD: f64 = 12.0;
/// The cells along each side of a level.
const CELLS: usize = 12;

/// Where things go: within a [`FIELD`] of the arena's far corner.
pub struct Site {
    size: f64,
    /// The width of a cell, if the arena is a level.
    cell: Option<f64>,
    /// Everybody starts on one spot.
    crammed: bool,
}

impl Site {
    pub fn new(c: &mut Chance) -> Self {
        let cell = c.odds(0.15).then(|| c.number(1.0..1.6, &[0.1, 800.0]));
        let size = match cell {
            Some(cell) => (cell * CELLS as f64 * 100.0).round() / 100.0,
            // Single precision is coarsest at the far corner of the largest arena.
            None if c.wild() => c.pick(&[1.0, 3.0, 10_000.0]),
            None => c.within(FIELD..20.0),
        };
        Self { size, cell, crammed: c.wild() }
    }

    fn point(&self, c: &mut Chance) -> [f64; 2] {
        let nearest = (self.size - FIELD).max(0.0);
        [(); 2].map(|()| c.number(nearest..self.size, &[nearest, self.size]).clamp(nearest, self.size))
    }

    /// A place, by its coordinates or its name.
    pub fn spot(&self, c: &mut Chance) -> Value {
        if c.odds(0.05) { json!("landmark") } else { json!(self.point(c)) }
    }

    /// Where a spawn stands.
    pub fn start(&self, c: &mut Chance) -> Value {
        if self.crammed { json!([self.size - 0.5, self.size - 0.5]) } else { self.spot(c) }
    }

    fn wall(&self, c: &mut Chance) -> Value {
        let [x, y] = self.point(c);
        let [width, depth] = [(); 2].map(|()| c.number(0.1..3.0, &[0.01, 30.0]));
        json!([x - width, y - depth, x, y])
    }

    fn patch(&self, c: &mut Chance) -> Value {
        let (at, size) = (self.spot(c), [(); 2].map(|()| c.number(0.1..3.0, &[0.001, 30.0])));
        let angle = c.number(-180.0..180.0, &[0.001, 90.0]);
        // Corners at rising angles round a point never cross, however far out each is.
        let star = [0.0, 55.0, 120.0, 175.0, 230.0, 300.0].map(|degrees| {
            (skirmish_sim::heading(degrees) * c.within(0.2..2.5) as f32)
                .to_array()
                .map(|x| (f64::from(x) * 100.0).round() / 100.0)
        });
        c.pick(&[
            json!({"at": at, "size": size}),
            json!({"at": at, "size": size}),
            json!({"at": at, "size": size, "angle": angle}),
            json!({"at": at, "radius": size[0] / 2.0 + 0.001}),
            json!({"at": at, "polygon": star, "angle": angle}),
            json!({"at": at, "line": star[..3], "radius": size[0] / 8.0 + 0.001}),
        ])
    }

    pub fn arena(&self, c: &mut Chance, files: &mut Files) -> Value {
        let obstacle = |c: &mut Chance| {
            let cover = json!({
                "height": c.metres(0.2..2.0), "protection": c.points(60.0), "durability": c.positive(3.0),
            });
            let patch = self.patch(c);
            c.mix(patch, 0.6, cover)
        };
        let zone = |c: &mut Chance| {
            let mut zone = self.patch(c);
            zone["level"] = c.pick(&LEVELS).into();
            zone
        };
        let loot = |c: &mut Chance| {
            json!({
                "weapon": c.pick(&["weapon0", "weapon1", "greataxe"]), "at": self.spot(c),
            })
        };
        let door = |c: &mut Chance, _| {
            let ways = json!({"opens": condition(c), "closes": condition(c), "health": c.number(1.0..60.0, &[0.001, 1e9])});
            let (patch, way) = (self.patch(c), c.pick(&["opens", "closes", "health", "health"]));
            let door = c.mix(patch, 1.0, json!({way: ways[way]}));
            c.mix(door, 0.3, ways)
        };
        let most_obstacles = c.pick(&[2, 4, 4, 16]);
        let mut arena = json!({
            "obstacles": c.list(0..=most_obstacles, obstacle),
            "pits": c.list(0..=2, |c| self.patch(c)), "concealment": c.list(0..=1, zone),
            "loot": c.list(0..=3, loot), "points": {"landmark": self.point(c)},
            "areas": {"yard": self.patch(c)}, "routes": {"round": c.list(2..=4, |c| self.spot(c))},
        });
        if c.odds(0.4) {
            let doors = c.count(1..=3);
            arena["doors"] = c.named("door", doors, door);
        }
        match self.cell {
            Some(cell) => arena["map"] = files::level(c, files, CELLS, cell),
            None => arena["size"] = json!([self.size, self.size]),
        }
        let walls = json!({"walls": c.list(1..=2, |c| self.wall(c))});
        c.mix(arena, 0.2, walls)
    }
}
