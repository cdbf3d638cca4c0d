//! Heat maps over the arena.

use super::canvas::{Canvas, WIDTH, colour};
use crate::{
    batch::{Batch, Shape, WorldSummary},
    report::numbers::{number, plural},
    tally::HeatMap,
};

const RED: &str = "#d52b00";

#[derive(Clone, Debug)]
pub(crate) struct Heat {
    world: WorldSummary,
    /// Each with the index of its team, unless it is of everybody.
    layers: Vec<(Option<usize>, HeatMap)>,
    amount: Amount,
}

/// What a map counts.
#[derive(Clone, Copy, Debug)]
enum Amount {
    Deaths,
    /// Over so many battles.
    Ticks(u64),
}

impl Heat {
    /// Each of a batch's maps, with what units did there.
    pub fn all(Batch { world, sums, .. }: &Batch) -> [(&'static str, Self); 3] {
        let heat = |layers, amount| Self { world: world.clone(), layers, amount };
        let teams = sums.footfall.standing.iter().map(|(&team, map)| (Some(team as usize), map.clone()));
        [
            ("died", heat(vec![(None, sums.deaths.clone())], Amount::Deaths)),
            ("stood", heat(teams.collect(), Amount::Ticks(sums.runs))),
            ("got stuck", heat(vec![(None, sums.footfall.stuck.clone())], Amount::Ticks(sums.runs))),
        ]
    }

    pub(super) fn is_empty(&self) -> bool {
        self.layers.iter().all(|(_, map)| map.0.is_empty())
    }

    fn words(&self, amount: u64) -> String {
        match self.amount {
            Amount::Deaths => plural(amount as usize, "death"),
            Amount::Ticks(battles) => {
                format!(
                    "{} s a battle",
                    number(amount as f64 / f64::from(self.world.tick_rate) / battles as f64)
                )
            }
        }
    }

    /// Returns its height.
    pub(super) fn draw(&self, canvas: &mut Canvas) -> f64 {
        let world = &self.world;
        let [width, depth] = world.size.map(f64::from);
        let scale = ((WIDTH - 4.0) / width).min(480.0 / depth);
        let place = |x: f64, y: f64| [2.0 + x.min(width) * scale, 8.0 + (depth - y.min(depth)) * scale];
        canvas.rect(place(0.0, 0.0), place(width, depth), "class=\"ground\"", "");
        for (shapes, paint) in [(&world.pits, "class=\"pit\""), (&world.walls, "class=\"wall\"")] {
            let place = |&[x, y]: &[f32; 2]| place(x.max(0.0).into(), y.max(0.0).into());
            for shape in shapes {
                match shape {
                    &Shape::Box([left, bottom, right, top]) => {
                        canvas.rect(place(&[left, bottom]), place(&[right, top]), paint, "")
                    }
                    Shape::Polygons(all) => {
                        all.iter().for_each(|corners| canvas.path(corners.iter().map(place), paint))
                    }
                }
            }
        }
        // A square takes the colour of the team that was there most, and the depth of all of them together.
        let mut total = HeatMap::default();
        self.layers.iter().for_each(|(_, map)| total.merge(map));
        let (side, most) =
            (width.max(depth) / f64::from(HeatMap::SQUARES), total.0.values().max().copied().unwrap_or(1));
        for (square, &amount) in &total.0 {
            let [x, y] =
                [square % HeatMap::SQUARES, square / HeatMap::SQUARES].map(|index| f64::from(index) * side);
            let team = self.layers.iter().max_by_key(|(_, map)| map.0.get(square)).and_then(|layer| layer.0);
            let opacity = 0.05 + 0.95 * (amount as f64 / most as f64).sqrt();
            let paint = format!("fill=\"{}\" opacity=\"{opacity:.2}\"", team.map_or(RED, colour));
            canvas.rect(place(x, y), place(x + side, y + side), &paint, &self.words(amount));
        }
        let key = format!(
            "{} m by {} m; the deepest square saw {}",
            number(width),
            number(depth),
            self.words(most)
        );
        canvas.text([2.0, depth * scale + 22.0], "start", "tick", &key);
        if self.layers.iter().any(|(team, _)| team.is_some()) {
            canvas.legend(world.teams.iter().map(String::as_str), depth * scale + 42.0)
        } else {
            depth * scale + 34.0
        }
    }
}
