//! Phase 4: moves are swept against walls and bodies; pushed bodies rebound, and fall into pits.
//!
//! Every body is moved from the same starting picture, so none gains from its place in the list, and the
//! work can be shared between threads.

use std::ops::ControlFlow;

use glam::Vec2;

use super::separation::{Goals, Places};
use crate::{
    Event,
    geometry::{Aabb, sweep_circles},
    ids::UnitId,
    ledger::Ledger,
    resolve::authority,
    rulebook::Rulebook,
    state::{Scene, State},
    terrain::{Barriers, Ground},
    unit::Body,
};

/// Bodies stop this far short of a wall, so that rounding seldom puts one inside.
const SKIN: f32 = 0.001;
/// Metres. Rounding may leave a body this far in a wall: three of the steps that places take at 10 km.
const SUNK: f32 = 0.003;
/// Metres. A body that is deeper than this in a wall was put there for want of room, and not by rounding.
const BURIED: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walk,
    Pushed,
    /// Through other bodies.
    Lunge,
    /// Pushed into a wall or a pit in an earlier part of this tick.
    Halted,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    unit: UnitId,
    gait: Gait,
    step: Vec2,
    /// What came of it.
    position: Vec2,
    crowded: bool,
    wall: Option<Vec2>,
}

/// The bodies that move in this tick. The others stand firm.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    list: Vec<Move>,
    /// By unit: the step that others must allow for. `None` for a body that stands firm.
    steps: Vec<Option<Vec2>>,
    longest: f32,
    /// Whether any step is longer than its body's radius.
    any_fast: bool,
    places: Places,
}

impl Moves {
    pub fn clear(&mut self, units: usize) {
        self.list.drain(..).for_each(|done| self.steps[done.unit.index()] = None);
        self.steps.resize(units, None);
        self.list.reserve(units);
        (self.longest, self.any_fast) = (0.0, false);
    }

    #[inline]
    pub fn add(&mut self, unit: UnitId, step: Vec2, gait: Gait, radius: f32) {
        self.list.push(Move { unit, gait, step, position: Vec2::ZERO, crowded: false, wall: None });
        self.announce(unit, step, radius);
    }

    /// Cuts every step down to one of so many equal parts.
    fn divide(&mut self, parts: u32, bodies: &[Body]) {
        self.longest = 0.0;
        for place in 0..self.list.len() {
            self.list[place].step /= parts as f32;
            let Move { unit, step, .. } = self.list[place];
            self.announce(unit, step, bodies[unit.index()].radius);
        }
    }

    /// A fast body looks out for the others itself, which keeps everyone's search small.
    #[inline]
    fn announce(&mut self, unit: UnitId, step: Vec2, radius: f32) {
        let squared = step.length_squared();
        let slow = squared <= radius * radius;
        self.steps[unit.index()] = Some(if slow { step } else { Vec2::ZERO });
        self.any_fast |= !slow;
        if slow {
            self.longest = crate::greater(self.longest, squared);
        }
    }
}

pub fn run(book: &Rulebook, state: &mut State, moves: &mut Moves, ledger: &mut Ledger) {
    if moves.list.is_empty() {
        return;
    }
    ledger.moved = true;
    // A long step stops dead at a body that short ones would slide round, so a long tick takes it in parts.
    let parts = if moves.any_fast { book.instants_a_tick } else { 1 };
    if parts > 1 {
        moves.divide(parts, &state.bodies);
    }
    for part in 0..parts {
        if part > 0 {
            state.rebuild_grid(book);
        }
        let scene = state.scene(book);
        let goals = Goals::new(scene, &moves.steps, moves.longest.sqrt(), &mut moves.places);
        share_out(&mut moves.list, |lot| {
            lot.iter_mut().for_each(|pending| work_out(scene, &goals, pending));
        });
        for done in &mut moves.list {
            let (body, unit) = state.both_mut(done.unit);
            let from = std::mem::replace(&mut body.position, done.position);
            let velocity = (done.position - from) * book.rules().tick_rate as f32;
            body.velocity = if part == 0 { velocity } else { body.velocity + velocity };
            unit.crowded = done.crowded;
            if done.gait == Gait::Pushed
                && after_push(book, state, done, from, parts - part, ledger).is_break()
            {
                (done.step, done.gait) = (Vec2::ZERO, Gait::Halted);
                moves.steps[done.unit.index()] = Some(Vec2::ZERO);
            }
        }
    }
}

fn share_out(list: &mut [Move], work: impl Fn(&mut [Move]) + Send + Sync) {
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;

        /// Fewer moves than this are not worth waking another thread for.
        const SHARED_FROM: usize = 512;
        if list.len() >= SHARED_FROM && rayon::current_num_threads() > 1 {
            return list.par_chunks_mut(SHARED_FROM / 2).for_each(work);
        }
    }
    work(list);
}

#[inline(always)]
fn work_out(scene: Scene, goals: &Goals, pending: &mut Move) {
    let body = scene.body(pending.unit);
    if pending.gait == Gait::Halted {
        return pending.position = body.position;
    }
    let mut step = pending.step;
    if pending.gait == Gait::Lunge {
        pending.crowded = true;
    } else {
        let is_fast = step.length_squared() > body.radius * body.radius;
        if is_fast {
            step *= free_of_bodies(scene, pending.unit, step);
        }
        if let Some(nudge) = goals.separation(pending.unit, body.radius, body.position + step, !is_fast) {
            (step, pending.crowded) = (step + nudge, true);
        }
    }
    let barriers = if pending.gait == Gait::Pushed { Barriers::Pushed } else { Barriers::Walking };
    let (ground, goal) = (scene.ground(), body.position + step);
    if ground.inside(body.radius).contains(goal)
        && ground.is_plainly_clear(goal, body.radius + step.abs().element_sum())
    {
        (pending.position, pending.wall) = (goal, None);
    } else {
        (pending.position, pending.wall) = slide(ground, body.position, step, body.radius, barriers);
    }
}

/// The share of a long step that is free of other bodies.
#[inline(never)]
fn free_of_bodies(scene: Scene, id: UnitId, step: Vec2) -> f32 {
    let body = scene.body(id);
    let area =
        Aabb::spanning(body.position, body.position + step).grown(body.radius + scene.book.widest_body);
    let mut free = 1.0_f32;
    scene.state.grid.inside(area, |entry| {
        if entry.unit != id {
            let apart = body.radius + scene.body(entry.unit).radius;
            free = sweep_circles(body.position, step, entry.position, apart)
                .map_or(free, |touch| free.min(touch.share));
        }
    });
    free
}

/// Moves as far as the terrain allows. A walker slides along what it meets; a pushed body stops there.
/// Also returns the normal of the first wall touched.
#[inline(never)]
fn slide(
    ground: Ground,
    from: Vec2,
    mut step: Vec2,
    radius: f32,
    barriers: Barriers,
) -> (Vec2, Option<Vec2>) {
    let (mut at, mut wall, mut is_near) = (from, None, false);
    for _ in 0..3 {
        let Some(touch) = ground.sweep_past(at, step, radius, barriers, || is_near = true) else {
            at += step;
            break;
        };
        wall = wall.or(Some(touch.normal));
        let length = step.length();
        at += step * (touch.share - SKIN / length).max(0.0);
        step *= 1.0 - touch.share;
        // A shade more than level with the wall, so that the next sweep does not meet it again.
        step -= touch.normal * (step.dot(touch.normal) - length * 1e-5);
        if barriers == Barriers::Pushed || step.length_squared() < SKIN * SKIN {
            break;
        }
    }
    (if is_near { kept_out(ground, from, at, radius, barriers) } else { at }, wall)
}

/// Where a move ends, once what rounding has added up is taken back.
///
/// A sweep lets a body in contact go no deeper than it is. But the end of each move is rounded, and round a
/// corner it can be rounded inward on tick after tick, each time making the new depth the allowed one.
fn kept_out(ground: Ground, from: Vec2, to: Vec2, radius: f32, barriers: Barriers) -> Vec2 {
    let overlap = |at| ground.deepest_overlap(at, radius, barriers);
    let (depth, way_out) = overlap(to);
    if depth <= SUNK || overlap(from).0 > BURIED {
        return to;
    }
    let lifted = to + way_out * depth;
    // In a gap that narrows, the way out of one wall leads into another.
    if overlap(lifted).0 <= SUNK && ground.inside(radius).grown(SUNK).contains(lifted) {
        lifted
    } else {
        from
    }
}

/// Breaks if the body has met a wall or a pit. `parts_left` counts this one.
fn after_push(
    book: &Rulebook,
    state: &mut State,
    done: &Move,
    from: Vec2,
    parts_left: u32,
    ledger: &mut Ledger,
) -> ControlFlow<()> {
    let (id, travel) = (done.unit, done.position - from);
    let crossed = book
        .terrain
        .pits()
        .iter()
        .filter_map(|pit| pit.first_passage(from, travel, 0.0))
        .map(|(enter, _)| enter);
    if let Some(enter) = crossed.min_by(f32::total_cmp) {
        state.bodies[id.index()].position = from + travel * enter;
        authority::fall(state, id, ledger);
        return ControlFlow::Break(());
    }
    let Some(normal) = done.wall else { return ControlFlow::Continue(()) };
    let (body, unit) = state.both_mut(id);
    let left = unit.push.remaining + (done.step * parts_left as f32 - travel);
    let into = left.dot(normal).min(0.0);
    unit.push.remaining = left - normal * into * (1.0 + book.rules().rebound);
    if into < -0.05 {
        unit.push.ticks = unit.push.ticks.max(1);
        ledger.events.push(Event::Rebounded { unit: id, at: body.position - normal * body.radius });
    } else if unit.push.ticks == 0 {
        unit.push.remaining = Vec2::ZERO;
    }
    ControlFlow::Break(())
}
