//! The past of a live battle: snapshots, and what a player did between them. Any tick can be rerun from these.

use std::sync::Arc;

use skirmish_ai::{Explain, Order};
use skirmish_sim::UnitId;
use skirmish_trace::{Decision, Tick};
use skirmish_worlds::World;

use crate::{Battle, record::Translator};

/// Snapshots are thinned to hold about this many units in all.
const UNIT_BUDGET: usize = 40_000;

#[derive(Clone, Debug)]
pub(super) enum Input {
    Order(UnitId, Order),
    Edit(World),
}

#[derive(Clone, Debug)]
pub(super) struct Timeline {
    /// By rising tick, the first being the start. Each was taken before the inputs of its tick.
    snapshots: Vec<Arc<Battle>>,
    interval: Tick,
    /// Each is applied once its tick is done.
    inputs: Vec<(Tick, Input)>,
    /// The translator for the ticks after each of these.
    translators: Vec<(Tick, Arc<Translator>)>,
}

impl Timeline {
    pub fn new(start: &Battle, translator: Arc<Translator>) -> Self {
        let interval = start.sim().defs().rules.tick_rate;
        Self {
            snapshots: vec![Arc::new(start.clone())],
            interval,
            inputs: Vec::new(),
            translators: vec![(0, translator)],
        }
    }

    /// Call it after each step.
    pub fn keep(&mut self, battle: &Battle) {
        if !battle.tick().is_multiple_of(self.interval) {
            return;
        }
        self.snapshots.push(Arc::new(battle.clone()));
        if self.snapshots.len() > (UNIT_BUDGET / battle.sim().bodies().len().max(1)).clamp(4, 800) {
            self.interval = self.interval.saturating_mul(2);
            self.snapshots.retain(|snapshot| snapshot.tick().is_multiple_of(self.interval));
        }
    }

    pub fn note_order(&mut self, tick: Tick, unit: UnitId, order: Order) {
        self.inputs.push((tick, Input::Order(unit, order)));
    }

    pub fn note_edit(&mut self, tick: Tick, world: &World, translator: Arc<Translator>) {
        self.inputs.push((tick, Input::Edit(world.clone())));
        self.translators.push((tick, translator));
    }

    pub fn inputs_at(&self, tick: Tick) -> impl Iterator<Item = &Input> {
        let first = self.inputs.partition_point(|input| input.0 < tick);
        self.inputs[first..].iter().take_while(move |input| input.0 == tick).map(|input| &input.1)
    }

    /// Forgets all after `tick`, and the inputs made on it.
    pub fn truncate(&mut self, tick: Tick) {
        self.snapshots.retain(|snapshot| snapshot.tick() <= tick);
        self.inputs.retain(|input| input.0 < tick);
        self.translators.truncate(self.translator_index(tick) + 1);
    }

    fn translator_index(&self, tick: Tick) -> usize {
        self.translators.iter().rposition(|translator| translator.0 < tick).unwrap_or(0)
    }

    /// The translator of the world that `tick` was run under.
    pub fn translator_at(&self, tick: Tick) -> &Arc<Translator> {
        &self.translators[self.translator_index(tick)].1
    }

    pub fn snapshot_before(&self, tick: Tick) -> &Battle {
        &self.snapshots[self.snapshots.partition_point(|snapshot| snapshot.tick() <= tick) - 1]
    }

    /// The battle as it was when `tick` was done, explaining nothing.
    pub fn battle_at(&self, tick: Tick) -> Battle {
        let mut battle = self.snapshot_before(tick).clone();
        self.run(&mut battle, tick);
        battle
    }

    /// Takes an earlier state of this battle on to `tick`, explaining nothing.
    pub fn run(&self, battle: &mut Battle, tick: Tick) {
        battle.explain(Explain::default());
        while battle.tick() < tick && battle.outcome().is_none() {
            self.apply_inputs(battle);
            battle.step();
        }
    }

    pub fn apply_inputs(&self, battle: &mut Battle) {
        for input in self.inputs_at(battle.tick()) {
            match input {
                Input::Order(unit, order) => battle.order(*unit, *order),
                Input::Edit(world) => *battle = battle.fork(world).expect("this edit was made once already"),
            }
        }
    }

    /// Takes an earlier state of this battle on to `tick`, and gives every think of `unit` on the way.
    pub fn thinks(&self, battle: &mut Battle, unit: UnitId, tick: Tick) -> Vec<Arc<Decision>> {
        let mut thinks = Vec::new();
        while battle.tick() < tick && battle.outcome().is_none() {
            self.apply_inputs(battle);
            battle.explain(explaining(unit));
            battle.step();
            let translator = self.translator_at(battle.tick());
            thinks.extend(
                battle
                    .explanations()
                    .iter()
                    .map(|explanation| Arc::new(translator.decision(battle, explanation))),
            );
        }
        thinks
    }
}

/// Every think of one unit, and no other.
pub(super) fn explaining(unit: UnitId) -> Explain {
    Explain { always: (0..=unit.index()).map(|index| index == unit.index()).collect(), ..Explain::default() }
}
