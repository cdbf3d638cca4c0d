//! Places at striking distance round an enemy. A good one is away from allies' swings and lines of fire, behind
//! the enemy, and not far to walk.

use skirmish_sim::{Vec2, geometry::Footprint, greater, lesser};

use super::place::{COMPASS, Place};
use crate::{
    knowledge::{Actor, Enemy, Role, Squad},
    tactics::attacks::HOLD,
};

/// Metres further out that a unit stands while it waits its turn.
pub const WAITING_ROOM: f32 = 2.0;
/// How many allies' claims it minds.
const CLAIMS: usize = 8;
/// An ally further than this many metres outside the ring has yet to pick its side.
const ARRIVING: f32 = 3.0;
/// A line of fire crowds places within 32° of it (a cosine of 0.85), up to 70% on the line itself.
const LINE_OF_FIRE: [f32; 2] = [0.85, 0.7 / 0.15];
/// An ally in melee crowds places within 102° of it (a cosine of -0.2), up to all at its own.
const ELBOWS: [f32; 2] = [0.2, 1.0 / 1.2];
/// The flank begins at 120°, a cosine of 0.5: where the bonus starts, how steeply it rises, and its top.
const BEHIND: [f32; 3] = [0.47, 4.0, 0.6];
/// The cosine within which a place is on the side that it chose before.
const SAME_SIDE: f32 = 0.5;
/// The score of a plain place, and what each thing adds to or takes from that.
const PLAIN: f32 = 0.8;
const CROWDING_WEIGHT: f32 = 0.55;
const BEHIND_WEIGHT: f32 = 0.25;
const WALK_WEIGHT: f32 = 0.15;
const SAME_SIDE_WEIGHT: f32 = 0.1;
/// Zero is kept for a place with no room.
const LEAST_SCORE: f32 = 0.01;

pub struct Ring([Place; COMPASS.len()]);

impl Ring {
    /// It starts with the place straight ahead.
    pub fn round(me: &Actor, enemy: &Enemy, squad: Squad, has_turn: bool, heading: Option<Vec2>) -> Self {
        let waiting = if has_turn { 0.0 } else { WAITING_ROOM };
        let radius = enemy.form.radius;
        let ring = ((me.profile.melee_reach + radius) * HOLD).max(me.body.radius + radius) + waiting;
        let ahead = -enemy.direction(me);
        let side = ahead.perp() * me.handedness();
        // How nearly each place lies in a direction from the enemy. Whole rows of numbers are quick to work on.
        let cosines = |way: Vec2| COMPASS.map(|turn| turn.x * way.dot(ahead) + turn.y * way.dot(side));
        let mut crowding = [0.0; COMPASS.len()];
        for claim in squad.claims_on(enemy.unit).take(CLAIMS) {
            let (way, distance) = (claim.place - enemy.position).normalize_and_length();
            let row = crowding.iter_mut().zip(cosines(way));
            if claim.role == Role::Shooting {
                row.for_each(|(worst, cosine)| {
                    *worst = greater(*worst, (cosine.abs() - LINE_OF_FIRE[0]) * LINE_OF_FIRE[1])
                });
            } else if distance < ring + ARRIVING {
                row.for_each(|(worst, cosine)| *worst = greater(*worst, (cosine + ELBOWS[0]) * ELBOWS[1]));
            }
        }
        let behind = cosines(enemy.body().map_or(Vec2::ZERO, |body| -body.facing));
        let as_before =
            cosines(heading.map_or(Vec2::ZERO, |heading| (heading - enemy.position).normalize_or_zero()));
        Self(std::array::from_fn(|place| {
            let turn = COMPASS[place];
            let behind = lesser(greater(BEHIND[1] * (behind[place] - BEHIND[0]), 0.0), BEHIND[2]);
            let score = PLAIN - CROWDING_WEIGHT * crowding[place] + BEHIND_WEIGHT * behind
                - WALK_WEIGHT * (1.0 - turn.x)
                + SAME_SIDE_WEIGHT * greater(as_before[place] - SAME_SIDE, 0.0);
            Place {
                at: enemy.position + (ahead * turn.x + side * turn.y) * ring,
                score: greater(score, LEAST_SCORE),
            }
        }))
    }

    /// The best place, and how much better it is than straight ahead.
    pub fn best(mut self, me: &Actor, enemy: &Enemy) -> Option<(Place, f32)> {
        let straight = if can_fight_from(me, enemy, self.0[0].at) { self.0[0].score } else { 0.0 };
        // Walls are looked for only at the place that would win.
        loop {
            let best = self
                .0
                .iter_mut()
                .reduce(|best, place| if place.score > best.score { place } else { best })?;
            if best.score == 0.0 {
                return None;
            } else if can_fight_from(me, enemy, best.at) {
                return Some((*best, best.score - straight));
            }
            best.score = 0.0;
        }
    }

    /// A place with no room scores zero.
    pub fn places(self, me: &Actor, enemy: &Enemy) -> [Place; COMPASS.len()] {
        self.0.map(
            |place| if can_fight_from(me, enemy, place.at) { place } else { Place { score: 0.0, ..place } },
        )
    }
}

fn can_fight_from(me: &Actor, enemy: &Enemy, at: Vec2) -> bool {
    let ground = me.ground();
    let in_the_way =
        |index, wall: &Footprint| ground.stands(index) && wall.clip(at, enemy.position - at).is_some();
    ground.has_room(at, me.body.radius)
        && !ground.terrain.index.any_along(at, enemy.position, 0.0, in_the_way)
}
