//! One line of a trace.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Condition, Decision, Event, Frame, Header, Name, Point, Posture, Resources, Tick};

/// Records are in order of tick. Within one: decisions, events, the state, then orders and edits for the next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Record {
    Header(Arc<Header>),
    Frame(Frame),
    Resources(Resources),
    Condition(Box<Condition>),
    Decision(Box<Decision>),
    Order(Order),
    Edit(Edit),
    End(End),
    #[serde(untagged)]
    Event(Event),
}

impl Record {
    pub fn tick(&self) -> Tick {
        match self {
            Self::Header(_) => 0,
            Self::Frame(Frame { tick, .. })
            | Self::Resources(Resources { tick, .. })
            | Self::Order(Order { tick, .. })
            | Self::Edit(Edit { tick, .. })
            | Self::End(End { tick, .. })
            | Self::Event(Event { tick, .. }) => *tick,
            Self::Condition(condition) => condition.tick,
            Self::Decision(decision) => decision.tick,
        }
    }
}

/// What a player told a unit once `tick` was done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub tick: Tick,
    pub unit: Name,
    #[serde(flatten)]
    pub kind: OrderKind,
}

/// Its numbers are exact, so that the battle can be rerun.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum OrderKind {
    Stop,
    MoveTo { at: Point },
    Walk { direction: Point },
    Face { at: Point },
    /// At a unit, at a place, or with neither straight ahead.
    Attack { weapon: Name, attack: Name, target: Option<Name>, region: Option<Name>, at: Option<Point> },
    Overwatch { weapon: Name, attack: Name, at: Point },
    Parry,
    Guard { raised: bool },
    Dash { direction: Point },
    Posture { posture: Posture },
    Wield { weapon: Name },
    Form { form: Name },
    PickUp,
    SwapPlate,
    Think,
    /// One from a later release.
    #[serde(other)]
    Unknown,
}

/// The world was edited once `tick` was done: later ticks go by this header, which has the same units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub tick: Tick,
    pub header: Arc<Header>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub tick: Tick,
    pub outcome: Outcome,
    pub winner: Option<Name>,
    /// `elimination`, `wins`, `loses`, `time_limit` or `stalemate`. Older traces and stopped ones have none.
    #[serde(default)]
    pub reason: Option<Name>,
    /// A time-out that came early, because nobody was getting closer to losing.
    #[serde(default)]
    pub stalemate: bool,
    /// A digest of the final state: 16 hexadecimal digits.
    pub hash: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Win,
    Draw,
    Timeout,
    /// Recording was stopped on purpose before the battle was over.
    #[serde(other)]
    Stopped,
}
