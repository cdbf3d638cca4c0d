//! One battle under the rules, and its tick.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    Event, Fired,
    defs::*,
    field::*,
    fork,
    ids::*,
    intent::{Aim, Intent},
    ledger::Ledger,
    measures::Ticks,
    observation::Observation,
    placer::Placer,
    prefetch::prefetch,
    random::mix,
    resolve::Dice,
    rulebook::Rulebook,
    shots::{Odds, ShotGeometry},
    spawn,
    state::{Scene, State},
    tick::{detection, input, publish, reports, terrain, update},
    unit::*,
};

/// A battle without its brains: intents in, events out.
#[derive(Clone, Debug)]
pub struct Sim {
    pub(crate) book: Arc<Rulebook>,
    pub(crate) state: State,
    pub(crate) ledger: Ledger,
    pub(crate) detection: detection::Scratch,
    pub(crate) moves: terrain::Moves,
    pub(crate) dice: Dice,
    placer: Placer,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    state: State,
    events: Vec<Event>,
}

impl Sim {
    pub fn new(book: Arc<Rulebook>, seed: u64) -> Self {
        let (state, ledger, detection, moves, dice, placer) = Default::default();
        let mut sim = Self { book, state, ledger, detection, moves, dice, placer };
        sim.reset(seed);
        sim
    }

    /// Starts again on another seed, reusing the buffers.
    pub fn reset(&mut self, seed: u64) {
        spawn::begin(&self.book, &mut self.state, &mut self.placer, seed);
        self.state.own_effects.clear();
        self.ledger.clear();
    }

    /// Runs one tick, unless the battle is over. `noticed` are the events of the thinks before it.
    pub fn step(&mut self, noticed: impl IntoIterator<Item = Event>) {
        self.ledger.clear();
        if self.state.outcome.is_none() {
            self.ledger.events.extend(noticed);
            self.run_phases();
        }
    }

    fn run_phases(&mut self) {
        let Self { book, state, ledger, .. } = self;
        state.tick += 1;
        state.agent_ticks += state.active.len() as u64;

        reports::open_tick(book, state, ledger);
        input::run(book, state, ledger);
        detection::run(book, state, self.dice, &mut self.detection, ledger);
        update::run(book, state, &mut self.moves, ledger);
        terrain::run(book, state, &mut self.moves, ledger);
        reports::close_tick(book, state, ledger);
        publish::run(book, state, &mut self.placer, ledger);
    }

    /// The unit's standing intent, to replace or amend.
    #[inline]
    pub fn intent_mut(&mut self, unit: UnitId) -> &mut Intent {
        &mut self.state.units[unit.index()].intent
    }

    #[inline]
    pub fn observe(&self, unit: UnitId) -> Observation<'_> {
        Observation::new(self.scene(), unit)
    }

    /// Whether a unit's attack came due between the last tick and the next. Its wind-up counts from that
    /// moment, so it is too late to think better of it.
    #[inline]
    pub fn has_just_lined_up(&self, unit: UnitId) -> bool {
        self.scene().has_just_lined_up(unit)
    }

    /// Starts to fetch what a unit's brain reads about the unit itself.
    #[inline]
    pub fn prefetch_own(&self, unit: UnitId) {
        prefetch(&self.state.bodies[unit.index()]);
        prefetch(&self.state.units[unit.index()]);
        prefetch(&self.state.inboxes[unit.index()]);
    }

    /// Starts to fetch what other brains read about a unit.
    #[inline]
    pub fn prefetch_other(&self, unit: UnitId) {
        prefetch(&self.state.bodies[unit.index()]);
        prefetch(&self.state.units[unit.index()].activity);
        prefetch(&self.state.units[unit.index()].until);
    }

    /// Empties a unit's inbox, once its brain has read it.
    #[inline]
    pub fn mark_read(&mut self, unit: UnitId) {
        let inbox = &mut self.state.inboxes[unit.index()];
        inbox.attackers.clear();
        inbox.weak_plate = None;
    }

    /// Has the next tick give a unit these effects, as if from an attack of its own.
    pub fn affect(&mut self, unit: UnitId, effects: &[Effect]) {
        self.state.own_effects.extend(effects.iter().map(|&effect| (unit, effect)));
    }

    pub fn set_dice(&mut self, dice: Dice) {
        self.dice = dice;
    }

    /// All that the rest of the battle depends on, for a game's saved state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.state.clone(), events: self.ledger.events.clone() }
    }

    /// Goes on from a snapshot of a battle of the same world.
    pub fn resume(&mut self, Snapshot { state, events }: Snapshot) {
        (self.state, self.ledger.events) = (state, events);
        self.state.rebuild_grid(&self.book);
    }

    /// This battle, going on under an edited world, or why it can't.
    pub fn fork(&self, book: Arc<Rulebook>) -> Result<Self, &'static str> {
        fork::check(&self.book.defs, &book.defs)?;
        let mut fork = Self { book, ..self.clone() };
        fork::adopt(&self.book.defs, &fork.book, &mut fork.state);
        Ok(fork)
    }

    #[inline]
    pub(crate) fn scene(&self) -> Scene<'_> {
        self.state.scene(&self.book)
    }

    pub fn defs(&self) -> &Arc<Defs> {
        &self.book.defs
    }

    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// Ticks done so far. The events of the first step belong to tick 1; tick 0 is the starting state.
    #[inline]
    pub fn tick(&self) -> Ticks {
        self.state.tick
    }

    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome.map(|(outcome, _)| outcome)
    }

    pub fn ending(&self) -> Option<Ending> {
        self.state.outcome.map(|(_, ending)| ending)
    }

    pub fn unit_name(&self, id: UnitId) -> String {
        let unit = &self.state.units[id.index()];
        self.defs()[unit.spawn].unit_name(unit.ordinal)
    }

    /// Of those who came after the start: all who are on the field, and all who have left it after this tick.
    pub fn latecomers_since(&self, tick: Ticks) -> Vec<UnitId> {
        let (active, gone) = (&self.state.active, &self.state.plot.departures);
        let present = &active[active.partition_point(|id| id.0 < self.book.starters())..];
        let left =
            gone[gone.partition_point(|departure| departure.0 <= tick)..].iter().map(|departure| departure.1);
        let mut all: Vec<_> = present.iter().copied().chain(left).collect();
        all.sort_unstable();
        all
    }

    /// How near one of the world's clauses is to holding, from 0 to 1.
    pub fn progress(&self, clause: usize) -> f32 {
        self.scene().progress(clause)
    }

    /// The place that a signal was last raised about. It is kept only in a world with conditions.
    pub fn signal_place(&self, signal: SignalId) -> Option<glam::Vec2> {
        *self.state.plot.signals.get(signal.index())?
    }

    pub fn blasts(&self) -> &[Blast] {
        &self.state.blasts
    }

    /// Whether a door is open, or broken.
    pub fn is_open(&self, door: DoorId) -> bool {
        self.state.durability[self.defs()[door].obstacle.index()] <= 0.0
    }

    /// By [`UnitId`], the dead and the escaped included.
    #[inline]
    pub fn bodies(&self) -> &[Body] {
        &self.state.bodies
    }

    #[inline]
    pub fn units(&self) -> &[Unit] {
        &self.state.units
    }

    /// The units still on the field, in order.
    #[inline]
    pub fn active(&self) -> &[UnitId] {
        &self.state.active
    }

    /// What happened in the last tick.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.ledger.events
    }

    pub fn items(&self) -> &[Item] {
        &self.state.items
    }

    pub fn clouds(&self) -> &[Cloud] {
        &self.state.clouds
    }

    pub fn rounds(&self) -> &[Round] {
        &self.state.rounds
    }

    /// The durability left in an obstacle.
    pub fn durability(&self, obstacle: ObstacleId) -> f32 {
        self.state.durability.get(obstacle.index()).map_or(f32::INFINITY, |left| left.abs())
    }

    /// The parry that a unit has now, from its form or weapons.
    pub fn parry_of(&self, unit: UnitId) -> Option<&Parry> {
        self.scene().parry(unit)
    }

    pub fn guard_of(&self, unit: UnitId) -> Option<&Guard> {
        self.scene().guard(unit)
    }

    /// What wounds multiply a unit's vision radii by.
    pub fn vision_factor(&self, unit: UnitId) -> f32 {
        self.scene().wound_factor(unit, |structure| structure.vision)
    }

    /// The exact odds of a shot, with cover as it stands now.
    pub fn odds(&self, shot: &ShotGeometry) -> Odds {
        self.scene().odds(shot)
    }

    /// The first round of an attack as it would leave now, with no scatter. `None` unless it is a shot that can hit.
    pub fn preview_shot(&self, attacker: UnitId, attack: AttackId, aim: Aim) -> Option<Fired> {
        let definition = &self.defs()[attack];
        let Delivery::Shot(shot @ Shot { smoke: None, .. }) = &definition.delivery else { return None };
        let geometry = self.scene().aimed(attacker, definition, shot, aim, 0);
        Some(Fired { attacker, attack, target: aim.unit(), round: 0, geometry, sample: geometry.aim })
    }

    /// Living units, summed over all ticks so far.
    pub fn agent_ticks(&self) -> u64 {
        self.state.agent_ticks
    }

    /// All that the rest of the battle depends on, besides the rulebook, in a form that can be compared.
    pub fn whole_state(&self) -> impl fmt::Debug {
        // With no `..`, a new field does not compile until it is known to be either state or a buffer.
        let Self { state, dice, ledger, book: _, detection: _, moves: _, placer: _ } = self;
        (state, dice, &ledger.events)
    }

    /// A digest of places, health and resources, which traces record.
    /// The seed is not in it, so two seeds that give one battle give one hash.
    pub fn hash(&self) -> u64 {
        let pair = |a: f32, b: f32| u64::from(a.to_bits()) << 32 | u64::from(b.to_bits());
        let mut hash = mix(self.state.tick.into(), self.state.rounds_made.into());
        for (body, unit) in self.state.bodies.iter().zip(&self.state.units) {
            let flags = [body.life as u8, body.form.0, body.posture as u8, unit.weapons.len() as u8];
            let words = [
                pair(body.position.x, body.position.y),
                pair(body.facing.x, body.facing.y),
                pair(body.health, unit.stamina),
                pair(unit.mana, unit.energy),
                u64::from(unit.swings) << 32 | u64::from(u32::from_le_bytes(flags)),
            ];
            let plates = unit.kit.plates.iter().map(|left| left.to_bits().into());
            hash = words.into_iter().chain(plates).fold(hash, mix);
        }
        self.state.durability.iter().map(|left| left.to_bits().into()).fold(hash, mix)
    }
}
