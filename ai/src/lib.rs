//! The utility-AI brains of Skirmish: an observation in, an intent and its scored reasons out.

mod actions;
mod arsenal;
mod brain;
mod compiled;
mod curve;
mod host;
mod inputs;
mod judge;
mod mind;
mod minds;
mod navigation;
mod order;
mod pilot;
mod playbook;
mod scoring;
mod situation;
mod squads;
mod think;
mod thought;
mod words;

// What only the other Skirmish crates use. None of it is covered by the compatibility promise.
#[doc(hidden)]
pub use crate::{
    brain::*,
    compiled::CompiledWorld,
    curve::{Curve, CurveShape},
    minds::Controllers,
    order::ScriptStep,
    playbook::{Playbook, SpawnPlan},
    scoring::{Facts, Pick, Scorer, Target},
    thought::*,
    words::{Action, Input, Measure},
};
pub use crate::{
    host::{Agent, Inputs, Intent, Perception, ThinkError},
    order::Order,
    words::{Subject, Vocabulary},
};
