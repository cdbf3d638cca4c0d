//! The utility-AI brains of Skirmish: an observation in, an intent and its scored reasons out.

// One think is `think`. Each of these layers uses only those after it: `actions`, `inputs`, `places`, `tactics`,
// `movement`, `knowledge`, `utility`.
mod actions;
mod brain;
mod compiled;
mod controller;
mod controllers;
mod explanation;
mod host;
mod inputs;
mod knowledge;
mod movement;
mod obey;
mod order;
mod places;
mod playbook;
mod reason;
mod tactics;
mod think;
mod utility;
mod vocabulary;

// What only the other Skirmish crates use. None of it is covered by the compatibility promise.
#[doc(hidden)]
pub use crate::{
    actions::Action,
    brain::{Brain, BrainId, BrainOption, Consideration, Gate},
    compiled::CompiledWorld,
    controllers::Controllers,
    explanation::{Awareness, Decision, Explain, Explanation},
    inputs::{Input, Measure},
    order::ScriptStep,
    playbook::{Playbook, SpawnPlan},
    reason::Reason,
    tactics::attacks::{Choose, Style},
    utility::{Choice, Criteria, Curve, CurveShape, MAX_CANDIDATES, Scored, Source, Verdict},
};
pub use crate::{
    host::{Agent, Inputs, Intent, Perception, ThinkError},
    order::Order,
    utility::Subject,
    vocabulary::Vocabulary,
};
