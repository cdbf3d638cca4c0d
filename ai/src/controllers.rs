//! All the brains of one battle: whose turn it is to think, and on which thread.

use std::sync::{Mutex, PoisonError};

#[cfg(feature = "threads")]
use rayon::prelude::*;
use skirmish_sim::{
    Event, SignalId, Sim, StateId, UnitId,
    random::{Purpose, derive},
};

use crate::{
    compiled::CompiledWorld,
    controller::Controller,
    explanation::{Decision, Explain, Explanation},
    knowledge::Board,
    movement::Navigator,
    news,
    obey::OrderQueue,
    order::Order,
    read_ahead::read_ahead,
    think::{Shared, Thinker},
    utility::Choice,
};

/// How many thinks one thread takes at a time.
#[cfg(feature = "threads")]
fn lot_size(thinks: usize) -> usize {
    /// Fewer than two lots of this size are not worth waking another thread for.
    const LEAST: usize = 128;
    /// With this many lots each, the threads finish at about the same time.
    const LOTS_A_THREAD: usize = 8;
    if thinks >= 2 * LEAST && rayon::current_num_threads() > 1 {
        LEAST.max(thinks / (LOTS_A_THREAD * rayon::current_num_threads()))
    } else {
        usize::MAX
    }
}

#[cfg(not(feature = "threads"))]
fn lot_size(_: usize) -> usize {
    usize::MAX
}

#[derive(Clone, Default)]
pub struct Controllers {
    /// Sorted by the tick of the think period on which each thinks, so that one tick's are side by side.
    list: Vec<Controller>,
    /// Where each tick's controllers start, and the end of the last.
    turns: Vec<usize>,
    /// By unit: its index in `list`.
    indices: Vec<u32>,
    board: Board,
    /// Sorted by unit.
    orders: Vec<OrderQueue>,
    pub explain: Explain,
    decisions: Vec<Decision>,
    events: Vec<Event>,
    explanations: Vec<Explanation>,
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

/// All that bears on how the battle goes on, and nothing else: a digest of its state is made from this.
impl std::fmt::Debug for Controllers {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self {
            list,
            board,
            orders,
            turns: _,
            indices: _,
            explain: _,
            decisions: _,
            events: _,
            explanations: _,
            thinkers: _,
        } = self;
        formatter.debug_tuple("Controllers").field(list).field(board).field(orders).finish()
    }
}

impl Controllers {
    /// Gives every unit of a battle that has just begun a fresh controller.
    pub fn reset(&mut self, compiled: &CompiledWorld, sim: &Sim) {
        self.list.clear();
        self.list.reserve_exact(sim.units().len());
        self.orders.clear();
        self.fit_board(compiled, sim);
        self.board.clear_news();
        self.clear_results();
        self.plan_turns(compiled, sim);
        self.list.resize_with(sim.units().len(), Controller::default);
        for (index, state) in sim.units().iter().enumerate() {
            let (unit, controller) =
                (UnitId::from_index(index), &mut self.list[self.indices[index] as usize]);
            (controller.unit, controller.brain) =
                (unit, compiled.playbook().brain_of(compiled.defs(), state.spawn));
            controller.under_orders = compiled.playbook().spawns[state.spawn.index()].script.is_some();
            if controller.under_orders {
                self.orders.push(OrderQueue::new(unit, true));
            }
        }
    }

    /// Gives each part of the board that is needed its room, and empties it.
    fn fit_board(&mut self, compiled: &CompiledWorld, sim: &Sim) {
        let room = |needed: bool| if needed { sim.units().len() } else { 0 };
        self.board.claims.reset(room(compiled.needs.claims));
        self.board.turns.reset(room(compiled.needs.turns));
        self.board.sightings.reset(room(compiled.needs.sightings));
    }

    /// Deals the units among the ticks of a think period by their keys, which favours no side.
    fn plan_turns(&mut self, compiled: &CompiledWorld, sim: &Sim) {
        let period = compiled.defs().rules.think_turns() as usize;
        let turn_of = |key| (derive(key, Purpose::Stagger, 0) % period as u64) as u32;
        self.indices.clear();
        self.indices.extend(sim.units().iter().map(|unit| turn_of(unit.key)));
        self.turns.clear();
        self.turns.resize(period + 2, 0);
        self.indices.iter().for_each(|&turn| self.turns[turn as usize + 2] += 1);
        (1..self.turns.len()).for_each(|turn| self.turns[turn] += self.turns[turn - 1]);
        for index in &mut self.indices {
            let next = &mut self.turns[*index as usize + 1];
            *index = *next as u32;
            *next += 1;
        }
    }

    /// These controllers, going on under an edited world.
    pub fn fork(&self, old: &CompiledWorld, compiled: &CompiledWorld, sim: &Sim) -> Self {
        let mut fork = self.clone();
        if compiled.needs != old.needs {
            fork.fit_board(compiled, sim);
        }
        if compiled.defs().signals != old.defs().signals
            || compiled.defs().arena.size != old.defs().arena.size
        {
            fork.board.clear_news();
        }
        fork.plan_turns(compiled, sim);
        fork.list.sort_by_key(|controller| fork.indices[controller.unit.index()]);
        for controller in &mut fork.list {
            let (was_id, was) = (controller.brain, old.brain(controller.brain).0);
            controller.brain =
                compiled.playbook().brain_of(compiled.defs(), sim.units()[controller.unit.index()].spawn);
            // Options, states and signals may have come or gone, so each is found again by name.
            let brain = compiled.brain(controller.brain).0;
            let option = |index: u16| {
                brain.options.iter().position(|option| option.name == was.options[usize::from(index)].name)
            };
            let state =
                |id: StateId| brain.states.iter().position(|state| state.name == was.states[id.index()].name);
            let signal =
                |id: SignalId| compiled.defs().signals.iter().position(|name| *name == old.defs()[id]);
            controller
                .course
                .renumber(|index| Some(option(index)? as u16), |id| state(id).map(StateId::from_index));
            controller.memory.renumber_signals(|id| signal(id).map(SignalId::from_index));
            if !compiled.brain(controller.brain).1.asks_as(old.brain(was_id).1) {
                controller.kept = Default::default();
            }
        }
        fork.clear_results();
        fork
    }

    /// Queues an order for the next tick. It ends the unit's script, if it has one.
    pub fn order(&mut self, unit: UnitId, order: Order) {
        if unit.index() >= self.indices.len() {
            return;
        }
        let index = self.orders.binary_search_by_key(&unit, |queue| queue.unit).unwrap_or_else(|index| {
            self.orders.insert(index, OrderQueue::new(unit, false));
            index
        });
        self.orders[index].script_place = None;
        self.orders[index].pending.push(order);
    }

    pub fn clear_results(&mut self) {
        self.decisions.clear();
        self.events.clear();
        self.explanations.clear();
    }

    /// Lets this tick's units think, and gives the rules their intents.
    pub fn think(&mut self, compiled: &CompiledWorld, sim: &mut Sim) {
        self.clear_results();
        news::digest(compiled, sim, &mut self.board, &mut self.list, &self.indices);
        let turn = compiled.defs().rules.think_turn(sim.tick());
        let due = turn.map_or(0..0, |turn| self.turns[turn]..self.turns[turn + 1]);
        let lot = if compiled.can_share_thinks() { lot_size(due.len()) } else { usize::MAX };
        let lots = due.len().div_ceil(lot).max(1);
        let thinkers = self.thinkers.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if thinkers.len() < lots {
            thinkers.resize_with(lots, Thinker::default);
        }

        for queue in &mut self.orders {
            if sim.bodies()[queue.unit.index()].is_active() {
                let navigator = Navigator { atlas: &compiled.atlas, search: &thinkers[0].scratch.search };
                queue.carry_out(
                    compiled,
                    sim,
                    &mut self.list[self.indices[queue.unit.index()] as usize],
                    navigator,
                );
            }
        }
        if due.is_empty() {
            return;
        }

        let (view, explain, now) = (&*sim, &self.explain, sim.tick());
        let can_think = |controller: &Controller| {
            view.bodies()[controller.unit.index()].is_active() && !view.has_just_lined_up(controller.unit)
        };
        match lots {
            #[cfg(feature = "threads")]
            2.. => {
                let shared = Shared { compiled, board: &self.board, explain };
                self.list[due.clone()].par_chunks_mut(lot).zip(&mut *thinkers).for_each(|(lot, thinker)| {
                    let mut coming = lot;
                    while let Some(controller) = coming.split_off_first_mut() {
                        read_ahead(coming, view, shared.board);
                        if can_think(controller) {
                            thinker.think(shared, view.observe(controller.unit), controller);
                        }
                    }
                });
            }
            _ => {
                let mut coming = &mut self.list[due.clone()];
                while let Some(controller) = coming.split_off_first_mut() {
                    read_ahead(coming, view, &self.board);
                    if !can_think(controller) {
                        continue;
                    }
                    thinkers[0].think(
                        Shared { compiled, board: &self.board, explain },
                        view.observe(controller.unit),
                        controller,
                    );
                    if let Some(request) =
                        thinkers[0].results.requests.last().filter(|_| compiled.needs.turns)
                    {
                        self.board.turns.update(
                            request.decision.unit,
                            request.turns[0],
                            request.turns[1],
                            now,
                        );
                    }
                }
            }
        }

        let rules = &compiled.defs().rules;
        let lapsed = now.saturating_sub(rules.think_period());
        for results in thinkers[..lots].iter_mut().map(|thinker| &mut thinker.results) {
            for request in results.requests.drain(..) {
                let unit = request.decision.unit;
                *sim.intent_mut(unit) = request.intent;
                sim.mark_read(unit);
                self.decisions.push(request.decision);
                self.board.claims.declare(unit, request.claim);
                request
                    .report
                    .inspect(|report| self.board.sightings.file(*report, rules.call_radius, lapsed));
            }
            for mark in results.marks.drain(..) {
                self.board.survey.note(mark, compiled.atlas.chart(&compiled.book().terrain), now);
            }
            self.events.append(&mut results.events);
            self.explanations.append(&mut results.explanations);
        }
        news::announce(compiled, sim, &mut self.board, &mut self.events);
        for queue in &self.orders {
            let index = self.indices[queue.unit.index()] as usize;
            if due.contains(&index) && self.list[index].under_orders {
                sim.mark_read(queue.unit);
                self.board.withdraw(queue.unit);
            }
        }
    }

    /// The state that a unit's brain is in, if it has states and has thought.
    pub fn state(&self, unit: UnitId) -> Option<StateId> {
        self.list[self.indices[unit.index()] as usize].course.state
    }

    pub fn choice(&self, unit: UnitId) -> Option<Choice> {
        self.list[self.indices[unit.index()] as usize].course.choice
    }

    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    pub fn explanations(&self) -> &[Explanation] {
        &self.explanations
    }

    /// What the units noticed as they thought.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
