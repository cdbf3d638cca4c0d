//! What is worked out from a world's terrain when first needed, and shared by all its battles.

use std::sync::OnceLock;

use skirmish_sim::{
    Rulebook, TeamId, Vec2,
    terrain::{Ground, Terrain},
};

use super::{
    chokes::{Choke, chokes},
    dotted::Dotted,
    graph::{Graph, room_for},
    ways::Ways,
};
use crate::knowledge::Chart;

/// The ways to this many spawns are kept at most, those of the most units.
const MOST_STARTS: usize = 16;
/// A search of a smaller graph is quick enough.
const WORTH_KEEPING: usize = 256;
/// From this many units, long ways through a large level go by the ways to so many hubs, spread over it.
const ARMY: usize = 256;
const HUBS: usize = 8;

/// What one size of body finds its way by.
#[derive(Debug)]
struct Maps {
    radius: f32,
    /// For shortest ways, and for ways round danger.
    graphs: [OnceLock<Graph>; 2],
    to_starts: [OnceLock<Ways>; MOST_STARTS],
    to_hubs: OnceLock<Vec<Ways>>,
}

#[derive(Debug)]
pub struct Atlas {
    /// The smallest first.
    maps: Vec<Maps>,
    /// Where spawns are, with their sides. Whoever knows of no enemy makes for one.
    pub starts: Dotted<(TeamId, Vec2)>,
    /// Those of them to which the ways are kept.
    main_starts: Vec<Vec2>,
    /// How many sides keep track of where they have looked, at most.
    teams: usize,
    has_army: bool,
    chokes: OnceLock<Dotted<Choke>>,
    chart: OnceLock<Chart>,
}

impl Atlas {
    pub fn new(book: &Rulebook) -> Self {
        let mut radii: Vec<f32> =
            book.defs.creatures.iter().flat_map(|creature| &creature.forms).map(|form| form.radius).collect();
        radii.sort_by(f32::total_cmp);
        radii.dedup();
        let maps = radii.into_iter().map(|radius| Maps {
            radius,
            graphs: Default::default(),
            to_starts: Default::default(),
            to_hubs: OnceLock::new(),
        });
        let listed = || book.defs.listed_spawns().iter().filter(|spawn| spawn.count > 0);
        let mut spawns: Vec<_> = listed().collect();
        spawns.sort_by_key(|spawn| std::cmp::Reverse(spawn.at_start()));
        let starts = listed().map(|spawn| (book.defs[spawn.team].side, spawn.at));
        Self {
            maps: maps.collect(),
            starts: Dotted::new(starts.collect(), |start| start.1, book.terrain.size),
            main_starts: spawns.iter().take(MOST_STARTS).map(|spawn| spawn.at).collect(),
            teams: book.defs.teams.len(),
            has_army: book.defs.listed_units() >= ARMY,
            chokes: OnceLock::new(),
            chart: OnceLock::new(),
        }
    }

    /// The graph for the smallest size that is at least `radius`.
    pub fn graph(&self, terrain: &Terrain, radius: f32, wary: bool) -> Option<&Graph> {
        let maps = self.maps.iter().find(|maps| maps.radius >= radius)?;
        Some(maps.graphs[usize::from(wary)].get_or_init(|| Graph::new(terrain, maps.radius, wary)))
    }

    /// The ways to `end`, the place with room for `goal`, if that is a start in a large level.
    pub(super) fn ways_to(&self, terrain: &Terrain, radius: f32, [goal, end]: [Vec2; 2]) -> Option<&Ways> {
        let graph = self.graph(terrain, radius, false).filter(|graph| graph.places.len() >= WORTH_KEEPING)?;
        let start = self.main_starts.iter().position(|&start| start == goal)?;
        let ways = self.maps.iter().find(|maps| maps.radius == radius)?.to_starts[start].get_or_init(|| {
            let razed = Ground { terrain, durability: &terrain.razed() };
            Ways::to(room_for(razed, goal, radius).unwrap_or(goal), graph, razed, radius)
        });
        (ways.root == end).then_some(ways)
    }

    /// Whether there are too many units for each to search all of this graph.
    pub(super) fn is_too_much(&self, graph: &Graph) -> bool {
        self.has_army && graph.is_large
    }

    pub(super) fn ways_to_hubs(&self, terrain: &Terrain, graph: &Graph, radius: f32) -> &[Ways] {
        let Some(maps) = self.maps.iter().find(|maps| maps.radius == radius) else { return &[] };
        maps.to_hubs.get_or_init(|| {
            let (razed, step) = (Ground { terrain, durability: &terrain.razed() }, graph.places.len() / HUBS);
            (0..HUBS).map(|hub| Ways::to(graph.places[hub * step + step / 2], graph, razed, radius)).collect()
        })
    }

    /// Where the nearest of a side's enemies started, with the distance.
    pub fn enemy_start(&self, side: TeamId, at: Vec2) -> Option<(f32, Vec2)> {
        self.starts
            .nearest(at, f32::INFINITY, |start| start.0 != side)
            .map(|(distance, start)| (distance, start.1))
    }

    pub fn chokes(&self, terrain: &Terrain) -> &Dotted<Choke> {
        self.chokes.get_or_init(|| {
            Dotted::new(
                chokes(Ground { terrain, durability: &terrain.unbarred() }),
                |choke| choke.centre,
                terrain.size,
            )
        })
    }

    pub fn chart(&self, terrain: &Terrain) -> &Chart {
        self.chart.get_or_init(|| Chart::new(Ground { terrain, durability: &terrain.unbarred() }, self.teams))
    }
}
