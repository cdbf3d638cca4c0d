//! Utility scoring: curves, gates, target priority and commitment. It knows nothing of combat. What an input
//! is and what an option does are type parameters, and all that it asks goes through [`Facts`].

mod criteria;
mod curve;
mod facts;
mod reasons;
mod scorer;
mod shortlist;

pub use self::{
    criteria::{Consideration, Criteria, Gate, Source},
    curve::{Curve, CurveShape},
    facts::{Candidate, Facts, LANES, Subject, Target, lanes},
    reasons::{Choice, Reasons, Scored, Unrecorded, Verdict},
    scorer::{Alternative, Course, Scorer, Temperament},
    shortlist::MAX_CANDIDATES,
};
