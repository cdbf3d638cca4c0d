//! The battle loop: brains think, then the rules run a tick.
#![allow(unused_variables)]

use skirmish_ai::{Choice, Decision, Explain, Order, Thought};
use skirmish_sim::{Event, Outcome, Sim, Ticks, UnitId};
use skirmish_worlds::World;

/// One battle. It is a value: a clone is a snapshot that goes on exactly as the original would.
#[derive(Clone, Debug)]
pub struct Battle {}

impl Battle {
    pub fn new(world: &World, seed: u64) -> Self { unimplemented!() }
    /// Starts again on another seed, reusing the buffers.
    pub fn reset(&mut self, seed: u64) { unimplemented!() }
    /// Runs one tick. Does nothing once the battle is over. A large battle uses the current rayon pool.
    pub fn step(&mut self) { unimplemented!() }
    /// Runs to the end.
    pub fn finish(&mut self) -> Outcome { unimplemented!() }
    /// Takes a unit from its brain, until `Order::Think`. The order takes effect in the next step.
    pub fn order(&mut self, unit: UnitId, order: Order) { unimplemented!() }
    pub fn world(&self) -> &World { unimplemented!() }
    pub fn tick(&self) -> Ticks { unimplemented!() }
    pub fn outcome(&self) -> Option<Outcome> { unimplemented!() }
    pub fn events(&self) -> &[Event] { unimplemented!() }
    pub fn hash(&self) -> u64 { unimplemented!() }
}

#[doc(hidden)]
impl Battle {
    pub fn sim(&self) -> &Sim { unimplemented!() }
    /// What a unit's brain last chose. `None` also for a unit under orders or a script.
    pub fn choice(&self, unit: UnitId) -> Option<Choice> { unimplemented!() }
    /// The thinks of the last step.
    pub fn decisions(&self) -> &[Decision] { unimplemented!() }
    /// Sets which thinks later steps explain.
    pub fn explain(&mut self, explain: Explain) { unimplemented!() }
    /// The thinks of the last step that were explained.
    pub fn thoughts(&self) -> &[Thought] { unimplemented!() }
    /// This battle, going on from its present state under an edited world. Fails, with the reason, unless
    /// the edit kept the same units, tick rate and lists of creatures, weapons, attacks and the like.
    pub fn fork(&self, world: &World) -> Result<Self, &'static str> { unimplemented!() }
}
