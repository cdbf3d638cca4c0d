//! What attacks, weapons and forms are good for, worked out once from their numbers.

use skirmish_sim::{
    AttackId, CreatureId, FormId, Rulebook, WeaponId,
    defs::{Affects, Area, Attack, Defs, Delivery, Recipient, Verb},
    greater, lesser,
    observation::Observation,
};

use crate::Action;

/// A set of things that a unit has the means to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Means(u16);

impl Means {
    pub const MELEE: Self = Self(1);
    pub const SHOT: Self = Self(1 << 1);
    pub const SUPPRESS: Self = Self(1 << 2);
    pub const SMOKE: Self = Self(1 << 3);
    pub const HEAL: Self = Self(1 << 4);
    pub const BRACE: Self = Self(1 << 5);
    pub const PARRY: Self = Self(1 << 6);
    pub const GUARD: Self = Self(1 << 7);
    pub const SHOVE: Self = Self(1 << 8);
    pub const DASH: Self = Self(1 << 9);
    pub const FORMS: Self = Self(1 << 10);
    pub const SPARE_PLATES: Self = Self(1 << 11);
    pub const KEEN_EYE: Self = Self(1 << 12);
    pub const HANDS: Self = Self(1 << 13);
    pub const WEAPON: Self = Self(Self::MELEE.0 | Self::SHOT.0);

    #[inline]
    pub fn any_of(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn with_if(self, condition: bool, other: Self) -> Self {
        if condition { self.with(other) } else { self }
    }

    /// Whether these means are enough for an action, or else what is missing.
    #[inline]
    pub fn allow(self, action: Action) -> Result<(), &'static str> {
        use Action::*;
        let (needed, lack) = match action {
            Attack => (Self::WEAPON, "has no weapon"),
            Strike | Flank => (Self::MELEE, "has no melee attack"),
            Shoot | Reposition | TakeCover | Crouch | GoProne | Overwatch | BlindFire => {
                (Self::SHOT, "has no shot")
            }
            Suppress => (Self::SUPPRESS, "has no shot that suppresses"),
            ThrowSmoke => (Self::SMOKE, "has no smoke"),
            Heal => (Self::HEAL, "has nothing that heals"),
            Brace => (Self::BRACE, "has no attack that affects itself"),
            Parry => (Self::PARRY, "has nothing to parry with"),
            Guard => (Self::GUARD, "has nothing to guard with"),
            Shove => (Self::SHOVE, "has no push, or there is no pit"),
            Dodge | DashIn => (Self::DASH, "cannot dash"),
            SwitchForm => (Self::FORMS, "has no other form"),
            SwapPlate => (Self::SPARE_PLATES, "has no spare plate"),
            CallOut => (Self::KEEN_EYE, "cannot judge plates"),
            Loot => (Self::HANDS, "has no use for a dropped weapon"),
            Custom(_) => return Err("only its host can do this"),
            Wait | Advance | Disengage | Approach | StepBack | Hold | Kite => return Ok(()),
        };
        if self.any_of(needed) { Ok(()) } else { Err(lack) }
    }
}

/// One attack's worth. Times are seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    pub means: Means,
    /// The listed damage of one hit, effects included.
    pub damage: f32,
    /// What its other effects are taken to be worth, in damage.
    pub extras: f32,
    pub healing: f32,
    pub knockback: f32,
    /// Rays or blows in one use.
    pub blows: f32,
    pub windup: f32,
    /// From the end of the wind-up until the attacker is free.
    pub follow_through: f32,
}

/// What a weapon, or all of a form's weapons, can do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Profile {
    pub means: Means,
    /// From the wielder's centre.
    pub melee_reach: f32,
    pub range: f32,
    /// The shortest wind-up in melee.
    pub windup: f32,
    /// The best damage a second.
    pub rate: f32,
}

impl Profile {
    #[inline(always)]
    pub fn with(self, other: &Self) -> Self {
        let both_melee = self.means.any_of(Means::MELEE) && other.means.any_of(Means::MELEE);
        Self {
            means: self.means.with(other.means),
            melee_reach: greater(self.melee_reach, other.melee_reach),
            range: greater(self.range, other.range),
            windup: if both_melee {
                lesser(self.windup, other.windup)
            } else {
                greater(self.windup, other.windup)
            },
            rate: greater(self.rate, other.rate),
        }
    }
}

#[derive(Debug)]
pub struct Arsenal {
    attacks: Vec<Worth>,
    weapons: Vec<Profile>,
    /// By creature and form: what it can do bare-handed, and with its natural weapons alone.
    forms: Vec<Vec<(Means, Profile)>>,
    /// By creature and form: with all that it starts with.
    armed: Vec<Vec<Profile>>,
}

impl Arsenal {
    pub fn new(book: &Rulebook) -> Self {
        let defs = &*book.defs;
        let attacks: Vec<Worth> =
            (0..defs.attacks.len()).map(|id| worth(book, AttackId::from_index(id))).collect();
        let profile = |&id: &AttackId| {
            let (worth, ahead) = (attacks[id.index()], book.reach(id).ahead);
            let cycle = (worth.windup + worth.follow_through).max(defs.rules.seconds(defs[id].cooldown));
            let only = |means, figure: f32| if worth.means.any_of(means) { figure } else { 0.0 };
            Profile {
                means: worth.means,
                melee_reach: only(Means::MELEE, ahead),
                range: only(Means::SHOT, ahead),
                windup: only(Means::MELEE, worth.windup),
                rate: only(Means::WEAPON, (worth.damage + worth.extras) * worth.blows / cycle),
            }
        };
        let weapons: Vec<Profile> = (defs.weapons.iter())
            .map(|weapon| {
                let means = Means::default()
                    .with_if(weapon.parry.is_some(), Means::PARRY)
                    .with_if(weapon.guard.is_some(), Means::GUARD);
                weapon
                    .attacks
                    .iter()
                    .map(profile)
                    .fold(Profile { means, ..Default::default() }, |all, one| all.with(&one))
            })
            .collect();
        let together = |carried: &[WeaponId], droppable_too: bool| {
            let counted = carried.iter().filter(|&&weapon| droppable_too || !defs[weapon].droppable);
            counted.fold(Profile::default(), |all, weapon| all.with(&weapons[weapon.index()]))
        };
        let anything_drops = defs.weapons.iter().any(|weapon| weapon.droppable);
        let (mut forms, mut armed) = (Vec::new(), Vec::new());
        for creature in &defs.creatures {
            let bare = creature.forms.iter().map(|form| {
                // A creature that fights only with what it was born with leaves swords lying.
                let has_hands =
                    form.weapons.is_empty() || form.weapons.iter().any(|&weapon| defs[weapon].droppable);
                let means = Means::default()
                    .with_if(creature.dash.is_some(), Means::DASH)
                    .with_if(creature.forms.len() > 1, Means::FORMS)
                    .with_if(creature.spare_plates > 0, Means::SPARE_PLATES)
                    .with_if(creature.perception >= defs.rules.plate_perception, Means::KEEN_EYE)
                    .with_if(has_hands && anything_drops, Means::HANDS)
                    .with_if(form.parry.is_some(), Means::PARRY)
                    .with_if(form.guard.is_some(), Means::GUARD);
                (means, together(&form.weapons, false))
            });
            forms.push(bare.collect());
            armed.push(creature.forms.iter().map(|form| together(&form.weapons, true)).collect());
        }
        Self { attacks, weapons, forms, armed }
    }

    #[inline]
    pub fn attack(&self, attack: AttackId) -> &Worth {
        &self.attacks[attack.index()]
    }

    #[inline]
    pub fn weapon(&self, weapon: WeaponId) -> &Profile {
        &self.weapons[weapon.index()]
    }

    /// What a unit can do with all that it carries.
    #[inline]
    pub fn carried(&self, seen: &Observation) -> Profile {
        let means = self.forms[seen.body.creature.index()][seen.body.form.index()].0;
        seen.slots()
            .fold(Profile { means, ..Default::default() }, |own, slot| own.with(self.weapon(slot.weapon)))
    }

    /// What an onlooker must expect of a unit: its natural weapons and the one in its hand.
    #[inline(always)]
    pub fn apparent(&self, creature: CreatureId, form: FormId, wielded: Option<WeaponId>) -> Profile {
        let natural = self.forms[creature.index()][form.index()].1;
        wielded.map_or(natural, |weapon| natural.with(self.weapon(weapon)))
    }

    /// What is to be expected of a creature that is out of sight.
    pub fn typical(&self, creature: CreatureId) -> Profile {
        self.armed[creature.index()][0]
    }
}

fn worth(book: &Rulebook, id: AttackId) -> Worth {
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
    let hostile = matches!(attack.affects, Affects::Anyone | Affects::Enemies);
    worth.means = match &attack.delivery {
        Delivery::Shot(shot) if shot.smoke.is_some() => Means::SMOKE,
        _ if attack.affects == Affects::Actor => Means::BRACE,
        _ if !hostile => Means::default(),
        Delivery::Shot(shot) => {
            worth.blows = shot.rounds as f32 * shot.pellets as f32;
            Means::SHOT.with_if(shot.suppression > 0.0, Means::SUPPRESS)
        }
        Delivery::Sweep(sweep) => {
            worth.blows = sweep.rehit.map_or(1, |gap| active.div_ceil(gap.max(1))) as f32;
            if let Area::Hitbox(frames) = &sweep.area {
                let vertices = || frames.iter().flat_map(|frame| &frame.vertices);
                worth.damage = vertices().map(|vertex| vertex.damage).fold(0.0, f32::max);
                worth.knockback = vertices().map(|vertex| vertex.magnitude).fold(0.0, f32::max);
            }
            Means::MELEE
        }
    };
    add_effects(defs, attack, &mut worth);
    let shoves = worth.means == Means::MELEE && worth.knockback > 0.0 && !defs.arena.pits.is_empty();
    worth.means =
        worth.means.with_if(shoves, Means::SHOVE).with_if(!hostile && worth.healing > 0.0, Means::HEAL);
    worth
}

/// What a second of an enemy's helplessness is taken to be worth, in damage.
const STUN_WORTH: f32 = 10.0;

fn add_effects(defs: &Defs, attack: &Attack, worth: &mut Worth) {
    for effect in &attack.effects {
        let on_opponent = effect.on == Recipient::Opponent;
        // An effect with a condition is counted for the share of a fight in which that holds.
        let often = effect.below_health.unwrap_or(1.0);
        match effect.verb {
            Verb::Damage { amount, .. } if on_opponent => worth.damage += amount * often,
            Verb::Damage { amount, .. } => worth.extras -= amount * often / 2.0,
            Verb::Heal { amount } if on_opponent || attack.affects == Affects::Actor => {
                worth.healing += amount
            }
            Verb::Heal { amount } | Verb::Armour { amount, .. } => worth.extras += amount * often / 2.0,
            Verb::Leech { share } => worth.extras += worth.damage * share / 2.0,
            Verb::Push { force } if on_opponent => worth.knockback += force,
            Verb::Stun { duration } if on_opponent => {
                worth.extras += STUN_WORTH * defs.rules.seconds(duration) * often
            }
            Verb::Drain { amount, .. } if on_opponent => worth.extras += amount * often / 4.0,
            Verb::Disarm if on_opponent => worth.extras += STUN_WORTH * often,
            Verb::Status { status, stacks } if on_opponent => {
                let status = &defs[status];
                let hindrance =
                    STUN_WORTH / 2.0 * ((1.0 - status.speed).max(0.0) + (status.damage_taken - 1.0).max(0.0));
                // Half, because a status given again often only replaces the last.
                worth.extras += (status.damage + hindrance)
                    * defs.rules.seconds(status.duration)
                    * f32::from(stacks)
                    * often
                    / 2.0;
            }
            Verb::Push { .. }
            | Verb::Stun { .. }
            | Verb::Drain { .. }
            | Verb::Disarm
            | Verb::Status { .. } => {}
        }
    }
}
