//! Who sees and hears whom.

use arrayvec::ArrayVec;
use glam::Vec2;

use crate::{Wedge, defs::Cone, grid::from_sort_key, ids::UnitId, state::Scene, unit::Body};

/// A unit attends to no more than this many enemies, and as many allies: the nearest.
pub const ATTENTION: usize = 8;

/// The two spare bits of a sort key.
const IN_CONE: u64 = 1;
const HEARD: u64 = 2;

/// A unit that another notices.
#[derive(Clone, Copy, Debug)]
pub struct Noticed {
    pub distance: f32,
    pub(crate) unit: UnitId,
    pub position: Vec2,
    /// If not, it is only heard. An ally within earshot counts as heard, even if it is in sight.
    pub seen: bool,
}

impl Noticed {
    #[inline]
    pub fn unit(&self) -> UnitId {
        self.unit
    }
}

/// The nearest first.
pub type Notices = ArrayVec<Noticed, ATTENTION>;

/// One unit's eyes and ears.
#[derive(Clone, Copy)]
pub(crate) struct Senses<'a> {
    scene: Scene<'a>,
    id: UnitId,
    body: &'a Body,
    hearing: f32,
    /// Its axis, width and radius. Most creatures have only this one.
    first_cone: (Vec2, Wedge, f32),
    other_cones: &'a [Cone],
    /// What wounds leave of its vision radii.
    acuity: f32,
    /// Whether there is anything on the field that could be in the way.
    cluttered: bool,
}

impl<'a> Senses<'a> {
    #[inline(always)]
    pub fn of(scene: Scene<'a>, id: UnitId) -> Self {
        let (body, creature) = (scene.body(id), scene.creature(id));
        let acuity =
            if scene.book.wounding { scene.wound_factor(id, |structure| structure.vision) } else { 1.0 };
        let (first_cone, other_cones) = match creature.vision.split_first() {
            Some((cone, others)) => {
                ((body.facing.rotate(cone.offset), cone.angle, cone.radius * acuity), others)
            }
            None => ((Vec2::X, Wedge::NONE, -1.0), &[][..]),
        };
        Self {
            scene,
            id,
            body,
            hearing: creature.hearing,
            first_cone,
            other_cones,
            acuity,
            cluttered: scene.book.cluttered || !scene.state.clouds.is_empty(),
        }
    }

    /// The longest radius of the cones that hold a direction, or less than zero.
    #[inline(always)]
    fn sight_toward(&self, offset: Vec2, distance: f32) -> f32 {
        let through = |(axis, angle, radius): (Vec2, Wedge, f32)| {
            if angle.holds_at(axis, offset, distance) { radius } else { -1.0 }
        };
        let mut longest = through(self.first_cone);
        for cone in self.other_cones {
            longest = longest.max(through((
                self.body.facing.rotate(cone.offset),
                cone.angle,
                cone.radius * self.acuity,
            )));
        }
        longest
    }

    /// `tracked` says whether the unit was in sight already, which lets it be seen a little further.
    pub fn sees(&self, other: &Body, distance: f32, tracked: impl Fn() -> bool) -> bool {
        let (scene, from) = (self.scene, self.body.position);
        let haze = scene.rules().concealment[scene.concealment(from, other.position) as usize].sight;
        let radius = self.sight_toward(other.position - from, distance) * haze.min(1.0);
        (distance <= radius || (distance <= radius * scene.book.lose_sight && tracked()))
            && scene.ground().blocker(from, self.body.eye_height(), other.position, other.height).is_none()
    }

    /// An enemy must step or attack to be heard. Noise goes round walls.
    #[inline(always)]
    fn hears_enemy(&self, other: &Body, distance: f32) -> bool {
        let (scene, radius) = (self.scene, self.hearing);
        let (when, loudness) = other.noise;
        let steps = radius * scene.rules().step_noise;
        (scene.state.tick - when < scene.book.noise_ticks) & (distance < radius * loudness)
            || (distance < steps
                && distance * scene.book.form_of(other).speed < steps * other.velocity.length())
    }

    /// The nearest allies, or enemies, within `limit` that it sees or hears. Allies keep in touch by voice,
    /// so they are heard throughout the hearing radius. `room` is a buffer to work in.
    #[inline(always)]
    pub fn notice(
        &self,
        allies: bool,
        limit: f32,
        tracked: impl Fn(UnitId) -> bool,
        room: &mut Vec<u64>,
    ) -> Notices {
        let (scene, from) = (self.scene, self.body.position);
        let furthest = scene.book.furthest_sense[self.body.creature.index()] * self.acuity.max(1.0);
        let furthest = furthest.min(limit);
        let mut found = Notices::new();
        // In a crowd the nearest are found long before the end of sight, so the search grows in rings.
        let (mut inner, mut outer) = (-1.0, scene.state.grid.radius_for(from, 5 * ATTENTION));
        loop {
            outer = if outer * 1.5 > furthest { furthest } else { outer };
            scene.state.grid.gather(from, [inner, outer * outer], self.body.side, allies, room);
            // The cheap tests come before the sort, and lines of sight after it, for only as many as are needed.
            let mut kept = 0;
            for place in 0..room.len() {
                let (key, (squared, unit)) = (room[place], from_sort_key(room[place]));
                let (other, distance) = (scene.body(unit), squared.sqrt());
                let heard = if allies { distance < self.hearing } else { self.hears_enemy(other, distance) };
                let radius =
                    if allies && heard { -1.0 } else { self.sight_toward(other.position - from, distance) };
                let in_cone =
                    distance <= radius || (distance <= radius * scene.book.lose_sight && tracked(unit));
                room[kept] = key | (u64::from(in_cone) * IN_CONE) | (u64::from(heard) * HEARD);
                kept += usize::from((in_cone | heard) & (unit != self.id));
            }
            sort_small(&mut room[..kept]);
            for &key in &room[..kept] {
                let (squared, unit) = from_sort_key(key);
                let (other, distance) = (scene.body(unit), squared.sqrt());
                let seen =
                    key & IN_CONE != 0 && (!self.cluttered || self.sees(other, distance, || tracked(unit)));
                if seen || key & HEARD != 0 {
                    found.push(Noticed { distance, unit, position: other.position, seen });
                    if found.is_full() {
                        return found;
                    }
                }
            }
            if outer >= furthest {
                return found;
            }
            (inner, outer) = (outer * outer, outer * 1.7);
        }
    }
}

impl Scene<'_> {
    pub fn sees(self, id: UnitId, other: UnitId, tracked: bool) -> bool {
        let other = self.body(other);
        Senses::of(self, id).sees(other, other.position.distance(self.body(id).position), || tracked)
    }
}

/// Sorts with no branch that depends on the keys, which is quickest for the handful that are usual.
#[inline]
fn sort_small(keys: &mut [u64]) {
    if keys.len() > 14 {
        return keys.sort_unstable();
    }
    for end in 1..keys.len() {
        let mut moving = keys[end];
        for key in &mut keys[..end] {
            (*key, moving) = ((*key).min(moving), (*key).max(moving));
        }
        keys[end] = moving;
    }
}
