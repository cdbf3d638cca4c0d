//! Why a unit chose as it did, from a decision record and its brain alone.

mod breakdown;
mod change;
mod flip;
mod places;
mod roles;
mod why_not;

pub use self::{
    breakdown::{Breakdown, Factor, GateCheck, break_down, curve},
    change::what_changed,
    flip::Flip,
    places::Placing,
    roles::Role,
    why_not::{WhyNot, why_not},
};
