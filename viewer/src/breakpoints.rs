//! Pausing when something happens.

use std::{fmt, ops::RangeInclusive};

use skirmish_trace::{EventKind, Name, Recording, Tick};

use crate::frame_view::words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breakpoint {
    /// `None` is any unit.
    pub unit: Option<Name>,
    pub trigger: Trigger,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// The unit's brain turns to this option.
    Starts(Name),
    IsHit,
    Dies,
    Enters,
    ChangesState,
    Signals,
}

impl Trigger {
    /// All but `Starts`.
    pub const EVENTS: [Self; 5] = [Self::IsHit, Self::Dies, Self::Enters, Self::ChangesState, Self::Signals];
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Starts(option) => write!(f, "starts {}", words(option)),
            Self::IsHit => write!(f, "is hit"),
            Self::Dies => write!(f, "dies"),
            Self::Enters => write!(f, "enters"),
            Self::ChangesState => write!(f, "changes state"),
            Self::Signals => write!(f, "raises a signal"),
        }
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.unit.map_or("anyone", Name::as_str), self.trigger)
    }
}

impl Breakpoint {
    /// The first of these ticks on which it fires, and for which unit.
    pub fn first_in(self, recording: &Recording, ticks: RangeInclusive<Tick>) -> Option<(Tick, Name)> {
        let watched = |unit: Name| self.unit.is_none_or(|only| only == unit);
        if let Trigger::Starts(option) = self.trigger {
            let units = recording.header().units.iter().enumerate().filter(|(_, unit)| watched(unit.name));
            let starts = units.filter_map(|(index, unit)| {
                let lane = recording.lane(index);
                let later = &lane[lane.partition_point(|change| change.0 < *ticks.start())..];
                let mut changes = later.iter().take_while(|change| ticks.contains(&change.0));
                changes.find(|change| change.1 == Some(option)).map(|change| (change.0, unit.name))
            });
            return starts.min_by_key(|start| start.0);
        }
        recording.events_in(ticks).iter().find_map(|event| {
            let unit = match (&event.kind, self.trigger) {
                (EventKind::Hit(hit), Trigger::IsHit) => hit.target,
                (EventKind::Death { unit, .. }, Trigger::Dies)
                | (EventKind::Entered { unit, .. }, Trigger::Enters)
                | (EventKind::State { unit, .. }, Trigger::ChangesState)
                | (EventKind::Signal { unit, .. }, Trigger::Signals) => *unit,
                _ => return None,
            };
            watched(unit).then_some((event.tick, unit))
        })
    }
}
