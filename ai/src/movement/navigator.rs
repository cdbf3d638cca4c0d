//! Finding a way: the shortest, or the cheapest where some ground has a toll.

use std::cell::RefCell;

use skirmish_sim::{Vec2, observation::Observation, terrain::Ground};

use super::{
    atlas::Atlas,
    search::{Search, Toll},
};

/// A goal with no room is reached this many of the body's radii away, and [`NEAR_METRES`] more.
const NEAR_RADII: f32 = 4.0;
const NEAR_METRES: f32 = 1.0;
/// Metres between the places at which a toll is read along a line, and the most such places.
const TOLL_STEP: f32 = 2.0;
const MOST_TOLL_STEPS: f32 = 32.0;
/// A straight way whose tolls come to less than this many metres is not worth a search for a better.
const SLIGHT_TOLL: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Navigator<'a> {
    pub atlas: &'a Atlas,
    pub search: &'a RefCell<Search>,
}

/// How near a goal with no room a body of this radius has to get.
pub fn near_enough(radius: f32) -> f32 {
    NEAR_RADII * radius + NEAR_METRES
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
        let room = |same_side| ground.room_near(goal, radius, near_enough(radius), same_side);
        let end = room(true).or_else(|| room(false))?;
        let straight = ground.is_open(from, end, radius);
        let direct = toll.filter(|_| straight).map_or(0.0, |toll| along(from, end, toll.at));
        if straight && direct < SLIGHT_TOLL {
            return Some(take(&[end]));
        }
        let (graph, mut search) =
            (self.atlas.graph(ground.terrain, radius, toll.is_some())?, self.search.borrow_mut());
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
