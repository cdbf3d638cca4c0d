//! Walls, cover and pits: finding those near a line, and moving and looking among them.

use std::ops::ControlFlow;

use glam::Vec2;

use crate::{
    defs::{Arena, Obstacle},
    geometry::{Aabb, Footprint, Touch},
    grid::Cells,
    ids::ObstacleId,
};

/// How high a destroyed obstacle lies.
const RUBBLE_HEIGHT: f32 = 0.3;
/// Lines treat obstacles as this much larger, so that none slips between two that meet at a corner.
pub(crate) const SEAL: f32 = 0.001;
/// With this few footprints, looking at all of them beats finding their cells.
const FEW: usize = 12;

/// Footprints filed by the cells that they touch.
#[derive(Clone, Debug)]
pub struct FootprintIndex {
    footprints: Vec<Footprint>,
    cells: Cells,
    starts: Vec<u32>,
    filed: Vec<u32>,
}

impl FootprintIndex {
    pub fn new(footprints: Vec<Footprint>, arena: Vec2) -> Self {
        let cells =
            Cells::covering(Aabb::spanning(Vec2::ZERO, arena), 1.0, (4 * footprints.len()).min(1 << 18));
        let mut pairs = Vec::new();
        for (index, footprint) in footprints.iter().enumerate() {
            let [(left, bottom), (right, top)] = footprint.extent().map(|corner| cells.locate(corner));
            for row in bottom..=top {
                let touches =
                    |&column: &usize| cells.area(column, row).is_none_or(|cell| footprint.may_touch(cell));
                let columns = (left..=right).filter(touches);
                pairs.extend(columns.map(|column| ((row * cells.columns + column) as u32, index as u32)));
            }
        }
        pairs.sort_unstable();
        let starts =
            (0..=cells.count() as u32).map(|cell| pairs.partition_point(|pair| pair.0 < cell) as u32);
        Self { footprints, cells, starts: starts.collect(), filed: pairs.iter().map(|pair| pair.1).collect() }
    }

    pub fn footprints(&self) -> &[Footprint] {
        &self.footprints
    }

    /// Visits every footprint within `margin` of the segment, and some others, maybe more than once each, until
    /// `visit` breaks.
    #[inline]
    pub fn along<T>(
        &self,
        from: Vec2,
        to: Vec2,
        margin: f32,
        mut visit: impl FnMut(usize, &Footprint) -> ControlFlow<T>,
    ) -> Option<T> {
        if self.footprints.is_empty() {
            return None;
        }
        let area = Aabb::spanning(from, to).grown(margin);
        let mut offer = |index: usize| {
            let footprint = &self.footprints[index];
            if footprint.bounds().overlaps(area) {
                visit(index, footprint)
            } else {
                ControlFlow::Continue(())
            }
        };
        if self.footprints.len() <= FEW {
            return (0..self.footprints.len()).try_for_each(offer).break_value();
        }
        let (bottom, top) = (self.cells.locate(area.min).1, self.cells.locate(area.max).1);
        let delta = to - from;
        (0..=top - bottom)
            .try_for_each(|step| {
                // Going outward from `from` finds a blocker sooner.
                let row = if delta.y < 0.0 { top - step } else { bottom + step };
                let (mut left, mut right) = (area.min.x, area.max.x);
                if top > bottom && delta.y != 0.0 {
                    let x_at = |y: f32| from.x + delta.x * ((y - from.y) / delta.y).clamp(0.0, 1.0);
                    let low = if row == bottom { area.min.y } else { self.cells.row_bottom(row) };
                    let high = if row == top { area.max.y } else { self.cells.row_bottom(row + 1) };
                    let (a, b) = (x_at(low - margin - SEAL), x_at(high + margin + SEAL));
                    (left, right) = (a.min(b) - margin - SEAL, a.max(b) + margin + SEAL);
                }
                let cell = |x: f32| row * self.cells.columns + self.cells.locate(Vec2::new(x, 0.0)).0;
                let run = self.starts[cell(left)] as usize..self.starts[cell(right) + 1] as usize;
                self.filed[run].iter().try_for_each(|&index| offer(index as usize))
            })
            .break_value()
    }

    /// [`Self::along`], to the end.
    #[inline]
    pub fn each_along(&self, from: Vec2, to: Vec2, margin: f32, mut visit: impl FnMut(usize, &Footprint)) {
        self.along::<()>(from, to, margin, |index, footprint| {
            visit(index, footprint);
            ControlFlow::Continue(())
        });
    }

    /// Whether `test` holds for any footprint that [`Self::along`] visits.
    #[inline]
    pub fn any_along(
        &self,
        from: Vec2,
        to: Vec2,
        margin: f32,
        test: impl Fn(usize, &Footprint) -> bool,
    ) -> bool {
        let stop_at = |index, footprint: &Footprint| {
            if test(index, footprint) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.along(from, to, margin, stop_at).is_some()
    }
}

/// The arena's fixed shape. Its index holds the obstacles, then the pits.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub size: Vec2,
    pub index: FootprintIndex,
    pub obstacles: Vec<Obstacle>,
    /// How many of the last obstacles are doors.
    doors: usize,
}

impl Terrain {
    pub fn new(arena: &Arena) -> Self {
        let footprints =
            arena.obstacles.iter().map(|obstacle| &obstacle.footprint).chain(&arena.pits).cloned();
        let index = FootprintIndex::new(footprints.collect(), arena.size);
        Self { size: arena.size, index, obstacles: arena.obstacles.clone(), doors: arena.doors.len() }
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
        &self.index.footprints[self.obstacles.len()..]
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
            && !self.terrain.index.any_along(at, at, radius, touches)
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
