//! How much the enemies that a unit knows of would notice it on a walk, if they went on as they are.
//!
//! It knows the arena's routes as it knows its walls. One whom it sees going along a route is taken to keep to it, and
//! any other to go straight on.

use arrayvec::ArrayVec;
use skirmish_sim::{
    Vec2, Wedge,
    defs::Creature,
    geometry::{Pose, nearest_on_segment},
    terrain::Barriers,
};

use super::cover::EYE_LEVEL;
use crate::knowledge::{Actor, Enemy, MOST_ENEMIES, TINY};

/// Seconds between the moments that are looked at, and how long it is taken to stay at the end of the walk.
const STEP: f32 = 0.2;
const STAY: f32 = 3.0;
/// The most moments, however long the walk.
const MOST_STEPS: f32 = 60.0;
/// The metres and degrees by which each cone is taken to be larger, as its owner may step or turn.
const SPARE_METRES: f32 = 1.0;
const SPARE_DEGREES: f32 = 20.0;
/// Seconds for which an enemy is taken to walk straight on. Out of sight, it counts for less and less meanwhile.
const STRAIGHT_ON: f32 = 8.0;
/// What a second within earshot of its steps counts for, or within these metres, where they might bump.
const HEARD: f32 = 1.5;
const TOO_CLOSE: f32 = 2.2;
/// The metres from a leg of a route, and the cosine of the angle to it, within which an enemy is going along it.
const ON_ROUTE: (f32, f32) = (2.0, 0.7);
/// It can't tell for how long a patrol will stand at a stop, and so allows for each of these seconds.
const PAUSES: [f32; 3] = [0.0, 2.0, 5.0];

struct Lookout<'a> {
    /// As it was last seen, so many seconds ago.
    pose: Pose,
    unseen: f32,
    speed: f32,
    course: Course<'a>,
    eye: f32,
    creature: &'a Creature,
}

enum Course<'a> {
    /// With the metres to the first wall ahead.
    Straight(f32),
    /// With the stop that it is bound for.
    Round(&'a [Vec2], usize),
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

/// The route that an enemy is going along, or stands at a stop of, with the stop.
fn route_of<'a>(me: &Actor<'a>, enemy: &Enemy) -> Option<Course<'a>> {
    let legs =
        me.defs().arena.routes.iter().flat_map(|(_, stops)| (0..stops.len()).map(move |to| (stops, to)));
    let followed = legs.filter_map(|(stops, to)| {
        let from = stops[(to + stops.len() - 1) % stops.len()];
        let along = (stops[to] - from).normalize_or(Vec2::X);
        let off = enemy.position.distance(nearest_on_segment(enemy.position, from, stops[to]));
        let is_going = enemy.pace > 0 && off < ON_ROUTE.0 && along.dot(enemy.facing) > ON_ROUTE.1;
        // At a stop it may be turning, and so facing any way.
        let at_stop = (enemy.position.distance(stops[to]) < ON_ROUTE.0).then_some(ON_ROUTE.0);
        is_going.then_some(off).or(at_stop).map(|off| (off, Course::Round(stops, to)))
    });
    followed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, course)| course)
}

impl<'a> Lookout<'a> {
    fn of(me: &Actor<'a>, enemy: &Enemy) -> Self {
        let (route, pace) = (route_of(me, enemy), f32::from(enemy.pace) / 10.0);
        let straight = || {
            let furthest = pace * STRAIGHT_ON;
            let touch = me.ground().sweep(enemy.position, enemy.facing * furthest, TINY, Barriers::Walking);
            Course::Straight((furthest * touch.map_or(1.0, |touch| touch.share) - enemy.form.radius).max(0.0))
        };
        Self {
            pose: Pose { at: enemy.position, facing: enemy.facing },
            unseen: me.seconds(me.now - enemy.at),
            speed: if route.is_some() { enemy.form.speed } else { pace },
            course: route.unwrap_or_else(straight),
            eye: enemy.form.height * EYE_LEVEL,
            creature: enemy.creature(me),
        }
    }

    /// The suspicion a second that a body of some height at a place would raise, `time` from now.
    fn rate(&self, me: &Actor, body: (Vec2, f32), time: f32, is_walking: bool) -> f32 {
        let (from, time) = (|pose| self.rate_from(me, pose, body, is_walking), self.unseen + time);
        match self.course {
            Course::Straight(room) => {
                let certainty =
                    if self.speed > 0.0 { (1.0 - self.unseen / STRAIGHT_ON).max(0.0) } else { 1.0 };
                let at = self.pose.at + self.pose.facing * (self.speed * time).min(room);
                certainty * from(Pose { at, ..self.pose })
            }
            Course::Round(stops, next) => {
                PAUSES.iter().map(|&pause| from(self.round(stops, next, pause, time))).fold(0.0, f32::max)
            }
        }
    }

    /// Where it is after going round for a time, and standing for `pause` at each stop.
    fn round(&self, stops: &[Vec2], next: usize, pause: f32, mut time: f32) -> Pose {
        let mut pose = self.pose;
        for (leg, &stop) in stops.iter().cycle().skip(next).take(2 * stops.len()).enumerate() {
            let length = pose.at.distance(stop);
            let is_there = leg == 0 && length < ON_ROUTE.0;
            let facing = if is_there { pose.facing } else { (stop - pose.at).normalize_or(pose.facing) };
            pose = Pose { at: pose.at.move_towards(stop, self.speed * time), facing };
            time -= length / self.speed.max(TINY) + pause;
            if time <= 0.0 {
                break;
            }
        }
        pose
    }

    fn rate_from(&self, me: &Actor, eye: Pose, (at, height): (Vec2, f32), is_walking: bool) -> f32 {
        let (offset, distance) = (at - eye.at, at.distance(eye.at));
        let earshot = self.creature.hearing * me.rules().step_noise + SPARE_METRES / 2.0;
        let heard = HEARD
            * f32::from(
                distance < TOO_CLOSE || (is_walking && self.creature.hearing > 0.0 && distance < earshot),
            );
        let cones = self.creature.vision.iter().filter(|cone| {
            let wider = || Wedge::new(cone.angle.degrees() + SPARE_DEGREES);
            distance <= cone.radius + SPARE_METRES
                && (eye.facing == Vec2::ZERO
                    || wider().holds_at(eye.facing.rotate(cone.offset), offset, distance))
        });
        let seen = cones.filter_map(|cone| {
            let haze = me.rules().concealment[me.concealment_between(eye.at, at) as usize].sight;
            (distance <= cone.radius * haze + SPARE_METRES
                && me.ground().blocker(eye.at, self.eye, at, height).is_none())
            .then(|| 1.0 / cone.time_to_notice(distance, haze * height / me.form.height).max(STEP))
        });
        seen.fold(heard, f32::max)
    }
}
