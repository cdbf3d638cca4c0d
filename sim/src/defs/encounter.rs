//! What makes a battle an encounter: conditions, and the doors and waves that wait on them.

use std::ops::Range;

use super::Defs;
use crate::{ids::*, measures::Ticks};

/// The units that a name stands for: a unit's, a spawn's, a creature's or a team's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Who {
    pub name: String,
    /// Sorted.
    pub spawns: Vec<SpawnId>,
    /// Only the one with this place in its spawn.
    pub ordinal: Option<u32>,
}

/// It holds if any of these of the world's clauses does.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition(pub Range<usize>);

/// One map of a condition. All that it gives must hold.
#[derive(Clone, Debug, Default)]
pub struct Clause {
    pub time: Ticks,
    pub dead: Option<Who>,
    /// By their number on the field.
    pub alive: Option<Census>,
    /// By their share of the health of all that have entered.
    pub health: Option<Census>,
    pub inside: Option<Stay>,
    pub signal: Option<SignalId>,
    /// It holds for good from this long after the rest first did.
    pub delay: Option<Ticks>,
}

impl Clause {
    /// Whether it asks for nothing but the passing of time.
    pub fn is_timed(&self) -> bool {
        let Self { dead, alive, health, inside, signal, time: _, delay: _ } = self;
        dead.is_none() && alive.is_none() && health.is_none() && inside.is_none() && signal.is_none()
    }

    /// What it asks for, in words.
    pub fn describe(&self, defs: &Defs) -> String {
        let seconds = |ticks| format!("{} s", (defs.rules.seconds(ticks) * 100.0).round() / 100.0);
        let bounds =
            |census: &Census, show: fn(f32) -> String| match (census.min.map(show), census.max.map(show)) {
                (Some(min), Some(max)) => format!("{min} to {max}"),
                (Some(min), None) => format!("at least {min}"),
                (None, max) => format!("at most {}", max.unwrap_or_default()),
            };
        let stay = |stay: &Stay| {
            let time = if stay.time > 0 { format!(" for {}", seconds(stay.time)) } else { String::new() };
            format!("{} in {}{time}", stay.who.name, defs.arena.areas[stay.area].0)
        };
        let parts = [
            self.dead.as_ref().map(|who| format!("{} dead", who.name)),
            self.alive
                .as_ref()
                .map(|it| format!("{} {} alive", bounds(it, |count| count.to_string()), it.who.name)),
            (self.health.as_ref()).map(|it| {
                format!(
                    "{} with {} health",
                    it.who.name,
                    bounds(it, |share| format!("{:.0}%", share * 100.0))
                )
            }),
            self.inside.as_ref().map(stay),
            self.signal.map(|signal| format!("{} raised", defs[signal])),
            (self.time > 0 || self.is_timed()).then(|| format!("{} gone by", seconds(self.time))),
        ];
        let text = parts.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        self.delay.map_or(text.clone(), |delay| format!("{text}, then {}", seconds(delay)))
    }
}

#[derive(Clone, Debug)]
pub struct Census {
    pub who: Who,
    /// Both are included.
    pub min: Option<f32>,
    pub max: Option<f32>,
}

impl Census {
    pub fn admits(&self, figure: f32) -> bool {
        self.min.is_none_or(|min| figure >= min) && self.max.is_none_or(|max| figure <= max)
    }
}

#[derive(Clone, Debug)]
pub struct Stay {
    pub who: Who,
    /// An index in the arena's areas.
    pub area: usize,
    /// YAML: `for`.
    pub time: Ticks,
}

/// An obstacle that comes and goes. Its durability is its `health`, or [`Door::UNBREAKABLE`].
#[derive(Clone, Debug)]
pub struct Door {
    pub name: String,
    pub obstacle: ObstacleId,
    /// It opens, or closes, each time that the condition comes to hold.
    pub opens: Option<Condition>,
    pub closes: Option<Condition>,
}

impl Door {
    /// No blow makes a dent in this, and yet it is finite, so that paths allow for the door going away.
    pub const UNBREAKABLE: f32 = f32::MAX;

    pub fn starts_open(&self) -> bool {
        self.opens.is_none() && self.closes.is_some()
    }
}

/// When a spawn's units come.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    /// `None` is the start of the battle.
    pub when: Option<Condition>,
    /// YAML: `repeat: {every, times}`. `times` counts the first.
    pub every: Ticks,
    pub times: u32,
}

impl Arrival {
    pub const AT_START: Self = Self { when: None, every: 0, times: 1 };
    /// That of the spawn which the loader adds for each creature that a team could summon.
    pub const SUMMONED: Self = Self { when: None, every: 0, times: 0 };
}
