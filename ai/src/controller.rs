//! What one unit carries from think to think.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Sim, UnitId};

use crate::{
    brain::BrainId,
    compiled::CompiledWorld,
    doze::Doze,
    knowledge::{Errand, Memory, Suspicion},
    movement::Walker,
    places::Kept,
    tactics::attacks::Style,
    utility::Course,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    pub doze: Doze,
    pub memory: Memory,
    pub walker: Walker,
    pub kept: Kept,
}

impl Controller {
    /// For a unit that has just come onto the field. It takes over the room in the lists of `spare`.
    pub fn new(compiled: &CompiledWorld, sim: &Sim, unit: UnitId, spare: Self) -> Self {
        let (defs, spawn) = (compiled.defs(), sim.units()[unit.index()].spawn);
        let under_orders = compiled.playbook().spawns[spawn.index()].script.is_some();
        let Self { course, memory, walker, mut kept, .. } = spare;
        kept.clear();
        let walker = Walker { route: walker.route.emptied(), ..Walker::default() };
        let (course, memory) = (course.emptied(), memory.emptied());
        let mut controller = Self { unit, under_orders, course, memory, walker, kept, ..Self::default() };
        controller.equip(compiled, sim);
        // One that a signal has brought knows what that was about.
        let clauses = defs[spawn].arrival.when.iter().flat_map(|when| &defs.clauses[when.0.clone()]);
        for signal in clauses.filter_map(|clause| clause.signal) {
            sim.signal_place(signal).inspect(|&about| controller.memory.hear(signal, about, sim.tick()));
        }
        controller
    }

    /// Gives it its brain, and those parts of a memory that this or its world calls for.
    pub fn equip(&mut self, compiled: &CompiledWorld, sim: &Sim) {
        fn fit<T>(part: &mut Option<Box<T>>, is_needed: bool, new: impl FnOnce() -> T) {
            *part = is_needed.then(|| part.take().unwrap_or_else(|| Box::new(new())));
        }
        let (defs, body, spawn) =
            (compiled.defs(), &sim.bodies()[self.unit.index()], sim.units()[self.unit.index()].spawn);
        self.brain = compiled.playbook().brain_of(defs, spawn);
        let (program, memory) = (compiled.brain(self.brain).1, &mut self.memory);
        let is_slow_to_notice = defs[body.creature].vision.iter().any(|cone| cone.notice > 0.0);
        let has_duty = compiled.playbook().spawns[spawn.index()].duty.is_some();
        fit(&mut memory.suspicion, program.suspects || is_slow_to_notice, || Suspicion::new(sim.tick()));
        fit(&mut memory.errand, program.goes_home || (program.is_dutiful && has_duty), || {
            Errand::new(body.pose())
        });
        fit(&mut memory.barrier, !defs.arena.doors.is_empty(), Default::default);
    }
}
