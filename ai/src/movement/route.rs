//! Following a way from think to think, and planning again only when that is needed.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Ticks, Vec2, intent::Movement, observation::Observation};

use super::{graph::near_enough, navigator::Navigator, search::Toll};

/// Seconds before a goal that could not be reached is tried again, or cover that may have fallen is looked at.
const RETRY: f32 = 2.0;
/// The same for a way round danger, which moves.
const RETHINK_DANGER: f32 = 1.0;
/// How many waypoints are kept. A long way is planned again when they run out.
const KEPT: usize = 10;
/// How many of those are tried for a short cut.
const SHORT_CUTS: usize = 4;
/// On a way round danger, a short cut is taken only from within this many metres of a waypoint.
const WAYPOINT_REACHED: f32 = 1.0;
/// A goal that has moved by less than this share of its distance is reached by the same way.
const GOAL_DRIFT: f32 = 0.15;
/// The same in metres, for a near one.
const LEAST_DRIFT: f32 = 0.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Route {
    /// The next waypoints, the first one last.
    ahead: Vec<Vec2>,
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

    /// Has it plan afresh, as the ground has changed.
    pub fn reconsider(&mut self) {
        self.ahead.clear();
        self.failed = false;
    }

    /// A fresh one that has this one's room.
    pub fn emptied(mut self) -> Self {
        self.ahead.clear();
        Self { ahead: self.ahead, ..Self::default() }
    }

    /// Whether it is on its way round something.
    pub fn is_roundabout(&self) -> bool {
        self.ahead.len() > 1
    }

    /// How to move toward `goal` now, or `None` if there is no way there.
    #[inline]
    pub fn toward(
        &mut self,
        goal: Vec2,
        seen: &Observation,
        navigator: Navigator,
        toll: Option<Toll>,
    ) -> Option<Movement> {
        let (ground, from, radius) = (seen.ground(), seen.body.position, seen.body.radius);
        let goal = ground.inside(radius).nearest(goal);
        if toll.is_none() && ground.is_open(from, goal, radius) {
            self.ahead.clear();
            return Some(Movement::To { first: goal, then: goal });
        }
        self.follow(goal, seen, navigator, toll)
    }

    fn follow(
        &mut self,
        goal: Vec2,
        seen: &Observation,
        navigator: Navigator,
        toll: Option<Toll>,
    ) -> Option<Movement> {
        let (ground, from, radius) = (seen.ground(), seen.body.position, seen.body.radius);
        let same_goal = self.goal.distance(goal) <= (GOAL_DRIFT * from.distance(goal)).max(LEAST_DRIFT);
        let is_older = |seconds| seen.now - self.planned_at > seen.book.rules().ticks(seconds);
        let old = is_older(RETRY);
        if self.failed && same_goal && !old {
            return None;
        }
        let outdated =
            if toll.is_some() { is_older(RETHINK_DANGER) } else { old && !ground.durability.is_empty() };
        // Skip to the furthest of the next few waypoints that is in a straight line.
        let reached = self.ahead.last().is_some_and(|next| next.distance(from) < WAYPOINT_REACHED);
        let tried = if toll.is_some() { 1 + usize::from(reached) } else { SHORT_CUTS };
        let mut nearest = self.ahead.len().saturating_sub(tried)..self.ahead.len();
        let open = nearest.find(|&index| ground.is_open(from, self.ahead[index], radius));
        self.ahead.truncate(open.map_or(0, |index| index + 1));
        let used_up = self.ahead.len() < 2
            && self.ahead.first().is_none_or(|last| last.distance(self.goal) > near_enough(radius));
        if used_up || !same_goal || outdated {
            (self.goal, self.planned_at) = (goal, seen.now);
            self.ahead.clear();
            let keep_first_few = |path: &[Vec2]| self.ahead.extend(&path[path.len().saturating_sub(KEPT)..]);
            navigator.find(seen, goal, toll, keep_first_few);
            self.failed = self.ahead.is_empty();
        } else if self.ahead.len() == 1 && ground.is_open(from, goal, radius) {
            self.ahead[0] = goal;
        }
        let mut waypoints = self.waypoints();
        let first = waypoints.next()?;
        Some(Movement::To { first, then: waypoints.next().unwrap_or(first) })
    }
}
