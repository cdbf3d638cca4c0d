//! What one hit of an attack would really do to this enemy from this side. Every estimate of an attack starts here.

use std::cell::Cell;

use skirmish_sim::{
    AttackId, CreatureId, RegionId, StatusId, Vec2,
    defs::{Recipient, Side, Status, Verb},
    observation,
    unit::Affliction,
};

use crate::knowledge::{
    Actor, DRAIN_WORTH, Enemy, HINDRANCE_WORTH, OWN_HEALTH_WORTH, STUN_WORTH, SUMMONS_WORTH, TINY,
};

/// A plate with less than this share of its durability is as good as gone: the next rounds finish it.
const FAILING_PLATE: f32 = 0.5;
/// The share of what breaking a plate would gain that wearing it counts for, as the fight may end first.
const WEAR_WORTH: f32 = 0.5;
/// The share of a status's time that counts, as the fight may end first or the status be given again.
const STATUS_SHARE: f32 = 0.5;
/// The chance that a raised guard is still up when the blow lands, and holds.
const GUARD_HOLDS: f32 = 0.8;
/// It does not risk harm to itself of more than this share of the health that it has left.
const MOST_SELF_HARM: f32 = 0.75;
/// The share of a status's worth that giving it again has, while it lasts.
const RENEWAL: f32 = 0.1;

/// The mean of one hit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// What the target loses at once.
    pub damage: f32,
    /// What all else is taken to be worth, in damage: statuses, stuns, wear, and the good or harm to the attacker.
    pub extras: f32,
}

/// An attack on an enemy from a place, before it is known where on the body it lands.
pub struct Hit<'a> {
    me: &'a Actor<'a>,
    enemy: &'a Enemy<'a>,
    attack: AttackId,
    /// The side of the enemy that it meets.
    side: Side,
    /// The last plate that was weighed, and what came of it. Neighbouring regions share one.
    weighed: Cell<Option<(usize, (f32, f32))>>,
    /// With no plate in the way, on a region with no multiplier.
    bare: Outcome,
}

impl<'a> Hit<'a> {
    #[inline]
    pub fn new(me: &'a Actor, attack: AttackId, enemy: &'a Enemy, from: Vec2) -> Self {
        let (def, worth, creature) = (&me.defs()[attack], me.worth(attack), enemy.creature(me));
        let (toward, distance) = (from - enemy.position).normalize_and_length();
        let facing = if enemy.facing == Vec2::ZERO { toward } else { enemy.facing };
        let statuses = enemy.statuses(me);
        let exposure =
            statuses.iter().map(|had| had.factor(me.defs()[had.status].damage_taken)).product::<f32>();
        let mut bare = Outcome {
            damage: worth.direct * observation::resistance(creature, def.damage_type) * exposure,
            extras: STUN_WORTH * me.seconds(def.tumble),
        };
        if !def.effects.is_empty() {
            add_effects(me, attack, enemy, exposure, &mut bare);
        }
        bare.damage *= me.unit.buff(me.defs());
        let crit = &def.crit;
        let certain =
            me.unit.riposte.is_some_and(|riposte| riposte.until > me.now) || distance <= crit.inner_radius;
        let flank = if crit.front.holds_at(facing, toward, 1.0) { 0.0 } else { crit.flank_bonus };
        bare.damage *=
            1.0 + if certain { 1.0 } else { (crit.chance + flank).min(1.0) } * (crit.multiplier - 1.0);
        let guarded = enemy
            .sight
            .and_then(|(_, noticed)| me.raised_guard(&noticed))
            .is_some_and(|guard| guard.angle.holds(facing, toward));
        let lands = if enemy.is_invulnerable(me) {
            0.0
        } else {
            def.hit_chance * (1.0 - GUARD_HOLDS * f32::from(guarded))
        };
        Self {
            me,
            enemy,
            attack,
            side: if creature.plates.is_empty() { Side::Front } else { observation::side(facing, toward) },
            weighed: Cell::new(None),
            bare: Outcome { damage: bare.damage * lands, extras: bare.extras * lands },
        }
    }

    /// On a region of the enemy's silhouette, by its index.
    #[inline]
    pub fn on(&self, region: usize) -> Outcome {
        let region = &self.me.defs()[self.enemy.form.silhouette].regions[region];
        let (through, wear) = self.plate(region.name);
        let damage = self.bare.damage * region.multiplier;
        Outcome { damage: damage * through, extras: self.bare.extras + damage * wear }
    }

    /// The share of damage that gets through the plate over a region, and the share that wearing it is worth.
    #[inline]
    fn plate(&self, region: RegionId) -> (f32, f32) {
        let Some(index) = observation::covering(&self.enemy.creature(self.me).plates, region, self.side)
        else {
            return (1.0, 0.0);
        };
        let known = self.weighed.get().filter(|known| known.0 == index);
        let shares = known.map_or_else(|| self.weigh_plate(index), |known| known.1);
        self.weighed.set(Some((index, shares)));
        shares
    }

    fn weigh_plate(&self, index: usize) -> (f32, f32) {
        let (me, enemy, plates) = (self.me, self.enemy, &self.enemy.creature(self.me).plates);
        let penetration = me.defs()[self.attack].penetration.unwrap_or(me.worth(self.attack).direct);
        let [sound, broken] = [1.0, 0.0]
            .map(|left| observation::layer(me.rules(), penetration, plates[index].protection, left));
        if enemy.weak_plate(me).is_some_and(|(plate, left)| plate.index() == index && left < FAILING_PLATE) {
            return (broken.share, 0.0);
        }
        (
            sound.share,
            WEAR_WORTH
                * (broken.share - sound.share)
                * (sound.wear / plates[index].durability.max(TINY)).min(1.0),
        )
    }
}

impl Outcome {
    #[inline]
    pub fn worth(self) -> f32 {
        (self.damage + self.extras).max(0.0)
    }
}

/// Goes through an attack's effects in order, as the rules do.
fn add_effects(me: &Actor, attack: AttackId, enemy: &Enemy, mut exposure: f32, outcome: &mut Outcome) {
    let (creature, statuses) = (enemy.creature(me), enemy.statuses(me));
    let missing = me.body.max_health - me.body.health;
    // Its own health is dearer the less of it there is.
    let dearness = OWN_HEALTH_WORTH / me.health_share().max(TINY);
    for effect in &me.defs()[attack].effects {
        let on_enemy = effect.on == Recipient::Opponent;
        let share =
            if on_enemy { enemy.health_share - outcome.damage / creature.health } else { me.health_share() };
        if effect.below_health.is_some_and(|below| share >= below) {
            continue;
        }
        let sign = if on_enemy { 1.0 } else { -1.0 };
        match effect.verb {
            Verb::Damage { amount, damage_type } if on_enemy => {
                outcome.damage += amount * observation::resistance(creature, damage_type) * exposure;
            }
            Verb::Damage { amount, damage_type } => {
                outcome.extras -= dearness * amount * observation::resistance(me.creature, damage_type)
            }
            Verb::Heal { amount } | Verb::Armour { amount, .. } if on_enemy => outcome.extras -= amount,
            Verb::Heal { amount } => outcome.extras += dearness * amount.min(missing),
            Verb::Armour { amount, .. } => outcome.extras += OWN_HEALTH_WORTH * amount,
            Verb::Leech { share } if on_enemy => outcome.extras -= share * outcome.damage,
            Verb::Leech { share } => outcome.extras += dearness * (share * outcome.damage).min(missing),
            Verb::Stun { duration } => outcome.extras += sign * STUN_WORTH * me.seconds(duration),
            Verb::Drain { amount, .. } => outcome.extras += sign * DRAIN_WORTH * amount,
            Verb::Disarm => {
                let held =
                    if on_enemy { enemy.body().and_then(|body| body.wielded) } else { me.body.wielded };
                outcome.extras +=
                    sign * STUN_WORTH * f32::from(held.is_some_and(|weapon| me.defs()[weapon].droppable));
            }
            Verb::Status { status, stacks } if on_enemy => {
                let def = &me.defs()[status];
                let (had, has) = stacks_given(def, status, statuses, stacks);
                (had..has).for_each(|_| exposure *= def.damage_taken);
                outcome.extras += affliction(me, def, observation::resistance(creature, def.damage_type))
                    * gained(had, has);
            }
            Verb::Status { status, stacks } => {
                outcome.extras -= status_harm(me, status, stacks, &me.unit.kit.statuses)
            }
            Verb::Cleanse { status } if on_enemy => outcome.extras -= relief(me, status, statuses),
            Verb::Cleanse { status } => outcome.extras += relief(me, status, &me.unit.kit.statuses),
            Verb::Summon { creature, count } => outcome.extras += summons(me, creature, count),
            Verb::Push { .. } | Verb::Taunt { .. } => {}
        }
    }
}

/// The good that ending a status does a unit that has these. For a boon it is below zero.
fn relief(me: &Actor, status: StatusId, statuses: &[Affliction]) -> f32 {
    let had = statuses.iter().find(|had| had.status == status);
    had.map_or(0.0, |had| affliction(me, &me.defs()[status], 1.0) * f32::from(had.stacks))
}

fn summons(me: &Actor, creature: CreatureId, count: u16) -> f32 {
    SUMMONS_WORTH * me.defs()[creature].health * f32::from(count)
}

/// The stacks of a status that a unit has, and would have.
fn stacks_given(def: &Status, status: StatusId, statuses: &[Affliction], more: u8) -> (u8, u8) {
    let had = statuses.iter().find(|had| had.status == status).map_or(0, |had| had.stacks);
    (had, def.stacks_after(had, more))
}

fn gained(had: u8, has: u8) -> f32 {
    f32::from(has.saturating_sub(had)).max(RENEWAL)
}

/// The harm that one stack of a status does, in damage. For a boon it is below zero.
fn affliction(me: &Actor, status: &Status, resistance: f32) -> f32 {
    let hindrance = HINDRANCE_WORTH * ((1.0 - status.speed) + (status.damage_taken - 1.0));
    let boons = status.heal + STUN_WORTH * (status.damage_dealt - 1.0 + f32::from(status.invulnerable));
    (status.damage * resistance + hindrance - boons) * me.seconds(status.duration) * STATUS_SHARE
}

/// The same for giving a status to a friend that has these already.
fn status_harm(me: &Actor, status: StatusId, stacks: u8, statuses: &[Affliction]) -> f32 {
    let def = &me.defs()[status];
    let (had, has) = stacks_given(def, status, statuses, stacks);
    affliction(me, def, 1.0) * f32::from(has.saturating_sub(had))
}

/// The good, other than healing, that an attack would do a friend that has these statuses.
pub fn boon(me: &Actor, attack: AttackId, statuses: &[Affliction]) -> f32 {
    let good = |verb: Verb| match verb {
        Verb::Armour { amount, .. } => amount,
        Verb::Status { status, stacks } => -status_harm(me, status, stacks, statuses),
        Verb::Damage { amount, .. } => -amount,
        Verb::Stun { duration } => -STUN_WORTH * me.seconds(duration),
        Verb::Cleanse { status } => relief(me, status, statuses),
        Verb::Summon { creature, count } => summons(me, creature, count),
        Verb::Taunt { .. } => 0.0,
        Verb::Heal { .. } | Verb::Leech { .. } | Verb::Push { .. } | Verb::Drain { .. } | Verb::Disarm => 0.0,
    };
    me.defs()[attack].effects.iter().map(|effect| good(effect.verb)).sum()
}

/// Whether an attack would take so much of the attacker's own health that it might die of it.
#[inline]
pub fn is_suicidal(me: &Actor, attack: AttackId) -> bool {
    let worth = me.worth(attack);
    worth.self_harm > 0.0 && worth.self_harm * worth.blows > MOST_SELF_HARM * me.body.health
}
