//! The rules of shooting: the accuracy cone, the odds that follow from it, and rays in flight.

mod aim;
mod flight;
mod odds;

pub use self::odds::{RegionOdds, View};
pub use self::{
    aim::fire,
    flight::{Crossing, fly},
};
