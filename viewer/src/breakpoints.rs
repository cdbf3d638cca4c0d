//! Pausing when something happens.

use std::{fmt, ops::RangeInclusive};

use skirmish_trace::{EventKind, Measure, Name, Tick};

use crate::{
    frame_view::words,
    gauges::{Gauge, Quantity},
    session::Session,
};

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
    EntersState(Name),
    Signals,
    /// A number of one unit comes to be above a level, or if not `rising` below it.
    Crosses {
        quantity: Quantity,
        level: f32,
        rising: bool,
    },
}

impl Trigger {
    /// Those that need nothing more said.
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
            Self::EntersState(state) => write!(f, "becomes {}", words(state)),
            Self::Crosses { quantity, level, rising } => {
                let measure = quantity.measure();
                match (measure, rising) {
                    (Measure::Flag, _) => {
                        write!(f, "has {quantity} turn to {}", measure.show(f32::from(*rising)))
                    }
                    (_, true) => write!(f, "has {quantity} rise above {}", measure.show_exactly(*level)),
                    (_, false) => write!(f, "has {quantity} fall below {}", measure.show_exactly(*level)),
                }
            }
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
    /// The number that it watches, if it watches one.
    pub fn gauge(self) -> Option<Gauge> {
        let Trigger::Crosses { quantity, .. } = self.trigger else { return None };
        Some(Gauge { unit: self.unit?, quantity })
    }

    /// The first of these ticks on which it fires, and for which unit.
    pub fn first_in(self, session: &Session, ticks: RangeInclusive<Tick>) -> Option<(Tick, Name)> {
        let recording = session.recording();
        if let (Some(gauge), Trigger::Crosses { level, rising, .. }) = (self.gauge(), self.trigger) {
            let (samples, _) = session.history(gauge);
            let is_beyond =
                |at: usize| samples[at].1.is_some_and(|it| if rising { it > level } else { it < level });
            let later = samples.partition_point(|sample| sample.0 < *ticks.start())..samples.len();
            let mut within = later.take_while(|&at| ticks.contains(&samples[at].0));
            return within
                .find(|&at| is_beyond(at) && (at == 0 || !is_beyond(at - 1)))
                .map(|at| (samples[at].0, gauge.unit));
        }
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
                (EventKind::State { unit, state }, Trigger::EntersState(wanted)) if *state == wanted => *unit,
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
