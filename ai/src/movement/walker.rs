//! Turning where a unit wants to be into its next steps.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Posture, UnitId, Vec2, intent::Movement, unit::Activity};

use super::{navigator::Navigator, route::Route, search::Toll, steering::Crowd};
use crate::knowledge::{Actor, Failure, Failures, TINY};

/// Under this share of the square of its speed (about a third of the speed), a unit is hardly moving.
const CRAWL: f32 = 0.1;
/// Metres short of its goal within which a unit that closes on another is as good as there.
const SETTLED: f32 = 0.1;
/// The last metres to an enemy are walked straight, whatever the danger.
const LAST_STEPS: f32 = 4.0;
/// Metres from where an enemy was at which the trail has run out.
const TRAIL_END: f32 = 1.5;
/// The cosine and sine of 50°. Within that angle, the straight line is near enough to the arc.
const ARC_STEP: Vec2 = Vec2::new(0.64, 0.768);
/// A step along the arc lies this much further out, so that its chord stays clear.
const ARC_BULGE: f32 = 1.25;

#[derive(Clone, Copy, Debug, Default)]
pub enum Destination {
    #[default]
    Nowhere,
    /// A few steps in a straight line. The body slides along whatever it meets.
    Step(Vec2),
    /// A place that it has weighed, and will prefer next time.
    Place(Vec2),
    /// The same, keeping clear of a body at `centre` on the way.
    Round { centre: Vec2, to: Vec2 },
    /// Within `hold` of a unit that is, or was, at `at`.
    Unit { unit: UnitId, at: Vec2, hold: f32, in_sight: bool },
}

impl Destination {
    /// Whether a unit has a way to find there, among other bodies.
    #[inline]
    pub fn is_away_from(self, here: Vec2) -> bool {
        match self {
            Self::Nowhere | Self::Step(_) => false,
            Self::Unit { at, hold, .. } => at.distance(here) > hold + SETTLED,
            Self::Place(_) | Self::Round { .. } => true,
        }
    }
}

/// Where a unit is going, and how it is getting on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Walker {
    /// Thinks in a row at which it meant to move and had hardly done so.
    pub jammed: u8,
    /// The posture that it keeps while it stays put.
    pub stance: Posture,
    /// Where it is going to flank, hide or get clear, so that it keeps to one plan.
    pub heading: Option<Vec2>,
    pub route: Route,
}

impl Walker {
    /// Notes whether it is getting anywhere.
    #[inline]
    pub fn take_stock(&mut self, me: &Actor) {
        let unit = me.unit;
        let slow = me.body.velocity.length_squared() < CRAWL * unit.speed * unit.speed;
        let trying = unit.intent.movement != Movement::Stay && matches!(unit.activity, Activity::Ready);
        self.jammed =
            if slow && unit.crowded && trying { self.jammed.wrapping_add(1).max(1) } else { self.jammed / 2 };
    }

    /// The movement that takes a unit where it wants to go. It notes a destination that there is no way to.
    pub fn walk(
        &mut self,
        destination: Destination,
        me: &Actor,
        crowd: &Crowd,
        (navigator, toll): (Navigator, Option<Toll>),
        failures: &mut Failures,
    ) -> Movement {
        let (from, radius) = (me.here(), me.body.radius);
        self.heading = None;
        let toward = |route: &mut Route, goal| route.toward(goal, me, navigator, toll);
        let mut target = None;
        let (movement, goal) = match destination {
            Destination::Nowhere => (None, from),
            Destination::Step(to) => return Movement::To { first: to, then: to },
            Destination::Place(goal) => {
                self.heading = Some(goal);
                let movement = toward(&mut self.route, goal);
                if movement.is_none() {
                    failures.note(Failure::DeadEnd(goal), me.now);
                }
                (movement, goal)
            }
            Destination::Round { centre, to } => {
                self.heading = Some(to);
                let step = orbit(from, centre, to);
                (toward(&mut self.route, if me.ground().has_room(step, radius) { step } else { to }), to)
            }
            Destination::Unit { unit, at, hold, in_sight } => {
                let distance = at.distance(from);
                let stop = from + (at - from) * (1.0 - hold / distance.max(hold).max(TINY));
                let goes_round = toll.is_some() && distance > hold + LAST_STEPS && {
                    toward(&mut self.route, at);
                    self.route.is_roundabout()
                };
                if in_sight && !goes_round && me.ground().is_open(from, stop, radius) {
                    if toll.is_none() {
                        self.route.forget();
                    }
                    if let Some(wait) = crowd.queue.and_then(|queue| queue.wait(from, stop, stop)) {
                        return wait;
                    }
                    let detour = crowd.detour(me, at, hold, Some(unit), self.jammed);
                    return match detour.or_else(|| crowd.fan_out(me, stop)) {
                        Some(first) => Movement::To { first, then: stop },
                        None => Movement::Follow { unit, distance: hold },
                    };
                }
                if !in_sight && distance < radius + TRAIL_END {
                    failures.note(Failure::LostTrail, me.now);
                }
                let movement = toward(&mut self.route, at);
                if movement.is_none() {
                    failures.note(Failure::Unreachable(unit, at), me.now);
                }
                target = Some(unit);
                (movement, at)
            }
        };
        let Some(Movement::To { first, then }) = movement else {
            self.route.forget();
            return Movement::Stay;
        };
        if let Some(wait) = crowd.queue.and_then(|queue| queue.wait(from, first, goal)) {
            return wait;
        }
        match crowd.detour(me, first, 0.0, target, self.jammed) {
            Some(beside) => Movement::To { first: beside, then: first },
            None => Movement::To { first, then },
        }
    }
}

/// The next point on the way from `from` to `to` that keeps at least as far from `centre` as `to` is.
fn orbit(from: Vec2, centre: Vec2, to: Vec2) -> Vec2 {
    let (now, wanted) = ((from - centre).normalize_or(Vec2::X), (to - centre).normalize_or(Vec2::X));
    if now.dot(wanted) > ARC_STEP.x {
        return to;
    }
    let turn = Vec2::new(ARC_STEP.x, ARC_STEP.y.copysign(now.perp_dot(wanted)));
    centre + now.rotate(turn) * to.distance(centre) * ARC_BULGE
}
