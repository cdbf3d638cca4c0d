//! The unit that is thinking: its body, and what it can do with what it carries.

use std::ops::Deref;

use skirmish_sim::{
    AttackId, Ticks, Vec2,
    defs::{Dash, Delivery, Rules, Shot},
    observation::Observation,
    unit::{Activity, Phase, Swing},
};

use super::{
    arsenal::{Arsenal, Profile},
    habits::Habits,
    means::Means,
    worth::Worth,
};
use crate::reason::Reason;

/// An [`Observation`], with what the unit's weapons are good for.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    seen: Observation<'a>,
    pub arsenal: &'a Arsenal,
    /// What it can do with all that it carries.
    pub profile: Profile,
    pub habits: Habits,
    /// The only attacks that it is to use, if it is limited.
    only: Option<&'a [AttackId]>,
}

impl<'a> Deref for Actor<'a> {
    type Target = Observation<'a>;

    #[inline(always)]
    fn deref(&self) -> &Observation<'a> {
        &self.seen
    }
}

impl<'a> Actor<'a> {
    #[inline]
    pub fn new(seen: Observation<'a>, arsenal: &'a Arsenal, habits: Habits) -> Self {
        Self { seen, arsenal, profile: arsenal.carried(&seen), habits, only: None }
    }

    /// The same unit, as if it had only these attacks.
    pub fn limited_to(&self, attacks: &'a [AttackId]) -> Self {
        let carried = self.carried().filter(|attack| attacks.contains(attack));
        let limited =
            carried.fold(Profile::default(), |all, attack| all.with(self.arsenal.attack_profile(attack)));
        Self {
            only: Some(attacks),
            profile: Profile { means: self.profile.means.without_attacks().with(limited.means), ..limited },
            ..*self
        }
    }

    /// The attacks of its weapons.
    #[inline]
    pub fn carried(&self) -> impl Iterator<Item = AttackId> {
        let all = self.slots().flat_map(|slot| &self.defs()[slot.weapon].attacks).copied();
        all.filter(|&attack| self.may_use(attack))
    }

    /// Those of them that no other beats against every armour.
    #[inline]
    pub fn mainstays(&self) -> impl Iterator<Item = AttackId> {
        self.carried()
            .filter(|&attack| !self.arsenal.better_than(attack).is_some_and(|better| self.may_use(better)))
    }

    #[inline]
    fn may_use(&self, attack: AttackId) -> bool {
        self.only.is_none_or(|only| only.contains(&attack))
    }

    #[inline]
    pub fn here(&self) -> Vec2 {
        self.body.position
    }

    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.seen.book.rules()
    }

    #[inline]
    pub fn seconds(&self, ticks: Ticks) -> f32 {
        ticks as f32 * self.book.dt
    }

    #[inline]
    pub fn health_share(&self) -> f32 {
        self.body.health / self.body.max_health
    }

    /// 1 or -1: the side that it tries first, so that two who are level don't both go left.
    #[inline]
    pub fn handedness(&self) -> f32 {
        if self.unit.key & 1 == 0 { 1.0 } else { -1.0 }
    }

    #[inline]
    pub fn has(&self, means: Means) -> bool {
        self.profile.means.any_of(means)
    }

    /// Seconds until it can walk again. A wind-up can be broken off.
    #[inline]
    pub fn rooted_for(&self) -> f32 {
        let left = self.unit.until.saturating_sub(self.now + 1);
        match self.unit.activity {
            Activity::Ready
            | Activity::Guarding
            | Activity::Attacking(Swing { phase: Phase::Windup, .. }) => 0.0,
            Activity::Attacking(Swing { phase: Phase::Active, attack, .. }) => {
                self.seconds(left.saturating_add(self.defs()[attack].recovery))
            }
            Activity::Attacking(_)
            | Activity::Parrying { .. }
            | Activity::Dashing { .. }
            | Activity::Stunned
            | Activity::Busy(_) => self.seconds(left),
        }
    }

    #[inline]
    pub fn worth(&self, attack: AttackId) -> &'a Worth {
        self.arsenal.attack(attack)
    }

    #[inline]
    pub fn shot_of(&self, attack: AttackId) -> Option<&'a Shot> {
        match &self.seen.defs()[attack].delivery {
            Delivery::Shot(shot) => Some(shot),
            Delivery::Sweep(_) => None,
        }
    }

    /// The outer radii of the close and the mid band, from its centre to the edge of another body.
    #[inline]
    pub fn bands(&self) -> [f32; 2] {
        let reach = self.profile.melee_reach;
        [reach, reach + self.creature.dash.map_or(0.0, |dash| dash.distance)]
    }

    /// The attacks of its weapons that serve a purpose and that it can pay for now.
    #[inline]
    pub fn usable(&self, purpose: Means) -> impl Iterator<Item = AttackId> {
        self.carried().filter(move |&attack| {
            self.worth(attack).means.any_of(purpose)
                && (self.can_attack(attack).is_ok()
                    || self.winding_up().is_some_and(|(paid, _)| paid == attack))
        })
    }

    /// The attack that it is winding up, and the seconds that are left of that.
    #[inline]
    pub fn winding_up(&self) -> Option<(AttackId, f32)> {
        let Activity::Attacking(Swing { phase: Phase::Windup, attack, .. }) = self.unit.activity else {
            return None;
        };
        Some((attack, self.seconds(self.unit.until.saturating_sub(self.now + 1))))
    }

    /// Seconds until an attack could go off, drawing the weapon included.
    #[inline]
    pub fn time_to_release(&self, attack: AttackId) -> f32 {
        if let Some((_, left)) = self.winding_up().filter(|under_way| under_way.0 == attack) {
            return left;
        }
        let weapon = self.defs()[attack].weapon;
        let draw = if self.is_ready(weapon) { 0 } else { self.defs()[weapon].draw_time };
        self.seconds(draw) + self.worth(attack).windup
    }

    #[inline]
    pub fn ready_dash(&self) -> Result<Dash, Reason> {
        let dash =
            self.creature.dash.filter(|dash| dash.speed * self.unit.speed > 0.0).ok_or(Reason::NoDash)?;
        if self.unit.dash_ready > self.now + 1 {
            Err(Reason::DashCoolingDown)
        } else if self.is_free() {
            Ok(dash)
        } else {
            Err(Reason::Busy)
        }
    }
}
