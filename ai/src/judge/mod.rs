//! Judgement: what a unit works out from what it knows. Inputs and actions both draw on it, and none of it
//! changes anything.

mod allies;
mod danger;
mod gear;
mod melee;
mod places;
mod shooting;

use skirmish_sim::{
    AttackId, RegionId, Vec2,
    defs::Attack,
    random::{Purpose, roll},
};

pub use self::{
    allies::Standing,
    danger::Danger,
    gear::{Loot, MOST_GAIN},
    melee::HOLD,
};
use crate::{
    Choose,
    arsenal::Means,
    situation::{Foe, Situation},
};

/// A way to attack a foe.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub attack: AttackId,
    pub region: Option<RegionId>,
    /// The expected damage of one use.
    pub damage: f32,
    /// Expected damage a second, after risk and cost.
    pub value: f32,
    /// The chance that one blow or round lands.
    pub chance: f32,
    /// The distance at which to start it.
    pub within: f32,
    /// The distance to close to.
    pub hold: f32,
}

/// Somewhere to go, and how good it is.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub at: Vec2,
    pub score: f32,
}

impl<'a> Situation<'a> {
    /// The attacks of its weapons that serve a purpose and that it can pay for now.
    #[inline]
    pub fn usable(&self, purpose: Means) -> impl Iterator<Item = AttackId> {
        let carried = self.seen.slots().flat_map(|slot| &self.defs()[slot.weapon].attacks).copied();
        carried.filter(move |&attack| {
            self.compiled.arsenal.attack(attack).means.any_of(purpose)
                && (self.seen.can_attack(attack).is_ok()
                    || self.winding_up().is_some_and(|(paid, _)| paid == attack))
        })
    }

    /// The attack that it is winding up, and the seconds that are left of that.
    #[inline]
    pub fn winding_up(&self) -> Option<(AttackId, f32)> {
        use skirmish_sim::unit::{Activity, Phase, Swing};
        match self.seen.unit.activity {
            Activity::Attacking(Swing { phase: Phase::Windup, attack, .. }) => {
                Some((attack, self.seconds(self.seen.unit.until.saturating_sub(self.seen.now + 1))))
            }
            _ => None,
        }
    }

    /// Seconds until an attack could go off, drawing the weapon included.
    #[inline]
    pub fn time_to_release(&self, attack: AttackId) -> f32 {
        match self.winding_up() {
            Some((under_way, left)) if under_way == attack => left,
            _ => {
                let weapon = self.defs()[attack].weapon;
                let draw = if self.seen.is_ready(weapon) { 0 } else { self.defs()[weapon].draw_time };
                self.seconds(draw) + self.compiled.arsenal.attack(attack).windup
            }
        }
    }

    /// An attack's cost as time: how long what it spends takes to grow back, as far as that is running short.
    #[inline]
    fn cost_in_time(&self, attack: &Attack) -> f32 {
        let (unit, creature) = (self.seen.unit, self.seen.creature);
        let debt = |cost: f32, left: f32, most: f32, regen: f32| {
            if cost > 0.0 { (cost / regen.max(0.02 * most)) * (1.0 - 0.8 * left / most) / 2.0 } else { 0.0 }
        };
        debt(attack.cost.stamina, unit.stamina, creature.stamina, creature.regen.stamina)
            + debt(attack.cost.mana, unit.mana, creature.mana, creature.regen.mana)
            + 4.0 * attack.cost.health / self.seen.body.health
    }

    /// The plan that a style of choosing prefers.
    #[inline]
    fn pick(&self, choose: Choose, plans: impl Iterator<Item = Plan>) -> Option<Plan> {
        let merit = |plan: &Plan| match choose {
            Choose::Best => plan.value,
            Choose::Strongest => self.listed_damage(plan.attack),
            // One draw for each swing, so that thinking again does not mean choosing again.
            Choose::Random => {
                let swing = self.seen.unit.swings - u32::from(self.winding_up().is_some());
                roll(self.seen.unit.key, Purpose::Choice, u64::from(swing) << 16 | u64::from(plan.attack.0))
            }
        };
        plans.reduce(|best, plan| if merit(&plan) > merit(&best) { plan } else { best })
    }

    #[inline]
    fn listed_damage(&self, attack: AttackId) -> f32 {
        let worth = self.compiled.arsenal.attack(attack);
        worth.damage * worth.blows
    }

    /// Any attack at all, with no thought for odds or allies: one that is in reach if there is one, else the
    /// one that will be soonest.
    pub fn blunt_plan(&self, foe: &Foe, choose: Choose) -> Result<Plan, &'static str> {
        let radius = self.form_of(foe).radius;
        let plans = self.usable(Means::WEAPON).map(|attack| {
            let (worth, ahead) = (self.compiled.arsenal.attack(attack), self.seen.book.reach(attack).ahead);
            let within =
                if worth.means.any_of(Means::MELEE) { ahead + radius - melee::MARGIN } else { ahead };
            let damage = self.listed_damage(attack);
            let value = damage / (worth.windup + worth.follow_through);
            let hold = within * if worth.means.any_of(Means::MELEE) { melee::HOLD } else { 0.98 };
            Plan { attack, region: None, damage, value, chance: 1.0, within, hold }
        });
        let mut longest: Option<Plan> = None;
        let in_reach = plans.filter(|plan| {
            longest = longest.filter(|longest| longest.within >= plan.within).or(Some(*plan));
            foe.distance <= plan.within
        });
        self.pick(choose, in_reach).or(longest).ok_or("no usable attack")
    }
}
