//! Who sees and hears whom.

use glam::Vec2;

use crate::{defs::Creature, ids::UnitId, state::Scene, unit::Body};

/// A unit attends to no more than this many enemies, and as many allies: the nearest.
pub const ATTENTION: usize = 12;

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

/// One unit's eyes and ears.
struct Senses<'a> {
    scene: Scene<'a>,
    body: &'a Body,
    creature: &'a Creature,
    /// What wounds leave of its vision radii.
    acuity: f32,
    /// Whether there is anything on the field that could be in the way.
    cluttered: bool,
}

impl<'a> Senses<'a> {
    #[inline]
    fn of(scene: Scene<'a>, id: UnitId) -> Self {
        let arena = &scene.defs().arena;
        Self {
            scene,
            body: scene.body(id),
            creature: scene.creature(id),
            acuity: scene.wound_factor(id, |structure| structure.vision),
            cluttered: !(arena.obstacles.is_empty()
                && arena.concealment.is_empty()
                && scene.state.clouds.is_empty()),
        }
    }

    /// The longest radius of the cones that hold a direction.
    #[inline]
    fn sight_toward(&self, offset: Vec2, distance: f32) -> f32 {
        let mut radius = -1.0_f32;
        for cone in &self.creature.vision {
            if cone.angle.holds_at(self.body.facing.rotate(cone.offset), offset, distance) {
                radius = radius.max(cone.radius * self.acuity);
            }
        }
        radius
    }

    /// `tracked` says whether the unit was in sight already, which lets it be seen a little further.
    #[inline]
    fn sees(&self, unit: UnitId, at: Vec2, distance: f32, tracked: impl Fn(UnitId) -> bool) -> bool {
        let (from, rules) = (self.body.position, self.scene.rules());
        let mut radius = self.sight_toward(at - from, distance);
        if self.cluttered && radius > 0.0 {
            radius *= rules.concealment[self.scene.concealment(from, at) as usize].sight;
        }
        (distance <= radius || (distance <= radius * rules.lose_sight && tracked(unit)))
            && !(self.cluttered
                && self
                    .scene
                    .ground()
                    .blocker(from, self.body.eye_height(), at, self.scene.body(unit).height)
                    .is_some())
    }

    /// Noise goes round walls. Allies keep in touch by voice; an enemy must step or attack to be heard.
    #[inline]
    fn hears(&self, unit: UnitId, distance: f32, ally: bool) -> bool {
        let (scene, radius) = (self.scene, self.creature.hearing);
        if ally || distance > radius * scene.book.loudest || radius == 0.0 {
            return distance < radius;
        }
        let body = scene.body(unit);
        let pace = (body.velocity.length() / scene.book.form_of(body).speed.max(0.01)).min(1.0);
        let (when, loudness) = body.noise;
        let attack = if scene.state.tick - when < scene.book.noise_ticks { loudness } else { 0.0 };
        distance < radius * attack.max(pace * scene.rules().step_noise)
    }
}

impl Scene<'_> {
    pub fn sees(self, id: UnitId, other: UnitId, tracked: bool) -> bool {
        let at = self.body(other).position;
        Senses::of(self, id).sees(other, at, at.distance(self.body(id).position), |_| tracked)
    }

    /// Fills `found` with the nearest allies, or enemies, that a unit sees or hears, nearest first.
    #[inline]
    pub(crate) fn notice(
        self,
        id: UnitId,
        allies: bool,
        tracked: impl Fn(UnitId) -> bool,
        found: &mut Vec<Noticed>,
    ) {
        let senses = Senses::of(self, id);
        let (from, side) = (senses.body.position, senses.body.side);
        let sight = senses.creature.vision.iter().map(|cone| cone.radius).fold(0.0, f32::max) * senses.acuity;
        let furthest =
            (sight * self.rules().lose_sight.max(1.0)).max(senses.creature.hearing * self.book.loudest);
        found.clear();
        // In a crowd the nearest are found long before the end of sight, so the search grows in rings.
        let (mut inner, mut outer) = (-1.0, self.state.grid.radius_for(from, 5 * ATTENTION));
        loop {
            outer = if outer * 1.5 > furthest { furthest } else { outer };
            let first = found.len();
            self.state.grid.gather(from, [inner, outer * outer], side, allies, found);
            let mut kept = first;
            let crowded = found.len() > 2 * ATTENTION && senses.cluttered;
            if crowded {
                // Lines of sight cost more than sorting does, so only as many are traced as are needed.
                sort_by_distance(&mut found[first..]);
            }
            for place in first..found.len() {
                let Noticed { distance: squared, unit, position, .. } = found[place];
                let distance = squared.sqrt();
                let seen = senses.sees(unit, position, distance, &tracked);
                if unit != id && (seen || senses.hears(unit, distance, allies)) {
                    found[kept] = Noticed { distance, unit, position, seen };
                    kept += 1;
                    if crowded && kept > ATTENTION {
                        break;
                    }
                }
            }
            found.truncate(kept);
            if kept >= ATTENTION || outer >= furthest {
                break;
            }
            (inner, outer) = (outer * outer, outer * 2.0);
        }
        sort_by_distance(found);
        found.truncate(ATTENTION);
    }
}

#[inline]
fn sort_by_distance(list: &mut [Noticed]) {
    // The bits of a number that is not negative sort as the number does.
    list.sort_unstable_by_key(|noticed| {
        u64::from(noticed.distance.to_bits()) << 32 | u64::from(noticed.unit.0)
    });
}
