//! A battle that is being watched: a recording that is still growing, and can be rewound and forked.

mod difference;
mod inquiry;
mod timeline;

use std::{
    collections::VecDeque,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use skirmish_ai::Order;
use skirmish_sim::{UnitId, intent::Aim};
use skirmish_trace::{self as trace, Decision, Name, OrderKind, Record, Recording, Tick, TraceError, Writer};
use skirmish_worlds::World;

use self::{
    difference::Watch,
    timeline::{Input, Timeline},
};
pub use self::{
    difference::{Difference, first_difference},
    inquiry::{Findings, Origin, Rerun},
};
use crate::{
    Battle,
    record::{Recorder, default_detail},
};

#[derive(Debug)]
pub struct Live {
    battle: Battle,
    recorder: Recorder,
    recording: Recording,
    timeline: Timeline,
    /// The tick of the last frame that stays. A thinned recording also has one for the present, for now.
    kept_frame: Tick,
    /// The orders of the run that this one was forked from, still to be given again.
    inherited: VecDeque<trace::Order>,
    ghost: Option<Ghost>,
    probe: Mutex<Option<Probe>>,
}

#[derive(Debug)]
struct Ghost {
    recording: Recording,
    watch: Watch,
    difference: Option<Difference>,
}

/// The last rerun for one unit's thinks. Playing forward continues it.
#[derive(Debug)]
struct Probe {
    unit: UnitId,
    /// It has every think after this tick, up to its battle's.
    from: Tick,
    battle: Battle,
    thinks: Vec<Arc<Decision>>,
}

impl Live {
    pub fn new(world: &World, seed: u64) -> Self {
        let mut battle = Battle::new(world, seed);
        let recorder = Recorder::start(&mut battle, default_detail(world));
        let mut live = Self {
            recording: Recording::new(recorder.header().clone()),
            timeline: Timeline::new(&battle, recorder.translator().clone()),
            battle,
            recorder,
            kept_frame: 0,
            inherited: VecDeque::new(),
            ghost: None,
            probe: Mutex::default(),
        };
        live.collect();
        live
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The run that this one was forked from, as far as it had got.
    pub fn ghost(&self) -> Option<&Recording> {
        self.ghost.as_ref().map(|ghost| &ghost.recording)
    }

    pub fn clear_ghost(&mut self) {
        self.ghost = None;
    }

    /// The first decision that differs from the ghost's, once the battle has reached it.
    pub fn difference(&self) -> Option<&Difference> {
        self.ghost.as_ref()?.difference.as_ref()
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn world(&self) -> &World {
        self.battle.world()
    }

    pub fn seed(&self) -> u64 {
        self.recording.header().seed
    }

    pub fn tick(&self) -> Tick {
        self.battle.tick()
    }

    pub fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    pub fn step(&mut self) {
        if self.is_over() {
            return;
        }
        let now = self.tick();
        while let Some(order) = self.inherited.pop_front_if(|order| order.tick <= now) {
            if let Some((unit, order)) = self.recorder.translator().cast(&self.battle).read_order(&order) {
                self.give(unit, order);
            }
        }
        self.recorder.step(&mut self.battle);
        self.timeline.keep(&self.battle);
        self.recording.forget_frames_after(self.kept_frame);
        self.collect();
        self.show_present();
        if let Some(ghost) = self.ghost.as_mut().filter(|ghost| ghost.difference.is_none()) {
            ghost.difference = ghost.watch.follow(&self.battle, &self.timeline);
        }
    }

    pub fn run_to(&mut self, tick: Tick) {
        while self.tick() < tick && !self.is_over() {
            self.step();
        }
    }

    /// Gives a player's order, which takes effect in the next step and is recorded.
    pub fn order(&mut self, unit: UnitId, order: Order) {
        self.inherited.clear();
        self.give(unit, order);
        self.collect();
    }

    /// The same, in the names of a trace. An order that names something unknown is ignored.
    pub fn order_by_name(&mut self, unit: Name, order: OrderKind) {
        if let Some((unit, order)) = self.read_order(unit, order) {
            self.order(unit, order);
        }
    }

    fn read_order(&self, unit: Name, kind: OrderKind) -> Option<(UnitId, Order)> {
        self.recorder.translator().cast(&self.battle).read_order(&trace::Order {
            tick: self.tick(),
            unit,
            kind,
        })
    }

    fn give(&mut self, unit: UnitId, order: Order) {
        if !self.is_over() && unit.index() < self.recording.header().units.len() {
            self.recorder.order(&mut self.battle, unit, order);
            self.timeline.note_order(self.tick(), unit, order);
        }
    }

    /// Goes back to an earlier tick, and forgets what came after: orders and edits too.
    pub fn rewind(&mut self, tick: Tick) {
        if tick >= self.tick() {
            return;
        }
        self.battle = self.timeline.battle_at(tick);
        self.timeline.truncate(tick);
        self.recording.truncate(tick);
        self.kept_frame = self.kept_frame.min(self.recording.last_frame_tick().unwrap_or(0));
        let (translator, header) =
            (self.timeline.translator_at(tick).clone(), self.recording.header_at(tick).clone());
        self.recorder = Recorder::resume(&mut self.battle, translator, header);
        self.inherited.clear();
        self.probe = Mutex::default();
        self.collect();
        self.show_present();
        if let Some(ghost) = &mut self.ghost {
            ghost.difference.take_if(|difference| difference.tick > tick);
            ghost.watch.rewind(tick);
        }
    }

    /// Goes on from `tick` under an edited world; the run so far becomes the ghost, and its later orders are
    /// given again. From tick 0 any edit will do. From a later one it fails, with the reason and with nothing
    /// changed, if the edit altered what the battle is made of.
    pub fn fork(&mut self, world: &World, tick: Tick) -> Result<(), &'static str> {
        let tick = tick.min(self.tick().saturating_sub(self.is_over().into()));
        if tick > 0 {
            self.recorder.clone().edit(&mut self.timeline.battle_at(tick), world)?;
        }
        let (recording, timeline) = (self.recording.clone(), self.timeline.clone());
        let given = recording.orders().iter().filter(|order| order.tick >= tick);
        let mut inherited: VecDeque<_> = given.chain(&self.inherited).copied().collect();
        if tick == 0 {
            *self = Self::new(world, self.seed());
        } else {
            if tick == self.tick() {
                // Those of this very tick stand: nothing is rewound.
                inherited = std::mem::take(&mut self.inherited);
            }
            self.ghost = None;
            self.rewind(tick);
            self.recorder.edit(&mut self.battle, world)?;
            self.timeline.note_edit(tick, world, self.recorder.translator().clone());
            self.collect();
        }
        self.inherited = inherited;
        let watch = Watch::new(timeline, tick);
        self.ghost = Some(Ghost { recording, watch, difference: None });
        Ok(())
    }

    /// The last think of the unit at this index, up to and including `tick`, in full. If the recording does not
    /// have it, it is rerun from a snapshot; asking tick after tick goes on with that one rerun.
    pub fn think_at(&self, unit: usize, tick: Tick) -> Option<Arc<Decision>> {
        let tick = tick.min(self.tick());
        let header = self.recording.header_at(tick);
        let period = header.think_period.max(1);
        let kept = self.recording.decision_at(unit, tick).cloned();
        if unit >= header.units.len() || kept.as_ref().is_some_and(|kept| kept.tick == tick) {
            return kept;
        }
        let (unit, earliest) = (UnitId::from_index(unit), tick.saturating_sub(period));
        let mut probe = self.probe.lock().unwrap_or_else(PoisonError::into_inner);
        let snapshot = self.timeline.snapshot_before(earliest);
        probe.take_if(|probe| {
            probe.unit != unit || probe.from > earliest || probe.battle.tick() < snapshot.tick()
        });
        let probe = probe.get_or_insert_with(|| Probe {
            unit,
            from: snapshot.tick(),
            battle: snapshot.clone(),
            thinks: vec![],
        });
        if probe.battle.tick() < tick {
            probe.thinks.extend(self.timeline.thinks(&mut probe.battle, unit, tick));
        }
        let rerun = probe.thinks.iter().rfind(|think| think.tick <= tick).cloned();
        rerun.into_iter().chain(kept).max_by_key(|think| think.tick)
    }

    /// Every think of the unit at this index, from where a rerun has got up to and including `tick`.
    pub fn thinks_until(&self, rerun: &mut Rerun, unit: usize, tick: Tick) -> Vec<Arc<Decision>> {
        let battle = rerun.0.get_or_insert_with(|| self.timeline.battle_at(0));
        self.timeline.thinks(battle, UnitId::from_index(unit), tick.min(self.tick()))
    }

    /// Has a think again, to ask what its inputs were made from and how the query of a choice would judge some
    /// places. `None` if this battle has no such think.
    pub fn inquire(
        &self,
        think: &Decision,
        survey: Option<(trace::Choice, &[trace::Point])>,
    ) -> Option<Findings> {
        (think.tick <= self.tick()).then(|| self.timeline.inquire(&self.recording, think, survey)).flatten()
    }

    /// Takes the files and lines of the recorded brains from a world that is written differently.
    pub fn take_sources(&mut self, world: &World) {
        let recorder = Recorder::start(&mut Battle::new(world, self.seed()), trace::Detail::default());
        self.recording.take_sources(&recorder.header().brains);
    }

    /// The shot that an order to attack a unit would fire, with its odds as things stand.
    pub fn preview_shot(&self, unit: Name, order: OrderKind) -> Option<trace::Fired> {
        let (unit, Order::AttackUnit(attack, target, region)) = self.read_order(unit, order)? else {
            return None;
        };
        let sim = self.battle.sim();
        let shot = sim.preview_shot(unit, attack, Aim::Unit { unit: target, region })?;
        Some(self.recorder.translator().cast(&self.battle).fired(&shot, Some(sim)))
    }

    /// Writes the battle so far as a trace, orders and edits included.
    pub fn save(&self, path: &Path) -> Result<(), TraceError> {
        let mut writer = Writer::create(path)?;
        let mut battle = self.timeline.battle_at(0);
        let mut recorder = Recorder::start(&mut battle, self.recording.header().detail.clone());
        while battle.tick() < self.tick() {
            for input in self.timeline.inputs_at(battle.tick()) {
                match input {
                    Input::Order(unit, order) => recorder.order(&mut battle, *unit, *order),
                    Input::Edit(world) => {
                        recorder.edit(&mut battle, world).expect("this edit was made once already")
                    }
                }
            }
            recorder.step(&mut battle);
            recorder.drain().try_for_each(|record| writer.write(&record))?;
        }
        recorder.stop(&battle);
        recorder.drain().try_for_each(|record| writer.write(&record))?;
        writer.finish()
    }

    fn collect(&mut self) {
        for record in self.recorder.drain() {
            if let Record::Frame(frame) = &record {
                self.kept_frame = frame.tick;
            }
            self.recording.push(record);
        }
    }

    fn show_present(&mut self) {
        if self.recording.last_frame_tick() != Some(self.tick()) {
            self.recording.push(Record::Frame(self.recorder.frame(&self.battle)));
        }
    }
}
