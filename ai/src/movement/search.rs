//! A* over a visibility graph, with buffers that are reused from search to search.

use std::{cell::Cell, cmp::Reverse, collections::BinaryHeap};

use skirmish_sim::{Vec2, terrain::Ground};

use super::{
    graph::Graph,
    ways::{Obstructed, Ways},
};

/// Stands for the start as a step's origin.
const START: u32 = u32::MAX;
/// Overrating the distance left by this much skips most near-ties. A path is longer by at most as much.
const GREED: f32 = 1.02;
/// The share of the longest link within which a waypoint is near.
const NEARBY: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub struct Search {
    visits: Vec<Visit>,
    /// Visits with another number are left over from earlier searches.
    number: u64,
    /// The bits of the estimated length, the waypoint, and the one before it.
    frontier: BinaryHeap<Reverse<(u32, u32, u32)>>,
    path: Vec<Vec2>,
    /// What a search under a toll set out for.
    first_goal: Vec2,
}

/// A search has tried as many waypoints as it may.
pub struct GaveUp;

/// What ground costs besides its length.
#[derive(Clone, Copy)]
pub struct Toll<'a> {
    /// How many metres a unit would rather walk than one metre at a place, less that one.
    pub at: &'a dyn Fn(Vec2) -> f32,
    /// The search that was last made under it. It is kept for as long as the unit and the toll stay as they are.
    pub search: &'a Cell<Option<u64>>,
}

/// Of a line, with these tolls at its ends.
fn price(length: f32, a: f32, b: f32) -> f32 {
    length * (1.0 + a.midpoint(b))
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    search: u64,
    settled: bool,
    cost: f32,
    previous: u32,
    toll: f32,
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
        self.find_within(graph, ground, radius, [from, to], usize::MAX).ok().flatten()
    }

    /// The same, trying no more than `patience` waypoints.
    pub fn find_within(
        &mut self,
        graph: &Graph,
        ground: Ground,
        radius: f32,
        [from, to]: [Vec2; 2],
        mut patience: usize,
    ) -> Result<Option<&[Vec2]>, GaveUp> {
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
            self.visits[node as usize] =
                Visit { search: self.number, settled: true, cost, previous, toll: 0.0 };
            if place.distance(to) <= graph.longest_link && ground.is_open(place, to, radius) {
                return Ok(Some(self.trace_back(graph, node, to)));
            }
            patience = patience.checked_sub(1).ok_or(GaveUp)?;
            for (&next, link) in graph.links.neighbors_slice(node).iter().zip(graph.links.edges_slice(node)) {
                let (visit, cost) = (&mut self.visits[next as usize], cost + link.length);
                let beaten = visit.search == self.number && (visit.settled || visit.cost <= cost);
                let onward = graph.places[next as usize];
                if !beaten && (!link.conditional || ground.is_open(place, onward, radius)) {
                    *visit = Visit { search: self.number, settled: false, cost, previous: node, toll: 0.0 };
                    self.frontier.push(Reverse((estimate(cost, onward), next, node)));
                }
            }
        }
        Ok(None)
    }

    /// The waypoint in a straight line from a place for which the walk there and `beyond` come to least.
    fn best_in_line(
        &mut self,
        graph: &Graph,
        ground: Ground,
        radius: f32,
        from: Vec2,
        beyond: impl Fn(u32) -> f32,
    ) -> Option<u32> {
        let mut best_within = |reach: f32| {
            self.begin(graph);
            graph.index.each_along(from, from, reach, |node, point| {
                let metres = from.distance(point.centre()) + beyond(node as u32);
                self.frontier.extend(metres.is_finite().then_some(Reverse((
                    metres.to_bits(),
                    node as u32,
                    START,
                ))));
            });
            let mut best_first = std::iter::from_fn(|| Some(self.frontier.pop()?.0.1));
            best_first.find(|&node| ground.is_open(from, graph.places[node as usize], radius))
        };
        // In a maze most waypoints are out of line, so the near ones will do if any of them is not.
        let near = graph.is_large.then(|| best_within(NEARBY * graph.longest_link)).flatten();
        near.or_else(|| best_within(graph.longest_link))
    }

    /// A shortest way to the root of some ways, read off them.
    pub fn follow(
        &mut self,
        (graph, ways): (&Graph, &Ways),
        ground: Ground,
        radius: f32,
        from: Vec2,
    ) -> Result<Option<&[Vec2]>, Obstructed> {
        let Some(first) = self.best_in_line(graph, ground, radius, from, |node| ways.metres(Some(node)))
        else {
            return Ok(None);
        };
        self.path.clear();
        ways.trace(graph, [Some(first), None], |a, b| ground.is_open(a, b, radius), &mut self.path)?;
        self.path.push(ways.root);
        self.path.reverse();
        Ok(Some(&self.path))
    }

    /// A way between any two places: toward one of some roots until it meets the way there from the goal. In a maze
    /// that is the shortest, and elsewhere it may not be. `None` says only that these ways give none.
    pub fn splice(
        &mut self,
        (graph, all): (&Graph, &[Ways]),
        ground: Ground,
        radius: f32,
        [from, to]: [Vec2; 2],
    ) -> Option<&[Vec2]> {
        let [first, last] = [from, to].map(|end| self.best_in_line(graph, ground, radius, end, |_| 0.0));
        let (mut best, mut least) = (None, f32::INFINITY);
        for ways in all {
            if let Some((junction, metres)) = ways.junction([first?, last?], least) {
                (best, least) = (Some((ways, junction)), metres);
            }
        }
        let ((ways, junction), is_open) = (best?, |a, b| ground.is_open(a, b, radius));
        self.path.clear();
        self.path.push(to);
        ways.trace(graph, [last, junction], is_open, &mut self.path).ok()?;
        self.path.push(ways.place(graph, junction));
        let turn = self.path.len();
        ways.trace(graph, [first, junction], is_open, &mut self.path).ok()?;
        self.path[turn..].reverse();
        Some(&self.path)
    }

    fn begin(&mut self, graph: &Graph) {
        self.visits.resize(self.visits.len().max(graph.places.len()), Visit::default());
        self.number += 1;
        self.frontier.clear();
    }

    /// The same for the way whose length and tolls come to least, if that is under `to_beat`. It takes up the
    /// search of the last call, if that was under the same toll and nothing has been searched for since.
    pub fn find_cheapest(
        &mut self,
        graph: &Graph,
        ground: Ground,
        radius: f32,
        [from, to]: [Vec2; 2],
        toll: Toll,
        mut to_beat: f32,
    ) -> Option<&[Vec2]> {
        if toll.search.get() != Some(self.number) {
            self.begin(graph);
            toll.search.set(Some(self.number));
            self.first_goal = to;
            let start_toll = (toll.at)(from);
            graph.index.each_along(from, from, graph.longest_link, |node, point| {
                let (place, length) = (point.centre(), from.distance(point.centre()));
                if length <= graph.longest_link {
                    let is_open = || ground.is_open(from, place, radius);
                    self.relax(graph, toll, [START, node as u32], [0.0, start_toll, length], is_open);
                }
            });
        }
        let (end_toll, mut last) = ((toll.at)(to), None);
        let mut try_last_leg = |visits: &[Visit], node: u32, to_beat: &mut f32| {
            let (place, visit) = (graph.places[node as usize], visits[node as usize]);
            let whole = visit.cost + price(place.distance(to), visit.toll, end_toll);
            if place.distance(to) <= graph.longest_link
                && whole < *to_beat
                && ground.is_open(place, to, radius)
            {
                (*to_beat, last) = (whole, Some(node));
            }
        };
        graph.index.each_along(to, to, graph.longest_link, |node, _| {
            if self.visits[node].search == self.number && self.visits[node].settled {
                try_last_leg(&self.visits, node as u32, &mut to_beat);
            }
        });
        // The frontier is in order for the first goal, so for this one an estimate may be too high by this much.
        let slack = self.first_goal.distance(to);
        while let Some(&Reverse((estimate, node, _))) = self.frontier.peek()
            && f32::from_bits(estimate) - slack < to_beat
        {
            self.frontier.pop();
            if std::mem::replace(&mut self.visits[node as usize].settled, true) {
                continue;
            }
            try_last_leg(&self.visits, node, &mut to_beat);
            let (place, visit) = (graph.places[node as usize], self.visits[node as usize]);
            for (&next, link) in graph.links.neighbors_slice(node).iter().zip(graph.links.edges_slice(node)) {
                let is_open =
                    || !link.conditional || ground.is_open(place, graph.places[next as usize], radius);
                self.relax(graph, toll, [node, next], [visit.cost, visit.toll, link.length], is_open);
            }
        }
        last.map(|node| self.trace_back(graph, node, to))
    }

    /// Takes a link, from a place of this cost and toll, if it is the cheapest way yet to its other end.
    #[inline]
    fn relax(
        &mut self,
        graph: &Graph,
        toll: Toll,
        [previous, node]: [u32; 2],
        [cost, toll_here, length]: [f32; 3],
        is_open: impl FnOnce() -> bool,
    ) {
        let (visit, place) = (&mut self.visits[node as usize], graph.places[node as usize]);
        if visit.search != self.number {
            *visit = Visit {
                search: self.number,
                cost: f32::INFINITY,
                toll: (toll.at)(place),
                ..Visit::default()
            };
        }
        let cost = cost + price(length, toll_here, visit.toll);
        if !visit.settled && cost < visit.cost && is_open() {
            (visit.cost, visit.previous) = (cost, previous);
            self.frontier.push(Reverse(((cost + place.distance(self.first_goal)).to_bits(), node, previous)));
        }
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
