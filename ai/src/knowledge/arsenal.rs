//! What weapons and forms are good for, worked out once from their numbers.

use skirmish_sim::{
    AttackId, CreatureId, FormId, Rulebook, WeaponId,
    defs::{Attack, Weapon},
    greater,
    observation::Observation,
    unit::Slot,
};

use super::{
    anatomy::Anatomy,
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
    /// By attack: another of its weapon that is as good against any armour, and listed as doing more.
    betters: Vec<Option<AttackId>>,
    weapons: Vec<Profile>,
    /// By weapon: the most charges that any of its attacks costs, if it can run out.
    dearest: Vec<u32>,
    /// By creature and form.
    builds: Vec<Vec<Build>>,
    at_hand: Means,
}

/// What anybody can tell of a creature in one of its forms.
#[derive(Debug)]
pub struct Build {
    /// What it can do bare-handed.
    means: Means,
    /// The same with its natural weapons alone, and with all that it starts with.
    natural: Profile,
    pub armed: Profile,
    /// By weapon: with that in its hand too. Empty if it has no natural weapons, or never fights.
    holding: Vec<Profile>,
    /// Empty if it never fights.
    pub anatomy: Anatomy,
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
        let mut fights = vec![false; defs.creatures.len()];
        defs.spawns.iter().for_each(|spawn| fights[spawn.creature.index()] = true);
        let mut builds: Vec<Vec<_>> = Vec::new();
        let loot = defs.arena.loot.iter().map(|&(weapon, _)| weapons[weapon.index()].means);
        let mut at_hand = loot.fold(Means::default(), Means::with);
        for (creature, fights) in defs.creatures.iter().zip(fights) {
            let forms = creature.forms.iter().map(|form| {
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
                let natural = together(&form.weapons, false);
                let armed = together(&form.weapons, true);
                at_hand = at_hand.with_if(fights, means.with(armed.means));
                let adds_to_it = fights && form.weapons.iter().any(|&weapon| !defs[weapon].droppable);
                Build {
                    means,
                    natural,
                    armed,
                    holding: weapons
                        .iter()
                        .take_while(|_| adds_to_it)
                        .map(|weapon| natural.with(weapon))
                        .collect(),
                    anatomy: if fights { Anatomy::new(defs, creature, form) } else { Anatomy::default() },
                }
            });
            builds.push(forms.collect());
        }
        let profiles: Vec<_> = (0..attacks.len()).map(|id| profile(&AttackId::from_index(id))).collect();
        let better = |(index, attack): (usize, &Attack)| {
            let nature = |attack: &Attack, index: usize| {
                let means = attacks[index].means;
                (
                    means.any_of(Means::SHOT),
                    means.any_of(Means::WEAPON),
                    attack.damage_type,
                    attack.region,
                    attack.effects.is_empty(),
                )
            };
            let pierces = |attack: &Attack, index: usize| attack.penetration.unwrap_or(attacks[index].direct);
            defs[attack.weapon].attacks.iter().copied().find(|&other| {
                attack.effects.is_empty()
                    && nature(&defs[other], other.index()) == nature(attack, index)
                    && pierces(&defs[other], other.index()) >= pierces(attack, index)
                    && defs[other].hit_chance >= attack.hit_chance
                    && profiles[other.index()].rate > profiles[index].rate
            })
        };
        let betters = defs.attacks.iter().enumerate().map(better).collect();
        let dearest = |weapon: &Weapon| {
            weapon.charges.and(weapon.attacks.iter().map(|&id| defs[id].cost.charges).max()).unwrap_or(0)
        };
        Self {
            dearest: defs.weapons.iter().map(dearest).collect(),
            attacks,
            profiles,
            betters,
            weapons,
            builds,
            at_hand,
        }
    }

    #[inline]
    pub fn attack(&self, attack: AttackId) -> &Worth {
        &self.attacks[attack.index()]
    }

    #[inline]
    pub fn better_than(&self, attack: AttackId) -> Option<AttackId> {
        self.betters[attack.index()]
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
        let means = self.build(seen.body.creature, seen.body.form).means;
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

    #[inline(always)]
    pub fn build(&self, creature: CreatureId, form: FormId) -> &Build {
        &self.builds[creature.index()][form.index()]
    }

    /// What an onlooker must expect of a unit: its natural weapons and the one in its hand.
    #[inline(always)]
    pub fn apparent<'a>(&'a self, build: &'a Build, wielded: Option<WeaponId>) -> &'a Profile {
        let holding =
            |weapon: WeaponId| build.holding.get(weapon.index()).unwrap_or_else(|| self.weapon(weapon));
        wielded.map_or(&build.natural, holding)
    }

    /// All that anybody in this world could come to be equipped for, by any change of form or weapon.
    pub fn all_means(&self) -> Means {
        self.at_hand
    }

    /// What is to be expected of a creature that is out of sight.
    pub fn typical(&self, creature: CreatureId) -> &Profile {
        &self.build(creature, FormId(0)).armed
    }
}
