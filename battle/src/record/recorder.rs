//! Following one battle, step by step, and turning it into records.

use std::sync::Arc;

use skirmish_ai::{Explain, Order};
use skirmish_sim::{Event, SpawnId, UnitId, defs::Who};
use skirmish_trace::{self as trace, Condition, Detail, Edit, Frame, Header, NameMap, Record, Selection};
use skirmish_worlds::World;

use super::Translator;
use crate::Battle;

/// Records a battle to its end, handing each record to `sink`.
pub fn record_battle<E>(
    battle: &mut Battle,
    detail: Detail,
    sink: impl FnMut(Record) -> Result<(), E>,
) -> Result<(), E> {
    record_watched(battle, detail, |_| {}, sink)
}

/// The same, with an observer that sees the battle after every step.
pub fn record_watched<E>(
    battle: &mut Battle,
    detail: Detail,
    mut observe: impl FnMut(&Battle),
    mut sink: impl FnMut(Record) -> Result<(), E>,
) -> Result<(), E> {
    let mut recorder = Recorder::start(battle, detail);
    recorder.drain().try_for_each(&mut sink)?;
    while battle.outcome().is_none() {
        recorder.step(battle);
        observe(battle);
        recorder.drain().try_for_each(&mut sink)?;
    }
    Ok(())
}

/// Each call queues records, which [`Self::drain`] hands out. Recording never changes the battle.
#[derive(Clone, Debug)]
pub struct Recorder {
    translator: Arc<Translator>,
    header: Arc<Header>,
    /// What was last written about each unit.
    written: Vec<([u8; 5], Condition)>,
    scratch: Condition,
    queue: Vec<Record>,
}

impl Recorder {
    /// Queues the header and the present state.
    pub fn start(battle: &mut Battle, detail: Detail) -> Self {
        let translator = Arc::new(Translator::new(battle.world()));
        let header = Arc::new(translator.header(battle.sim().seed(), detail));
        let mut recorder = Self::resume(battle, translator, header);
        recorder.queue.insert(0, Record::Header(recorder.header.clone()));
        recorder.queue.insert(1, Record::Frame(recorder.frame(battle)));
        recorder.end_if_over(battle);
        recorder
    }

    /// The same for a game's battle, which some units have `entered` already. It cannot be run again, so its trace
    /// holds no world. The first frame is that of the next tick.
    pub(crate) fn join(battle: &mut Battle, detail: Detail, entered: impl Iterator<Item = UnitId>) -> Self {
        let translator = Arc::new(Translator::of_compiled(battle.world().compiled().clone()));
        let header = Arc::new(translator.header(battle.sim().seed(), detail));
        let mut recorder =
            Self { translator, header, written: Vec::new(), scratch: Default::default(), queue: Vec::new() };
        recorder.ask_for_explanations(battle);
        recorder.queue.push(Record::Header(recorder.header.clone()));
        recorder.introduce(battle, entered);
        recorder
    }

    fn introduce(&mut self, battle: &Battle, units: impl Iterator<Item = UnitId>) {
        let cast = self.translator.cast(battle);
        for unit in units {
            let state = battle.state(unit).map(|state| Event::StateEntered { unit, state });
            let body = &battle.sim().bodies()[unit.index()];
            let gone = if body.health > 0.0 {
                Event::Escaped { unit }
            } else {
                Event::Death { unit, killer: None, fell: false }
            };
            let since = if body.is_active() { state } else { Some(gone) };
            let events = [Event::Entered { unit, summoner: None }].into_iter().chain(since);
            let kinds = events.map(|event| cast.event(&event, None));
            self.queue.extend(kinds.map(|kind| Record::Event(trace::Event { tick: battle.tick(), kind })));
        }
    }

    /// Takes up a battle whose header and frame are already recorded.
    pub(crate) fn resume(battle: &mut Battle, translator: Arc<Translator>, header: Arc<Header>) -> Self {
        let (written, scratch, queue) = Default::default();
        let mut recorder = Self { translator, header, written, scratch, queue };
        recorder.ask_for_explanations(battle);
        recorder.note_changes(battle);
        recorder
    }

    pub(crate) fn header(&self) -> &Arc<Header> {
        &self.header
    }

    pub fn translator(&self) -> &Arc<Translator> {
        &self.translator
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Record> {
        self.queue.drain(..)
    }

    /// Runs one tick of the battle, unless it is over.
    pub fn step(&mut self, battle: &mut Battle) {
        if battle.outcome().is_some() {
            return;
        }
        battle.step();
        self.note_step(battle, 0);
    }

    /// The step's first events may be those of some `arrivals`, who have thought in it and so must be known first.
    pub(crate) fn note_step(&mut self, battle: &Battle, arrivals: usize) {
        let (translator, detail) = (&self.translator, &self.header.detail);
        let mut events = translator.cast(battle).events_of(battle.sim(), detail.odds).map(Record::Event);
        self.queue.extend(events.by_ref().take(arrivals));
        let decisions =
            battle.explanations().iter().map(|explanation| translator.decision(battle, explanation));
        self.queue.extend(decisions.map(|decision| Record::Decision(Box::new(decision))));
        self.queue.extend(events);
        if self.frame_is_due(battle) {
            self.queue.push(Record::Frame(self.frame(battle)));
            self.note_changes(battle);
        }
        self.end_if_over(battle);
    }

    pub(crate) fn frame(&self, battle: &Battle) -> Frame {
        self.translator.cast(battle).frame(battle, self.header.detail.frames)
    }

    fn frame_is_due(&self, battle: &Battle) -> bool {
        battle.tick().is_multiple_of(self.header.detail.frames.max(1)) || battle.outcome().is_some()
    }

    pub fn order(&mut self, battle: &mut Battle, unit: UnitId, order: Order) {
        if battle.outcome().is_none() {
            battle.order(unit, order);
            self.queue.push(Record::Order(self.translator.cast(battle).order(battle.tick(), unit, order)));
        }
    }

    /// Goes on under an edited world, if the battle can.
    pub fn edit(&mut self, battle: &mut Battle, world: &World) -> Result<(), &'static str> {
        if battle.outcome().is_some() {
            return Err("the battle is over");
        }
        let translator = Translator::new(world);
        if translator.units != self.translator.units {
            return Err("the edit adds, removes or renames units");
        }
        *battle = battle.fork(world)?;
        self.note_edit(battle, translator);
        Ok(())
    }

    pub(crate) fn note_edit(&mut self, battle: &mut Battle, translator: Translator) {
        self.header = Arc::new(translator.header(self.header.seed, self.header.detail.clone()));
        self.translator = Arc::new(translator);
        self.ask_for_explanations(battle);
        self.queue.push(Record::Edit(Edit { tick: battle.tick(), header: self.header.clone() }));
    }

    /// Ends the trace of a battle that is not over.
    pub fn stop(&mut self, battle: &Battle) {
        if !self.frame_is_due(battle) {
            self.queue.push(Record::Frame(self.frame(battle)));
        }
        if battle.outcome().is_none() {
            self.queue.push(Record::End(self.translator.end(battle)));
        }
    }

    /// The same for a game's battle. Its bodies may have moved since the last tick, so no frame is added.
    pub(crate) fn cut_off(&mut self, battle: &Battle) {
        self.queue.push(Record::End(self.translator.end(battle)));
    }

    fn end_if_over(&mut self, battle: &Battle) {
        if battle.outcome().is_some() {
            self.queue.push(Record::End(self.translator.end(battle)));
        }
    }

    fn ask_for_explanations(&self, battle: &mut Battle) {
        let (units, defs) = (&self.translator.units, self.translator.defs());
        let mask = |selection: &Selection| match selection {
            Selection::All => vec![true; units.len()],
            Selection::Units(names) => {
                let chosen: NameMap<()> = names.iter().map(|&name| (name, ())).collect();
                units.iter().map(|unit| chosen.contains_key(unit)).collect()
            }
        };
        // For those who come later, a name may also be that of their spawn, creature or team.
        let late = |selection: &Selection| match selection {
            _ if !defs.spawns.iter().any(|spawn| spawn.has_latecomers()) => Vec::new(),
            Selection::All => vec![Who {
                spawns: (0..defs.spawns.len()).map(SpawnId::from_index).collect(),
                ..Who::default()
            }],
            Selection::Units(names) => names.iter().filter_map(|name| defs.who(name, str::eq)).collect(),
        };
        let Detail { decisions, every_think, .. } = &self.header.detail;
        battle.explain(Explain {
            inquiry: None,
            always: mask(every_think),
            changes: mask(decisions),
            latecomers: [late(every_think), late(decisions)],
            period: self.header.tick_rate,
        });
    }

    /// Queues the slow state of each unit whose state is not what was last written.
    fn note_changes(&mut self, battle: &Battle) {
        let (sim, cast) = (battle.sim(), self.translator.cast(battle));
        self.written.resize_with(sim.units().len(), || ([u8::MAX; 5], Condition::default()));
        for unit in cast.listed(sim, self.header.detail.frames) {
            let (levels, condition) = &mut self.written[unit.index()];
            let now = cast.resource_levels(battle, unit);
            if std::mem::replace(levels, now) != now {
                self.queue.push(Record::Resources(cast.resources(battle, unit)));
            }
            cast.condition(sim, unit, &mut self.scratch);
            if self.scratch != *condition {
                condition.clone_from(&self.scratch);
                self.queue
                    .push(Record::Condition(Box::new(Condition { tick: sim.tick(), ..condition.clone() })));
            }
        }
    }
}
