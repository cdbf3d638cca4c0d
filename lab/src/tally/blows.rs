//! Counting attacks, and the harm and the healing that come of them.

use skirmish_sim::{AttackId, Hit, Sim, Ticks, UnitId, defs::Affects};

use super::{Count, Moment, Tally, sheet::points};

impl Tally {
    pub(super) fn started(&mut self, sim: &Sim, unit: UnitId, attack: AttackId, target: Option<UnitId>) {
        let (attack, now, bodies) = (&sim.defs()[attack], sim.tick(), sim.bodies());
        let target = target.filter(|target| bodies[target.index()].side != bodies[unit.index()].side);
        let swing = &mut self.units[unit.index()].swing;
        swing.target = target;
        swing.until =
            [attack.windup, attack.active, attack.recovery].into_iter().fold(now, Ticks::saturating_add);
        let Some(target) = target else { return };
        let (units, attackers) = (&self.units, &mut self.attackers[target.index()]);
        let mut at_once = 1;
        attackers.retain(|&mut other| {
            let watch = &units[other.index()];
            let on_it = other != unit && watch.swing.target == Some(target);
            let swinging = on_it && watch.swing.until > now && watch.gone_at.is_none();
            at_once += u64::from(swinging);
            swinging || (on_it && watch.airborne > 0)
        });
        attackers.push(unit);
        let slot = units[target.index()].slots.of(Count::MostAttackers);
        self.sheet.raise(slot, at_once, Moment { tick: now, unit: Some(target) });
    }

    pub(super) fn hit(&mut self, sim: &Sim, hit: &Hit) {
        let (now, attacker, attack) = (sim.tick(), hit.attacker, hit.attack);
        let helps = matches!(sim.defs()[attack].affects, Affects::Allies | Affects::Actor);
        let friend = sim.bodies()[attacker.index()].side == sim.bodies()[hit.target.index()].side;
        if friend == helps {
            self.landed(attacker, attack, hit.blast, now);
        }
        let victim = &mut self.units[hit.target.index()];
        if victim.struck.0 != now {
            victim.struck = (now, hit.health_before, attacker);
        }
        let (_, left, finisher) = victim.struck;
        let through =
            self.vitals.as_mut().map_or(hit.damage, |it| it.hit(hit.target, hit.damage, hit.absorbed));
        let dealt = through.min(left);
        victim.struck = (now, left - dealt, if left > 0.0 { attacker } else { finisher });
        if !helps {
            victim.helpless.hit(now);
        }
        if left <= 0.0
            && finisher != attacker
            && hit.blast.is_none()
            && self.units[attacker.index()].swing.target == Some(hit.target)
        {
            self.waste(attacker, now);
        }
        self.credit(attacker, attack, Count::Hits, 1, now);
        self.credit(attacker, attack, Count::Crits, u64::from(hit.crit.reason.is_some()), now);
        self.credit(attacker, attack, Count::Damage, points(dealt), now);
        self.add(attacker, Count::FlankHits, u64::from(hit.crit.flanked), now);
        self.sheet.add(self.layout.hits_on(hit.region), 1, Moment { tick: now, unit: Some(hit.target) });
        self.hurt(sim, attacker, hit.target, points(dealt));
    }

    /// Counts an attack, once, as having hit what it was meant for. A blast may strike many attacks later.
    #[inline]
    fn landed(&mut self, unit: UnitId, attack: AttackId, blast: Option<u32>, now: Ticks) {
        let is_first = match blast {
            Some(blast) => std::mem::take(&mut self.unlanded_blasts[blast as usize]),
            None => self.units[unit.index()].swing.unlanded.take_if(|unlanded| *unlanded == attack).is_some(),
        };
        if is_first {
            self.credit(unit, attack, Count::Landed, 1, now);
        }
    }

    /// A blow that was aimed at no unit and strikes a door has done what it was for.
    pub(super) fn battered(&mut self, sim: &Sim, unit: UnitId, attack: AttackId, damage: f32) {
        if self.units[unit.index()].swing.target.is_none() && sim.defs()[attack].placed().is_none() {
            self.landed(unit, attack, None, sim.tick());
        }
        if damage > 0.0 {
            self.last_hurt = sim.tick();
        }
    }

    pub(super) fn healed(&mut self, source: UnitId, unit: UnitId, health: u64, now: Ticks) {
        // A round or a blast can leech for one who has since died.
        if self.units[unit.index()].gone_at.is_none() {
            self.add(source, Count::Healing, health, now);
            self.add(unit, Count::HealingTaken, health, now);
        }
    }

    #[inline]
    pub(super) fn hurt(&mut self, sim: &Sim, source: UnitId, victim: UnitId, damage: u64) {
        let now = sim.tick();
        self.add(victim, Count::DamageTaken, damage, now);
        if source != victim && sim.bodies()[source.index()].side == sim.bodies()[victim.index()].side {
            self.add(source, Count::FriendlyDamage, damage, now);
        }
        if damage > 0 {
            self.last_hurt = now;
        }
    }

    pub(super) fn defended(&mut self, unit: UnitId, count: Count, now: Ticks) {
        self.units[unit.index()].wavering.acted();
        self.add(unit, count, 1, now);
    }

    /// Counts a unit's latest attack, once, as spent on a target that did not need it.
    pub(super) fn waste(&mut self, unit: UnitId, now: Ticks) {
        if !std::mem::replace(&mut self.units[unit.index()].swing.wasted, true) {
            self.add(unit, Count::Wasted, 1, now);
        }
    }
}
