//! Turning where a unit wants to be into steps: round walls, round bodies, and out of jams.

use arrayvec::ArrayVec;
use skirmish_sim::{
    UnitId, Vec2,
    intent::Movement,
    observation::Observation,
    random::{Purpose, roll},
};

use super::Go;
use crate::{CompiledWorld, mind::Mind, navigation::Search, situation::Situation};

/// How far ahead a walker minds other bodies.
const LOOK_AHEAD: f32 = 2.5;
/// The share of its melee reach that it likes between itself and an ally as they close in.
const ELBOW_ROOM: f32 = 0.9;
/// Seconds for which an enemy with no way to it is left alone.
const GIVE_UP: f32 = 3.0;
/// The same for a place, which won't come any nearer.
const DEAD_END: f32 = 20.0;

/// The bodies near a unit that it may have to walk round: each with its place, velocity and radius.
#[derive(Default)]
pub struct Footing {
    bodies: ArrayVec<(UnitId, Vec2, Vec2, f32), 8>,
    /// Which way to lean, and how hard, to leave allies room to swing.
    elbow_room: Vec2,
}

impl Footing {
    pub fn of(situation: &Situation) -> Self {
        let near = LOOK_AHEAD + 2.0 * situation.seen.body.radius;
        let foes = situation
            .foes
            .iter()
            .take_while(|foe| foe.distance < near)
            .filter_map(|foe| Some((foe.unit, foe.sight?.0)));
        let allies =
            situation.allies_within(near).iter().map(|ally| (ally.unit(), situation.seen.look(ally)));
        let bodies = foes.take(3).chain(allies.take(5));
        let room = 2.0 * situation.seen.body.radius + ELBOW_ROOM * situation.own.melee_reach;
        let lean = situation.allies_within(room).iter().map(|ally| {
            (situation.here() - ally.position) / ally.distance.max(0.01) * (1.0 - ally.distance / room)
        });
        Self {
            bodies: bodies.map(|(unit, body)| (unit, body.position, body.velocity, body.radius)).collect(),
            elbow_room: if situation.defs().rules.friendly_fire { lean.sum() } else { Vec2::ZERO },
        }
    }

    /// A step toward `goal` that also opens out from allies at its side, if any crowd it.
    fn fan_out(&self, seen: &Observation, goal: Vec2) -> Option<Vec2> {
        let from = seen.body.position;
        let way = (goal - from).try_normalize()?;
        let lean = (2.5 * way.perp_dot(self.elbow_room)).clamp(-1.0, 1.0);
        let step = from + (way + way.perp() * lean).clamp_length_max(goal.distance(from));
        let ground = seen.ground();
        (lean.abs() > 0.1
            && ground.is_open(from, step, seen.body.radius)
            && ground.is_open(step, goal, seen.body.radius))
        .then_some(step)
    }

    /// A place beside the first body that stands between a walker and `goal`, if one does.
    fn detour(
        &self,
        seen: &Observation,
        goal: Vec2,
        stop_short: f32,
        ignore: Option<UnitId>,
        blocked: u8,
    ) -> Option<Vec2> {
        let (from, radius) = (seen.body.position, seen.body.radius);
        let way = (goal - from).try_normalize()?;
        let length = (goal.distance(from) - stop_short).min(LOOK_AHEAD);
        let in_the_way = self.bodies.iter().filter(|&&(unit, at, velocity, size)| {
            let (along, across) = (way.dot(at - from), way.perp_dot(at - from));
            // One that is going the same way will be gone by then.
            let leaving = velocity.dot(way) > 0.6 * seen.unit.speed;
            Some(unit) != ignore
                && !leaving
                && along > 0.0
                && along < length + radius
                && across.abs() < radius + size
        });
        let &(_, at, _, size) =
            in_the_way.min_by(|a, b| a.1.distance_squared(from).total_cmp(&b.1.distance_squared(from)))?;
        let across = way.perp_dot(at - from);
        let nearer =
            if across == 0.0 { if seen.unit.key & 1 == 0 { 1.0 } else { -1.0 } } else { -across.signum() };
        // In a jam it tries the other side every so often.
        let first = if blocked / 8 % 2 == 1 { -nearer } else { nearer };
        let toward = (at - from).normalize_or(way);
        let places = [1.0, 2.2].into_iter().flat_map(|wide| {
            [first, -first].map(|side| at + toward.perp() * side * wide * (radius + size + 0.15))
        });
        places.into_iter().find(|&place| {
            let ground = seen.ground();
            let free = self.bodies.iter().all(|&(_, other, _, size)| other.distance(place) >= radius + size);
            free && ground.has_room(place, radius) && ground.is_open(from, place, radius)
        })
    }
}

/// The movement that takes a unit where it wants to go.
pub fn walk(
    go: Go,
    seen: &Observation,
    compiled: &CompiledWorld,
    footing: &Footing,
    mind: &mut Mind,
    search: &mut Search,
) -> Movement {
    let from = seen.body.position;
    mind.heading = None;
    let mut toward = |mind: &mut Mind, goal| mind.route.toward(goal, seen, &compiled.atlas, search);
    let (movement, target) = match go {
        Go::Nowhere => (None, None),
        Go::To(goal) => {
            mind.heading = Some(goal);
            let movement = toward(mind, goal);
            if movement.is_none() {
                mind.dead_end = Some((goal, seen.now + seen.book.rules().ticks(DEAD_END)));
            }
            (movement, None)
        }
        Go::Round { centre, to } => {
            mind.heading = Some(to);
            let step = orbit(from, centre, to);
            let open = seen.ground().has_room(step, seen.body.radius);
            (toward(mind, if open { step } else { to }), None)
        }
        Go::Close { unit, at, hold, in_sight } => {
            let distance = at.distance(from);
            let stop = from + (at - from) * (1.0 - hold / distance.max(hold).max(1e-3));
            if in_sight && seen.ground().is_open(from, stop, seen.body.radius) {
                mind.route.forget();
                let detour = footing
                    .detour(seen, at, hold, Some(unit), mind.blocked)
                    .or_else(|| footing.fan_out(seen, stop));
                return detour.map_or(Movement::Follow { unit, distance: hold }, |first| Movement::To {
                    first,
                    then: stop,
                });
            }
            if !in_sight && distance < seen.body.radius + 1.5 {
                mind.lost_trail_at = Some(seen.now);
            }
            let movement = toward(mind, at);
            if movement.is_none() {
                mind.unreachable = Some((unit, seen.now + seen.book.rules().ticks(GIVE_UP)));
            }
            (movement, Some(unit))
        }
        Go::Search => {
            let goal = mind
                .search_goal
                .filter(|goal| goal.distance(from) > 2.0 + seen.body.radius && mind.blocked < 10);
            let goal = goal.unwrap_or_else(|| {
                (mind.searched, mind.blocked) = (mind.searched + 1, 0);
                spot(seen, mind.searched)
            });
            let movement = toward(mind, goal);
            // A place in a wall is searched once the unit is as near as it can get.
            let arrived = matches!(movement, Some(Movement::To { first, then }) if first == then && first.distance(from) < 0.5);
            mind.search_goal = movement.filter(|_| !arrived).map(|_| goal);
            (movement, None)
        }
    };
    match movement {
        Some(Movement::To { first, then }) => match footing.detour(seen, first, 0.0, target, mind.blocked) {
            Some(beside) => Movement::To { first: beside, then: first },
            None => Movement::To { first, then },
        },
        _ => {
            mind.route.forget();
            Movement::Stay
        }
    }
}

/// The next point on the way from `from` to `to` that keeps at least as far from `centre` as `to` is.
fn orbit(from: Vec2, centre: Vec2, to: Vec2) -> Vec2 {
    let (now, wanted) = ((from - centre).normalize_or(Vec2::X), (to - centre).normalize_or(Vec2::X));
    // Within 50° the straight line is near enough to the arc.
    if now.dot(wanted) > 0.64 {
        return to;
    }
    let turn = Vec2::new(0.64, 0.768_f32.copysign(now.perp_dot(wanted)));
    centre + now.rotate(turn) * to.distance(centre) * 1.25
}

/// The place that a unit searches as its `number`th: where the nearest enemy started, then places at random.
fn spot(seen: &Observation, number: u32) -> Vec2 {
    let (defs, from) = (seen.defs(), seen.body.position);
    let starts = defs.spawns.iter().filter(|spawn| number == 1 && defs[spawn.team].side != seen.body.side);
    let nearest = starts
        .map(|spawn| spawn.at)
        .min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)));
    nearest.unwrap_or_else(|| {
        let draw = |index: u64| roll(seen.unit.key, Purpose::Wander, u64::from(number) << 8 | index);
        let mut places =
            (0..16).map(|attempt| Vec2::new(draw(2 * attempt), draw(2 * attempt + 1)) * defs.arena.size);
        places.find(|&place| seen.ground().has_room(place, seen.body.radius)).unwrap_or(from)
    })
}
