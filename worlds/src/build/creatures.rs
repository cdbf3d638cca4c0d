//! `creatures:` and `kinds:`

use std::collections::HashSet;

use skirmish_sim::{
    AttackId, DamageTypeId, KindId, SilhouetteId, StatusId, WeaponId, Wedge, defs::*, heading,
};

use super::{
    At, Builder,
    attacks::{affects, guard},
};
use crate::{
    bundled::LIBRARY_FOLDER,
    limits,
    scalar::same_name,
    schema::{Section, Shape},
};

/// Stamina and mana come back in this many seconds.
const REGEN_TIME: f32 = 10.0;

/// Each weapon of any of the forms, once.
pub fn carried(forms: &[Form]) -> Vec<WeaponId> {
    let mut weapons: Vec<_> = forms.iter().flat_map(|form| &form.weapons).copied().collect();
    weapons.sort();
    weapons.dedup();
    weapons
}

impl Builder<'_> {
    pub(super) fn listed_kinds(&mut self, at: &At) {
        for kind in at.entries() {
            let id = self.kind(kind.name, &kind);
            self.defs.kinds[id.index()].menace = kind.get("menace").number();
        }
    }

    fn kind(&mut self, name: &str, at: &At) -> KindId {
        let id = KindId(self.kinds.add(name, at));
        if id.index() == self.defs.kinds.len() {
            self.defs.kinds.push(Kind { name: name.to_string(), menace: 1.0 });
        }
        id
    }

    pub(super) fn creature(&mut self, at: &At) {
        let number = |key| at.get(key).number();
        let (health, stamina, mana) = (number("health"), number("stamina"), number("mana"));
        let (regen, energy) = (at.get("regen"), at.get("energy"));
        let forms = self.forms(at);
        let resistances = self.resistances(&at.get("resistances"));
        let creature = Creature {
            name: at.name.to_string(),
            kind: self.kind(at.get("kind").text().unwrap_or(at.name), at),
            health,
            stamina,
            mana,
            regen: Regen {
                health: regen.get("health").number(),
                stamina: regen.get("stamina").number_or(stamina / REGEN_TIME),
                mana: regen.get("mana").number_or(mana / REGEN_TIME),
            },
            bravery: number("bravery"),
            peaceful: at.get("peaceful").flag(),
            skill: number("skill"),
            perception: number("perception"),
            reaction: self.ticks(&at.get("reaction")),
            poise: number("poise"),
            defence: at.get("defence").optional(),
            invulnerable: at.get("invulnerable").flag(),
            vision: vision(&at.get("vision")),
            hearing: at.get("hearing").if_on().map_or(0.0, |hearing| hearing.get("radius").number()),
            resistances,
            plates: self.plates(&at.get("plates"), &forms),
            spare_plates: at.get("spare_plates").whole() as u8,
            dash: at.get("dash").if_on().map(|dash| Dash {
                distance: dash.get("distance").number(),
                speed: dash.get("speed").number(),
                cooldown: self.ticks(&dash.get("cooldown")),
                invulnerable: self.ticks(&dash.get("invulnerable")),
            }),
            energy: Energy {
                start: energy.get("start").number(),
                max: energy.get("max").number(),
                per_hit: energy.get("per_hit").number(),
                per_kill: energy.get("per_kill").number(),
                switch_cost: energy.get("switch_cost").number(),
            },
            moves: if at.is_bad() { Moves::Free } else { self.moves(at, &carried(&forms)) },
            auras: self.auras(&at.get("auras")),
            forms,
        };
        if creature.energy.start > creature.energy.max {
            energy.error("`start` is more than `max`", "raise `max`");
        }
        self.defs.creatures.push(creature);
        let brain = self.brain_id(&at.get("brain"), at.name);
        self.playbook.creature_brains.push(brain.unwrap_or_default());
    }

    fn auras(&self, at: &At) -> Vec<Aura> {
        at.limit(at.items().len(), limits::EFFECTS, "auras");
        let aura = |at: At| {
            let status = StatusId(self.id(Section::Statuses, &at.get("status"))?);
            Some(Aura { status, radius: at.get("radius").number(), affects: affects(&at.get("affects")) })
        };
        at.items().filter_map(aura).collect()
    }

    fn resistances(&mut self, at: &At) -> Vec<(DamageTypeId, f32)> {
        let mut seen = HashSet::new();
        let resistance = |share: At| {
            let id = DamageTypeId(self.damage_types.add(share.name, &share));
            if !seen.insert(id) {
                share.on_key().error(
                    format!("duplicate key `{}`", share.name),
                    "it is given earlier in another spelling: keep one",
                );
            }
            (id, share.number())
        };
        at.entries().map(resistance).collect()
    }

    fn forms(&self, creature: &At) -> Vec<Form> {
        let base = self.form(creature, None);
        let listed = creature.get("forms");
        let mut forms: Vec<_> =
            listed.entries().take(MAX_FORMS).map(|form| self.form(&form, Some(&base))).collect();
        listed.limit(listed.entries().count(), MAX_FORMS, "forms");
        if forms.is_empty() {
            forms.push(base);
        }
        let most_at_once = forms.iter().map(|form| form.weapons.len()).max().unwrap_or(0);
        creature.get("weapons").limit(
            carried(&forms).len().max(most_at_once),
            MAX_WEAPONS,
            "weapons on this creature",
        );
        forms
    }

    fn form(&self, at: &At, base: Option<&Form>) -> Form {
        let number = |key, of: fn(&Form) -> f32| {
            base.map_or_else(|| at.get(key).number(), |base| at.get(key).number_or(of(base)))
        };
        // The base, if the form leaves `key` to it.
        let inherited = |key| base.filter(|_| !at.get(key).exists());
        let weapons = || {
            at.get("weapons")
                .items()
                .filter_map(|name| self.id(Section::Weapons, &name))
                .map(WeaponId)
                .collect()
        };
        let silhouette = self.id(Section::Silhouettes, &at.get("silhouette")).map(SilhouetteId);
        Form {
            name: at.name.to_string(),
            radius: number("radius", |form| form.radius),
            height: number("height", |form| form.height),
            weight: number("weight", |form| form.weight),
            speed: number("speed", |form| form.speed),
            turn_rate: number("turn_rate", |form| form.turn_rate),
            silhouette: silhouette.or(base.map(|base| base.silhouette)).unwrap_or_default(),
            weapons: inherited("weapons").map_or_else(weapons, |base| base.weapons.clone()),
            parry: inherited("parry").map_or_else(|| self.parry(at.get("parry")), |base| base.parry),
            guard: inherited("guard").map_or_else(|| guard(at.get("guard")), |base| base.guard),
            color: at.get("color").color().or(base.and_then(|base| base.color)),
        }
    }

    fn moves(&self, at: &At, weapons: &[WeaponId]) -> Moves {
        let (rotation, deck) = (at.get("rotation"), at.get("deck"));
        if rotation.items().len() > 0 {
            rotation.limit(rotation.items().len(), MAX_CARDS, "attacks in this rotation");
            let attacks = rotation.items().filter_map(|name| self.attack_named(name.text()?, &name, weapons));
            return Moves::Rotation(attacks.collect());
        }
        if !deck.exists() {
            return Moves::Free;
        }
        let (listed, mut cards, mut total) = (deck.get("cards"), Vec::new(), 0);
        for card in listed.entries() {
            let copies = card.whole() as usize;
            total += copies;
            let attack = self.attack_named(card.name, &card.on_key(), weapons).filter(|_| total <= MAX_CARDS);
            cards.extend(attack.into_iter().flat_map(|attack| std::iter::repeat_n(attack, copies)));
        }
        listed.limit(total, MAX_CARDS, "cards");
        if total == 0 {
            listed.error("this deck has no cards", "write `cards: {ATTACK: 5}`");
        }
        Moves::Deck { cards, hand: deck.get("hand").whole() as u8 }
    }

    /// The attacks of `weapons` that are called `name`, or `weapon.name`.
    pub(super) fn attacks_called(&self, name: &str, weapons: &[WeaponId]) -> Vec<AttackId> {
        let all = weapons.iter().flat_map(|weapon| &self.defs[*weapon].attacks).copied();
        all.filter(|id| same_name(&self.defs[*id].name, name) || same_name(&self.full_name(*id), name))
            .collect()
    }

    pub(super) fn full_name(&self, id: AttackId) -> String {
        let attack = &self.defs[id];
        format!("{}.{}", self.defs[attack.weapon].name.trim_start_matches(LIBRARY_FOLDER), attack.name)
    }

    /// The one attack of `weapons` that `name` means.
    pub(super) fn attack_named(&self, name: &str, at: &At, weapons: &[WeaponId]) -> Option<AttackId> {
        let found = self.attacks_called(name, weapons);
        let mut known = weapons.iter().flat_map(|weapon| &self.defs[*weapon].attacks).peekable();
        match found[..] {
            [attack] => return Some(attack),
            [] if known.peek().is_none() => {
                at.error(format!("unknown attack `{name}`"), "the creature has no weapon with attacks")
            }
            [] if name.contains('.') => at.unknown("attack", name, known.map(|id| self.full_name(*id))),
            [] => at.unknown("attack", name, known.map(|id| &self.defs[*id].name)),
            _ => {
                let names: Vec<_> = found.iter().map(|id| self.full_name(*id)).collect();
                at.error(
                    format!("more than one attack is called `{name}`"),
                    format!("write `{}`", names.join("` or `")),
                );
            }
        }
        None
    }
}

fn vision(at: &At) -> Vec<Cone> {
    let cone = |at: &At| Cone {
        radius: at.get("radius").number(),
        angle: Wedge::new(at.get("angle").number()),
        offset: heading(at.get("offset").number()),
        notice: at.get("notice").number(),
    };
    if at.is(Shape::List) {
        at.limit(at.items().len(), limits::VISION_CONES, "vision cones");
        return at.items().map(|item| cone(&item)).collect();
    }
    if at.flag_or(true) { vec![cone(at)] } else { Vec::new() }
}
