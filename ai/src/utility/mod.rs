//! Utility scoring: curves, gates, target priority, commitment, states and the timing of options. It knows
//! nothing of combat. What an input is and what an option does are type parameters, and all that it asks goes
//! through [`Facts`].

mod contest;
mod course;
mod criteria;
mod curve;
mod facts;
mod reasons;
mod scorer;
mod screen;
mod shortlist;
mod sieve;

pub use self::{
    contest::{Alternative, Outcome},
    course::{Course, Progress, Timing},
    criteria::{Consideration, Criteria, Gate, Source},
    curve::{Curve, CurveShape},
    facts::{Candidate, Cost, Facts, LANES, Measure, Subject, Target, lanes},
    reasons::{Bar, Choice, Hold, Reasons, Scored, Unrecorded, Verdict},
    scorer::{Scorer, Temperament, Transition},
    shortlist::MAX_CANDIDATES,
    sieve::{Entrant, Sieve},
};
