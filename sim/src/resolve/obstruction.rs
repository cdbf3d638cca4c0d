//! Stage 1: what stands between an attack and a body.

use glam::Vec2;

use super::{Contact, armour};
use crate::{
    Event,
    field::Round,
    ids::*,
    ledger::{Change, Ledger},
    state::Scene,
};

/// A sweep passes at this share of the shorter fighter's height.
const SWEEP_HEIGHT: f32 = 0.7;

impl Scene<'_> {
    /// The obstacle, if any, that stops a sweep between two places by fighters of these heights.
    #[inline]
    pub fn sweep_blocker(self, from: Vec2, to: Vec2, heights: [f32; 2]) -> Option<ObstacleId> {
        let height = SWEEP_HEIGHT * heights[0].min(heights[1]);
        self.ground().blocker(from, height, to, height)
    }
}

/// Whether a wall stops a sweep from `centre` short of a body. A swing says so once, when `report` is set.
pub fn stops(scene: Scene, contact: &Contact, centre: Vec2, report: bool, ledger: &mut Ledger) -> bool {
    let Contact { attacker, target, attack, .. } = *contact;
    let (from, to) = (scene.body(attacker), scene.body(target));
    // The point of contact may lie on a wall that the body only leans on: look at one just inside it.
    let inside = contact.at.lerp(to.position, 0.1);
    let blocker = scene.sweep_blocker(centre, inside, [from.height, to.height]);
    if let Some(obstacle) = blocker.filter(|_| report) {
        ledger.events.push(Event::Obstructed { attacker, target, attack, obstacle });
    }
    blocker.is_some()
}

/// Takes a round through a piece of cover. Returns whether anything is left of it.
pub fn pierce(scene: Scene, round: &mut Round, obstacle: ObstacleId, ledger: &mut Ledger) -> bool {
    let def = &scene.defs().arena.obstacles[obstacle.index()];
    let durability = scene.state.durability.get(obstacle.index()).copied().unwrap_or(f32::INFINITY);
    let layer = armour::layer(scene.rules(), round.penetration, def.protection, durability);
    if let Some(door) = scene.defs().arena.door_of(obstacle) {
        if durability > 0.0 && durability < crate::defs::Door::UNBREAKABLE {
            batter(
                scene,
                (round.attacker, round.attack, round.key),
                door,
                round.position(),
                round.share,
                ledger,
            );
        }
    } else if durability.is_finite() && durability > 0.0 {
        ledger.request(
            round.attacker,
            Change::WearCover { obstacle, wear: layer.wear, event: ledger.events.len() },
        );
    }
    let (attacker, at) = (round.attacker, round.position());
    ledger.events.push(Event::CoverHit { attacker, round: round.id, obstacle, at, layer, destroyed: false });
    round.penetration -= layer.protection;
    round.share *= layer.share;
    round.penetration > 0.0
}

/// Has an attack, whose random streams have this key, do a share of its damage to a door.
pub fn batter(
    scene: Scene,
    (attacker, attack, key): (UnitId, AttackId, u64),
    door: DoorId,
    at: Vec2,
    share: f32,
    ledger: &mut Ledger,
) {
    let def = &scene.defs()[attack];
    let damage = def.roll.map_or(def.damage, |roll| roll.cast(key, 0))
        * share
        * scene.unit(attacker).buff(scene.defs());
    if damage > 0.0 && def.is_hostile() {
        ledger.request(attacker, Change::Batter { door, damage });
        ledger.events.push(Event::DoorHit { attacker, attack, door, at, damage });
    }
}
