//! The simulation's events as records.

use skirmish_sim::{
    self as sim, Event as E, Sim,
    defs::{Resource, Verb},
};
use skirmish_trace::{self as trace, EventKind as K, Name};

use super::{
    Cast,
    rounding::{fine, limit, point, ratio},
};

impl<'a> Cast<'a> {
    pub(super) fn events_of(self, sim: &'a Sim, odds: bool) -> impl Iterator<Item = trace::Event> + 'a {
        let kinds = sim.events().iter().map(move |event| self.event(event, odds.then_some(sim)));
        kinds.map(|kind| trace::Event { tick: sim.tick(), kind })
    }

    /// `odds` is the battle to work out a shot's odds in.
    #[rustfmt::skip]
    pub fn event(&self, event: &E, odds: Option<&Sim>) -> K {
        let n = self;
        let of = |attack| self.weapon_of(attack);
        match *event {
            E::Spotted { unit, target } => K::Spotted { unit: n.name(unit), target: n.name(target) },
            E::Provoked { unit, victim, attacker } => {
                K::Provoked { unit: n.name(unit), victim: n.name(victim), attacker: n.name(attacker) }
            }
            E::StateEntered { unit, state } => K::State { unit: n.name(unit), state: self.state(unit, state) },
            E::Signalled { unit, signal, at } => {
                K::Signal { unit: n.name(unit), signal: Name::new(&self.defs()[signal]), at: point(at) }
            }
            E::Refused { unit, reason } => K::Refused { unit: n.name(unit), reason: reason.reason().into() },
            E::AttackStarted { unit, attack, target } => K::AttackStarted {
                unit: n.name(unit), weapon: of(attack), attack: n[attack], target: target.map(|unit| n.name(unit)),
            },
            E::AttackReleased { unit, attack } => {
                K::AttackReleased { unit: n.name(unit), weapon: of(attack), attack: n[attack] }
            }
            E::AttackResolved { unit, attack, hits } => K::AttackResolved {
                unit: n.name(unit), weapon: attack.map(of), attack: attack.map(|attack| n[attack]), hits,
            },
            E::Interrupted { unit, attack } => {
                K::Interrupted { unit: n.name(unit), weapon: of(attack), attack: n[attack] }
            }
            E::Fired(ref fired) => K::Fired(Box::new(self.fired(fired, odds))),
            E::Landed { attacker, attack, round, from, to } => K::Landed {
                attacker: n.name(attacker), weapon: of(attack), attack: n[attack], round,
                from: point(from), to: point(to),
            },
            E::Obstructed { attacker, target, attack, obstacle } => K::Obstructed {
                attacker: n.name(attacker), target: n.name(target), weapon: of(attack), attack: n[attack],
                obstacle: obstacle.0,
            },
            E::CoverHit { attacker, round, obstacle, at, layer, destroyed } => K::CoverHit {
                attacker: n.name(attacker), round, obstacle: obstacle.0, at: point(at),
                piercing: Some(Box::new(armour(layer))), armour: Box::new(armour(layer)), destroyed,
            },
            E::Parried { unit, attacker, attack, perfect, at } => K::Parried {
                unit: n.name(unit), attacker: n.name(attacker), weapon: of(attack), attack: n[attack], perfect,
                at: point(at),
            },
            E::Guarded { unit, attacker, attack, at, broken } => K::Guarded {
                unit: n.name(unit), attacker: n.name(attacker), weapon: of(attack), attack: n[attack], broken,
                at: point(at),
            },
            E::Hit(ref hit) => K::Hit(Box::new(self.hit(hit))),
            E::Effect { source, unit, verb, amount } => {
                let (effect, detail) = self.verb(verb);
                // A pull is a negative push only inside the rules.
                let amount = fine(amount.abs());
                K::Effect { unit: n.name(unit), source: n.name(source), effect: effect.into(), detail, amount }
            }
            E::Wounded { unit, wound } => {
                let trace::Wound { region, structure } = self.wound(wound);
                K::Wounded { unit: n.name(unit), source: n.name(wound.source), region, structure }
            }
            E::Suffered { unit, source, status, damage } => K::Suffered {
                unit: n.name(unit), source: n.name(source), status: status.map(|status| n[status]), damage: fine(damage),
            },
            E::Stunned { unit, ticks } => K::Stunned { unit: n.name(unit), seconds: self.seconds(ticks) },
            E::Rebounded { unit, at } => K::Rebounded { unit: n.name(unit), at: point(at) },
            E::Dashed { unit } => K::Dashed { unit: n.name(unit) },
            E::Wielded { unit, weapon } => K::Wielded { unit: n.name(unit), weapon: n[weapon] },
            E::WeaponDestroyed { unit, weapon } => K::WeaponDestroyed { unit: n.name(unit), weapon: n[weapon] },
            E::Dropped { unit, weapon, at } => K::Dropped { unit: n.name(unit), weapon: n[weapon], at: point(at) },
            E::PickedUp { unit, weapon } => K::PickedUp { unit: n.name(unit), weapon: n[weapon] },
            E::FormChanged { unit, form } => K::FormChanged { unit: n.name(unit), form: self.form(unit, form) },
            E::Reshuffled { unit } => K::Reshuffled { unit: n.name(unit) },
            E::PlateSwapped { unit, plate } => K::PlateSwapped { unit: n.name(unit), plate: self.plate(unit, plate) },
            E::CalledOut { unit, target, plate } => {
                K::CalledOut { unit: n.name(unit), target: n.name(target), plate: self.plate(target, plate) }
            }
            E::Smoke { unit, at, radius } => K::Smoke { unit: n.name(unit), at: point(at), radius },
            E::Death { unit, killer, fell } => K::Death { unit: n.name(unit), killer: killer.map(|by| n.name(by)), fell },
            E::Escaped { unit } => K::Escaped { unit: n.name(unit) },
            E::Entered { unit, summoner } => {
                let trace::Unit { name, creature, team, brain, standby_brain } = n.unit(n.name(unit), n.spawn_of(unit));
                K::Entered { unit: name, creature, team, summoner: summoner.map(|by| n.name(by)), brain, standby_brain }
            }
            E::Door { door, open } => K::Door { door: Name::new(&n.defs()[door].name), open },
            E::DoorHit { attacker, attack, door, at, damage } => K::DoorHit {
                attacker: n.name(attacker), weapon: of(attack), attack: n[attack],
                door: Name::new(&n.defs()[door].name), at: point(at), damage: fine(damage),
            },
            E::Placed { unit, attack, blast, at, delay } => K::Placed {
                unit: n.name(unit), weapon: of(attack), attack: n[attack], blast, at: point(at),
                seconds: self.seconds(delay),
            },
            E::Missed { attacker, target, attack, at } => K::Missed {
                attacker: n.name(attacker), target: n.name(target), weapon: of(attack), attack: n[attack], at: point(at),
            },
            E::Mended { unit, source, status, amount } => {
                K::Mended { unit: n.name(unit), source: n.name(source), status: n[status], amount: fine(amount) }
            }
            _ => unreachable!("{event:?} has no record"),
        }
    }

    fn seconds(&self, ticks: sim::Ticks) -> f32 {
        fine(self.defs().rules.seconds(ticks))
    }

    fn verb(&self, verb: Verb) -> (&'static str, Option<Name>) {
        match verb {
            Verb::Damage { damage_type, .. } => ("damage", Some(Name::new(&self.defs()[damage_type]))),
            Verb::Heal { .. } => ("heal", None),
            Verb::Leech { .. } => ("leech", None),
            Verb::Armour { .. } => ("armour", None),
            Verb::Push { force } => (if force < 0.0 { "pull" } else { "push" }, None),
            Verb::Stun { .. } => ("stun", None),
            Verb::Drain { resource: Resource::Stamina, .. } => ("drain", Some("stamina".into())),
            Verb::Drain { resource: Resource::Mana, .. } => ("drain", Some("mana".into())),
            Verb::Drain { resource: Resource::Energy, .. } => ("drain", Some("energy".into())),
            Verb::Disarm => ("disarm", None),
            Verb::Status { status, .. } => ("status", Some(self[status])),
            Verb::Cleanse { status } => ("cleanse", Some(self[status])),
            Verb::Taunt { .. } => ("taunt", None),
            Verb::Summon { creature, .. } => ("summon", Some(Name::new(&self.defs()[creature].name))),
        }
    }

    pub(crate) fn fired(&self, fired: &sim::Fired, odds: Option<&Sim>) -> trace::Fired {
        let shot = &fired.geometry;
        let factors = shot.accuracy;
        let odds = odds.filter(|_| shot.outline.is_some()).map(|sim| sim.odds(shot));
        trace::Fired {
            attacker: self.name(fired.attacker),
            target: fired.target.map(|unit| self.name(unit)),
            weapon: self.weapon_of(fired.attack),
            attack: self[fired.attack],
            round: fired.round,
            from: point(shot.from),
            muzzle_height: fine(shot.muzzle_height),
            to: point(shot.to),
            silhouette: shot.outline.map(|outline| self[outline.silhouette]),
            scale: shot.outline.map_or([1.0; 2], |outline| point(outline.scale)),
            aim: point(shot.aim),
            sample: point(fired.sample),
            accuracy: trace::Accuracy {
                weapon: ratio(factors.weapon),
                skill: ratio(factors.skill),
                attack: ratio(factors.attack),
                movement: ratio(factors.movement),
                visibility: ratio(factors.visibility),
                suppression: ratio(factors.suppression),
                wounds: ratio(factors.wounds),
            },
            angle: ratio(shot.angle),
            radius: ratio(shot.radius),
            odds: odds.map(|odds| {
                let chance = |chance: f32| (chance * 1e4).round() / 1e4 + 0.0;
                trace::Odds {
                    hit: chance(odds.regions.iter().sum()),
                    regions: odds.regions.into_iter().map(chance).collect(),
                    covered: chance(odds.covered),
                    shadow: odds.shadow.into_iter().map(|strip| strip.map(fine)).collect(),
                }
            }),
        }
    }

    fn hit(&self, hit: &sim::Hit) -> trace::Hit {
        let defs = self.defs();
        let side = |unit: sim::UnitId| defs[defs[self.spawn_of(unit)].team].side;
        trace::Hit {
            attacker: self.name(hit.attacker),
            target: self.name(hit.target),
            weapon: self.weapon_of(hit.attack),
            attack: self[hit.attack],
            damage: fine(hit.damage),
            crit: hit.crit.reason.is_some(),
            knockback: fine(hit.knockback),
            region: self[hit.region],
            form: self.form(hit.attacker, hit.form),
            round: hit.round,
            stray: hit.stray,
            friendly: side(hit.attacker) == side(hit.target),
            at: point(hit.at),
            base_damage: fine(hit.base_damage),
            cover_share: ratio(hit.cover_share),
            crit_reason: hit.crit.reason.map(|reason| reason.name().into()),
            flanked: hit.crit.flanked,
            crit_chance: ratio(hit.crit.chance),
            crit_roll: hit.crit.roll.map(ratio),
            crit_multiplier: ratio(hit.crit.multiplier),
            region_multiplier: ratio(hit.region_multiplier),
            plate: hit.plate.map(|(plate, _)| self.plate(hit.target, plate)),
            piercing: hit.plate.map(|(_, layer)| armour(layer)),
            armour: hit.plate.map(|(_, layer)| armour(layer)),
            resistance: ratio(hit.resistance),
            absorbed: fine(hit.absorbed),
            push: point(hit.push),
            tumble: self.seconds(hit.tumble),
            health_before: fine(hit.health_before),
            killing_blow: hit.killing_blow,
            blast: hit.blast,
            buff: (hit.buff != 1.0).then(|| ratio(hit.buff)),
        }
    }
}

fn armour(layer: sim::Layer) -> trace::Layer {
    trace::Layer {
        penetration: fine(layer.penetration),
        protection: limit(layer.protection).map(fine),
        outcome: layer.outcome.name().into(),
        share: ratio(layer.share),
        wear: fine(layer.wear),
    }
}
