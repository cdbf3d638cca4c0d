//! Walls, cover and pits: moving and looking among them.

use std::ops::ControlFlow;

use glam::Vec2;

pub use crate::footprints::FootprintIndex;
pub(crate) use crate::footprints::SEAL;
use crate::{
    defs::{Arena, Obstacle},
    elbow_room::ElbowRoom,
    geometry::{Aabb, Footprint, Touch},
    ids::ObstacleId,
};

/// How high a destroyed obstacle lies.
const RUBBLE_HEIGHT: f32 = 0.3;

/// The arena's fixed shape. Its index holds the obstacles, then the pits.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub size: Vec2,
    pub index: FootprintIndex,
    pub obstacles: Vec<Obstacle>,
    room: ElbowRoom,
    /// How many of the last obstacles are doors.
    doors: usize,
}

impl Terrain {
    pub fn new(arena: &Arena) -> Self {
        let footprints =
            arena.obstacles.iter().map(|obstacle| &obstacle.footprint).chain(&arena.pits).cloned();
        let index = FootprintIndex::new(footprints.collect(), arena.size);
        Self {
            size: arena.size,
            room: ElbowRoom::new(index.footprints(), arena.size),
            index,
            obstacles: arena.obstacles.clone(),
            doors: arena.doors.len(),
        }
    }

    /// The durability of each obstacle once all that can be destroyed is: see [`Ground::durability`].
    pub fn razed(&self) -> Vec<f32> {
        self.obstacles.iter().map(|obstacle| f32::from(obstacle.durability.is_infinite())).collect()
    }

    /// The same with everything whole and every door open.
    pub fn unbarred(&self) -> Vec<f32> {
        [vec![1.0; self.obstacles.len() - self.doors], vec![-1.0; self.doors]].concat()
    }

    pub fn pits(&self) -> &[Footprint] {
        &self.index.footprints()[self.obstacles.len()..]
    }
}

/// What stops a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barriers {
    /// Walls and the edges of pits: nobody walks into one.
    Walking,
    /// Walls alone.
    Pushed,
}

/// The terrain with its cover as worn as it is now. Every unit knows all of this.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    pub terrain: &'a Terrain,
    /// By obstacle. Empty when nothing can be destroyed. An open door has what is left of it below zero.
    pub durability: &'a [f32],
}

impl Ground<'_> {
    /// Whether the footprint at `index` is still there. Pits always are.
    #[inline]
    pub fn stands(&self, index: usize) -> bool {
        self.durability.get(index).is_none_or(|&left| left > 0.0)
    }

    /// The height of the footprint at `index`, or `None` for a pit or an open door.
    #[inline]
    pub fn height(&self, index: usize) -> Option<f32> {
        let height = self.terrain.obstacles.get(index)?.height;
        if self.stands(index) {
            Some(height)
        } else {
            (self.durability[index] == 0.0).then(|| height.min(RUBBLE_HEIGHT))
        }
    }

    #[inline]
    fn bars(&self, index: usize, barriers: Barriers) -> bool {
        if index < self.terrain.obstacles.len() { self.stands(index) } else { barriers == Barriers::Walking }
    }

    /// An obstacle in the way of the line between two points at these heights.
    #[inline]
    pub fn blocker(&self, from: Vec2, from_height: f32, to: Vec2, to_height: f32) -> Option<ObstacleId> {
        self.terrain.index.along(from, to, SEAL, |index, footprint| {
            let line = |share: f32| from_height + (to_height - from_height) * share;
            match (self.height(index), footprint.clip(from, to - from, SEAL)) {
                (Some(height), Some((enter, leave))) if line(enter).min(line(leave)) <= height => {
                    ControlFlow::Break(ObstacleId::from_index(index))
                }
                _ => ControlFlow::Continue(()),
            }
        })
    }

    /// The height at `to` below which obstacles hide everything from an eye at `from`.
    #[inline]
    pub fn shadow(&self, from: Vec2, eye: f32, to: Vec2) -> f32 {
        let mut top = 0.0_f32;
        let unending = self.terrain.index.along(from, to, SEAL, |index, footprint| {
            if let (Some(height), Some((enter, leave))) =
                (self.height(index), footprint.clip(from, to - from, SEAL))
            {
                let clearing = |share: f32| eye + (height - eye) / share.max(1e-6);
                top = top.max(clearing(enter)).max(clearing(leave));
            }
            if top.is_infinite() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        unending.map_or(top, |()| f32::INFINITY)
    }

    /// Where the centre of a body may be, as far as the arena's edge goes.
    #[inline]
    pub fn inside(&self, radius: f32) -> Aabb {
        let margin = Vec2::splat(radius).min(self.terrain.size / 2.0);
        Aabb { min: margin, max: self.terrain.size - margin }
    }

    /// Whether nothing that is or was there lies within `reach` of a place. A no proves nothing.
    #[inline]
    pub(crate) fn is_plainly_clear(&self, at: Vec2, reach: f32) -> bool {
        self.terrain.index.footprints().is_empty() || reach < self.terrain.room.at(at)
    }

    /// The first thing that a moving body touches, the arena's edge included.
    #[inline]
    pub fn sweep(&self, from: Vec2, delta: Vec2, radius: f32, barriers: Barriers) -> Option<Touch> {
        self.sweep_past(from, delta, radius, barriers, || {})
    }

    /// [`Self::sweep`], which also calls `passing` for each footprint that is near the way.
    #[inline]
    pub(crate) fn sweep_past(
        &self,
        from: Vec2,
        delta: Vec2,
        radius: f32,
        barriers: Barriers,
        mut passing: impl FnMut(),
    ) -> Option<Touch> {
        let mut first: Option<Touch> = None;
        let mut offer = |touch: Touch| {
            if first.is_none_or(|first| touch.share < first.share) {
                first = Some(touch);
            }
        };
        let (inside, to) = (self.inside(radius), from + delta);
        if !inside.contains(to) {
            for (axis, normal) in [Vec2::X, Vec2::Y].into_iter().enumerate() {
                let share = |edge: f32| ((edge - from[axis]) / delta[axis]).max(0.0);
                if to[axis] < inside.min[axis] && delta[axis] < 0.0 {
                    offer(Touch { share: share(inside.min[axis]), normal });
                } else if to[axis] > inside.max[axis] && delta[axis] > 0.0 {
                    offer(Touch { share: share(inside.max[axis]), normal: -normal });
                }
            }
        }
        self.terrain.index.each_along(from, to, radius, |index, footprint| {
            passing();
            if self.bars(index, barriers)
                && let Some(touch) = footprint.sweep(from, delta, radius)
            {
                offer(touch);
            }
        });
        first
    }

    /// How far a body reaches into the barrier that it overlaps most, and the way out. Zeros if it overlaps none.
    pub(crate) fn deepest_overlap(&self, at: Vec2, radius: f32, barriers: Barriers) -> (f32, Vec2) {
        let mut deepest = (0.0, Vec2::ZERO);
        self.terrain.index.each_along(at, at, radius, |index, footprint| {
            let out = at - footprint.nearest(at);
            let depth = radius - out.length();
            if depth > deepest.0 && self.bars(index, barriers) {
                deepest = (depth, out.normalize_or_zero());
            }
        });
        deepest
    }

    /// Whether a body can walk straight from one place to the other. The arena's edge is not counted.
    #[inline]
    pub fn is_open(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let blocks = |index, footprint: &Footprint| {
            self.stands(index) && footprint.sweep(from, to - from, radius).is_some()
        };
        !self.terrain.index.any_along(from, to, radius, blocks)
    }

    /// Whether a body could stand here, clear of walls, pits and the arena's edge.
    pub fn has_room(&self, at: Vec2, radius: f32) -> bool {
        let touches = |index, footprint: &Footprint| {
            self.stands(index) && footprint.nearest(at).distance(at) < (radius - 1e-4).max(1e-6)
        };
        2.0 * radius <= self.terrain.size.min_element()
            && self.inside(radius).contains(at)
            && (self.is_plainly_clear(at, radius) || !self.terrain.index.any_along(at, at, radius, touches))
    }

    /// A place with room for a body, as near to `at` as a coarse search finds, and no further than `within`.
    /// With `same_side`, no wall lies between the two.
    pub fn room_near(&self, at: Vec2, radius: f32, within: f32, same_side: bool) -> Option<Vec2> {
        let mut distance = 0.0;
        while distance <= within {
            let found = (0..if distance > 0.0 { 16 } else { 1 })
                .map(|step| at + crate::heading(step as f32 * 22.5) * distance)
                .find(|&place| {
                    self.has_room(place, radius)
                        && !(same_side && self.blocker(at, 0.0, place, 0.0).is_some())
                });
            if found.is_some() {
                return found;
            }
            distance = distance * 1.2 + radius.max(0.05) / 4.0;
        }
        None
    }
}
