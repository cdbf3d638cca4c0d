//! An enemy as one unit knows it.

use arrayvec::ArrayVec;
use skirmish_sim::{
    CreatureId, PlateId, Ticks, UnitId, Vec2,
    defs::{Creature, Form},
    observation::{ATTENTION, Noticed, Tell},
    unit::{Affliction, Body},
};

use super::{actor::Actor, allies::Person, anatomy::Anatomy, arsenal::Profile, means::Means};

/// The most enemies that a unit keeps in mind: all that it can attend to, and two that it is told of.
pub const MOST_ENEMIES: usize = ATTENTION + 2;
/// Nearer than this many metres, two bodies have no direction from each other.
const SAME_SPOT: f32 = 1e-4;
/// The cosine of 37°. An enemy that looks within this of a unit is minding it.
const LOOKING_AT: f32 = 0.8;

/// Nearest first.
pub type Enemies<'a> = ArrayVec<Enemy<'a>, MOST_ENEMIES>;

pub struct Enemy<'a> {
    pub unit: UnitId,
    pub position: Vec2,
    /// A unit vector: the way that it faced when last seen. Zero if it never was.
    pub facing: Vec2,
    /// About how many radians a second it has turned left since the last think, if it was in sight at both.
    pub turned: f32,
    /// How fast it was going ahead when last seen, in tenths of a metre a second.
    pub pace: u8,
    pub distance: f32,
    /// A unit vector toward it.
    pub direction: Vec2,
    pub health_share: f32,
    pub creature: CreatureId,
    /// Its first form, unless it is perceived now.
    pub form: &'a Form,
    pub anatomy: &'a Anatomy,
    /// What it looks able to do.
    pub profile: &'a Profile,
    /// Its index in the list.
    pub index: u8,
    /// A weak plate of its that an ally has called out lately.
    pub called_out: Option<PlateId>,
    /// That, or the one that the unit sees to be weakest, with the share of durability taken to be left.
    pub weak_plate: Option<(PlateId, f32)>,
    /// When it was last perceived or told of.
    pub at: Ticks,
    /// Only while it is in sight.
    pub sight: Option<(&'a Body, Noticed)>,
}

/// A unit vector from a body to a place that is this far off.
#[inline(always)]
pub(super) fn direction(from: &Body, to: Vec2, distance: f32) -> Vec2 {
    if distance > SAME_SPOT { (to - from.position) / distance } else { from.facing }
}

impl<'a> Enemy<'a> {
    /// Only while it is in sight.
    #[inline]
    pub fn body(&self) -> Option<&'a Body> {
        self.sight.map(|(body, _)| body)
    }

    #[inline]
    pub fn creature<'m>(&self, me: &Actor<'m>) -> &'m Creature {
        &me.defs()[self.creature]
    }

    #[inline]
    pub fn health(&self, me: &Actor) -> f32 {
        self.health_share * self.creature(me).health
    }

    /// None, unless it is in sight.
    #[inline]
    pub fn statuses<'m>(&self, me: &Actor<'m>) -> &'m [Affliction] {
        self.sight.map_or(&[], |(_, noticed)| me.statuses(&noticed))
    }

    /// Whether its nature, or a status that it is seen to have, lets attacks pass through it.
    #[inline]
    pub fn is_invulnerable(&self, me: &Actor) -> bool {
        let is_shielded = || self.statuses(me).iter().any(|had| me.defs()[had.status].invulnerable);
        self.creature(me).invulnerable || (self.body().is_some_and(|body| body.invulnerable) && is_shielded())
    }

    #[inline]
    pub fn tell(&self, me: &Actor) -> Tell {
        let tell = self.sight.map_or(Tell::Nothing, |(_, noticed)| me.tell(&noticed));
        if let Tell::WindingUp { attack, lands_in } = tell
            && me.habits.clumsiness > 0.0
        {
            let warning = u64::from(self.unit.0) << Ticks::BITS | u64::from(me.now + lands_in);
            let shown = me.defs()[attack].windup.saturating_sub(lands_in);
            if me.habits.reaction(me, warning).is_none_or(|reaction| shown < reaction) {
                return Tell::Nothing;
            }
        }
        tell
    }

    /// How far it is beyond the unit's melee reach.
    #[inline]
    pub fn gap(&self, me: &Actor) -> f32 {
        self.distance - me.profile.melee_reach - self.form.radius
    }

    #[inline]
    pub fn faces(&self) -> bool {
        self.body().is_some_and(|body| body.facing.dot(self.direction) < -LOOKING_AT)
    }

    /// Its speed toward the unit.
    #[inline]
    pub fn closing(&self) -> f32 {
        self.body().map_or(0.0, |body| -body.velocity.dot(self.direction))
    }

    /// Whether the unit is within `slack` metres of its melee reach.
    #[inline]
    pub fn is_upon(&self, me: &Actor, slack: f32) -> bool {
        let profile = self.profile;
        profile.means.any_of(Means::MELEE) && self.distance < profile.melee_reach + me.body.radius + slack
    }

    #[inline]
    pub fn has_in_sights(&self) -> bool {
        self.faces() && self.distance <= self.profile.range
    }

    #[inline(always)]
    pub fn person<'m>(&self, me: &Actor<'m>) -> Person<'m> {
        let statuses = self.statuses(me);
        let Self { unit, position, distance, health_share, .. } = *self;
        Person {
            unit,
            position,
            distance,
            direction: self.direction,
            radius: self.form.radius,
            health_share,
            statuses,
        }
    }
}
