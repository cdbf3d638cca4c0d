//! What an attack is good for, going by its listed numbers alone: what is expected of it before there is a target.

use skirmish_sim::{
    AttackId, Rulebook,
    defs::{Affects, Area, Attack, Defs, Delivery, Recipient, Verb},
};

use super::means::Means;

/// What a second of an enemy's helplessness is taken to be worth, in damage: about a second of attacking.
pub const STUN_WORTH: f32 = 10.0;
/// The same for a second in which it can't move, but can still strike.
pub const HINDRANCE_WORTH: f32 = STUN_WORTH / 2.0;
/// A point of the attacker's own health, in damage. It matters only in a fight that is close.
pub const OWN_HEALTH_WORTH: f32 = 0.5;
/// A point of stamina or mana drained, in damage. Both grow back.
pub const DRAIN_WORTH: f32 = 0.25;
/// How much of a status counts, as one that is given again often only replaces the last.
const STATUS_SHARE: f32 = 0.5;

/// The share of a summoned unit's health that calling it in is taken to be worth.
pub const SUMMONS_WORTH: f32 = 0.5;
/// The most hits that a body is taken to stand in a blast for.
const LINGERING_HITS: u32 = 3;

/// One attack's worth. Times are seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    pub means: Means,
    /// The listed damage of one hit, effects included.
    pub damage: f32,
    /// What its other effects are taken to be worth, in damage.
    pub extras: f32,
    /// The damage of the blow itself, before its effects.
    pub direct: f32,
    /// The damage that one hit does to the attacker.
    pub self_harm: f32,
    pub healing: f32,
    pub knockback: f32,
    /// Rays or blows in one use.
    pub blows: f32,
    pub windup: f32,
    /// From the end of the wind-up until the attacker is free.
    pub follow_through: f32,
}

pub fn worth(book: &Rulebook, id: AttackId) -> Worth {
    let (defs, attack) = (&*book.defs, &book.defs[id]);
    let seconds = |ticks| defs.rules.seconds(ticks);
    let active = book.reach(id).active;
    let mut worth = Worth {
        damage: attack.damage,
        knockback: attack.knockback,
        extras: STUN_WORTH * seconds(attack.tumble),
        blows: 1.0,
        windup: seconds(attack.windup),
        follow_through: seconds(active) + seconds(attack.recovery),
        ..Default::default()
    };
    let hostile = attack.is_hostile();
    worth.means = match &attack.delivery {
        Delivery::Shot(shot) if shot.smoke.is_some() => Means::SMOKE,
        _ if attack.affects == Affects::Actor => Means::BRACE,
        _ if !hostile => Means::AID,
        Delivery::Shot(shot) => {
            worth.blows = shot.rounds as f32 * shot.pellets as f32;
            Means::SHOT.with_if(shot.suppression > 0.0, Means::SUPPRESS)
        }
        Delivery::Sweep(sweep) => {
            let blows_in = |time: u32| sweep.rehit.map_or(1, |gap| time.max(1).div_ceil(gap.max(1)));
            worth.blows =
                sweep.placed.map_or(blows_in(active), |it| blows_in(it.lasts).min(LINGERING_HITS)) as f32;
            if let Area::Hitbox(frames) = &sweep.area {
                let vertices = || frames.iter().flat_map(|frame| &frame.vertices);
                worth.damage = vertices().map(|vertex| vertex.damage).fold(0.0, f32::max);
                worth.knockback = vertices().map(|vertex| vertex.magnitude).fold(0.0, f32::max);
            }
            if sweep.placed.is_some() { Means::BLAST } else { Means::MELEE }
        }
    };
    worth.direct = worth.damage;
    add_effects(defs, attack, &mut worth);
    if hostile && attack.effects.iter().any(|effect| matches!(effect.verb, Verb::Taunt { .. })) {
        let does_more = worth.damage + worth.extras + worth.knockback > 0.0;
        worth.means = Means::TAUNT.with_if(does_more, worth.means);
    }
    let shoves = worth.means == Means::MELEE && worth.knockback > 0.0 && !defs.arena.pits.is_empty();
    worth.means =
        worth.means.with_if(shoves, Means::SHOVE).with_if(!hostile && worth.healing > 0.0, Means::HEAL);
    worth
}

fn add_effects(defs: &Defs, attack: &Attack, worth: &mut Worth) {
    for effect in &attack.effects {
        let on_opponent = effect.on == Recipient::Opponent;
        // An effect with a condition is counted for the share of a fight in which that holds.
        let often = effect.below_health.unwrap_or(1.0);
        match effect.verb {
            Verb::Damage { amount, .. } if on_opponent => worth.damage += amount * often,
            Verb::Damage { amount, .. } => {
                worth.self_harm += amount;
                worth.extras -= amount * often * OWN_HEALTH_WORTH;
            }
            Verb::Heal { amount } if on_opponent || attack.affects == Affects::Actor => {
                worth.healing += amount
            }
            Verb::Heal { amount } | Verb::Armour { amount, .. } => {
                worth.extras += amount * often * OWN_HEALTH_WORTH
            }
            Verb::Leech { share } => worth.extras += worth.damage * share * OWN_HEALTH_WORTH,
            Verb::Push { force } if on_opponent => worth.knockback += force,
            Verb::Stun { duration } if on_opponent => {
                worth.extras += STUN_WORTH * defs.rules.seconds(duration) * often
            }
            Verb::Drain { amount, .. } if on_opponent => worth.extras += amount * often * DRAIN_WORTH,
            Verb::Disarm if on_opponent => worth.extras += STUN_WORTH * often,
            Verb::Status { status, stacks } if on_opponent => {
                let status = &defs[status];
                let hindrance = HINDRANCE_WORTH
                    * ((1.0 - status.speed).max(0.0) + (status.damage_taken - 1.0).max(0.0))
                    + STUN_WORTH * (1.0 - status.damage_dealt).max(0.0);
                worth.extras += (status.damage + hindrance)
                    * defs.rules.seconds(status.duration)
                    * f32::from(stacks)
                    * often
                    * STATUS_SHARE;
            }
            Verb::Summon { creature, count } => {
                worth.extras += SUMMONS_WORTH * defs[creature].health * f32::from(count) * often
            }
            Verb::Push { .. }
            | Verb::Cleanse { .. }
            | Verb::Taunt { .. }
            | Verb::Stun { .. }
            | Verb::Drain { .. }
            | Verb::Disarm
            | Verb::Status { .. } => {}
        }
    }
}

impl Worth {
    /// The listed damage of one use.
    #[inline]
    pub fn listed_damage(&self) -> f32 {
        self.damage * self.blows
    }

    /// The time from starting it until the attacker is free.
    #[inline]
    pub fn duration(&self) -> f32 {
        self.windup + self.follow_through
    }
}
