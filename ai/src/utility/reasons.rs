//! The record of one choice: every input, priority and score.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Ticks, UnitId};

/// What a unit is doing, by its brain's account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// An index in the brain's options.
    pub option: u16,
    pub target: Option<UnitId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Reading<I> {
    pub input: I,
    pub target: Option<UnitId>,
    pub value: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Scored<R> {
    pub choice: Choice,
    pub verdict: Verdict<R>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict<R> {
    /// Weight × each (compensated) consideration × (1 + commitment, if it is the previous choice).
    Score(f32),
    /// The first gate that closed it: an index in the option's gates.
    Gated(u16),
    /// The brain's own rules close it, whatever its inputs.
    Barred(Bar),
    /// It cannot be carried out now.
    Impossible(R),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    /// There is nobody to do it to.
    NoTarget,
    WrongState,
    /// Its cooldown has this long to run.
    Resting(Ticks),
    /// It was for once only.
    Spent,
    /// It has just reached its `max_time`.
    OutOfTime,
    /// All its `slots` are taken, or promised to those who have waited longer.
    NoTurn,
    /// The unit keeps to another option.
    Held(u16, Hold),
}

/// Why an option is chosen whatever the scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// Its attack has begun.
    UnderWay,
    /// Another option's `then` led to it.
    Chained,
    /// Its `min_time` has this long to run.
    MinTime(Ticks),
}

#[derive(Clone, Debug)]
pub struct Reasons<I, R> {
    /// Each input that the brain names, once for each candidate (or once, for inputs about the unit itself).
    pub inputs: Vec<Reading<I>>,
    /// Every known enemy with its priority, highest first.
    pub priorities: Vec<(UnitId, f32)>,
    /// Every option, once for each of its candidates, in the brain's order.
    pub options: Vec<Scored<R>>,
}

impl<I, R> Default for Reasons<I, R> {
    fn default() -> Self {
        Self { inputs: Vec::new(), priorities: Vec::new(), options: Vec::new() }
    }
}

/// Takes down a choice as it is made. While one is on, the scorer takes no short cuts.
pub trait Recorder<I, R> {
    const ON: bool;
    fn reading(&mut self, reading: Reading<I>);
    fn priority(&mut self, enemy: UnitId, priority: f32);
    fn verdict(&mut self, choice: Choice, verdict: Verdict<R>);
}

/// The recorder that is off, and so costs nothing.
pub struct Unrecorded;

impl<I, R> Recorder<I, R> for Unrecorded {
    const ON: bool = false;
    fn reading(&mut self, _: Reading<I>) {}
    fn priority(&mut self, _: UnitId, _: f32) {}
    fn verdict(&mut self, _: Choice, _: Verdict<R>) {}
}

impl<I, R> Recorder<I, R> for Reasons<I, R> {
    const ON: bool = true;

    fn reading(&mut self, reading: Reading<I>) {
        self.inputs.push(reading);
    }

    fn priority(&mut self, enemy: UnitId, priority: f32) {
        let rank = self.priorities.partition_point(|other| other.1 >= priority);
        self.priorities.insert(rank, (enemy, priority));
    }

    fn verdict(&mut self, choice: Choice, verdict: Verdict<R>) {
        let rank = self.options.partition_point(|other| other.choice.option <= choice.option);
        self.options.insert(rank, Scored { choice, verdict });
    }
}
