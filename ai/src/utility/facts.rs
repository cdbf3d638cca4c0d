//! What the scorer asks of whoever is thinking.

use std::ops::Range;

use skirmish_sim::UnitId;

/// Whom an input is about, or an action is done to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The unit itself. Any option may use such an input.
    Own,
    /// An enemy that it sees, hears or remembers.
    Enemy,
    /// An ally that it sees, or itself.
    Ally,
    /// An input only: about the option's enemy or ally, whichever it has.
    Target,
}

impl Subject {
    /// Whether an option whose action has this subject can use an input about `input`.
    #[doc(hidden)]
    pub fn can_read(self, input: Self) -> bool {
        input == Self::Own || input == self || (input == Self::Target && self != Self::Own)
    }
}

/// What an input's number means, for showing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// From 0 to 1.
    Share,
    /// 0 or 1.
    Flag,
    Metres,
    Seconds,
    Number,
}

/// Whom an option is scored against: an index in the list of enemies, or of allies, that [`Facts`] keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Nobody,
    Enemy(usize),
    Ally(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub target: Target,
    /// An enemy's priority over that of the enemy with the highest. 1 for anyone else.
    pub priority: f32,
}

impl Candidate {
    #[inline(always)]
    pub fn unranked(target: Target) -> Self {
        Self { target, priority: 1.0 }
    }
}

/// Priorities are worked out for this many enemies side by side.
pub const LANES: usize = 4;

/// Gives a value to each of up to [`LANES`] enemies that follow each other in the list.
#[inline(always)]
pub fn lanes(enemies: Range<usize>, values: &mut [f32; LANES], mut value: impl FnMut(Candidate) -> f32) {
    for (lane, enemy) in values.iter_mut().zip(enemies) {
        *lane = value(Candidate::unranked(Target::Enemy(enemy)));
    }
}

/// How long an input takes to read. It decides only the order in which they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Cheap,
    /// A look through a short list.
    Fair,
    /// A search or an estimate. It is read only for an option that may be the best.
    Costly,
}

/// What one unit knows as it thinks. Asking must not change any answer.
pub trait Facts {
    type Input: Copy + PartialEq;
    /// What an option does.
    type Behaviour;
    /// How that would be carried out now.
    type Plan;
    /// Why it can't be.
    type Reason: Copy;

    /// How many enemies it knows of. They are listed nearest first.
    fn enemies(&self) -> usize;
    /// The one of those that it must go for, if it has no choice.
    #[inline]
    fn forced(&self) -> Option<usize> {
        None
    }
    /// How many allies could be helped. They are listed neediest first.
    fn allies(&self) -> usize;
    fn unit(&self, target: Target) -> Option<UnitId>;
    /// Not a number, if it cannot be had. That closes a gate, and leaves a consideration out.
    fn input(&self, input: Self::Input, candidate: Candidate) -> f32;
    /// One input about several enemies: see [`lanes`].
    #[inline]
    fn inputs(&self, input: Self::Input, enemies: Range<usize>, values: &mut [f32; LANES]) {
        lanes(enemies, values, |enemy| self.input(input, enemy))
    }
    /// A quick test of whether the unit has the means for a behaviour at all.
    fn equipped(&self, behaviour: &Self::Behaviour) -> Result<(), Self::Reason>;
    /// It may be slow: it is asked last, and only of an option that would win.
    fn plan(&self, behaviour: &Self::Behaviour, target: Target) -> Result<Self::Plan, Self::Reason>;
    /// How to see through what a behaviour has begun.
    fn carry_on(&self, behaviour: &Self::Behaviour, target: Target) -> Self::Plan;
    /// Whether others leave it a turn at a behaviour.
    fn has_turn(&self, behaviour: &Self::Behaviour, target: Option<UnitId>) -> bool;
}
