//! Who sees and hears whom.

use arrayvec::ArrayVec;
use glam::Vec2;

use crate::{defs::Creature, grid::from_sort_key, ids::UnitId, state::Scene, unit::Body};

/// A unit attends to no more than this many enemies, and as many allies: the nearest.
pub const ATTENTION: usize = 8;

/// A unit that another notices.
#[derive(Clone, Copy, Debug)]
pub struct Noticed {
    pub distance: f32,
    pub(crate) unit: UnitId,
    pub position: Vec2,
    /// If not, it is only heard.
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
    creature: &'a Creature,
    /// What wounds leave of its vision radii.
    acuity: f32,
    /// Whether there is anything on the field that could be in the way.
    cluttered: bool,
}

impl<'a> Senses<'a> {
    #[inline(always)]
    pub fn of(scene: Scene<'a>, id: UnitId) -> Self {
        Self {
            scene,
            id,
            body: scene.body(id),
            creature: scene.creature(id),
            acuity: if scene.book.wounding {
                scene.wound_factor(id, |structure| structure.vision)
            } else {
                1.0
            },
            cluttered: scene.book.cluttered || !scene.state.clouds.is_empty(),
        }
    }

    /// The longest radius of the cones that hold a direction, or less than zero.
    #[inline(always)]
    fn sight_toward(&self, offset: Vec2, distance: f32) -> f32 {
        let (ahead, mut longest) =
            (Vec2::new(offset.dot(self.body.facing), self.body.facing.perp_dot(offset)), -1.0_f32);
        for cone in &self.creature.vision {
            let radius = if cone.angle.holds_at(cone.offset, ahead, distance) {
                cone.radius * self.acuity
            } else {
                -1.0
            };
            longest = if radius > longest { radius } else { longest };
        }
        longest
    }

    /// `tracked` says whether the unit was in sight already, which lets it be seen a little further.
    #[inline(always)]
    fn sees(&self, other: &Body, distance: f32, tracked: impl Fn() -> bool) -> bool {
        let radius = self.sight_toward(other.position - self.body.position, distance);
        distance <= radius * self.scene.book.lose_sight && {
            let radius = if self.cluttered { self.sight_through_clutter(other, radius) } else { radius };
            distance <= radius || (distance <= radius * self.scene.book.lose_sight && tracked())
        }
    }

    /// What concealment leaves of a vision radius, or less than zero if an obstacle is in the way.
    fn sight_through_clutter(&self, other: &Body, radius: f32) -> f32 {
        let (scene, from) = (self.scene, self.body.position);
        match scene.ground().blocker(from, self.body.eye_height(), other.position, other.height) {
            Some(_) => -1.0,
            None => {
                radius * scene.rules().concealment[scene.concealment(from, other.position) as usize].sight
            }
        }
    }

    /// An enemy must step or attack to be heard. Noise goes round walls.
    #[inline(always)]
    fn hears_enemy(&self, other: &Body, distance: f32) -> bool {
        let (scene, radius) = (self.scene, self.creature.hearing);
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
            let ring = scene.state.grid.gather(from, [inner, outer * outer], self.body.side, allies, room);
            sort_small(ring);
            for &key in &*ring {
                let (squared, unit) = from_sort_key(key);
                let (other, distance) = (scene.body(unit), squared.sqrt());
                let seen = self.sees(other, distance, || tracked(unit));
                let heard = || {
                    if allies { distance < self.creature.hearing } else { self.hears_enemy(other, distance) }
                };
                if unit != self.id && (seen || heard()) {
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

/// Sorts with no branch that depends on the keys, which is quickest for the dozen or so that are usual.
#[inline]
fn sort_small(keys: &mut [u64]) {
    if keys.len() > 20 {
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
