//! A battle in memory, indexed so that any tick can be looked at in any order.

use std::{io::Read, ops::RangeInclusive, path::Path, sync::Arc};

use crate::{error::Damage, packed::Frames, *};

/// Records, indexed. A `unit` is an index in the header's `units`; one out of range has nothing.
/// Each unit that enters is added to the end of those.
///
/// A clone shares the frames and decisions.
#[derive(Clone, Debug)]
pub struct Recording {
    header: Arc<Header>,
    /// How many of its units were there from the start.
    starters: usize,
    indices: Arc<NameMap<usize>>,
    frames: Frames,
    units: Vec<History>,
    events: Vec<Event>,
    /// The round and the index in `events` of each `fired` event.
    shots: Vec<(u32, usize)>,
    orders: Vec<Order>,
    edits: Vec<Edit>,
    end: Option<End>,
    last_tick: Tick,
    damage: Option<Damage>,
}

#[derive(Clone, Debug, Default)]
struct History {
    entered: Tick,
    resources: Vec<Resources>,
    conditions: Vec<Arc<Condition>>,
    decisions: Vec<Arc<Decision>>,
    /// Where its option changes.
    lane: Vec<(Tick, Option<Name>)>,
    /// Where its brain enters a state.
    states: Vec<(Tick, Name)>,
}

fn count_up_to<T>(list: &[T], tick: Tick, tick_of: impl Fn(&T) -> Tick) -> usize {
    list.partition_point(|item| tick_of(item) <= tick)
}

fn latest<T>(list: &[T], tick: Tick, tick_of: impl Fn(&T) -> Tick) -> Option<&T> {
    list[..count_up_to(list, tick, tick_of)].last()
}

fn cut_after<T>(list: &mut Vec<T>, tick: Tick, tick_of: impl Fn(&T) -> Tick) {
    list.truncate(count_up_to(list, tick, tick_of));
}

/// A unit of one header as a unit of another, in which its brain may have another index.
fn recast(unit: Unit, from: &Header, to: &Header) -> Unit {
    let find = |brain: usize| {
        let name = from.brains.get(brain)?.name;
        let unmoved = to.brains.get(brain).filter(|known| known.name == name).map(|_| brain);
        unmoved.or_else(|| to.brains.iter().position(|known| known.name == name))
    };
    Unit { brain: unit.brain.and_then(find), standby_brain: unit.standby_brain.and_then(find), ..unit }
}

impl Recording {
    pub fn new(header: Arc<Header>) -> Self {
        Self {
            indices: Arc::new(
                header.units.iter().enumerate().map(|(index, unit)| (unit.name, index)).collect(),
            ),
            units: vec![History::default(); header.units.len()],
            starters: header.units.len(),
            header,
            frames: Frames::default(),
            events: Vec::new(),
            shots: Vec::new(),
            orders: Vec::new(),
            edits: Vec::new(),
            end: None,
            last_tick: 0,
            damage: None,
        }
    }

    /// Reads a file as far as it is whole. [`Self::shortfall`] then says whether that was all of it.
    pub fn open(path: &Path) -> Result<Self, TraceError> {
        Self::read(Reader::open(path)?)
    }

    pub fn read(reader: Reader<impl Read>) -> Result<Self, TraceError> {
        let mut recording = Self::new(reader.header().clone());
        for record in reader {
            match record {
                Ok(record) => recording.push(record),
                Err(TraceError::Damaged { damage, .. }) => recording.damage = Some(damage),
                Err(error) => return Err(error),
            }
        }
        Ok(recording)
    }

    /// Adds the next record, from a [`Reader`] or a recorder: both keep to the order and the header's units.
    pub fn push(&mut self, record: Record) {
        self.last_tick = self.last_tick.max(record.tick());
        match record {
            Record::Header(_) => {}
            Record::Frame(frame) => {
                let (indices, starters) = (&self.indices, self.starters);
                for (place, state) in frame.units.iter().enumerate() {
                    let index =
                        if place < starters { Some(place) } else { indices.get(&state.name).copied() };
                    let Some(history) = index.map(|index| &mut self.units[index]) else { continue };
                    if history.lane.last().and_then(|change| change.1) != state.option {
                        history.lane.push((frame.tick, state.option));
                    }
                }
                self.frames.push(frame, starters, |name| indices.get(&name)?.checked_sub(starters));
            }
            Record::Resources(resources) => self.add(resources.unit, |unit| unit.resources.push(resources)),
            Record::Condition(condition) => {
                self.add(condition.unit, |unit| unit.conditions.push(condition.into()));
            }
            Record::Decision(mut decision) => {
                decision.shrink();
                self.add(decision.unit, |unit| unit.decisions.push(decision.into()));
            }
            Record::Event(event) => {
                if let EventKind::Fired(fired) = &event.kind {
                    self.shots.push((fired.round, self.events.len()));
                } else if let EventKind::State { unit, state } = event.kind {
                    self.add(unit, |unit| unit.states.push((event.tick, state)));
                } else if let EventKind::Entered { unit, creature, team, brain, standby_brain, .. } =
                    event.kind
                {
                    self.enter(Unit { name: unit, team, creature, brain, standby_brain }, event.tick);
                }
                self.events.push(event);
            }
            Record::Order(order) => self.orders.push(order),
            Record::Edit(mut edit) => {
                let last = self.edits.last().map_or(&self.header, |edit| &edit.header);
                let late: Vec<_> = last.units[self.starters..]
                    .iter()
                    .map(|&unit| recast(unit, last, &edit.header))
                    .collect();
                if edit.header.units.len() != self.units.len() {
                    Arc::make_mut(&mut edit.header).units.extend(late);
                }
                self.edits.push(edit);
            }
            Record::End(end) => self.end = Some(end),
        }
    }

    fn enter(&mut self, unit: Unit, tick: Tick) {
        Arc::make_mut(&mut self.indices).insert(unit.name, self.units.len());
        self.units.push(History { entered: tick, ..History::default() });
        self.frames.add_latecomer(unit.name);
        let present = self.edits.last().map_or(&self.header, |edit| &edit.header);
        let each: Vec<_> = [&self.header]
            .into_iter()
            .chain(self.edits.iter().map(|edit| &edit.header))
            .map(|to| recast(unit, present, to))
            .collect();
        for (header, unit) in self.headers().zip(each) {
            Arc::make_mut(header).units.push(unit);
        }
    }

    fn headers(&mut self) -> impl Iterator<Item = &mut Arc<Header>> {
        [&mut self.header].into_iter().chain(self.edits.iter_mut().map(|edit| &mut edit.header))
    }

    /// Gives each part of its brains the file and line of the part of the same name among these.
    pub fn take_sources(&mut self, brains: &[Brain]) {
        for brain in self.headers().flat_map(|header| &mut Arc::make_mut(header).brains) {
            let name = brain.name;
            brains.iter().filter(|other| other.name == name).for_each(|other| brain.take_sources(other));
        }
    }

    /// The tick on which a unit entered: 0 if it was there from the start.
    pub fn entered_at(&self, unit: usize) -> Option<Tick> {
        self.units.get(unit).map(|unit| unit.entered)
    }

    fn add(&mut self, unit: Name, add: impl FnOnce(&mut History)) {
        if let Some(&index) = self.indices.get(&unit) {
            add(&mut self.units[index]);
        }
    }

    /// Forgets the frames after `tick`, and nothing else.
    pub fn forget_frames_after(&mut self, tick: Tick) {
        self.frames.truncate(tick);
    }

    /// Forgets all that came after `tick`, and the orders and edits that were made on it.
    pub fn truncate(&mut self, tick: Tick) {
        self.frames.truncate(tick);
        let kept = count_up_to(&self.units, tick, |unit| unit.entered);
        if kept < self.units.len() {
            Arc::make_mut(&mut self.indices).retain(|_, index| *index < kept);
            self.units.truncate(kept);
            self.frames.keep_latecomers(kept - self.starters);
            self.headers().for_each(|header| Arc::make_mut(header).units.truncate(kept));
        }
        for unit in &mut self.units {
            cut_after(&mut unit.resources, tick, |resources| resources.tick);
            cut_after(&mut unit.conditions, tick, |condition| condition.tick);
            cut_after(&mut unit.decisions, tick, |decision| decision.tick);
            cut_after(&mut unit.lane, tick, |change| change.0);
            cut_after(&mut unit.states, tick, |change| change.0);
        }
        cut_after(&mut self.events, tick, |event| event.tick);
        self.shots.retain(|shot| shot.1 < self.events.len());
        self.orders.retain(|order| order.tick < tick);
        self.edits.retain(|edit| edit.tick < tick);
        self.end.take_if(|end| end.tick > tick);
        self.last_tick = self.last_tick.min(tick);
    }

    /// The header that the battle started with.
    pub fn header(&self) -> &Arc<Header> {
        &self.header
    }

    /// The header that `tick` was run under: it differs after a live edit.
    pub fn header_at(&self, tick: Tick) -> &Arc<Header> {
        self.edits.iter().rfind(|edit| edit.tick < tick).map_or(&self.header, |edit| &edit.header)
    }

    pub fn unit_index(&self, name: Name) -> Option<usize> {
        self.indices.get(&name).copied()
    }

    pub fn last_tick(&self) -> Tick {
        self.last_tick
    }

    /// The tick of the last frame that was kept.
    pub fn last_frame_tick(&self) -> Option<Tick> {
        self.frames.last_tick()
    }

    /// `None` while a live battle goes on, and for a trace that was cut short.
    pub fn end(&self) -> Option<&End> {
        self.end.as_ref()
    }

    /// The damage that reading stopped at.
    pub fn damage(&self) -> Option<&Damage> {
        self.damage.as_ref()
    }

    /// For a file that was not whole, a warning to show.
    pub fn shortfall(&self) -> Option<String> {
        match (&self.damage, &self.end) {
            (Some(damage), _) => Some(format!("the trace is {damage}")),
            (None, None) => {
                Some(format!("the trace is incomplete: it was cut short at tick {}", self.last_tick))
            }
            (None, Some(_)) => None,
        }
    }

    /// The field at any tick; between thinned frames, places are interpolated. With no frames, it is empty.
    pub fn frame_at(&self, tick: Tick) -> Frame {
        self.frames.at(tick)
    }

    pub fn unit_at(&self, unit: usize, tick: Tick) -> Option<UnitState> {
        self.frames.unit_at(unit, tick)
    }

    pub fn resources_at(&self, unit: usize, tick: Tick) -> Option<&Resources> {
        latest(&self.units.get(unit)?.resources, tick, |resources| resources.tick)
    }

    pub fn condition_at(&self, unit: usize, tick: Tick) -> Option<&Condition> {
        latest(&self.units.get(unit)?.conditions, tick, |condition| condition.tick).map(|found| &**found)
    }

    /// The state that a unit's brain is in, if it has states and has thought.
    pub fn state_at(&self, unit: usize, tick: Tick) -> Option<Name> {
        latest(&self.units.get(unit)?.states, tick, |change| change.0).map(|change| change.1)
    }

    /// The thinks of a unit that were kept, in order.
    pub fn decisions(&self, unit: usize) -> &[Arc<Decision>] {
        self.units.get(unit).map_or(&[], |unit| &unit.decisions)
    }

    /// The last think that was kept, up to and including `tick`.
    pub fn decision_at(&self, unit: usize, tick: Tick) -> Option<&Arc<Decision>> {
        latest(self.decisions(unit), tick, |decision| decision.tick)
    }

    /// Each tick on which a unit's option changes, with the new one. Every unit has this, even in an army.
    pub fn lane(&self, unit: usize) -> &[(Tick, Option<Name>)] {
        self.units.get(unit).map_or(&[], |unit| &unit.lane)
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The indices in [`Self::events`] of those in a span of ticks.
    pub fn event_indices(&self, ticks: RangeInclusive<Tick>) -> std::ops::Range<usize> {
        let start = self.events.partition_point(|event| event.tick < *ticks.start());
        start..count_up_to(&self.events, *ticks.end(), |event| event.tick).max(start)
    }

    pub fn events_in(&self, ticks: RangeInclusive<Tick>) -> &[Event] {
        &self.events[self.event_indices(ticks)]
    }

    /// The index in [`Self::events`] of the event that fired a round, and its details.
    pub fn fired(&self, round: u32) -> Option<(usize, &Fired)> {
        let index = self.shots[self.shots.binary_search_by_key(&round, |shot| shot.0).ok()?].1;
        if let EventKind::Fired(fired) = &self.events[index].kind { Some((index, fired)) } else { None }
    }

    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }
}
