//! The utility-AI brains of Skirmish: an observation in, an intent and its scored reasons out.

mod brain;
mod curve;
mod order;
mod playbook;
mod stage;
mod thought;
mod words;

// What only the other Skirmish crates use. None of it is covered by the compatibility promise.
#[doc(hidden)]
pub use crate::{
    brain::*,
    curve::{Curve, CurveShape},
    order::ScriptStep,
    playbook::{Playbook, SpawnPlan},
    stage::Stage,
    thought::*,
    words::{Action, Input, Measure},
};
pub use crate::{
    order::Order,
    words::{Subject, Vocabulary},
};
