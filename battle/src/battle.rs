//! The battle loop: brains think, then the rules run a tick.

use skirmish_ai::{Choice, Controllers, Decision, Explain, Explanation, Order};
use skirmish_sim::{Dice, Ending, Event, Outcome, Sim, StateId, Ticks, UnitId, unit::Unit};
use skirmish_worlds::World;

use crate::digest::debug_digest;

/// One battle. It is a value: a clone is a snapshot that goes on exactly as the original would.
#[derive(Clone, Debug)]
pub struct Battle {
    world: World,
    pub(crate) sim: Sim,
    pub(crate) controllers: Controllers,
}

impl Battle {
    /// The start of a world's battle. The same world and seed always give the same battle.
    pub fn new(world: &World, seed: u64) -> Self {
        let sim = Sim::new(world.compiled().book().clone(), seed);
        let mut controllers = Controllers::default();
        controllers.reset(world.compiled(), &sim);
        Self { world: world.clone(), sim, controllers }
    }

    /// Starts again on another seed, reusing the buffers.
    pub fn reset(&mut self, seed: u64) {
        self.sim.reset(seed);
        self.controllers.reset(self.world.compiled(), &self.sim);
    }

    /// Runs one tick. Does nothing once the battle is over. A large battle uses the current rayon pool.
    pub fn step(&mut self) {
        self.step_after(std::iter::empty());
    }

    /// The tick's events begin with `news`.
    #[inline]
    pub(crate) fn step_after(&mut self, news: impl Iterator<Item = Event>) {
        match self.sim.outcome() {
            None => self.controllers.think(self.world.compiled(), &mut self.sim),
            Some(_) => self.controllers.clear_results(),
        }
        self.sim.step(news.chain(self.controllers.events().iter().copied()));
        self.welcome();
    }

    #[inline]
    pub(crate) fn welcome(&mut self) {
        self.controllers.welcome(self.world.compiled(), &self.sim);
    }

    /// Runs to the end.
    pub fn finish(&mut self) -> Outcome {
        loop {
            match self.sim.outcome() {
                Some(outcome) => return outcome,
                None => self.step(),
            }
        }
    }

    /// Takes a unit from its brain or script, until [`Order::Think`]. The order takes effect in the next step.
    pub fn order(&mut self, unit: UnitId, order: Order) {
        self.controllers.order(unit, order);
    }

    /// The world that it is fought in.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Ticks done so far.
    #[inline]
    pub fn tick(&self) -> Ticks {
        self.sim.tick()
    }

    /// How it ended, once it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.sim.outcome()
    }

    /// Why it ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.sim.ending()
    }

    /// What happened in the last step.
    #[inline]
    pub fn events(&self) -> &[Event] {
        self.sim.events()
    }

    /// A digest of the present state, for telling whether two runs agree.
    pub fn hash(&self) -> u64 {
        self.sim.hash()
    }
}

#[doc(hidden)]
impl Battle {
    #[inline]
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    #[inline]
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    /// Takes units from their brains or scripts, for a caller who does their perceiving and writes their intents.
    pub fn take_over(&mut self, is_taken: impl Fn(&Unit) -> bool) {
        self.controllers.take_over(|unit| is_taken(&self.sim.units()[unit.index()]));
    }

    /// A digest of all of its state, where [`Self::hash`] leaves out statuses, wounds and what brains remember.
    /// It is slow, and comparable only within one build.
    pub fn state_digest(&self) -> u64 {
        let Self { world: _, sim, controllers } = self;
        debug_digest(&(sim.whole_state(), controllers))
    }

    /// What a unit's brain last chose. `None` also for a unit under orders or a script.
    pub fn choice(&self, unit: UnitId) -> Option<Choice> {
        self.controllers.choice(unit)
    }

    /// The state that a unit's brain is in, if it has states and has thought.
    pub fn state(&self, unit: UnitId) -> Option<StateId> {
        self.controllers.state(unit)
    }

    /// How near a unit is to spotting an enemy, if it is slow to notice or its brain asks.
    pub fn suspicion(&self, unit: UnitId) -> Option<f32> {
        self.controllers.suspicion(unit)
    }

    /// Whether a unit has an enemy in mind.
    pub fn knows_of(&self, unit: UnitId, enemy: UnitId) -> bool {
        self.controllers.knows_of(unit, enemy)
    }

    /// The thinks of the last step.
    #[inline]
    pub fn decisions(&self) -> &[Decision] {
        self.controllers.decisions()
    }

    /// The same, and the turns to think that were dozed through. Shares of time go by these.
    #[inline]
    pub fn turns(&self) -> impl Iterator<Item = &Decision> {
        self.decisions().iter().chain(self.controllers.dozers())
    }

    /// Sets which thinks later steps explain.
    pub fn explain(&mut self, explain: Explain) {
        self.controllers.explain = explain;
    }

    /// Leaves [`Event::Spotted`] out of later steps, for a caller who does not read it. As armies meet there is one
    /// for each unit in a single tick, which takes an eighth of the battle's memory.
    pub fn spot_quietly(&mut self) {
        self.controllers.spots_quietly = true;
    }

    /// The thinks of the last step that were explained.
    pub fn explanations(&self) -> &[Explanation] {
        self.controllers.explanations()
    }

    /// Sets where crit rolls come from.
    pub fn set_dice(&mut self, dice: Dice) {
        self.sim.set_dice(dice);
    }

    /// This battle, going on from its present state under an edited world. Fails, with the reason, unless
    /// the edit kept the same units, tick rate and lists of creatures, weapons, attacks and the like.
    pub fn fork(&self, world: &World) -> Result<Self, &'static str> {
        let sim = self.sim.fork(world.compiled().book().clone())?;
        let controllers = self.controllers.fork(self.world.compiled(), world.compiled(), &sim);
        Ok(Self { world: world.clone(), sim, controllers })
    }
}
