//! What one unit carries from think to think.

use skirmish_sim::UnitId;

use crate::{
    brain::BrainId,
    knowledge::{Membership, Memory},
    movement::Walker,
    utility::Course,
};

#[derive(Clone, Debug, Default)]
#[repr(C)] // In the order written: what every think reads comes first.
pub struct Controller {
    pub unit: UnitId,
    pub brain: BrainId,
    /// A script or a player gives it orders. It still perceives.
    pub under_orders: bool,
    /// Whether the option behind its latest attack holds blows that would hit an ally.
    pub spares_allies: bool,
    pub course: Course,
    pub membership: Membership,
    pub memory: Memory,
    pub walker: Walker,
}
