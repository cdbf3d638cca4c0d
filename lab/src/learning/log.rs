//! All that it takes to play an episode again. Recording one on demand is far cheaper than recording them all.

use std::path::Path;

use skirmish_ai::Order;
use skirmish_battle::{
    Battle,
    record::{Recorder, default_detail},
};
use skirmish_sim::{Ticks, UnitId};
use skirmish_trace::Writer;
use skirmish_worlds::World;

use crate::mistake::Mistake;

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    seed: u64,
    orders: Vec<(Ticks, UnitId, Order)>,
    /// The tick that it was closed on, and the battle's hash then.
    end: (Ticks, u64),
}

impl Log {
    pub fn begin(&mut self, battle: &Battle) {
        self.seed = battle.sim().seed();
        self.orders.clear();
    }

    #[inline]
    pub fn note(&mut self, battle: &Battle, unit: UnitId, order: Order) {
        self.orders.push((battle.tick(), unit, order));
    }

    /// Marks how far a trace is to go.
    pub fn close(&mut self, battle: &Battle) {
        self.end = (battle.tick(), battle.hash());
    }

    /// The trace is that of a player who gives these orders, so `skirmish replay --verify` can rerun it.
    pub fn save_trace(&self, world: &World, path: &Path) -> Result<(), Mistake> {
        let (mut writer, mut battle) = (Writer::create(path)?, Battle::new(world, self.seed));
        let mut recorder = Recorder::start(&mut battle, default_detail(world));
        let mut orders = self.orders.iter().peekable();
        while battle.tick() < self.end.0 && battle.outcome().is_none() {
            while let Some(&(_, unit, order)) = orders.next_if(|(tick, ..)| *tick == battle.tick()) {
                recorder.order(&mut battle, unit, Order::Stop);
                recorder.order(&mut battle, unit, order);
            }
            recorder.step(&mut battle);
            recorder.drain().try_for_each(|record| writer.write(&record))?;
        }
        recorder.stop(&battle);
        recorder.drain().try_for_each(|record| writer.write(&record))?;
        writer.finish()?;
        if (battle.tick(), battle.hash()) != self.end {
            return Err(
                format!("{} is not the episode that was played: a bug in Skirmish", path.display()).into()
            );
        }
        Ok(())
    }
}
