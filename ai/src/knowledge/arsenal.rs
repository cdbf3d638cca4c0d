//! What weapons and forms are good for, worked out once from their numbers.

use skirmish_sim::{
    AttackId, CreatureId, FormId, Rulebook, WeaponId, defs::Weapon, greater, observation::Observation,
    unit::Slot,
};

use super::{
    means::Means,
    worth::{Worth, worth},
};

/// What a weapon, or all of a form's weapons, can do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Profile {
    pub means: Means,
    /// From the wielder's centre.
    pub melee_reach: f32,
    pub range: f32,
    /// The melee attack with the shortest wind-up, and that wind-up.
    pub quickest: Option<AttackId>,
    pub windup: f32,
    /// The best damage a second.
    pub rate: f32,
    /// The same for melee alone.
    pub melee_rate: f32,
    /// Its shot with the best damage a second, and that damage.
    pub shot: Option<AttackId>,
    pub shot_rate: f32,
}

impl Profile {
    #[inline(always)]
    pub fn with(self, other: &Self) -> Self {
        let quicker = self.quickest.is_none() || (other.quickest.is_some() && other.windup < self.windup);
        Self {
            means: self.means.with(other.means),
            melee_reach: greater(self.melee_reach, other.melee_reach),
            range: greater(self.range, other.range),
            quickest: if quicker { other.quickest } else { self.quickest },
            windup: if quicker { other.windup } else { self.windup },
            rate: greater(self.rate, other.rate),
            melee_rate: greater(self.melee_rate, other.melee_rate),
            shot: if other.shot_rate > self.shot_rate { other.shot } else { self.shot },
            shot_rate: greater(self.shot_rate, other.shot_rate),
        }
    }
}

#[derive(Debug)]
pub struct Arsenal {
    attacks: Vec<Worth>,
    /// By attack: what it alone can do.
    profiles: Vec<Profile>,
    weapons: Vec<Profile>,
    /// By weapon: the most charges that any of its attacks costs, if it can run out.
    dearest: Vec<u32>,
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
            let rate = (worth.damage + worth.extras) * worth.blows / cycle;
            let only = |means, figure: f32| if worth.means.any_of(means) { figure } else { 0.0 };
            Profile {
                means: worth.means,
                melee_reach: only(Means::MELEE, ahead),
                range: only(Means::RANGED, ahead),
                quickest: worth.means.any_of(Means::MELEE).then_some(id),
                windup: only(Means::MELEE, worth.windup),
                rate: only(Means::WEAPON, rate),
                melee_rate: only(Means::MELEE, rate),
                shot: worth.means.any_of(Means::SHOT).then_some(id),
                shot_rate: only(Means::SHOT, rate),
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
        let of_the_world = Means::default()
            .with_if(defs.attacks.iter().any(|attack| attack.placed().is_some()), Means::BLASTS_FALL)
            .with_if(defs.arena.breakable_doors().next().is_some(), Means::DOORS_BREAK);
        let (mut forms, mut armed) = (Vec::new(), Vec::new());
        for creature in &defs.creatures {
            let bare = creature.forms.iter().map(|form| {
                // A creature that fights only with what it was born with leaves swords lying.
                let has_hands =
                    form.weapons.is_empty() || form.weapons.iter().any(|&weapon| defs[weapon].droppable);
                let means = of_the_world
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
        let profiles = (0..attacks.len()).map(|id| profile(&AttackId::from_index(id))).collect();
        let dearest = |weapon: &Weapon| {
            weapon.charges.and(weapon.attacks.iter().map(|&id| defs[id].cost.charges).max()).unwrap_or(0)
        };
        Self { dearest: defs.weapons.iter().map(dearest).collect(), attacks, profiles, weapons, forms, armed }
    }

    #[inline]
    pub fn attack(&self, attack: AttackId) -> &Worth {
        &self.attacks[attack.index()]
    }

    pub fn attack_profile(&self, attack: AttackId) -> &Profile {
        &self.profiles[attack.index()]
    }

    #[inline]
    pub fn weapon(&self, weapon: WeaponId) -> &Profile {
        &self.weapons[weapon.index()]
    }

    /// What a unit can do with all that it carries.
    #[inline]
    pub fn carried(&self, seen: &Observation) -> Profile {
        let means = self.forms[seen.body.creature.index()][seen.body.form.index()].0;
        seen.slots().fold(Profile { means, ..Default::default() }, |own, slot| {
            if slot.charges >= self.dearest[slot.weapon.index()] {
                own.with(self.weapon(slot.weapon))
            } else {
                own.with(&self.nearly_spent(seen, slot))
            }
        })
    }

    /// What a weapon is still good for when it has too few charges for some of its attacks.
    #[cold]
    fn nearly_spent(&self, seen: &Observation, slot: &Slot) -> Profile {
        let affordable = seen.defs()[slot.weapon]
            .attacks
            .iter()
            .filter(|&&attack| seen.defs()[attack].cost.charges <= slot.charges);
        let bare = Profile { means: self.weapon(slot.weapon).means.without_attacks(), ..Default::default() };
        affordable.fold(bare, |all, &attack| all.with(self.attack_profile(attack)))
    }

    /// What an onlooker must expect of a unit: its natural weapons and the one in its hand.
    #[inline(always)]
    pub fn apparent(&self, creature: CreatureId, form: FormId, wielded: Option<WeaponId>) -> Profile {
        let natural = self.forms[creature.index()][form.index()].1;
        wielded.map_or(natural, |weapon| natural.with(self.weapon(weapon)))
    }

    /// All that anybody in this world could come to be equipped for, by any change of form or weapon.
    pub fn all_means(&self) -> Means {
        let bodies = self.forms.iter().flatten().map(|form| form.0);
        bodies.chain(self.weapons.iter().map(|weapon| weapon.means)).fold(Means::default(), Means::with)
    }

    /// What is to be expected of a creature that is out of sight.
    pub fn typical(&self, creature: CreatureId) -> Profile {
        self.armed[creature.index()][0]
    }
}
