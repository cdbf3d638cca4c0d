//! What reports say about the world that was run, and how to get back to a moment of it.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Sim, SpawnId, Ticks, UnitId, defs::Defs, geometry::Footprint};
use skirmish_worlds::World;

use crate::{
    names::unit_called,
    shell::{file_argument, flag},
    stats::digest,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WorldSummary {
    pub name: String,
    /// The world and its overrides, as arguments for a shell.
    pub arguments: String,
    /// Of the resolved world.
    pub digest: String,
    pub tick_rate: u32,
    pub teams: Vec<String>,
    /// For each team, the names of the teams on its side, joined.
    pub sides: Vec<String>,
    /// For each spawn: its name and its first number.
    spawns: Vec<(String, Option<u32>)>,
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

/// A unit by its spawn and its place in that. Unlike the id of a latecomer, it says who it is without the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnitTag(u32, u32);

impl UnitTag {
    pub fn of(sim: &Sim, unit: UnitId) -> Self {
        let unit = &sim.units()[unit.index()];
        Self(unit.spawn.index() as u32, unit.ordinal)
    }

    pub fn called(defs: &Defs, name: &str) -> Option<Self> {
        let who = unit_called(defs, name)?;
        Some(Self(who.spawns[0].index() as u32, who.ordinal?))
    }

    pub fn spawn(self) -> SpawnId {
        SpawnId::from_index(self.0 as usize)
    }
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
        let sets = world.overrides().iter().map(|set| format!(" {}", flag("set", &set.to_string())));
        let corners = |footprint: &Footprint| {
            let [least, most] = footprint.extent();
            match &footprint.polygons()[..] {
                [] => Shape::Box([least.x, least.y, most.x, most.y]),
                all => Shape::Polygons(
                    all.iter().map(|it| it.iter().map(|at| at.to_array()).collect()).collect(),
                ),
            }
        };
        let mut allies = vec![Vec::new(); defs.teams.len()];
        defs.teams.iter().for_each(|team| allies[team.side.index()].push(&*team.name));
        let spawns = defs.spawns.iter().map(|spawn| (spawn.name.clone(), spawn.first_number));
        Self {
            name: world.name().into(),
            arguments: file_argument(world.origin()) + &sets.collect::<String>(),
            digest: digest(&world.resolved().to_string()),
            tick_rate: defs.rules.tick_rate,
            teams: defs.teams.iter().map(|team| team.name.clone()).collect(),
            sides: defs.teams.iter().map(|team| allies[team.side.index()].join(" + ")).collect(),
            spawns: spawns.collect(),
            size: defs.arena.size.into(),
            walls: defs.arena.obstacles.iter().map(|obstacle| corners(&obstacle.footprint)).collect(),
            pits: defs.arena.pits.iter().map(corners).collect(),
        }
    }

    pub fn seconds(&self, ticks: Ticks) -> f64 {
        f64::from(ticks) / f64::from(self.tick_rate)
    }

    pub fn unit_name(&self, UnitTag(spawn, ordinal): UnitTag) -> Option<String> {
        let (name, number) = self.spawns.get(spawn as usize)?;
        Some(number.map_or_else(|| name.clone(), |number| format!("{name}-{}", number + ordinal)))
    }

    pub fn sighting(&self, seed: u64, tick: Ticks, unit: Option<UnitTag>) -> Sighting {
        let unit = unit.and_then(|unit| self.unit_name(unit));
        let select = unit.as_ref().map(|unit| format!(" {}", flag("select", unit))).unwrap_or_default();
        let view = format!("skirmish view {} --seed {seed} --tick {tick}{select}", self.arguments);
        Sighting { seed, tick, unit, view }
    }
}
