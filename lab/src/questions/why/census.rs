//! How common a behaviour is, and who wins meanwhile.

use std::collections::BTreeMap;

use skirmish_battle::Battle;
use skirmish_sim::{Outcome, Ticks};
use skirmish_worlds::World;

use super::inquiry::Inquiry;
use crate::batch::{Progress, Seeds, UnitTag, restart, spread};

/// A seed, a tick and a unit.
pub(super) type Think = (u64, Ticks, UnitTag);

#[derive(Clone, Default)]
pub(super) struct Census {
    pub battles: u64,
    /// The battles in which it was done at all.
    pub battles_done: u64,
    pub thinks: u64,
    pub thinks_done: u64,
    /// The first time that it was done.
    pub first: Option<Think>,
    /// By the index of the side.
    pub wins: BTreeMap<usize, u64>,
}

impl Census {
    pub fn take(inquiry: &Inquiry, world: &World, seeds: Seeds, progress: &Progress) -> Self {
        let count = |(last, census): &mut (Option<Battle>, Self), seed| {
            let battle = restart(last.take(), world, seed);
            census.add_battle(inquiry, last.insert(battle), |_| {});
        };
        let mut total = Self::default();
        spread(seeds, progress, Default::default, count).iter().for_each(|(_, part)| total.merge(part));
        total
    }

    /// Plays a battle to its end. `observe` sees it after every step.
    pub fn add_battle(&mut self, inquiry: &Inquiry, battle: &mut Battle, mut observe: impl FnMut(&Battle)) {
        let mut own = Self { battles: 1, ..Self::default() };
        while battle.outcome().is_none() {
            battle.step();
            observe(battle);
            let sim = battle.sim();
            for unit in battle.decisions().iter().map(|decision| decision.unit) {
                if inquiry.watched.includes(&sim.units()[unit.index()]) {
                    own.thinks += 1;
                    if inquiry.is_done_by(battle, unit) {
                        (own.battles_done, own.thinks_done) = (1, own.thinks_done + 1);
                        own.first.get_or_insert((sim.seed(), sim.tick(), UnitTag::of(sim, unit)));
                    }
                }
            }
        }
        if let Some(Outcome::Win(side)) = battle.outcome() {
            own.wins.insert(side.index(), 1);
        }
        self.merge(&own);
    }

    pub fn merge(&mut self, other: &Self) {
        self.battles += other.battles;
        self.battles_done += other.battles_done;
        self.thinks += other.thinks;
        self.thinks_done += other.thinks_done;
        self.first = self.first.into_iter().chain(other.first).min();
        other.wins.iter().for_each(|(&side, wins)| *self.wins.entry(side).or_default() += wins);
    }

    /// Of thinks.
    pub fn share(&self) -> f64 {
        self.thinks_done as f64 / self.thinks.max(1) as f64
    }

    pub fn share_of_battles(&self) -> f64 {
        self.battles_done as f64 / self.battles.max(1) as f64
    }
}
