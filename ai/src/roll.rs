//! The controllers of a battle, filed by the tick of the think period on which each thinks.

use serde::{Deserialize, Serialize};
use skirmish_sim::{
    Sim, UnitId,
    random::{Purpose, derive},
};

use crate::controller::Controller;

/// Fewer controllers of units that have left are not worth clearing away.
const LEAST_CLEARED: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Roll {
    /// By turn, each in order of unit, so that one tick's are side by side.
    turns: Vec<Vec<Controller>>,
    /// By unit: its turn and its place in that, until it is cleared away.
    places: Vec<Option<(u32, u32)>>,
    listed: usize,
}

impl std::fmt::Debug for Roll {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.turns.iter().flatten()).finish()
    }
}

impl Roll {
    /// Empties it, and makes room for the units that a battle has.
    pub fn reset(&mut self, sim: &Sim) {
        self.turns.iter_mut().for_each(Vec::clear);
        self.turns.resize_with(sim.defs().rules.think_turns() as usize, Vec::new);
        self.places.clear();
        self.listed = 0;
        // Turns come out a little uneven, and differently on each seed.
        let even = sim.units().len().div_ceil(self.turns.len());
        let room = (even + 6 * even.isqrt()).min(sim.units().len());
        self.turns.iter_mut().take(sim.units().len() * 8).for_each(|turn| turn.reserve_exact(room));
    }

    /// Moves them all out, in order of unit, with a blank for each unit that has none.
    pub fn drain_by_unit(&mut self, into: &mut Vec<Controller>) {
        let mut take = |(turn, place)| std::mem::take(&mut self.turns[turn as usize][place as usize]);
        into.extend(self.places.iter().map(|place| place.map_or_else(Controller::default, &mut take)));
    }

    /// Units are dealt among the turns by their keys, which favours no side. They must come in order.
    pub fn add(&mut self, sim: &Sim, controller: Controller) {
        let key = sim.units()[controller.unit.index()].key;
        let turn = (derive(key, Purpose::Stagger, 0) % self.turns.len() as u64) as usize;
        self.skip_to(controller.unit.index());
        self.places.push(Some((turn as u32, self.turns[turn].len() as u32)));
        self.turns[turn].push(controller);
        self.listed += 1;
    }

    /// Counts the units up to this many as had, and cleared away.
    pub fn skip_to(&mut self, units: usize) {
        self.places.resize(units, None);
    }

    /// Drops those whose units have left, once they are most, so that a long run of waves costs no more than one.
    pub fn clear_away(&mut self, sim: &Sim) {
        if self.listed >= 2 * sim.active().len() + LEAST_CLEARED {
            self.retain(|controller| sim.bodies()[controller.unit.index()].is_active());
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut Controller) -> bool) {
        for (turn, controllers) in self.turns.iter_mut().enumerate() {
            controllers.iter().for_each(|controller| self.places[controller.unit.index()] = None);
            controllers.retain_mut(&mut keep);
            for (place, controller) in controllers.iter().enumerate() {
                self.places[controller.unit.index()] = Some((turn as u32, place as u32));
            }
        }
        self.listed = self.turns.iter().map(Vec::len).sum();
    }

    /// How many units it has had.
    pub fn units(&self) -> usize {
        self.places.len()
    }

    pub fn turn_of(&self, unit: UnitId) -> Option<usize> {
        self.places.get(unit.index())?.map(|(turn, _)| turn as usize)
    }

    pub fn turn_mut(&mut self, turn: usize) -> &mut [Controller] {
        &mut self.turns[turn]
    }

    pub fn get(&self, unit: UnitId) -> Option<&Controller> {
        self.places.get(unit.index())?.map(|(turn, place)| &self.turns[turn as usize][place as usize])
    }

    #[inline]
    pub fn get_mut(&mut self, unit: UnitId) -> Option<&mut Controller> {
        self.places.get(unit.index())?.map(|(turn, place)| &mut self.turns[turn as usize][place as usize])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Controller> {
        self.turns.iter_mut().flatten()
    }
}
