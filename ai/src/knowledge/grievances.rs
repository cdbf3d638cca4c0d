//! Who has lately harmed a unit, or undone its work by healing.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Ticks, UnitId};

/// Seconds in which a grievance halves.
const HALF_LIFE: f32 = 6.0;
/// Only so many enemies are held to account. The least is forgotten.
const MOST: usize = 16;
/// What a point that an enemy heals counts for, beside a point of damage.
pub const HEALING_OFFENCE: f32 = 0.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Grievances {
    /// As they stood at `at`. All fade alike, so their shares hold in between.
    amounts: Vec<(UnitId, f32)>,
    at: Ticks,
}

impl Grievances {
    pub const NONE: Self = Self { amounts: Vec::new(), at: 0 };

    pub fn clear(&mut self) {
        self.amounts.clear();
        self.at = 0;
    }

    /// `dt` is the seconds in a tick.
    pub fn add(&mut self, enemy: UnitId, amount: f32, now: Ticks, dt: f32) {
        let left = libm::exp2f(-((now - std::mem::replace(&mut self.at, now)) as f32) * dt / HALF_LIFE);
        self.amounts.iter_mut().for_each(|known| known.1 *= left);
        match self.amounts.iter_mut().find(|known| known.0 == enemy) {
            Some(known) => known.1 += amount,
            None => self.amounts.push((enemy, amount)),
        }
        if self.amounts.len() > MOST {
            self.amounts.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            self.amounts.pop();
        }
    }

    /// An enemy's share among those for whom `counts` holds.
    pub fn share(&self, enemy: UnitId, counts: impl Fn(UnitId) -> bool) -> f32 {
        let total: f32 = self.amounts.iter().filter(|known| counts(known.0)).map(|known| known.1).sum();
        self.amounts.iter().find(|known| known.0 == enemy && total > 0.0).map_or(0.0, |known| known.1 / total)
    }
}
