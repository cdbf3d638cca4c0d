//! Where in the arena things happen. Only a page shows it, so units are followed only if one is asked for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skirmish_sim::{Sim, Vec2};

use super::habits::{Headway, Timing};

/// An amount for each square of the arena, row by row from the bottom.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct HeatMap(pub BTreeMap<u32, u64>);

impl HeatMap {
    /// Squares along the arena's longer side.
    pub const SQUARES: u32 = 64;

    pub fn add(&mut self, sim: &Sim, at: Vec2, amount: u64) {
        let [x, y] = (at / sim.defs().arena.size.max_element() * Self::SQUARES as f32)
            .to_array()
            .map(|n| (n as u32).min(Self::SQUARES - 1));
        *self.0.entry(y * Self::SQUARES + x).or_default() += amount;
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&square, amount)| *self.0.entry(square).or_default() += amount);
    }
}

/// The ticks that units have spent on each square.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Footfall {
    /// By the index of the team.
    pub standing: BTreeMap<u32, HeatMap>,
    pub stuck: HeatMap,
}

impl Footfall {
    pub fn merge(&mut self, other: &Self) {
        other.standing.iter().for_each(|(&team, map)| self.standing.entry(team).or_default().merge(map));
        self.stuck.merge(&other.stuck);
    }
}

/// Looks at every unit on the ticks on which `stuck_share` does, so that the map adds up to that figure.
pub(crate) struct Tracker {
    timing: Timing,
    /// By unit.
    headways: Vec<Headway>,
}

impl Tracker {
    pub fn new(rules: &skirmish_sim::defs::Rules) -> Self {
        Self { timing: Timing::new(rules), headways: Vec::new() }
    }

    pub fn observe(&mut self, sim: &Sim, footfall: &mut Footfall) {
        let (since_first, period) = (sim.tick() - 1, self.timing.glance.max(1));
        if since_first == 0 {
            self.headways.clear();
        }
        if !since_first.is_multiple_of(period) {
            return;
        }
        self.headways.resize_with(sim.units().len(), Headway::default);
        for &unit in sim.active() {
            let body = &sim.bodies()[unit.index()];
            footfall.standing.entry(body.team.index() as u32).or_default().add(
                sim,
                body.position,
                period.into(),
            );
            if let Some(episode) = self.headways[unit.index()].glance(sim, unit, self.timing) {
                footfall.stuck.add(sim, body.position, episode.new.into());
            }
        }
    }
}
