//! What one unit carries from think to think.

use skirmish_sim::UnitId;

use crate::{
    brain::BrainId, knowledge::Memory, movement::Walker, places::Kept, tactics::attacks::Style,
    utility::Course,
};

#[derive(Clone, Debug, Default)]
#[repr(C)] // In the order written: what every think reads comes first.
pub struct Controller {
    pub unit: UnitId,
    pub brain: BrainId,
    /// A script or a player gives it orders. It still perceives.
    pub under_orders: bool,
    /// That of the option behind its latest attack.
    pub style: Style,
    pub course: Course,
    /// How many attacks it had started when its option did.
    pub swings: u32,
    pub memory: Memory,
    pub walker: Walker,
    pub kept: Kept,
}
