//! How bodies that would overlap at the end of their steps make room for each other.

use glam::Vec2;
use wide::f32x4;

use crate::{
    greater,
    grid::ONE_CELL,
    ids::{TeamId, UnitId},
    state::Scene,
};

/// Metres by which bodies may overlap and be left alone, so that rounding does not keep them jostling.
const GIVE: f32 = 0.001;
/// Pushes from neighbours are summed as whole multiples of this, so that their order can't matter.
const GRAIN: f32 = 1.0 / 1_048_576.0;

/// Where everybody means to be at the end of this tick.
pub struct Goals<'a> {
    scene: Scene<'a>,
    /// By unit. `None` for a body that stands firm.
    steps: &'a [Option<Vec2>],
    longest: f32,
    /// In a small battle all the units, as testing each beats any search. Else none.
    few: &'a [(UnitId, TeamId)],
    places: &'a [[[f32; 4]; 2]],
}

/// Room for the x and y of the goals in a small battle, in fours.
pub type Places = [[[f32; 4]; 2]; ONE_CELL / 4];

impl<'a> Goals<'a> {
    #[inline]
    pub fn new(scene: Scene<'a>, steps: &'a [Option<Vec2>], longest: f32, room: &'a mut Places) -> Self {
        let few = scene.state.grid.few();
        let places = &mut room[..few.len().div_ceil(4)];
        for (four, units) in places.iter_mut().zip(few.chunks(4)) {
            let goal = |&(id, _): &(UnitId, TeamId)| {
                scene.body(id).position + steps[id.index()].unwrap_or(Vec2::ZERO)
            };
            let goals = [0, 1, 2, 3].map(|lane| units.get(lane).map_or(Vec2::INFINITY, goal));
            *four = [goals.map(|goal| goal.x), goals.map(|goal| goal.y)];
        }
        Self { scene, steps, longest, few, places }
    }

    /// How far a body of this radius must give way to those that it would overlap at `goal`.
    #[inline(always)]
    pub fn separation(&self, id: UnitId, radius: f32, goal: Vec2, is_announced: bool) -> Option<Vec2> {
        let reach = radius + self.scene.book.widest_body;
        // If its step is the one that it announced, one of those that it finds is itself.
        if self.few.is_empty() {
            let reach = reach + self.longest;
            let is_alone = is_announced && !self.scene.state.grid.may_hold_two(goal, reach);
            return if is_alone { None } else { self.among_many(id, goal, reach) };
        }
        let mut near = 0_u32;
        for [x, y] in self.places.iter().rev() {
            let (x, y) = (f32x4::from_array(*x) - goal.x, f32x4::from_array(*y) - goal.y);
            near = near << 4 | (x * x + y * y).simd_le(f32x4::splat(reach * reach)).to_bitmask();
        }
        let is_alone = is_announced && near & near.wrapping_sub(1) == 0;
        if is_alone { None } else { self.among_few(id, goal, near) }
    }

    #[inline(never)]
    fn among_few(&self, id: UnitId, goal: Vec2, mut near: u32) -> Option<Vec2> {
        let mut total = None;
        // Leaving itself out here spares the loop a branch that can't be guessed. The units are in order.
        near &= !(1 << self.few.iter().filter(|other| other.0 < id).count());
        while near != 0 {
            self.give_way([id, self.few[near.trailing_zeros() as usize].0], goal, &mut total);
            near &= near - 1;
        }
        self.in_metres(id, total)
    }

    #[inline(never)]
    fn among_many(&self, id: UnitId, goal: Vec2, reach: f32) -> Option<Vec2> {
        let mut total = None;
        self.scene.state.grid.within(goal, reach, |entry, _| {
            if entry.unit != id {
                self.give_way([id, entry.unit], goal, &mut total);
            }
        });
        self.in_metres(id, total)
    }

    /// Adds, in grains, how far a body gives way to another if they overlap.
    #[inline(always)]
    fn give_way(&self, [id, other_id]: [UnitId; 2], goal: Vec2, total: &mut Option<(i64, i64)>) {
        let scene = self.scene;
        let (body, other, its_step) = (scene.body(id), scene.body(other_id), self.steps[other_id.index()]);
        let offset = goal - (other.position + its_step.unwrap_or(Vec2::ZERO));
        let apart = body.radius + other.radius;
        if offset.length_squared() >= (apart - GIVE) * (apart - GIVE) {
            return;
        }
        let distance = offset.length();
        let away = if distance > 1e-6 { offset / distance } else { any_way_apart(scene, id, other_id) };
        let weight = |body| greater(scene.book.form_of(body).weight, 1.0);
        let share = its_step.map_or(1.0, |_| weight(other) / (weight(other) + weight(body)));
        let nudge = away * ((apart - distance) * share / GRAIN);
        let sum = total.get_or_insert((0, 0));
        *sum = (sum.0 + nudge.x as i64, sum.1 + nudge.y as i64);
    }

    #[inline(always)]
    fn in_metres(&self, id: UnitId, total: Option<(i64, i64)>) -> Option<Vec2> {
        total.map(|(x, y)| {
            (Vec2::new(x as f32, y as f32) * GRAIN).clamp_length_max(self.scene.body(id).radius)
        })
    }
}

/// Opposite directions for two bodies on exactly one spot.
#[cold]
fn any_way_apart(scene: Scene, id: UnitId, other: UnitId) -> Vec2 {
    let (mine, theirs) = (scene.unit(id).key, scene.unit(other).key);
    crate::heading(((mine ^ theirs) % 360) as f32) * if mine < theirs { 1.0 } else { -1.0 }
}
