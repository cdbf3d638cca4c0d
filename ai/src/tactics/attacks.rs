//! What all attacks have in common: their cost, and picking one.

use serde::{Deserialize, Serialize};
use skirmish_sim::{
    AttackId, RegionId, UnitId,
    defs::Attack,
    intent::{Act, Aim},
    random::{Purpose, roll},
};

use crate::{
    knowledge::{Actor, Enemy, Means},
    reason::Reason,
};

/// A blow is meant to land at least this many metres inside its reach.
pub const MARGIN: f32 = 0.08;
/// The share of its reach that an attacker closes to, so that a step back does not make it miss.
pub const HOLD: f32 = 0.85;
/// The same for a shot, which needs hardly any slack.
pub const HOLD_SHOT: f32 = 0.98;
/// Metres beyond a swing from which an ally could still walk into it: a body, and a wind-up's walk.
pub const ALLY_HORIZON: f32 = 1.7;
/// Damage counts up to this multiple of the health left, so that a sure kill beats a bare one.
pub const OVERKILL: f32 = 1.1;
/// A resource is taken to grow back by at least this share a second, so that no cost is endless.
const LEAST_REGEN: f32 = 0.02;
/// How much less a cost weighs while the resource is full.
const PLENTY: f32 = 0.8;
/// The share of the time to grow a cost back that is lost: the rest passes while it is busy anyway.
const DEBT_SHARE: f32 = 0.5;
/// Seconds that paying with all of its health is reckoned to cost.
const LIFE_IN_SECONDS: f32 = 4.0;

/// How an option that attacks goes about it. These keys stand directly on the option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    /// Default `best`.
    pub choose: Choose,
    /// Start the wind-up early, so that the blow lands as the target comes into reach. Default true.
    pub anticipate: bool,
    /// Hold an attack that would hit an ally. Default true.
    pub spare_allies: bool,
    /// Step during a wind-up to where the blow misses allies and catches the most enemies. Default false.
    pub weave: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { choose: Choose::Best, anticipate: true, spare_allies: true, weave: false }
    }
}

/// Which of its usable attacks a unit picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choose {
    /// The highest expected value for its time, from the real odds.
    Best,
    /// The highest listed damage.
    Strongest,
    Random,
}

/// A way to attack an enemy.
#[derive(Clone, Copy, Debug)]
pub struct AttackPlan {
    pub attack: AttackId,
    pub region: Option<RegionId>,
    /// The expected damage of one use.
    pub damage: f32,
    /// What the target loses at once to one blow or round that lands.
    pub each: f32,
    /// Expected damage a second, after risk and cost.
    pub value: f32,
    /// The chance that one blow or round lands.
    pub chance: f32,
    /// The distance at which to start it.
    pub within: f32,
    /// The distance to close to.
    pub hold: f32,
}

impl AttackPlan {
    /// The standing order to keep making this attack on a unit.
    pub fn act(&self, unit: UnitId) -> Act {
        let aim = Aim::Unit { unit, region: self.region };
        Act::Attack { attack: self.attack, aim, within: self.within, repeat: true }
    }
}

/// An attack's cost as time: how long what it spends takes to grow back, as far as that is running short.
#[inline]
pub(super) fn cost_in_time(me: &Actor, attack: &Attack) -> f32 {
    let (unit, creature) = (me.unit, me.creature);
    let debt = |cost: f32, left: f32, most: f32, regen: f32| {
        if cost > 0.0 {
            (cost / regen.max(LEAST_REGEN * most)) * (1.0 - PLENTY * left / most) * DEBT_SHARE
        } else {
            0.0
        }
    };
    debt(attack.cost.stamina, unit.stamina, creature.stamina, creature.regen.stamina)
        + debt(attack.cost.mana, unit.mana, creature.mana, creature.regen.mana)
        + LIFE_IN_SECONDS * attack.cost.health / me.body.health
}

/// The plan that a style of choosing prefers.
#[inline]
pub(super) fn pick(
    me: &Actor,
    choose: Choose,
    plans: impl Iterator<Item = AttackPlan>,
) -> Option<AttackPlan> {
    let merit = |plan: &AttackPlan| match choose {
        Choose::Best => plan.value,
        Choose::Strongest => me.worth(plan.attack).listed_damage(),
        // One draw for each swing, so that thinking again does not mean choosing again.
        Choose::Random => {
            let swing = me.unit.swings - u32::from(me.winding_up().is_some());
            roll(me.unit.key, Purpose::Choice, u64::from(swing) << u16::BITS | u64::from(plan.attack.0))
        }
    };
    plans.reduce(|best, plan| if merit(&plan) > merit(&best) { plan } else { best })
}

/// Any attack at all, with no thought for odds or allies: one that is in reach if there is one, else the one
/// that will be soonest.
pub fn blunt_plan(me: &Actor, enemy: &Enemy, choose: Choose) -> Result<AttackPlan, Reason> {
    let plans = me.usable(Means::WEAPON).map(|attack| {
        let (worth, ahead) = (me.worth(attack), me.book.reach(attack).ahead);
        let (within, hold) = match worth.means.any_of(Means::MELEE) {
            true => (ahead + enemy.form.radius - MARGIN, HOLD),
            false => (ahead, HOLD_SHOT),
        };
        let damage = worth.listed_damage();
        let value = damage / worth.duration();
        AttackPlan {
            attack,
            region: None,
            damage,
            each: worth.damage,
            value,
            chance: 1.0,
            within,
            hold: within * hold,
        }
    });
    let mut longest: Option<AttackPlan> = None;
    let in_reach = plans.filter(|plan| {
        longest = longest.filter(|longest| longest.within >= plan.within).or(Some(*plan));
        enemy.distance <= plan.within
    });
    pick(me, choose, in_reach).or(longest).ok_or(Reason::NoUsableAttack)
}
