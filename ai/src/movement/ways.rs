//! Searches that a whole army shares: the shortest ways from everywhere to a few places of a large level.

use std::{cmp::Reverse, collections::BinaryHeap};

use skirmish_sim::{Vec2, terrain::Ground};

use super::graph::Graph;

#[derive(Clone, Copy, Debug)]
struct Onward {
    /// Infinite if there is no way.
    metres: f32,
    /// The next waypoint, unless the root is next.
    next: Option<u32>,
    /// Whether cover that can be destroyed, or a door, may lie before that.
    conditional: bool,
}

/// The ways to one place, with all that can be destroyed or opened out of the way.
#[derive(Debug)]
pub struct Ways {
    pub root: Vec2,
    /// By waypoint.
    onward: Vec<Onward>,
}

/// Cover or a door stands in a way that was worked out without it.
pub struct Obstructed;

impl Ways {
    pub fn to(root: Vec2, graph: &Graph, razed: Ground, radius: f32) -> Self {
        let mut onward =
            vec![Onward { metres: f32::INFINITY, next: None, conditional: true }; graph.places.len()];
        let mut frontier = BinaryHeap::new();
        graph.index.each_along(root, root, graph.longest_link, |node, point| {
            if razed.is_open(point.centre(), root, radius) {
                onward[node].metres = point.centre().distance(root);
                frontier.push(Reverse((onward[node].metres.to_bits(), node as u32)));
            }
        });
        while let Some(Reverse((bits, node))) = frontier.pop() {
            if bits != onward[node as usize].metres.to_bits() {
                continue;
            }
            for (&before, link) in graph.links.neighbors_slice(node).iter().zip(graph.links.edges_slice(node))
            {
                let metres = f32::from_bits(bits) + link.length;
                if metres < onward[before as usize].metres {
                    onward[before as usize] =
                        Onward { metres, next: Some(node), conditional: link.conditional };
                    frontier.push(Reverse((metres.to_bits(), before)));
                }
            }
        }
        Self { root, onward }
    }

    /// From a waypoint, or from the root. It is infinite if there is no way.
    pub fn metres(&self, node: Option<u32>) -> f32 {
        node.map_or(0.0, |node| self.onward[node as usize].metres)
    }

    /// Where the ways from two waypoints meet, and how far it is from one to the other by there, if that is under
    /// `limit`.
    pub fn junction(&self, ends: [u32; 2], limit: f32) -> Option<(Option<u32>, f32)> {
        let (mut ends, whole) = (ends.map(Some), self.metres(Some(ends[0])) + self.metres(Some(ends[1])));
        loop {
            let further = usize::from(ends[0].is_none() || self.metres(ends[1]) > self.metres(ends[0]));
            let metres = whole - 2.0 * self.metres(ends[further]);
            if !whole.is_finite() || metres >= limit {
                return None;
            } else if ends[0] == ends[1] {
                return Some((ends[0], metres));
            }
            ends[further] = self.onward[ends[further]? as usize].next;
        }
    }

    /// Adds the waypoints from `first` up to `end`, but not that one, to a path.
    pub fn trace(
        &self,
        graph: &Graph,
        [first, end]: [Option<u32>; 2],
        is_open: impl Fn(Vec2, Vec2) -> bool,
        path: &mut Vec<Vec2>,
    ) -> Result<(), Obstructed> {
        let mut at = first;
        while let Some(node) = at.filter(|_| at != end) {
            let (place, Onward { next, conditional, .. }) =
                (graph.places[node as usize], self.onward[node as usize]);
            if conditional && !is_open(place, self.place(graph, next)) {
                return Err(Obstructed);
            }
            path.push(place);
            at = next;
        }
        Ok(())
    }

    /// That of a waypoint, or of the root.
    pub fn place(&self, graph: &Graph, node: Option<u32>) -> Vec2 {
        node.map_or(self.root, |node| graph.places[node as usize])
    }
}
