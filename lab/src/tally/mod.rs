//! Counting what happens in a battle. The work follows events and decisions, not units times ticks.

mod blows;
mod chart;
mod course;
mod examiner;
mod habits;
mod heat;
mod sheet;
mod vitals;

use std::sync::Arc;

use skirmish_ai::Decision;
use skirmish_battle::Battle;
use skirmish_sim::{
    AttackId, CreatureId, Event, Life, Outcome, Sim, StateId, TeamId, Ticks, UnitId, Vec2, defs::Verb,
    intent::Refusal,
};
use smallvec::SmallVec;

pub(crate) use self::{
    chart::{Chart, Fault, Slot},
    heat::{Footfall, HeatMap, Tracker},
    sheet::{Count, Group, GroupSlots, Layout, Moment, Overall, PER_POINT, Sheet},
};
use self::{
    examiner::Examiner,
    habits::{Episode, Headway, Helpless, Timing, Wavering},
    sheet::points,
    vitals::Vitals,
};
use crate::stats::scramble;

/// The least time without anybody being hurt that makes a time-out a stall, in seconds.
const STALL: f32 = 10.0;

/// A unit's latest attack.
#[derive(Clone, Copy, Debug, Default)]
struct Swing {
    target: Option<UnitId>,
    until: Ticks,
    /// The attack, from when it goes off until it first hits.
    unlanded: Option<AttackId>,
    wasted: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Watch {
    slots: GroupSlots,
    swing: Swing,
    /// Its rounds that are in the air.
    airborne: u32,
    /// The last tick on which it was hit, the health that this left it, and who dealt the last of it.
    struck: (Ticks, f32, UnitId),
    entered_at: Ticks,
    gone_at: Option<Ticks>,
    /// Its brain's state, and since when.
    state: Option<(StateId, Ticks)>,
    /// Whether it is in the list of the afflicted.
    is_afflicted: bool,
    helpless: Helpless,
    headway: Headway,
    wavering: Wavering,
}

/// The first time in a battle that a creature was refused a summons at a limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Denial {
    /// The limit's key under `rules`.
    pub rule: &'static str,
    pub creature: CreatureId,
    pub unit: UnitId,
    pub tick: Ticks,
}

/// Fills in a [`Sheet`] as a battle runs. It keeps its buffers from one battle to the next.
#[derive(Debug)]
pub(crate) struct Tally {
    layout: Arc<Layout>,
    timing: Timing,
    units: Vec<Watch>,
    /// For each unit, those who have lately attacked it.
    attackers: Vec<SmallVec<[UnitId; 4]>>,
    /// The units on the field that have a status.
    afflicted: Vec<UnitId>,
    /// For each blast, whether it has yet to hit anybody that it was meant for.
    unlanded_blasts: Vec<bool>,
    next_glance: Ticks,
    last_hurt: Ticks,
    examiner: Option<Examiner>,
    vitals: Option<Vitals>,
    pub sheet: Sheet,
    /// Where units died.
    pub deaths: Vec<Vec2>,
    pub denials: Vec<Denial>,
}

impl Tally {
    pub fn new(layout: Arc<Layout>, defs: &skirmish_sim::defs::Defs) -> Self {
        let mut tally = Self {
            timing: Timing::new(&defs.rules),
            units: Vec::new(),
            attackers: Vec::new(),
            afflicted: Vec::new(),
            unlanded_blasts: Vec::new(),
            next_glance: 0,
            last_hurt: 0,
            examiner: Examiner::new(&layout),
            vitals: Vitals::new(defs),
            sheet: Sheet::new(&layout),
            deaths: Vec::new(),
            denials: Vec::new(),
            layout,
        };
        tally.reset();
        tally
    }

    pub fn reset(&mut self) {
        self.units.clear();
        self.attackers.iter_mut().for_each(SmallVec::clear);
        (self.next_glance, self.last_hurt) = (0, 0);
        self.examiner.iter_mut().for_each(Examiner::reset);
        self.vitals.iter_mut().for_each(Vitals::clear);
        self.sheet.clear();
        self.deaths.clear();
        self.denials.clear();
        self.afflicted.clear();
        self.unlanded_blasts.clear();
    }

    /// Counts the battle's last step.
    #[inline]
    pub fn observe(&mut self, battle: &Battle) {
        let sim = battle.sim();
        if self.units.len() < sim.units().len() {
            self.welcome(sim);
        }
        battle.turns().for_each(|decision| self.decision(sim, decision));
        self.vitals.iter_mut().for_each(|vitals| vitals.add_armour(sim.events()));
        for event in sim.events() {
            self.event(sim, event);
        }
        self.vitals.iter_mut().for_each(|vitals| vitals.refresh(sim));
        self.count_statuses(sim);
        if let Some(examiner) = &mut self.examiner {
            examiner.observe(battle, &mut self.sheet);
        }
        if sim.tick() >= self.next_glance {
            self.next_glance = sim.tick().saturating_add(self.timing.glance);
            for &unit in sim.active() {
                if let Some(episode) = self.units[unit.index()].headway.glance(sim, unit, self.timing) {
                    self.episode(sim, unit, (Count::StuckTicks, Fault::Stuck), episode);
                }
            }
        }
    }

    /// [`Self::observe`] for when only the end matters. It notes the summons that are refused, and nothing else.
    #[inline]
    pub fn skim(&mut self, sim: &Sim) {
        for event in sim.events().iter().filter(|event| matches!(event, Event::Refused { .. })) {
            self.event(sim, event);
        }
    }

    /// Starts to watch the units that it has not seen before.
    fn welcome(&mut self, sim: &Sim) {
        self.units.reserve(sim.units().len() - self.units.len());
        for unit in &sim.units()[self.units.len()..] {
            let group = self.layout.group_of(unit.spawn);
            let spawn = &sim.defs()[unit.spawn];
            let entered_at =
                if unit.ordinal < spawn.at_start() && !spawn.is_summoned() { 0 } else { sim.tick() };
            self.units.push(Watch { slots: group.slots, entered_at, ..Watch::default() });
            self.examiner.iter_mut().for_each(|examiner| examiner.admit(group, entered_at));
        }
        self.attackers.resize_with(self.attackers.len().max(self.units.len()), SmallVec::new);
    }

    /// Counts how the battle ended.
    pub fn close(&mut self, sim: &Sim, outcome: Outcome) {
        self.welcome(sim);
        let (defs, now) = (sim.defs(), sim.tick());
        let end = Moment { tick: now, unit: None };
        let stalemate = outcome == Outcome::Stalemate;
        let timeout = stalemate || outcome == Outcome::Timeout;
        let mut fighting =
            sim.bodies().iter().filter(|body| body.is_active() && body.in_combat).map(|body| body.side);
        let opposed = fighting.next().is_some_and(|first| fighting.any(|side| side != first));
        // A side that is left alone, and does not do what it has to do to win, has stalled as well.
        let contested = opposed || defs.teams.iter().any(|team| team.wins.is_some());
        let quiet = now - self.last_hurt >= defs.rules.ticks(STALL).max(now / 2);
        for (overall, amount) in [
            (Overall::Battles, 1),
            (Overall::Ticks, u64::from(now)),
            (Overall::Draws, u64::from(outcome == Outcome::Draw)),
            (Overall::Timeouts, u64::from(timeout)),
            (Overall::Stalemates, u64::from(stalemate)),
            (Overall::Stalls, u64::from(stalemate || (timeout && contested && quiet))),
        ] {
            self.sheet.add(overall as Slot, amount, end);
        }
        if let Some(ending) = sim.ending() {
            self.sheet.add(self.layout.ended_by(ending), 1, end);
        }
        for (index, team) in defs.teams.iter().enumerate() {
            let won = outcome == Outcome::Win(team.side);
            self.sheet.add(self.layout.wins(TeamId::from_index(index)), u64::from(won), end);
        }
        for (index, body) in sim.bodies().iter().enumerate() {
            let (unit, watch) = (UnitId::from_index(index), self.units[index]);
            let until = watch.gone_at.unwrap_or(now);
            self.add(unit, Count::UnitTicks, u64::from(until - watch.entered_at), now);
            self.add(unit, Count::FullHealth, points(body.max_health), now);
            self.add(unit, Count::Survivors, u64::from(body.life == Life::Alive), now);
            self.add(
                unit,
                Count::HealthLeft,
                if body.life == Life::Dead { 0 } else { points(body.health) },
                now,
            );
            self.recovered(unit, watch.helpless, until);
            self.leave_state(unit, until);
        }
    }

    /// A digest of what was counted and where everybody ended up. Unlike the battle's hash it leaves out the
    /// random streams, so it is the same for two seeds that gave the same battle.
    pub fn fingerprint(&self, sim: &Sim) -> u64 {
        let place = |at: Vec2| u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits());
        let places = sim.bodies().iter().map(|body| place(body.position));
        let counts = self.sheet.counters().iter().map(|counter| counter.value);
        counts
            .chain(places)
            .zip(0u64..)
            .filter(|&(value, _)| value != 0)
            .fold(0, |sum: u64, (value, index)| sum.wrapping_add(scramble(value ^ scramble(index))))
    }

    #[inline]
    fn add(&mut self, unit: UnitId, count: Count, amount: u64, tick: Ticks) {
        self.sheet.add(self.units[unit.index()].slots.of(count), amount, Moment { tick, unit: Some(unit) });
    }

    /// Counts for both the attacker and the attack.
    #[inline]
    fn credit(&mut self, unit: UnitId, attack: AttackId, count: Count, amount: u64, tick: Ticks) {
        self.add(unit, count, amount, tick);
        self.sheet.add(self.layout.attack(attack, count), amount, Moment { tick, unit: Some(unit) });
    }

    fn episode(&mut self, sim: &Sim, unit: UnitId, (count, fault): (Count, Fault), episode: Episode) {
        let now = sim.tick();
        if let Some(examiner) = &self.examiner {
            examiner.blame(sim, unit, fault, episode.new.into(), &mut self.sheet);
        }
        let (slot, start) =
            (self.units[unit.index()].slots.of(count), Moment { tick: episode.start, unit: Some(unit) });
        self.sheet.extend(slot, u64::from(episode.new), u64::from(now - episode.start), start);
    }

    #[inline]
    fn decision(&mut self, sim: &Sim, decision: &Decision) {
        let (unit, now) = (decision.unit, sim.tick());
        let (watch, moment) = (&mut self.units[unit.index()], Moment { tick: now, unit: Some(unit) });
        // A world's figures are fixed before the battle, so they have no place for a brain that only a game woke.
        if watch.slots.counts_thinks {
            self.sheet.add(watch.slots.of(Count::Thinks), 1, moment);
            if let Some(choice) = decision.choice {
                self.sheet.add(watch.slots.chose(choice.option.into()), 1, moment);
            }
        }
        if decision.locked {
            watch.wavering.acted();
        } else if decision.changed {
            let (at, speed) = (sim.bodies()[unit.index()].position, sim.units()[unit.index()].speed);
            if let Some(episode) = watch.wavering.changed(decision.choice, now, at, speed, self.timing) {
                self.episode(sim, unit, (Count::DitherTicks, Fault::Dithering), episode);
            }
        }
    }

    #[inline]
    fn event(&mut self, sim: &Sim, event: &Event) {
        let now = sim.tick();
        match *event {
            Event::AttackStarted { unit, attack, target } => self.started(sim, unit, attack, target),
            Event::AttackReleased { unit, attack } => {
                self.credit(unit, attack, Count::Attacks, 1, now);
                let watch = &mut self.units[unit.index()];
                watch.wavering.acted();
                (watch.swing.unlanded, watch.swing.wasted) = (Some(attack), false);
                // A shot can be turned on another target while it is wound up.
                if let skirmish_sim::unit::Activity::Attacking(swing) = sim.units()[unit.index()].activity {
                    watch.swing.target = swing.aim.unit();
                }
                if watch.swing.target.is_some_and(|target| self.units[target.index()].gone_at.is_some()) {
                    self.waste(unit, now);
                }
            }
            Event::Interrupted { unit, .. } => self.units[unit.index()].swing.until = now,
            Event::Fired(ref fired) => self.units[fired.attacker.index()].airborne += 1,
            Event::Landed { attacker, .. } => {
                let airborne = &mut self.units[attacker.index()].airborne;
                *airborne = airborne.saturating_sub(1);
            }
            Event::Hit(ref hit) => self.hit(sim, hit),
            Event::Suffered { unit, source, damage, .. } => {
                self.add(source, Count::Damage, if source == unit { 0 } else { points(damage) }, now);
                self.hurt(sim, source, unit, points(damage));
            }
            Event::Parried { unit, .. } => self.defended(unit, Count::Parries, now),
            Event::Guarded { unit, broken: false, .. } => self.defended(unit, Count::Blocks, now),
            Event::Stunned { unit, ticks } => {
                if let Some(run) = self.units[unit.index()].helpless.stunned(now, ticks, self.timing) {
                    self.recovered(unit, run, now);
                }
            }
            Event::PickedUp { unit, .. }
            | Event::PlateSwapped { unit, .. }
            | Event::CalledOut { unit, .. } => {
                self.units[unit.index()].wavering.acted();
            }
            Event::Death { unit, killer, .. } => self.died(sim, unit, killer),
            Event::Escaped { unit } => {
                self.units[unit.index()].gone_at = Some(now);
                self.add(unit, Count::Escapes, 1, now);
            }
            Event::StateEntered { unit, state } => self.enter_state(sim, unit, state),
            Event::Signalled { unit, signal, .. } => self.signalled(unit, signal, now),
            Event::Effect { source, unit, verb: Verb::Heal { .. } | Verb::Leech { .. }, amount } => {
                let amount = self.vitals.as_mut().map_or(amount, |vitals| vitals.heal(unit, amount));
                self.healed(source, unit, points(amount), now)
            }
            Event::Mended { source, unit, amount, .. } => self.healed(source, unit, points(amount), now),
            Event::Effect { unit, verb: Verb::Status { .. }, .. } => {
                if !std::mem::replace(&mut self.units[unit.index()].is_afflicted, true) {
                    self.afflicted.push(unit);
                }
            }
            Event::Placed { blast, .. } => self.unlanded_blasts.resize(blast as usize + 1, true),
            Event::DoorHit { attacker, attack, damage, .. } => self.battered(sim, attacker, attack, damage),
            Event::Refused { unit, reason: Refusal::TooManySummons } => self.denied(sim, unit, "max_summons"),
            Event::Refused { unit, reason: Refusal::TooManyNestedSummons } => {
                self.denied(sim, unit, "max_nested_summons")
            }
            Event::Spotted { .. }
            | Event::Provoked { .. }
            | Event::Refused { .. }
            | Event::AttackResolved { .. }
            | Event::Obstructed { .. }
            | Event::CoverHit { .. }
            | Event::Guarded { .. }
            | Event::Effect { .. }
            | Event::Wounded { .. }
            | Event::Rebounded { .. }
            | Event::Dashed { .. }
            | Event::Wielded { .. }
            | Event::WeaponDestroyed { .. }
            | Event::Dropped { .. }
            | Event::FormChanged { .. }
            | Event::Reshuffled { .. }
            | Event::Entered { .. }
            | Event::Door { .. }
            | Event::Missed { .. }
            | Event::Smoke { .. } => {}
            _ => unreachable!("{event:?} is not handled"),
        }
    }

    fn died(&mut self, sim: &Sim, unit: UnitId, killer: Option<UnitId>) {
        let (now, bodies) = (sim.tick(), sim.bodies());
        self.units[unit.index()].gone_at = Some(now);
        self.add(unit, Count::Deaths, 1, now);
        self.deaths.push(bodies[unit.index()].position);
        if let Some(killer) = killer.filter(|killer| bodies[killer.index()].side != bodies[unit.index()].side)
        {
            self.add(killer, Count::Kills, 1, now);
        }
        while let Some(attacker) = self.attackers[unit.index()].pop() {
            let Watch { swing, airborne, .. } = self.units[attacker.index()];
            if airborne > 0 && swing.target == Some(unit) && swing.unlanded.is_some() {
                self.waste(attacker, now);
            }
        }
    }

    fn recovered(&mut self, unit: UnitId, run: Helpless, now: Ticks) {
        let (slots, length) = (self.units[unit.index()].slots, u64::from(run.length(now)));
        let start = Moment { tick: run.start, unit: Some(unit) };
        self.sheet.raise(slots.of(Count::LongestHelpless), length, start);
        if run.is_stun_lock(now, self.timing) {
            self.sheet.extend(slots.of(Count::StunLocks), 1, length, start);
        }
    }
}
