//! What one hit of an attack would really do to this enemy from this side. Every estimate of an attack starts here.

use skirmish_sim::{
    AttackId, CreatureId, StatusId, Vec2,
    defs::{MAX_PLATES, Recipient, Side, Status, Verb},
    lesser, observation,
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

/// An attack on an enemy, before it is known where it comes from.
pub struct Attempt<'a> {
    me: &'a Actor<'a>,
    enemy: &'a Enemy<'a>,
    attack: AttackId,
    /// With no crit, guard or plate, on a region with no multiplier.
    plain: Outcome,
}

/// The same from a place, before it is known where on the body it lands.
pub struct Hit<'a> {
    attempt: &'a Attempt<'a>,
    /// The side of the enemy that it meets.
    side: Side,
    /// With no plate in the way, on a region with no multiplier.
    bare: Outcome,
}

impl Hit<'_> {
    /// On a region of the enemy's silhouette, by its index.
    #[inline]
    pub fn on(&self, region: usize) -> Outcome {
        let part = &self.attempt.enemy.anatomy.parts[region];
        let plate = part.plates[self.side as usize];
        let (through, wear) = plate.map_or((1.0, 0.0), |plate| self.attempt.weigh_plate(plate.into()));
        let damage = self.bare.damage * part.multiplier;
        Outcome { damage: damage * through, extras: self.bare.extras + damage * wear }
    }

    /// The mean of a round that has these chances of hitting each region, and the sum of those.
    pub fn over(&self, odds: &[f32]) -> (Outcome, f32) {
        let (enemy, mut chance, mut through, mut wear) = (self.attempt.enemy, 0.0, 0.0, 0.0);
        let mut on_plates = [0.0; MAX_PLATES];
        for (part, odds) in enemy.anatomy.parts.iter().zip(odds) {
            chance += odds;
            match part.plates[self.side as usize] {
                Some(plate) => on_plates[usize::from(plate)] += odds * part.multiplier,
                None => through += odds * part.multiplier,
            }
        }
        let plates = on_plates[..enemy.creature(self.attempt.me).plates.len()].iter().enumerate();
        for (plate, share) in plates.filter(|plate| *plate.1 > 0.0) {
            let shares = self.attempt.weigh_plate(plate);
            (through, wear) = (through + share * shares.0, wear + share * shares.1);
        }
        let Outcome { damage, extras } = self.bare;
        (Outcome { damage: damage * through, extras: extras * chance + damage * wear }, chance)
    }
}

impl<'a> Attempt<'a> {
    #[inline]
    pub fn new(me: &'a Actor, attack: AttackId, enemy: &'a Enemy) -> Self {
        let (def, worth, creature) = (&me.defs()[attack], me.worth(attack), enemy.creature(me));
        let statuses = enemy.statuses(me);
        let exposure =
            statuses.iter().map(|had| had.factor(me.defs()[had.status].damage_taken)).product::<f32>();
        let mut plain = Outcome {
            damage: worth.direct * observation::resistance(creature, def.damage_type) * exposure,
            extras: STUN_WORTH * me.seconds(def.tumble),
        };
        if !def.effects.is_empty() {
            add_effects(me, attack, enemy, exposure, &mut plain);
        }
        let lands = if enemy.is_invulnerable(me) { 0.0 } else { def.hit_chance };
        let plain =
            Outcome { damage: plain.damage * me.unit.buff(me.defs()) * lands, extras: plain.extras * lands };
        Self { me, enemy, attack, plain }
    }

    /// From where the unit stands.
    #[inline]
    pub fn here(&self) -> Hit<'_> {
        self.there(-self.enemy.direction, self.enemy.distance)
    }

    /// From this far off, in the direction of a unit vector from the enemy.
    #[inline]
    pub fn there(&self, toward: Vec2, distance: f32) -> Hit<'_> {
        let (me, enemy, crit) = (self.me, self.enemy, &self.me.defs()[self.attack].crit);
        let facing = if enemy.facing == Vec2::ZERO { toward } else { enemy.facing };
        let certain =
            me.unit.riposte.is_some_and(|riposte| riposte.until > me.now) || distance <= crit.inner_radius;
        let flank = if crit.front.holds_at(facing, toward, 1.0) { 0.0 } else { crit.flank_bonus };
        let crit =
            1.0 + if certain { 1.0 } else { lesser(crit.chance + flank, 1.0) } * (crit.multiplier - 1.0);
        let guarded = enemy
            .sight
            .and_then(|(_, noticed)| me.raised_guard(&noticed))
            .is_some_and(|guard| guard.angle.holds_at(facing, toward, 1.0));
        let lands = 1.0 - GUARD_HOLDS * f32::from(guarded);
        Hit {
            attempt: self,
            side: observation::side(facing, toward),
            bare: Outcome { damage: self.plain.damage * crit * lands, extras: self.plain.extras * lands },
        }
    }

    /// The share of damage that gets through a plate, and the share that wearing it is worth.
    fn weigh_plate(&self, index: usize) -> (f32, f32) {
        let (me, enemy, plates) = (self.me, self.enemy, &self.enemy.creature(self.me).plates);
        let penetration = me.defs()[self.attack].penetration.unwrap_or(me.worth(self.attack).direct);
        let [sound, broken] = [1.0, 0.0]
            .map(|left| observation::layer(me.rules(), penetration, plates[index].protection, left));
        if enemy.weak_plate.is_some_and(|(plate, left)| plate.index() == index && left < FAILING_PLATE) {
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
