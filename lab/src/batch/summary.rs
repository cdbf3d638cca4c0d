//! What reports say about the world that was run, and how to get back to a moment of it.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Ticks, geometry::Footprint};
use skirmish_worlds::World;

use crate::stats::digest;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WorldSummary {
    pub name: String,
    /// The world and its overrides, as arguments for a shell.
    pub arguments: String,
    /// Of the resolved world.
    pub digest: String,
    pub tick_rate: u32,
    /// For each team, the names of the teams on its side, joined.
    pub sides: Vec<String>,
    /// For each spawn: its first unit, its name and its first number.
    spawns: Vec<(u32, String, Option<u32>)>,
    pub size: [f32; 2],
    pub walls: Vec<Shape>,
    pub pits: Vec<Shape>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Shape {
    /// Left, bottom, right and top.
    Box([f32; 4]),
    Polygons(Vec<Vec<[f32; 2]>>),
}

/// A moment of one battle, and the command that shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub seed: u64,
    pub tick: Ticks,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    pub view: String,
}

impl WorldSummary {
    pub fn of(world: &World) -> Self {
        let defs = world.compiled().defs();
        let sets = world.overrides().iter().map(|set| format!(" --set {}", quoted(&set.to_string())));
        let corners = |footprint: &Footprint| {
            let [least, most] = footprint.extent();
            match &footprint.polygons()[..] {
                [] => Shape::Box([least.x, least.y, most.x, most.y]),
                all => Shape::Polygons(
                    all.iter().map(|it| it.iter().map(|at| at.to_array()).collect()).collect(),
                ),
            }
        };
        let allies = |side| {
            defs.teams.iter().filter(|team| team.side == side).map(|team| &*team.name).collect::<Vec<_>>()
        };
        let spawns = defs.spawns.iter().scan(0, |next, spawn| {
            Some((std::mem::replace(next, *next + spawn.count), spawn.name.clone(), spawn.first_number))
        });
        Self {
            name: world.name().into(),
            arguments: quoted(world.origin()) + &sets.collect::<String>(),
            digest: digest(&world.resolved().to_string()),
            tick_rate: defs.rules.tick_rate,
            sides: defs.teams.iter().map(|team| allies(team.side).join(" + ")).collect(),
            spawns: spawns.collect(),
            size: defs.arena.size.into(),
            walls: defs.arena.obstacles.iter().map(|obstacle| corners(&obstacle.footprint)).collect(),
            pits: defs.arena.pits.iter().map(corners).collect(),
        }
    }

    pub fn seconds(&self, ticks: Ticks) -> f64 {
        f64::from(ticks) / f64::from(self.tick_rate)
    }

    pub fn unit_name(&self, unit: u32) -> Option<String> {
        let (first, name, number) = self.spawns.iter().rfind(|spawn| spawn.0 <= unit)?;
        Some(number.map_or_else(|| name.clone(), |number| format!("{name}-{}", number + unit - first)))
    }

    pub fn sighting(&self, seed: u64, tick: Ticks, unit: Option<u32>) -> Sighting {
        let unit = unit.and_then(|unit| self.unit_name(unit));
        let select = unit.as_ref().map(|unit| format!(" --select {}", quoted(unit))).unwrap_or_default();
        let view = format!("skirmish view {} --seed {seed} --tick {tick}{select}", self.arguments);
        Sighting { seed, tick, unit, view }
    }
}

/// One word for a POSIX shell.
pub(crate) fn quoted(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=+,:%@".contains(c)) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
