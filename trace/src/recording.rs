//! A battle in memory, indexed so that any tick can be looked at in any order.

use std::{io::Read, ops::RangeInclusive, path::Path, sync::Arc};

use crate::{error::Damage, packed::Frames, *};

/// Records, indexed. A `unit` is an index in the header's `units`; one out of range has nothing.
///
/// A clone shares the frames and decisions.
#[derive(Clone, Debug)]
pub struct Recording {
    header: Arc<Header>,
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

impl Recording {
    pub fn new(header: Arc<Header>) -> Self {
        Self {
            indices: Arc::new(
                header.units.iter().enumerate().map(|(index, unit)| (unit.name, index)).collect(),
            ),
            units: vec![History::default(); header.units.len()],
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
                for (history, state) in self.units.iter_mut().zip(&frame.units) {
                    if history.lane.last().and_then(|change| change.1) != state.option {
                        history.lane.push((frame.tick, state.option));
                    }
                }
                self.frames.push(frame);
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
                }
                self.events.push(event);
            }
            Record::Order(order) => self.orders.push(order),
            Record::Edit(edit) => self.edits.push(edit),
            Record::End(end) => self.end = Some(end),
        }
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
