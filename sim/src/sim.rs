//! One battle's state, and its tick.

use std::sync::Arc;

use crate::{defs::*, field::*, unit::*, *};

#[derive(Clone, Debug)]
pub struct Sim {}

#[allow(unused_variables)]
impl Sim {
    pub fn defs(&self) -> &Arc<Defs> { unimplemented!() }
    pub fn seed(&self) -> u64 { unimplemented!() }
    /// Ticks done so far. The events of the first step belong to tick 1; tick 0 is the starting state.
    pub fn tick(&self) -> Ticks { unimplemented!() }
    pub fn outcome(&self) -> Option<Outcome> { unimplemented!() }
    /// By `UnitId`, the dead and the escaped included.
    pub fn bodies(&self) -> &[Body] { unimplemented!() }
    pub fn units(&self) -> &[Unit] { unimplemented!() }
    /// The units still on the field, in order.
    pub fn active(&self) -> &[UnitId] { unimplemented!() }
    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] { unimplemented!() }
    pub fn items(&self) -> &[Item] { unimplemented!() }
    pub fn clouds(&self) -> &[Cloud] { unimplemented!() }
    pub fn rounds(&self) -> &[Round] { unimplemented!() }
    /// The durability left in an obstacle.
    pub fn durability(&self, obstacle: ObstacleId) -> f32 { unimplemented!() }
    /// The parry and the guard that a unit has now, from its form or weapons.
    pub fn parry_of(&self, unit: UnitId) -> Option<&Parry> { unimplemented!() }
    pub fn guard_of(&self, unit: UnitId) -> Option<&Guard> { unimplemented!() }
    /// What wounds multiply a unit's vision radii by.
    pub fn vision_factor(&self, unit: UnitId) -> f32 { unimplemented!() }
    /// Living units, summed over all ticks so far.
    pub fn agent_ticks(&self) -> u64 { unimplemented!() }
    /// A digest of the state.
    pub fn hash(&self) -> u64 { unimplemented!() }
}
