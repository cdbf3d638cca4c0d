//! All the brains of one battle: whose turn it is to think, and on which thread.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use skirmish_sim::{
    Event, Sim, UnitId,
    random::{Purpose, derive},
};

use crate::{
    Choice, CompiledWorld, Decision, Explain, Explanation, Order,
    mind::Mind,
    pilot::Pilot,
    squads::Squads,
    think::{Shared, Thinker},
};

/// The thinks that one thread takes at a time. Fewer than two lots are not worth sharing.
const LOT: usize = 128;

#[derive(Clone, Debug, Default)]
pub struct Controllers {
    /// Sorted by the tick of the think period on which each thinks, so that one tick's are side by side.
    minds: Vec<Mind>,
    /// Where each tick's minds start, and the end of the last.
    turns: Vec<usize>,
    /// By unit: its place in `minds`.
    places: Vec<u32>,
    squads: Squads,
    /// Sorted by unit.
    pilots: Vec<Pilot>,
    pub explain: Explain,
    decisions: Vec<Decision>,
    events: Vec<Event>,
    thoughts: Vec<Explanation>,
    thinkers: Thinkers,
}

/// Buffers only: a copy of a battle starts with none. The mutex is never locked. It is there so that a
/// battle can be shared between threads, though a thinker's caches can't.
#[derive(Default)]
struct Thinkers(Mutex<Vec<Thinker>>);

impl Clone for Thinkers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Thinkers {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Thinkers")
    }
}

impl Controllers {
    /// Gives every unit of a battle that has just begun a fresh mind.
    pub fn reset(&mut self, compiled: &CompiledWorld, sim: &Sim) {
        self.minds.clear();
        self.minds.reserve_exact(sim.units().len());
        self.pilots.clear();
        self.squads.reset(if compiled.cooperative { sim.units().len() } else { 0 });
        self.clear_results();
        self.plan_turns(compiled, sim);
        self.minds.resize_with(sim.units().len(), Mind::default);
        for (index, state) in sim.units().iter().enumerate() {
            let (unit, mind) = (UnitId::from_index(index), &mut self.minds[self.places[index] as usize]);
            (mind.unit, mind.brain) = (unit, compiled.playbook().brain_of(compiled.defs(), state.spawn));
            mind.piloted = compiled.playbook().spawns[state.spawn.index()].script.is_some();
            if mind.piloted {
                self.pilots.push(Pilot::new(unit, true));
            }
        }
    }

    /// Deals the units among the ticks of a think period by their keys, which favours no side.
    fn plan_turns(&mut self, compiled: &CompiledWorld, sim: &Sim) {
        let period = compiled.defs().rules.think_period() as usize;
        let turn_of = |key| (derive(key, Purpose::Stagger, 0) % period as u64) as u32;
        self.places.clear();
        self.places.extend(sim.units().iter().map(|unit| turn_of(unit.key)));
        self.turns.clear();
        self.turns.resize(period + 2, 0);
        self.places.iter().for_each(|&turn| self.turns[turn as usize + 2] += 1);
        (1..self.turns.len()).for_each(|turn| self.turns[turn] += self.turns[turn - 1]);
        for place in &mut self.places {
            let next = &mut self.turns[*place as usize + 1];
            *place = *next as u32;
            *next += 1;
        }
    }

    /// These minds, going on under an edited world.
    pub fn fork(&self, old: &CompiledWorld, compiled: &CompiledWorld, sim: &Sim) -> Self {
        let mut fork = self.clone();
        if compiled.cooperative != old.cooperative {
            fork.squads.reset(if compiled.cooperative { sim.units().len() } else { 0 });
            fork.minds.iter_mut().for_each(|mind| mind.membership = None);
        }
        fork.plan_turns(compiled, sim);
        fork.minds.sort_by_key(|mind| fork.places[mind.unit.index()]);
        for mind in &mut fork.minds {
            let was = &old.scorers[mind.brain.0 as usize].brain;
            mind.brain = compiled.playbook().brain_of(compiled.defs(), sim.units()[mind.unit.index()].spawn);
            // Options may have come or gone, so the choice is found again by name.
            mind.choice = mind.choice.and_then(|choice| {
                let mut options = compiled.scorers[mind.brain.0 as usize].brain.options.iter();
                let option =
                    options.position(|option| option.name == was.options[choice.option as usize].name)?;
                Some(Choice { option: option as u16, ..choice })
            });
        }
        fork.clear_results();
        fork
    }

    /// Queues an order for the next tick. It ends the unit's script, if it has one.
    pub fn order(&mut self, unit: UnitId, order: Order) {
        if unit.index() >= self.places.len() {
            return;
        }
        let place = self.pilots.binary_search_by_key(&unit, |pilot| pilot.unit).unwrap_or_else(|place| {
            self.pilots.insert(place, Pilot::new(unit, false));
            place
        });
        self.pilots[place].script_place = None;
        self.pilots[place].pending.push(order);
    }

    pub fn clear_results(&mut self) {
        self.decisions.clear();
        self.events.clear();
        self.thoughts.clear();
    }

    /// Lets this tick's units think, and gives the rules their intents.
    pub fn think(&mut self, compiled: &CompiledWorld, sim: &mut Sim) {
        self.clear_results();
        if compiled.cooperative {
            for event in sim.events() {
                if let Event::Death { unit, .. } | Event::Escaped { unit } = *event {
                    self.squads.declare(
                        unit,
                        &mut self.minds[self.places[unit.index()] as usize].membership,
                        None,
                    );
                }
            }
        }
        let turn = sim.tick() as usize % (self.turns.len() - 2);
        let due = self.turns[turn]..self.turns[turn + 1];
        let shares = due.len() >= 2 * LOT && rayon::current_num_threads() > 1;
        let lot = if shares { LOT.max(due.len() / (8 * rayon::current_num_threads())) } else { 4 * LOT };
        let lots = if shares { due.len().div_ceil(lot) } else { 1 };
        let thinkers = self.thinkers.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if thinkers.len() < lots {
            thinkers.resize_with(lots, Thinker::default);
        }

        for pilot in self.pilots.iter_mut() {
            if sim.bodies()[pilot.unit.index()].is_active() {
                pilot.fly(
                    compiled,
                    sim,
                    &mut self.minds[self.places[pilot.unit.index()] as usize],
                    &mut thinkers[0].search,
                );
            }
        }
        if due.is_empty() {
            return;
        }

        let (shared, view) = (Shared { compiled, squads: &self.squads, explain: &self.explain }, &*sim);
        let run = |(minds, thinker): (&mut [Mind], &mut Thinker)| {
            for mind in minds.iter_mut().filter(|mind| view.bodies()[mind.unit.index()].is_active()) {
                thinker.think(shared, view.observe(mind.unit), mind);
            }
        };
        if shares {
            self.minds[due.clone()].par_chunks_mut(lot).zip(&mut *thinkers).for_each(run);
        } else {
            run((&mut self.minds[due.clone()], &mut thinkers[0]));
        }

        for thinker in &mut thinkers[..lots] {
            for wish in thinker.wishes.drain(..) {
                let unit = wish.decision.unit;
                *sim.intent_mut(unit) = wish.intent;
                sim.mark_read(unit);
                self.decisions.push(wish.decision);
                if compiled.cooperative {
                    self.squads.declare(
                        unit,
                        &mut self.minds[self.places[unit.index()] as usize].membership,
                        wish.claim,
                    );
                }
            }
            self.events.append(&mut thinker.events);
            self.thoughts.append(&mut thinker.thoughts);
        }
        for pilot in &self.pilots {
            let place = self.places[pilot.unit.index()] as usize;
            if due.contains(&place) && self.minds[place].piloted {
                sim.mark_read(pilot.unit);
                self.squads.declare(pilot.unit, &mut self.minds[place].membership, None);
            }
        }
    }

    pub fn choice(&self, unit: UnitId) -> Option<Choice> {
        self.minds[self.places[unit.index()] as usize].choice
    }

    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    pub fn explanations(&self) -> &[Explanation] {
        &self.thoughts
    }

    /// What the units noticed as they thought.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
