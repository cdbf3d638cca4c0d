//! What is worked out from a world's terrain when first needed, and shared by all its battles.

use std::sync::OnceLock;

use skirmish_sim::{
    Rulebook, Vec2,
    terrain::{Ground, Terrain},
};

use super::{
    chokes::{Choke, chokes},
    graph::Graph,
};
use crate::knowledge::Chart;

#[derive(Debug)]
pub struct Atlas {
    /// For each size of body: its radius, its graph of shortest ways, and its graph for ways round danger.
    graphs: Vec<(f32, [OnceLock<Graph>; 2])>,
    chokes: OnceLock<Vec<Choke>>,
    chart: OnceLock<Chart>,
}

impl Atlas {
    pub fn new(book: &Rulebook) -> Self {
        let mut radii: Vec<f32> =
            book.defs.creatures.iter().flat_map(|creature| &creature.forms).map(|form| form.radius).collect();
        radii.sort_by(f32::total_cmp);
        radii.dedup();
        let graphs = radii.into_iter().map(|radius| (radius, Default::default())).collect();
        Self { graphs, chokes: OnceLock::new(), chart: OnceLock::new() }
    }

    /// The graph for the smallest size that is at least `radius`.
    pub fn graph(&self, terrain: &Terrain, radius: f32, wary: bool) -> Option<&Graph> {
        let (radius, graphs) = self.graphs.iter().find(|size| size.0 >= radius)?;
        Some(graphs[usize::from(wary)].get_or_init(|| Graph::new(terrain, *radius, wary)))
    }

    pub fn chokes(&self, terrain: &Terrain) -> &[Choke] {
        self.chokes.get_or_init(|| chokes(Ground { terrain, durability: &terrain.unbarred() }))
    }

    /// The nearest choke within `reach` of a place.
    #[inline]
    pub fn choke_near(&self, terrain: &Terrain, at: Vec2, reach: f32) -> Option<Choke> {
        let all = self.chokes(terrain);
        // They are in order of x.
        let abreast = &all[all.partition_point(|choke| choke.centre.x < at.x - reach)..];
        let near = abreast.iter().take_while(|choke| choke.centre.x <= at.x + reach);
        let distance = |choke: &Choke| choke.centre.distance(at);
        near.copied()
            .filter(|choke| distance(choke) < reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn chart(&self, terrain: &Terrain) -> &Chart {
        self.chart.get_or_init(|| Chart::new(Ground { terrain, durability: &terrain.unbarred() }))
    }
}
