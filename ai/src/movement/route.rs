//! Following a way from think to think, and planning again only when that is needed.

use arrayvec::ArrayVec;
use skirmish_sim::{Ticks, Vec2, intent::Movement, observation::Observation};

use super::{graph::Atlas, search::Search};

/// Seconds before a goal that could not be reached is tried again, or cover that may have fallen is looked at.
const RETRY: f32 = 2.0;
/// How many waypoints are kept. A long way is planned again when they run out.
const KEPT: usize = 10;
/// How many of those are tried for a short cut.
const SHORT_CUTS: usize = 4;
/// A goal that has moved by less than this share of its distance is reached by the same way.
const GOAL_DRIFT: f32 = 0.15;
/// The same in metres, for a near one.
const LEAST_DRIFT: f32 = 0.5;
/// A goal with no room is reached this many of the body's radii away, and [`NEAR_METRES`] more.
const NEAR_RADII: f32 = 4.0;
const NEAR_METRES: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The next waypoints, the first one last.
    ahead: ArrayVec<Vec2, KEPT>,
    goal: Vec2,
    planned_at: Ticks,
    failed: bool,
}

impl Route {
    pub fn waypoints(&self) -> impl Iterator<Item = Vec2> {
        self.ahead.iter().rev().copied()
    }

    #[inline]
    pub fn forget(&mut self) {
        self.ahead.clear();
    }

    /// How to move toward `goal` now, or `None` if there is no way there.
    #[inline]
    pub fn toward(
        &mut self,
        goal: Vec2,
        seen: &Observation,
        atlas: &Atlas,
        search: &mut Search,
    ) -> Option<Movement> {
        let (ground, from, radius) = (seen.ground(), seen.body.position, seen.body.radius);
        let goal = ground.inside(radius).nearest(goal);
        if ground.is_open(from, goal, radius) {
            self.ahead.clear();
            return Some(Movement::To { first: goal, then: goal });
        }
        self.round_walls(goal, seen, atlas, search)
    }

    fn round_walls(
        &mut self,
        goal: Vec2,
        seen: &Observation,
        atlas: &Atlas,
        search: &mut Search,
    ) -> Option<Movement> {
        let (ground, from, radius) = (seen.ground(), seen.body.position, seen.body.radius);
        let same_goal = self.goal.distance(goal) <= (GOAL_DRIFT * from.distance(goal)).max(LEAST_DRIFT);
        let old = seen.now - self.planned_at > seen.book.rules().ticks(RETRY);
        if self.failed && same_goal && !old {
            return None;
        }
        // Skip to the furthest of the next few waypoints that is in a straight line.
        let nearest = self.ahead.len().saturating_sub(SHORT_CUTS)..self.ahead.len();
        let open = nearest.into_iter().find(|&place| ground.is_open(from, self.ahead[place], radius));
        self.ahead.truncate(open.map_or(0, |place| place + 1));
        let near = NEAR_RADII * radius + NEAR_METRES;
        let used_up =
            self.ahead.len() < 2 && self.ahead.first().is_none_or(|last| last.distance(self.goal) > near);
        if used_up || !same_goal || (old && !ground.durability.is_empty()) {
            (self.goal, self.planned_at) = (goal, seen.now);
            self.ahead.clear();
            let end = ground
                .room_near(goal, radius, near, true)
                .or_else(|| ground.room_near(goal, radius, near, false));
            match end {
                Some(end) if ground.is_open(from, end, radius) => self.ahead.push(end),
                Some(end) => {
                    let path = atlas
                        .graph(ground.terrain, radius)
                        .and_then(|graph| search.find(graph, ground, radius, from, end));
                    let path = path.unwrap_or_default();
                    self.ahead
                        .extend(path[path.len().saturating_sub(self.ahead.capacity())..].iter().copied());
                }
                None => {}
            }
            self.failed = self.ahead.is_empty();
        }
        let mut waypoints = self.waypoints();
        let first = waypoints.next()?;
        Some(Movement::To { first, then: waypoints.next().unwrap_or(first) })
    }
}
