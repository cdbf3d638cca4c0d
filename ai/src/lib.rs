//! The utility-AI brains of Skirmish: an observation in, an intent and its scored reasons out.

// One think is `think`. Each of these layers uses only those after it: `actions`, `inputs`, `places`, `tactics`,
// `movement`, `knowledge`, `utility`.
mod act;
mod actions;
mod brain;
mod compiled;
mod controller;
mod controllers;
mod doze;
mod explanation;
mod host;
mod inputs;
mod knowledge;
mod movement;
mod news;
mod obey;
mod order;
mod places;
mod playbook;
mod program;
mod read_ahead;
mod reason;
mod roll;
mod tactics;
mod think;
mod utility;
mod vocabulary;

// What only the other Skirmish crates use. None of it is covered by the compatibility promise.
#[doc(hidden)]
pub use crate::{
    actions::{Action, Facing},
    brain::{Brain, BrainId, BrainOption, Exit, MAX_STATES, State},
    compiled::CompiledWorld,
    controllers::Controllers,
    explanation::{Awareness, Decision, Explain, Explanation, Findings, Inquiry, QueryRun},
    inputs::{Input, Origin},
    knowledge::{AttackName, Duty, Landmark, LandmarkId, Of, Probe, Takes, Task, TurnId},
    order::ScriptStep,
    places::{Anchor, Generator, MOST_PLACES, Place, PlaceInput, Query, Radius},
    playbook::{Playbook, SpawnPlan},
    program::READ_BY_INPUTS,
    reason::Reason,
    tactics::attacks::{Choose, Style},
    utility::{
        Bar, Choice, Consideration, Criteria, Curve, CurveShape, Gate, Hold, MAX_CANDIDATES, Measure, Scored,
        Source, Timing, Verdict,
    },
};
pub use crate::{
    host::{Agent, Inputs, Intent, Perception, ThinkError},
    order::Order,
    utility::Subject,
    vocabulary::Vocabulary,
};
