//! Finding a way: the shortest, or the cheapest where some ground has a toll.

use std::cell::RefCell;

use skirmish_sim::{Vec2, observation::Observation, terrain::Ground};

use super::{
    atlas::Atlas,
    graph::room_for,
    search::{Search, Toll},
};

/// Metres between the places at which a toll is read along a line, and the most such places.
const TOLL_STEP: f32 = 2.0;
const MOST_TOLL_STEPS: f32 = 32.0;
/// A straight way whose tolls come to less than this many metres is not worth a search for a better.
const SLIGHT_TOLL: f32 = 1.0;
/// The waypoints that one of an army tries before it goes by the ways that they all share.
const PATIENCE: usize = 200;

#[derive(Clone, Copy)]
pub struct Navigator<'a> {
    pub atlas: &'a Atlas,
    pub search: &'a RefCell<Search>,
}

/// The sum of something over each metre of a line.
pub fn along(from: Vec2, to: Vec2, read: impl Fn(Vec2) -> f32) -> f32 {
    let length = from.distance(to);
    let steps = (length / TOLL_STEP).ceil().clamp(1.0, MOST_TOLL_STEPS);
    (0..steps as u32).map(|step| read(from.lerp(to, (step as f32 + 0.5) / steps))).sum::<f32>() * length
        / steps
}

impl Navigator<'_> {
    /// Hands over the waypoints from the unit to near `goal`, the last first, unless there is no way.
    pub fn find<T>(
        self,
        seen: &Observation,
        goal: Vec2,
        toll: Option<Toll>,
        take: impl FnOnce(&[Vec2]) -> T,
    ) -> Option<T> {
        self.find_over(seen.ground(), seen, goal, toll, take)
    }

    /// The same over ground that is not as it stands.
    pub fn find_over<T>(
        self,
        ground: Ground,
        seen: &Observation,
        goal: Vec2,
        toll: Option<Toll>,
        take: impl FnOnce(&[Vec2]) -> T,
    ) -> Option<T> {
        let (from, radius) = (seen.body.position, seen.body.radius);
        let end = room_for(ground, goal, radius)?;
        let straight = ground.is_open(from, end, radius);
        let direct = toll.filter(|_| straight).map_or(0.0, |toll| along(from, end, toll.at));
        if straight && direct < SLIGHT_TOLL {
            return Some(take(&[end]));
        }
        let (graph, mut search) =
            (self.atlas.graph(ground.terrain, radius, toll.is_some())?, self.search.borrow_mut());
        if toll.is_none()
            && let Some(ways) = self.atlas.ways_to(ground.terrain, radius, [goal, end])
            && let Ok(path) = search.follow((graph, ways), ground, radius, from)
        {
            return path.map(take);
        }
        if toll.is_none() && self.atlas.is_too_much(graph) {
            if let Ok(path) = search.find_within(graph, ground, radius, [from, end], PATIENCE) {
                return path.map(take);
            }
            let hubs = self.atlas.ways_to_hubs(ground.terrain, graph, radius);
            if let Some(path) = search.splice((graph, hubs), ground, radius, [from, end]) {
                return Some(take(path));
            }
        }
        let path = match toll {
            None => search.find(graph, ground, radius, from, end),
            Some(toll) => {
                let to_beat =
                    if straight { from.distance(end) + direct - SLIGHT_TOLL } else { f32::INFINITY };
                search.find_cheapest(graph, ground, radius, [from, end], toll, to_beat)
            }
        };
        match path {
            Some(path) => Some(take(path)),
            None => straight.then(|| take(&[end])),
        }
    }
}
