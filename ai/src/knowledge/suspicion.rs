//! Glimpses and noises: what a unit has of an enemy before it has spotted it.

use serde::{Deserialize, Serialize};
use skirmish_sim::{
    Ticks, UnitId, Vec2,
    observation::{Noticed, Observation},
};

use super::enemies::Enemy;

/// How suspicious a noise makes it. Only sight takes it further.
const NOISE: f32 = 0.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Suspicion {
    /// Each enemy, how near it is to being spotted, and when that last grew.
    glimpses: Vec<(UnitId, f32, Ticks)>,
    /// What enemies that it knows of, or has lost, count for.
    lingering: f32,
    /// Where it last saw, glimpsed or heard something, or was signalled to.
    pub place: Option<Vec2>,
    /// When it was last brought up to date.
    at: Ticks,
}

impl Suspicion {
    pub fn new(now: Ticks) -> Self {
        Self { at: now, ..Self::default() }
    }

    /// From 0 to 1.
    pub fn level(&self) -> f32 {
        self.glimpses.iter().map(|glimpse| glimpse.1).fold(self.lingering, f32::max)
    }

    /// Takes in an enemy that it did not know of, and says whether it does now.
    pub fn spots(&mut self, seen: &Observation, noticed: &Noticed) -> bool {
        if seen.creature.vision.iter().all(|cone| cone.notice == 0.0) {
            return true;
        }
        let (unit, before) = (noticed.unit(), self.level());
        let known = self.glimpses.iter().position(|glimpse| glimpse.0 == unit);
        let level = known.map_or(0.0, |index| self.glimpses.swap_remove(index).1);
        let level = if noticed.seen {
            let time = seen.time_to_notice(noticed);
            if time > 0.0 { level + (seen.now - self.at) as f32 * seen.book.dt / time } else { 1.0 }
        } else {
            level.max(NOISE)
        };
        // Of several at once, it keeps to the strongest.
        if level >= before || self.glimpses.iter().all(|glimpse| glimpse.2 < seen.now) {
            self.place = Some(noticed.position);
        }
        self.glimpses.extend((level < 1.0).then_some((unit, level, seen.now)));
        level >= 1.0
    }

    /// Drains what was not renewed in this think, and takes in the enemies that it knows of.
    pub fn settle(&mut self, seen: &Observation, enemies: &[Enemy]) {
        let elapsed = (seen.now - std::mem::replace(&mut self.at, seen.now)) as f32 * seen.book.dt;
        let drained = elapsed / seen.book.rules().suspicion_time.max(seen.book.dt);
        self.glimpses.retain_mut(|(_, level, at)| {
            *level -= if *at < seen.now { drained } else { 0.0 };
            *level > 0.0 || *at == seen.now
        });
        self.lingering = (self.lingering - drained).max(0.0);
        let fresh = || enemies.iter().filter(|enemy| enemy.at == seen.now);
        if let Some(enemy) = fresh().find(|enemy| enemy.sight.is_some()).or(fresh().next()) {
            self.lingering = self.lingering.max(if enemy.sight.is_some() { 1.0 } else { NOISE });
            self.place = Some(enemy.position);
        }
    }
}
