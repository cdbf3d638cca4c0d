//! Finding the footprints near a line.

use std::ops::ControlFlow;

use glam::Vec2;
use wide::f32x4;

use crate::{
    cells::Cells,
    geometry::{Aabb, Footprint},
};

/// Lines treat obstacles as this much larger, so that none slips between two that meet at a corner.
pub(crate) const SEAL: f32 = 0.001;
/// Metres by which a line must clear a box to be sure to miss it, whatever the rounding at 10 km.
const SURE_MISS: f32 = 0.02;
/// With this few footprints, looking at all of them beats finding their cells.
const FEW: usize = u32::BITS as usize;

/// Footprints filed by the cells that they touch.
#[derive(Clone, Debug)]
pub struct FootprintIndex {
    footprints: Vec<Footprint>,
    /// If they are few: the x and y of the centres and half sizes of their bounds, four at a time.
    fours: Vec<[f32x4; 4]>,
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
        let four = |four: &[Footprint]| {
            // A spare lane has less than no size, so that nothing touches it.
            let parts = |lane: usize| {
                four.get(lane).map_or([0.0, 0.0, f32::MIN, f32::MIN], |footprint| {
                    let (centre, half) = (footprint.centre(), footprint.bounds().size() / 2.0);
                    [centre.x, centre.y, half.x, half.y]
                })
            };
            std::array::from_fn(|part| f32x4::from_array(std::array::from_fn(|lane| parts(lane)[part])))
        };
        let fours = footprints.chunks(4).take_while(|_| footprints.len() <= FEW).map(four).collect();
        Self {
            footprints,
            fours,
            cells,
            starts: starts.collect(),
            filed: pairs.iter().map(|pair| pair.1).collect(),
        }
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
        if self.footprints.len() > FEW {
            return self.through_cells(from, to, margin, visit);
        }
        let mut near = self.near_few(from, to, margin);
        while near != 0 {
            let index = near.trailing_zeros() as usize;
            if let ControlFlow::Break(found) = visit(index, &self.footprints[index]) {
                return Some(found);
            }
            near &= near - 1;
        }
        None
    }

    /// A bit for each footprint whose bounds, with a margin, the segment touches.
    #[inline]
    fn near_few(&self, from: Vec2, to: Vec2, margin: f32) -> u32 {
        let (middle, half, margin) = (from.midpoint(to), (to - from) / 2.0, margin + SURE_MISS);
        let mut near = 0;
        for &[x, y, width, height] in self.fours.iter().rev() {
            let (x, y, width, height) = (x - middle.x, y - middle.y, width + margin, height + margin);
            let overlaps = x.abs().simd_le(width + half.x.abs()) & y.abs().simd_le(height + half.y.abs());
            let crosses =
                (x * half.y - y * half.x).abs().simd_le(width * half.y.abs() + height * half.x.abs());
            near = near << 4 | (overlaps & crosses).to_bitmask();
        }
        near
    }

    #[inline(never)]
    fn through_cells<T>(
        &self,
        from: Vec2,
        to: Vec2,
        margin: f32,
        mut visit: impl FnMut(usize, &Footprint) -> ControlFlow<T>,
    ) -> Option<T> {
        let area = Aabb::spanning(from, to).grown(margin);
        let mut offer = |index: usize| {
            let footprint = &self.footprints[index];
            if footprint.bounds().overlaps(area) {
                visit(index, footprint)
            } else {
                ControlFlow::Continue(())
            }
        };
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
