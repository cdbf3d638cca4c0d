//! Why a unit chose as it did, from a decision record and its brain alone.

mod appraisal;
mod change;
mod flip;
mod why_not;

pub use self::{
    appraisal::{Appraisal, Factor, GateCheck, appraise, curve},
    change::what_changed,
    flip::Flip,
    why_not::{WhyNot, why_not},
};
