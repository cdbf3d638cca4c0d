//! All the brains of one battle: whose turn it is to think, and on which thread.

use std::sync::{Mutex, PoisonError};

#[cfg(feature = "threads")]
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use skirmish_sim::{Event, SignalId, Sim, StateId, UnitId};

use crate::{
    compiled::CompiledWorld,
    controller::Controller,
    explanation::{Decision, Explain, Explanation},
    knowledge::{Board, Report},
    movement::Navigator,
    news,
    obey::OrderQueue,
    order::Order,
    read_ahead::read_ahead,
    roll::Roll,
    think::{Shared, Thinker},
    utility::Choice,
};

/// A larger battle makes its controllers' lists afresh, as holding two sets would cost more.
const MOST_SPARES: usize = 4096;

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

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Controllers {
    roll: Roll,
    board: Board,
    /// Sorted by unit.
    orders: Vec<OrderQueue>,
    #[serde(skip)]
    pub explain: Explain,
    /// Whether to leave out [`Event::Spotted`].
    #[serde(skip)]
    pub spots_quietly: bool,
    #[serde(skip)]
    decisions: Vec<Decision>,
    #[serde(skip)]
    dozers: Vec<Decision>,
    #[serde(skip)]
    events: Vec<Event>,
    #[serde(skip)]
    explanations: Vec<Explanation>,
    #[serde(skip)]
    thinkers: Thinkers,
    /// A buffer for the controllers of one battle on their way to the next.
    #[serde(skip)]
    spares: Vec<Controller>,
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
            roll,
            board,
            orders,
            explain: _,
            spots_quietly: _,
            decisions: _,
            dozers: _,
            events: _,
            explanations: _,
            thinkers: _,
            spares: _,
        } = self;
        formatter.debug_tuple("Controllers").field(roll).field(board).field(orders).finish()
    }
}

impl Controllers {
    /// Gives every unit of a battle that has just begun a fresh controller.
    pub fn reset(&mut self, compiled: &CompiledWorld, sim: &Sim) {
        let mut spares = std::mem::take(&mut self.spares);
        if self.roll.units() <= MOST_SPARES {
            self.roll.drain_by_unit(&mut spares);
        }
        self.roll.reset(sim);
        self.orders.clear();
        self.fit_board(compiled, sim);
        self.board.clear_news();
        self.clear_results();
        // A unit is likely to need what its namesake did in the last battle.
        let mut last = spares.drain(..);
        for unit in (0..sim.units().len()).map(UnitId::from_index) {
            self.enrol(compiled, sim, unit, last.next().unwrap_or_default());
        }
        drop(last);
        self.spares = spares;
    }

    fn enrol(&mut self, compiled: &CompiledWorld, sim: &Sim, unit: UnitId, spare: Controller) {
        let controller = Controller::new(compiled, sim, unit, spare);
        if controller.under_orders {
            self.orders.push(OrderQueue::new(unit, true, sim.tick()));
        }
        self.roll.add(sim, controller);
    }

    /// Gives a controller to each unit that has entered in the last tick.
    #[inline]
    pub fn welcome(&mut self, compiled: &CompiledWorld, sim: &Sim) {
        if self.roll.units() == sim.units().len() {
            return;
        }
        for unit in (self.roll.units()..sim.units().len()).map(UnitId::from_index) {
            self.enrol(compiled, sim, unit, Controller::default());
            if compiled.needs.claims {
                self.board.claims.add_unit();
            }
            if compiled.needs.turns {
                self.board.turns.add_unit();
            }
        }
        self.roll.clear_away(sim);
        self.orders.retain(|queue| sim.bodies()[queue.unit.index()].is_active());
    }

    /// Gives each part of the board that is needed its room, and empties it.
    fn fit_board(&mut self, compiled: &CompiledWorld, sim: &Sim) {
        let room = |needed: bool| if needed { sim.units().len() } else { 0 };
        self.board.claims.reset(room(compiled.needs.claims));
        self.board.turns.reset(room(compiled.needs.turns));
        let expected = compiled.defs().listed_units().max(1);
        self.board.sightings.reset(if compiled.needs.sightings { expected } else { 0 });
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
        fork.roll.reset(sim);
        for mut controller in
            (0..self.roll.units()).filter_map(|unit| self.roll.get(UnitId::from_index(unit))).cloned()
        {
            let (was_id, was) = (controller.brain, old.brain(controller.brain).0);
            controller.equip(compiled, sim);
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
                controller.kept.clear();
            }
            fork.roll.add(sim, controller);
        }
        fork.roll.skip_to(self.roll.units());
        fork.clear_results();
        fork
    }

    /// Queues an order for the next tick. It ends the unit's script, if it has one.
    pub fn order(&mut self, unit: UnitId, order: Order) {
        let Some(controller) = self.roll.get_mut(unit) else { return };
        controller.doze.end();
        let index = self.orders.binary_search_by_key(&unit, |queue| queue.unit).unwrap_or_else(|index| {
            self.orders.insert(index, OrderQueue::new(unit, false, 0));
            index
        });
        self.orders[index].script_place = None;
        self.orders[index].pending.push(order);
    }

    /// Leaves some units' intents and senses to the caller, for good. Only one that is slow to notice still
    /// perceives, so that [`Self::knows_of`] can tell when it has.
    pub fn take_over(&mut self, is_taken: impl Fn(UnitId) -> bool) {
        self.roll.retain(|controller| {
            let is_taken = is_taken(controller.unit);
            controller.under_orders |= is_taken;
            !is_taken || controller.memory.suspicion.is_some()
        });
        self.orders.retain(|queue| !is_taken(queue.unit));
    }

    pub fn clear_results(&mut self) {
        self.decisions.clear();
        self.dozers.clear();
        self.events.clear();
        self.explanations.clear();
    }

    /// Lets this tick's units think, and gives the rules their intents.
    pub fn think(&mut self, compiled: &CompiledWorld, sim: &mut Sim) {
        self.clear_results();
        news::digest(compiled, sim, &mut self.board, &mut self.roll);
        let turn = compiled.book().think_turn(sim.tick());
        let due = turn.map_or(0, |turn| self.roll.turn_mut(turn).len());
        let lot = if compiled.can_share_thinks() { lot_size(due) } else { usize::MAX };
        let lots = if due > lot { due.div_ceil(lot) } else { 1 };
        let thinkers = self.thinkers.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if thinkers.len() < lots {
            thinkers.resize_with(lots, Thinker::default);
        }

        for queue in &mut self.orders {
            if let Some(controller) = self.roll.get_mut(queue.unit)
                && sim.bodies()[queue.unit.index()].is_active()
            {
                let navigator = Navigator { atlas: &compiled.atlas, search: &thinkers[0].scratch.search };
                queue.carry_out(compiled, sim, controller, navigator);
            }
        }
        let Some(turn) = turn.filter(|_| due > 0) else { return };

        let (view, explain, spots_quietly, now) = (&*sim, &self.explain, self.spots_quietly, sim.tick());
        let can_think = |controller: &Controller| {
            view.bodies()[controller.unit.index()].is_active() && !view.has_just_lined_up(controller.unit)
        };
        match lots {
            #[cfg(feature = "threads")]
            2.. => {
                let shared = Shared { compiled, board: &self.board, explain, spots_quietly };
                self.roll.turn_mut(turn).par_chunks_mut(lot).zip(&mut *thinkers).for_each(
                    |(lot, thinker)| {
                        let mut coming = lot;
                        while let Some(controller) = coming.split_off_first_mut() {
                            read_ahead(coming, view, shared.board);
                            if can_think(controller) {
                                thinker.think(shared, view.observe(controller.unit), controller);
                            }
                        }
                    },
                );
            }
            _ => {
                let mut coming = self.roll.turn_mut(turn);
                while let Some(controller) = coming.split_off_first_mut() {
                    read_ahead(coming, view, &self.board);
                    if !can_think(controller) {
                        continue;
                    }
                    thinkers[0].think(
                        Shared { compiled, board: &self.board, explain, spots_quietly },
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

        let (radius, lapsed) =
            (compiled.defs().rules.call_radius, now.saturating_sub(compiled.book().think_period));
        let swap_news = |sim: &mut Sim, board: &mut Board, unit, report: Option<Report>| {
            sim.mark_read(unit);
            report.inspect(|report| board.sightings.file(*report, radius, lapsed));
        };
        for results in thinkers[..lots].iter_mut().map(|thinker| &mut thinker.results) {
            for request in results.requests.drain(..) {
                let unit = request.decision.unit;
                *sim.intent_mut(unit) = request.intent;
                self.decisions.push(request.decision);
                self.board.claims.declare(unit, request.claim);
                swap_news(sim, &mut self.board, unit, request.report);
            }
        }
        // A pass of its own, so that the order of the reports does not depend on how the thinks were shared out.
        for results in thinkers[..lots].iter_mut().map(|thinker| &mut thinker.results) {
            for (unit, report) in results.glances.drain(..) {
                swap_news(sim, &mut self.board, unit, report);
            }
            for mark in results.marks.drain(..) {
                self.board.survey.note(mark, compiled.atlas.chart(&compiled.book().terrain), now);
            }
            self.dozers.append(&mut results.dozers);
            self.events.append(&mut results.events);
            self.explanations.append(&mut results.explanations);
        }
        news::announce(compiled, sim, &mut self.board, &mut self.events);
        for queue in &self.orders {
            if self.roll.turn_of(queue.unit) == Some(turn)
                && self.roll.get(queue.unit).is_some_and(|it| it.under_orders)
            {
                sim.mark_read(queue.unit);
                self.board.withdraw(queue.unit);
            }
        }
    }

    /// The state that a unit's brain is in, if it has states and has thought.
    pub fn state(&self, unit: UnitId) -> Option<StateId> {
        self.roll.get(unit)?.course.state
    }

    pub fn choice(&self, unit: UnitId) -> Option<Choice> {
        self.roll.get(unit)?.course.choice
    }

    /// How near a unit is to spotting an enemy, if it is slow to notice or its brain asks.
    pub fn suspicion(&self, unit: UnitId) -> Option<f32> {
        Some(self.roll.get(unit)?.memory.suspicion.as_ref()?.level())
    }

    /// Whether a unit has an enemy in mind: it has spotted it or been told of it, and has not forgotten.
    pub fn knows_of(&self, unit: UnitId, enemy: UnitId) -> bool {
        self.roll.get(unit).is_some_and(|it| it.memory.enemies.iter().any(|known| known.unit == enemy))
    }

    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    pub fn dozers(&self) -> &[Decision] {
        &self.dozers
    }

    pub fn explanations(&self) -> &[Explanation] {
        &self.explanations
    }

    /// What the units noticed as they thought.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
