//! Whom a learner's unit perceives. Features and actions know of other units only through this.

use skirmish_battle::Battle;
use skirmish_sim::{
    Vec2,
    observation::{ATTENTION, Noticed, Notices, Observation},
};

const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// The ways that a learner can walk, turn, dash and feel for walls.
pub(super) const COMPASS: [(&str, Vec2); 8] = [
    ("east", Vec2::X),
    ("northeast", Vec2::new(DIAGONAL, DIAGONAL)),
    ("north", Vec2::Y),
    ("northwest", Vec2::new(-DIAGONAL, DIAGONAL)),
    ("west", Vec2::NEG_X),
    ("southwest", Vec2::new(-DIAGONAL, -DIAGONAL)),
    ("south", Vec2::NEG_Y),
    ("southeast", Vec2::new(DIAGONAL, -DIAGONAL)),
];

/// Each list has the nearest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Sight {
    pub enemies: Notices,
    pub allies: Notices,
}

impl Sight {
    /// `room` is a buffer to work in.
    pub fn renew(&mut self, battle: &Battle, seen: &Observation, room: &mut Vec<u64>) {
        let before: [_; ATTENTION] =
            std::array::from_fn(|place| self.enemies.get(place).filter(|it| it.seen).map(Noticed::unit));
        seen.list_enemies(|other| before.contains(&Some(other)), room, &mut self.enemies);
        // One that is slow to notice takes as long over it as it would with a brain.
        if seen.creature.vision.iter().any(|cone| cone.notice > 0.0) {
            self.enemies.retain(|enemy| battle.knows_of(seen.id, enemy.unit()));
        }
        seen.list_allies(f32::INFINITY, room, &mut self.allies);
    }
}
