//! What a unit chose, and why.

use skirmish_sim::{Ticks, UnitId, Vec2};

use crate::Input;

/// What a unit is doing, by its brain's account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// An index in the brain's options.
    pub option: u16,
    pub target: Option<UnitId>,
}

/// That a unit thought in the last tick. Every think makes one, recorded or not.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub unit: UnitId,
    /// `None` if every option was closed.
    pub choice: Option<Choice>,
    pub changed: bool,
    /// The unit is in a swing, stunned or busy, so what it chose has to wait.
    pub locked: bool,
}

/// One think in full. Making it never changes what is chosen.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub unit: UnitId,
    pub choice: Option<Choice>,
    /// The choice that got the commitment bonus.
    pub previous: Option<Choice>,
    /// Each input that the brain names, once for each candidate (or once, for inputs about the unit itself).
    pub inputs: Vec<Reading>,
    /// Every known enemy with its priority, highest first.
    pub priorities: Vec<(UnitId, f32)>,
    /// Every option, once for each of its candidates, in the brain's order.
    pub options: Vec<Scored>,
    pub mind: Awareness,
}

#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub input: Input,
    pub target: Option<UnitId>,
    pub value: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Scored {
    pub choice: Choice,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Weight × each (compensated) consideration × (1 + commitment, if it is the previous choice).
    Score(f32),
    /// The first gate that closed it: an index in the option's gates.
    Gated(u16),
    /// The action cannot be done now, for this reason: "no target", "no usable attack" and the like.
    Impossible(&'static str),
}

/// What a unit had in mind when it thought: for looking through its eyes.
#[derive(Clone, Debug, Default)]
pub struct Awareness {
    /// Enemies and allies in sight.
    pub sees: Vec<UnitId>,
    /// Units heard but not seen, and where.
    pub hears: Vec<(UnitId, Vec2)>,
    /// Enemies neither seen nor heard: where they were, and on which tick.
    pub remembers: Vec<(UnitId, Vec2, Ticks)>,
    /// The waypoints ahead.
    pub path: Vec<Vec2>,
    /// The places that the chosen action weighed (round a target, behind cover, to run to), with scores.
    pub places: Vec<(Vec2, f32)>,
    /// The outer radii of the close and the mid range band.
    pub bands: [f32; 2],
}

/// Which thinks to explain in full. Explaining is slow, and costs nothing when off.
#[derive(Clone, Debug, Default)]
pub struct Explain {
    /// Every think of these units, by [`UnitId`]. Units beyond the end of the list are not included.
    pub always: Vec<bool>,
    /// For these units: each think that changes the choice, and one in each `period`.
    pub changes: Vec<bool>,
    /// 0 is no periodic thinks.
    pub period: Ticks,
}
