//! Who sees and hears whom.

use arrayvec::ArrayVec;
use glam::Vec2;
use wide::f32x4;

use crate::{Wedge, defs::Cone, geometry::Aabb, grid::from_sort_key, ids::UnitId, state::Scene, unit::Body};

/// A unit attends to no more than this many enemies, and as many allies: the nearest.
pub const ATTENTION: usize = 8;

/// The two spare bits of a sort key.
const IN_CONE: u64 = 1;
const HEARD: u64 = 2;
/// Metres that cover the rounding in a test of a whole box.
const SPARE: f32 = 0.05;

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
        self.other_cones().fold(through(self.first_cone), |longest, cone| longest.max(through(cone)))
    }

    /// Each as [`Self::first_cone`] is.
    #[inline(always)]
    fn other_cones(&self) -> impl Iterator<Item = (Vec2, Wedge, f32)> {
        let turned =
            |cone: &Cone| (self.body.facing.rotate(cone.offset), cone.angle, cone.radius * self.acuity);
        self.other_cones.iter().map(turned)
    }

    /// Whether it sees a body of this height. `tracked` says whether that was in sight already, which lets it be
    /// seen a little further.
    #[inline(always)]
    pub fn sees(&self, at: Vec2, height: f32, distance: f32, tracked: impl Fn() -> bool) -> bool {
        let (scene, from) = (self.scene, self.body.position);
        let radius = self.sight_toward(at - from, distance);
        let is_within =
            |radius: f32| distance <= radius || (distance <= radius * scene.book.lose_sight && tracked());
        let is_unhindered = || {
            let haze = scene.rules().concealment[scene.concealment(from, at) as usize].sight;
            (haze >= 1.0 || is_within(radius * haze))
                && scene.ground().blocker(from, self.body.eye_height(), at, height).is_none()
        };
        is_within(radius) && (!self.cluttered || is_unhindered())
    }

    /// A bit for each of up to 64 places that it would see a body of its own height at, or that is `at_hand`.
    #[inline]
    pub fn sees_places(&self, [xs, ys]: [&[[f32; 4]]; 2], at_hand: f32) -> u64 {
        let from = self.body.position;
        let (mut seen, mut near) = (0, 0);
        for (x, y) in xs.iter().zip(ys).rev() {
            let (x, y) = (f32x4::from_array(*x) - from.x, f32x4::from_array(*y) - from.y);
            let distances = (x * x + y * y).sqrt();
            let through = |(axis, angle, radius): (Vec2, Wedge, f32)| {
                angle.holds_four(axis, [x, y], distances) & distances.simd_le(f32x4::splat(radius))
            };
            let held = self.other_cones().fold(through(self.first_cone), |held, cone| held | through(cone));
            seen = seen << 4 | u64::from(held.to_bitmask());
            near = near << 4 | u64::from(distances.simd_lt(f32x4::splat(at_hand)).to_bitmask());
        }
        if self.cluttered { near | self.unhindered([xs, ys], seen & !near) } else { near | seen }
    }

    /// Those of the places `in_view` that nothing hides.
    #[inline(never)]
    fn unhindered(&self, places: [&[[f32; 4]]; 2], in_view: u64) -> u64 {
        let (mut left, mut seen) = (in_view, 0);
        while left != 0 {
            let place = left.trailing_zeros() as usize;
            let at = Vec2::from(places.map(|axis| axis.as_flattened()[place]));
            seen |= u64::from(self.sees(at, self.body.height, at.distance(self.body.position), || false))
                << place;
            left &= left - 1;
        }
        seen
    }

    /// Whether any of a box may be in one of its cones or in earshot.
    fn may_sense(&self, bounds: Aabb, furthest: f32) -> bool {
        let from = self.body.position;
        let (gap, offset, spread) =
            (bounds.nearest(from).distance(from), bounds.centre() - from, bounds.size().length() / 2.0);
        // No point of the box is further along an axis than its centre and its spread.
        let holds = |axis: Vec2, angle: Wedge| {
            let length = if angle.edge().x > 0.0 { gap } else { offset.length() + spread };
            angle.holds_at(axis, offset + axis * (spread + SPARE), length)
        };
        gap <= furthest + SPARE
            && (gap <= self.hearing * self.scene.book.loudest + SPARE
                || holds(self.first_cone.0, self.first_cone.1)
                || self.other_cones().any(|(axis, angle, _)| holds(axis, angle)))
    }

    /// Adds to `found` the nearest that it notices whose squared distance is above `inner`, however many are
    /// further off or on the wrong side.
    #[inline(never)]
    fn notice_afar(
        &self,
        allies: bool,
        [inner, furthest]: [f32; 2],
        tracked: impl Fn(UnitId) -> bool,
        found: &mut Notices,
    ) {
        let (scene, from) = (self.scene, self.body.position);
        let (mut keys, wanted) = (ArrayVec::<u64, ATTENTION>::new(), found.remaining_capacity());
        let may_hold = |bounds| self.may_sense(bounds, furthest);
        scene.state.grid.nearest_first(from, (self.body.side, allies), may_hold, |key| {
            let (squared, unit) = from_sort_key(key);
            let (other, distance) = (scene.body(unit), squared.sqrt());
            if squared > inner
                && squared <= furthest * furthest
                && unit != self.id
                && keys.get(wanted - 1).is_none_or(|&last| key < last)
            {
                let heard = if allies { distance < self.hearing } else { self.hears_enemy(other, distance) };
                let seen =
                    !(allies && heard) && self.sees(other.position, other.height, distance, || tracked(unit));
                if seen || heard {
                    keys.truncate(wanted - 1);
                    keys.insert(
                        keys.partition_point(|&other| other < key),
                        key | (u64::from(seen) * IN_CONE),
                    );
                }
            }
            keys.get(wanted - 1).map_or(furthest * furthest, |&last| from_sort_key(last).0)
        });
        found.extend(keys.into_iter().map(|key| {
            let (squared, unit) = from_sort_key(key);
            Noticed {
                distance: squared.sqrt(),
                unit,
                position: scene.body(unit).position,
                seen: key & IN_CONE != 0,
            }
        }));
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

    /// Lists the nearest allies, or enemies, within `limit` that it sees or hears. Allies keep in touch by
    /// voice, so they are heard throughout the hearing radius. `room` is a buffer to work in.
    #[inline(always)]
    pub fn notice(
        &self,
        allies: bool,
        limit: f32,
        tracked: impl Fn(UnitId) -> bool,
        room: &mut Vec<u64>,
        found: &mut Notices,
    ) {
        let (scene, from) = (self.scene, self.body.position);
        let furthest = scene.book.furthest_sense[self.body.creature.index()] * self.acuity.max(1.0);
        let furthest = furthest.min(limit);
        found.clear();
        // In a crowd the nearest are found long before the end of sight, so the search grows in rings.
        let (mut inner, mut outer) = (-1.0, scene.state.grid.radius_for(from, 5 * ATTENTION));
        loop {
            outer = if outer * 1.5 > furthest { furthest } else { outer };
            scene.state.grid.gather(from, [inner, outer * outer], self.body.side, allies, room);
            // The cheap tests come before the sort, and lines of sight after it, for only as many as are needed.
            if allies && outer < self.hearing {
                // All of them are heard.
                sort_small(room);
                let all = room.iter().map(|&key| from_sort_key(key)).filter(|&(_, unit)| unit != self.id);
                for (squared, unit) in all.take(found.remaining_capacity()) {
                    found.push(Noticed {
                        distance: squared.sqrt(),
                        unit,
                        position: scene.body(unit).position,
                        seen: false,
                    });
                }
                if found.is_full() {
                    return;
                }
                room.clear();
            }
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
                let seen = key & IN_CONE != 0
                    && (!self.cluttered
                        || self.sees(other.position, other.height, distance, || tracked(unit)));
                if seen || key & HEARD != 0 {
                    found.push(Noticed { distance, unit, position: other.position, seen });
                    if found.is_full() {
                        return;
                    }
                }
            }
            if outer >= furthest {
                return;
            }
            if scene.state.grid.has_pyramid() {
                return self.notice_afar(allies, [outer * outer, furthest], &tracked, found);
            }
            (inner, outer) = (outer * outer, outer * 1.7);
        }
    }
}

impl Scene<'_> {
    pub fn sees(self, id: UnitId, other: UnitId, tracked: bool) -> bool {
        let other = self.body(other);
        Senses::of(self, id).sees(
            other.position,
            other.height,
            other.position.distance(self.body(id).position),
            || tracked,
        )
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
