//! Enemies that allies have in sight, filed by where the ally stands.

use serde::{Deserialize, Serialize};
use skirmish_sim::{TeamId, Ticks, UnitId, Vec2, random::mix};

use super::channel::{Channel, Origin};

/// How many enemies are on file for one patch of ground.
const SHELF: usize = 4;
/// One shelf for so many units, as a patch is as wide as a call carries and holds many.
const UNITS_A_SHELF: usize = 8;
const LEAST_SHELVES: usize = 16;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Report {
    /// Its time is when the enemy was first reported. The rest is kept up to date while it stays in sight.
    pub origin: Origin,
    pub enemy: UnitId,
    pub position: Vec2,
    pub facing: Vec2,
    pub health_share: f32,
    pub seen_at: Ticks,
}

/// Patches of every side share the shelves by a hash. A clash can only crowd a report out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sightings(Vec<[Option<Report>; SHELF]>);

impl Sightings {
    pub fn reset(&mut self, units: usize) {
        self.0.clear();
        if units > 0 {
            self.0.resize((units / UNITS_A_SHELF).max(LEAST_SHELVES), [None; SHELF]);
        }
    }

    /// Patches are twice the range wide, so that a listener need look in only four.
    fn shelf(&self, side: TeamId, at: Vec2, range: f32) -> usize {
        let patch = (at / (2.0 * range).max(1.0)).floor();
        let key = u64::from(patch.x as i32 as u32) << u32::BITS | u64::from(patch.y as i32 as u32);
        (mix(side.index() as u64, key) % self.0.len() as u64) as usize
    }

    /// A report that was last renewed before `lapsed` counts as ended.
    pub fn file(&mut self, mut report: Report, range: f32, lapsed: Ticks) {
        let index = self.shelf(report.origin.side, report.origin.from, range);
        let shelf = &mut self.0[index];
        let is_same = |old: &Report| (old.enemy, old.origin.side) == (report.enemy, report.origin.side);
        let stalest = shelf
            .iter_mut()
            .min_by_key(|slot| slot.map_or((1, 0), |old| (2 * u8::from(!is_same(&old)), old.seen_at)));
        let Some(slot) = stalest else { return };
        match slot.filter(|old| old.seen_at >= lapsed) {
            Some(old) if is_same(&old) => report.origin.at = old.origin.at,
            // Pushing a live report out would keep any from lasting as long as the delay.
            Some(_) => return,
            None => {}
        }
        *slot = Some(report);
    }

    /// An enemy may be in more than one.
    pub(super) fn heard(&self, channel: Channel) -> impl Iterator<Item = &Report> {
        let (Origin { side, from, .. }, range) = (channel.listener, channel.range);
        let corners = [[-range, -range], [range, -range], [-range, range], [range, range]];
        let shelves = corners.into_iter().filter(|_| !self.0.is_empty());
        let reports =
            shelves.flat_map(move |corner| &self.0[self.shelf(side, from + Vec2::from(corner), range)]);
        reports.flatten().filter(move |report| channel.carries(&report.origin))
    }
}
