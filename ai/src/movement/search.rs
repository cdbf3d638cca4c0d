//! A* over a visibility graph, with buffers that are reused from search to search.

use std::{cmp::Reverse, collections::BinaryHeap};

use skirmish_sim::{Vec2, terrain::Ground};

use super::graph::Graph;

/// Stands for the start as a step's origin.
const START: u32 = u32::MAX;
/// Overrating the distance left by this much skips most near-ties. A path is longer by at most as much.
const GREED: f32 = 1.02;

#[derive(Clone, Debug, Default)]
pub struct Search {
    visits: Vec<Visit>,
    /// Visits with another number are left over from earlier searches.
    number: u32,
    /// The bits of the estimated length, the waypoint, and the one before it.
    frontier: BinaryHeap<Reverse<(u32, u32, u32)>>,
    path: Vec<Vec2>,
    /// By waypoint: the toll there, and the `toll_number` under which it was read.
    tolls: Vec<(u64, f32)>,
    toll_number: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    search: u32,
    settled: bool,
    cost: f32,
    previous: u32,
}

impl Search {
    /// The waypoints of a shortest way, from the goal back to the first after `from`.
    pub fn find(
        &mut self,
        graph: &Graph,
        ground: Ground,
        radius: f32,
        from: Vec2,
        to: Vec2,
    ) -> Option<&[Vec2]> {
        self.begin(graph);
        let estimate = |cost: f32, place: Vec2| (cost + GREED * place.distance(to)).to_bits();
        // Whether the start can see a waypoint is checked only if the search gets as far as using it.
        graph.index.each_along(from, from, graph.longest_link, |node, point| {
            let place = point.centre();
            self.frontier.push(Reverse((estimate(from.distance(place), place), node as u32, START)));
        });
        while let Some(Reverse((_, node, previous))) = self.frontier.pop() {
            let (place, visit) = (graph.places[node as usize], self.visits[node as usize]);
            let cost = match previous {
                _ if visit.search == self.number && visit.settled => continue,
                START if ground.is_open(from, place, radius) => from.distance(place),
                START => continue,
                _ => visit.cost,
            };
            let previous = if previous == START { START } else { visit.previous };
            self.visits[node as usize] = Visit { search: self.number, settled: true, cost, previous };
            if place.distance(to) <= graph.longest_link && ground.is_open(place, to, radius) {
                return Some(self.trace_back(graph, node, to));
            }
            for (&next, link) in graph.links.neighbors_slice(node).iter().zip(graph.links.edges_slice(node)) {
                let (visit, cost) = (&mut self.visits[next as usize], cost + link.length);
                let beaten = visit.search == self.number && (visit.settled || visit.cost <= cost);
                let onward = graph.places[next as usize];
                if !beaten && (!link.conditional || ground.is_open(place, onward, radius)) {
                    *visit = Visit { search: self.number, settled: false, cost, previous: node };
                    self.frontier.push(Reverse((estimate(cost, onward), next, node)));
                }
            }
        }
        None
    }

    fn begin(&mut self, graph: &Graph) {
        self.visits.resize(self.visits.len().max(graph.places.len()), Visit::default());
        self.number = self.number.wrapping_add(1);
        if self.number == 0 {
            self.visits.fill(Visit::default());
            self.number = 1;
        }
        self.frontier.clear();
    }

    /// The same for the way whose length and tolls come to least, if that is under `to_beat`.
    pub fn find_cheapest(
        &mut self,
        graph: &Graph,
        ground: Ground,
        radius: f32,
        [from, to]: [Vec2; 2],
        toll: &dyn Fn(Vec2) -> f32,
        mut to_beat: f32,
    ) -> Option<&[Vec2]> {
        self.begin(graph);
        self.toll_number += 1;
        self.tolls.resize(self.tolls.len().max(graph.places.len()), (0, 0.0));
        let Self { visits, frontier, tolls, number, toll_number, .. } = self;
        let mut toll_at = |node: u32| {
            let known = &mut tolls[node as usize];
            if known.0 != *toll_number {
                *known = (*toll_number, toll(graph.places[node as usize]));
            }
            known.1
        };
        let price = |length: f32, a: f32, b: f32| length * (1.0 + a.midpoint(b));
        let (start_toll, end_toll, mut last) = (toll(from), toll(to), None);
        let reach = |visits: &mut [Visit], node: u32, cost: f32, previous| {
            let visit = &mut visits[node as usize];
            (visit.search != *number || (!visit.settled && cost < visit.cost)).then(|| {
                *visit = Visit { search: *number, settled: false, cost, previous };
                Reverse(((cost + graph.places[node as usize].distance(to)).to_bits(), node, previous))
            })
        };
        graph.index.each_along(from, from, graph.longest_link, |node, point| {
            let (place, node) = (point.centre(), node as u32);
            if from.distance(place) <= graph.longest_link && ground.is_open(from, place, radius) {
                frontier.extend(reach(
                    visits,
                    node,
                    price(from.distance(place), start_toll, toll_at(node)),
                    START,
                ));
            }
        });
        while let Some(Reverse((_, node, _))) =
            frontier.pop().filter(|next| f32::from_bits(next.0.0) < to_beat)
        {
            if std::mem::replace(&mut visits[node as usize].settled, true) {
                continue;
            }
            let (place, cost, here) =
                (graph.places[node as usize], visits[node as usize].cost, toll_at(node));
            let whole = cost + price(place.distance(to), here, end_toll);
            if place.distance(to) <= graph.longest_link
                && whole < to_beat
                && ground.is_open(place, to, radius)
            {
                (to_beat, last) = (whole, Some(node));
            }
            for (&next, link) in graph.links.neighbors_slice(node).iter().zip(graph.links.edges_slice(node)) {
                if !link.conditional || ground.is_open(place, graph.places[next as usize], radius) {
                    frontier.extend(reach(
                        visits,
                        next,
                        cost + price(link.length, here, toll_at(next)),
                        node,
                    ));
                }
            }
        }
        last.map(|node| self.trace_back(graph, node, to))
    }

    fn trace_back(&mut self, graph: &Graph, mut node: u32, goal: Vec2) -> &[Vec2] {
        self.path.clear();
        self.path.push(goal);
        while node != START {
            self.path.push(graph.places[node as usize]);
            node = self.visits[node as usize].previous;
        }
        &self.path
    }
}
