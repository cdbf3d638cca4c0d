//! How much the enemies that a unit knows of would notice it on a walk, if they went on as they are.

use arrayvec::ArrayVec;
use skirmish_sim::{Vec2, Wedge, defs::Creature, terrain::Barriers};

use super::cover::EYE_LEVEL;
use crate::knowledge::{Actor, Enemy, MOST_ENEMIES, TINY};

/// Seconds between the moments that are looked at, and how long it is taken to stay at the end of the walk.
const STEP: f32 = 0.2;
const STAY: f32 = 2.0;
/// The most moments, however long the walk.
const MOST_STEPS: f32 = 60.0;
/// The metres and degrees by which each cone is taken to be larger, as its owner may step or turn.
const SPARE_METRES: f32 = 1.0;
const SPARE_DEGREES: f32 = 20.0;
/// Seconds for which an enemy is taken to walk straight on. Out of sight, it counts for less and less meanwhile.
const STRAIGHT_ON: f32 = 8.0;
/// What a second within earshot of its steps counts for.
const HEARD: f32 = 1.5;

struct Lookout<'a> {
    at: Vec2,
    facing: Vec2,
    speed: f32,
    /// Metres to the first wall ahead.
    room: f32,
    eye: f32,
    creature: &'a Creature,
    certainty: f32,
}

/// The suspicion that it would raise by walking a path, whose last point comes first, and staying there a moment.
pub fn notice_risk(me: &Actor, enemies: &[Enemy], path: &[Vec2], height: f32) -> f32 {
    let lookouts: ArrayVec<_, MOST_ENEMIES> = enemies.iter().map(|enemy| Lookout::of(me, enemy)).collect();
    let rate = |at, time, is_walking| -> f32 {
        lookouts.iter().map(|lookout| lookout.rate(me, (at, height), time, is_walking)).sum()
    };
    let (mut from, mut time, mut risk) = (me.here(), 0.0, 0.0);
    for &to in path.iter().rev() {
        let takes = from.distance(to) / me.unit.speed.max(TINY);
        let steps = (takes / STEP).ceil().min(MOST_STEPS);
        for share in (0..steps as u32).map(|step| (step as f32 + 0.5) / steps) {
            risk += rate(from.lerp(to, share), time + takes * share, true) * takes / steps;
        }
        (from, time) = (to, time + takes);
    }
    let stay = (0..(STAY / STEP / 2.0) as u32).map(|step| rate(from, time + step as f32 * 2.0 * STEP, false));
    risk + stay.sum::<f32>() * 2.0 * STEP
}

impl<'a> Lookout<'a> {
    fn of(me: &Actor<'a>, enemy: &Enemy) -> Self {
        let (speed, unseen) = (f32::from(enemy.pace) / 10.0, me.seconds(me.now - enemy.at));
        let furthest = speed * STRAIGHT_ON;
        let touch = me.ground().sweep(enemy.position, enemy.facing * furthest, TINY, Barriers::Walking);
        let room = furthest * touch.map_or(1.0, |touch| touch.share) - enemy.form.radius;
        let gone = (speed * unseen).min(room).max(0.0);
        Self {
            at: enemy.position + enemy.facing * gone,
            facing: enemy.facing,
            speed,
            room: (room - gone).max(0.0),
            eye: enemy.form.height * EYE_LEVEL,
            creature: enemy.creature(me),
            certainty: if speed > 0.0 { (1.0 - unseen / STRAIGHT_ON).max(0.0) } else { 1.0 },
        }
    }

    /// The suspicion a second that a body of some height at a place would raise, `time` from now.
    fn rate(&self, me: &Actor, (at, height): (Vec2, f32), time: f32, is_walking: bool) -> f32 {
        let eye = self.at + self.facing * (self.speed * time).min(self.room);
        let (offset, distance) = (at - eye, at.distance(eye));
        let earshot = self.creature.hearing * me.rules().step_noise + SPARE_METRES / 2.0;
        let heard = HEARD * f32::from(is_walking && self.creature.hearing > 0.0 && distance < earshot);
        let cones = self.creature.vision.iter().filter(|cone| {
            let wider = || Wedge::new(cone.angle.degrees() + SPARE_DEGREES);
            distance <= cone.radius + SPARE_METRES
                && (self.facing == Vec2::ZERO
                    || wider().holds_at(self.facing.rotate(cone.offset), offset, distance))
        });
        let seen = cones.filter_map(|cone| {
            let haze = me.rules().concealment[me.concealment_between(eye, at) as usize].sight;
            (distance <= cone.radius * haze + SPARE_METRES
                && me.ground().blocker(eye, self.eye, at, height).is_none())
            .then(|| 1.0 / cone.time_to_notice(distance, haze * height / me.form.height).max(STEP))
        });
        seen.fold(heard, f32::max) * self.certainty
    }
}
