//! Stepping round other bodies, and out of jams.

use arrayvec::ArrayVec;
use skirmish_sim::{UnitId, Vec2, unit::Body};

use super::queue::Queue;
use crate::knowledge::{Actor, Allies, Enemy};

/// Metres ahead that a walker minds other bodies.
const LOOK_AHEAD: f32 = 2.5;
/// How many of the nearest it minds. Allies are more often in the way.
const ENEMIES_MINDED: usize = 3;
const ALLIES_MINDED: usize = 5;
/// The share of its melee reach that it likes between itself and an ally as they close in.
const ELBOW_ROOM: f32 = 0.9;
/// An ally nearer than this many metres pushes no harder for it.
const LEAST_DISTANCE: f32 = 0.01;
/// How hard it leans away from a crowding ally: all the way, for one 40% inside its elbow room.
const LEAN: f32 = 2.5;
/// A slighter lean is not worth leaving the straight line for.
const LEAST_LEAN: f32 = 0.1;
/// A body that goes its way at this share of its own speed will be gone by the time that it gets there.
const LEAVING: f32 = 0.6;
/// In a jam, it tries the other side after this many thinks.
const PATIENCE: u8 = 8;
/// How widely it passes a body: closely if it can, else wide enough to clear a second one.
const BERTHS: [f32; 2] = [1.0, 2.2];
/// Metres of air that it leaves as it passes.
const PASSING_ROOM: f32 = 0.15;

#[derive(Clone, Copy)]
struct Neighbour {
    unit: UnitId,
    at: Vec2,
    velocity: Vec2,
    radius: f32,
}

/// The bodies near a unit that it may have to walk round.
#[derive(Default)]
pub struct Crowd {
    bodies: ArrayVec<Neighbour, { ENEMIES_MINDED + ALLIES_MINDED }>,
    /// Which way to lean, and how hard, to leave allies room to swing.
    elbow_room: Vec2,
    pub(super) queue: Option<Queue>,
}

impl Crowd {
    pub fn around(me: &Actor, enemies: &[Enemy], allies: &Allies, queue: Option<Queue>) -> Self {
        let near = LOOK_AHEAD + 2.0 * me.body.radius;
        let enemies = enemies.iter().take_while(|enemy| enemy.distance < near);
        let enemies = enemies.filter_map(|enemy| Some((enemy.unit, enemy.body()?))).take(ENEMIES_MINDED);
        let friends = allies.within(near).iter().map(|ally| (ally.unit(), me.look(ally))).take(ALLIES_MINDED);
        let neighbour = |(unit, body): (UnitId, &Body)| Neighbour {
            unit,
            at: body.position,
            velocity: body.velocity,
            radius: body.radius,
        };
        let room = 2.0 * me.body.radius + ELBOW_ROOM * me.profile.melee_reach;
        let lean = allies.within(room).iter().map(|ally| {
            (me.here() - ally.position) / ally.distance.max(LEAST_DISTANCE) * (1.0 - ally.distance / room)
        });
        Self {
            queue,
            bodies: enemies.chain(friends).map(neighbour).collect(),
            elbow_room: if me.rules().friendly_fire { lean.sum() } else { Vec2::ZERO },
        }
    }

    /// A step toward `goal` that also opens out from allies at its side, if any crowd it.
    pub(super) fn fan_out(&self, me: &Actor, goal: Vec2) -> Option<Vec2> {
        let (from, radius, ground) = (me.here(), me.body.radius, me.ground());
        let way = (goal - from).try_normalize()?;
        let lean = (LEAN * way.perp_dot(self.elbow_room)).clamp(-1.0, 1.0);
        let step = from + (way + way.perp() * lean).clamp_length_max(goal.distance(from));
        (lean.abs() > LEAST_LEAN && ground.is_open(from, step, radius) && ground.is_open(step, goal, radius))
            .then_some(step)
    }

    /// A place beside the first body that stands between a walker and `goal`, if one does. `jammed` is for how
    /// many thinks it has been held up.
    pub(super) fn detour(
        &self,
        me: &Actor,
        goal: Vec2,
        stop_short: f32,
        ignore: Option<UnitId>,
        jammed: u8,
    ) -> Option<Vec2> {
        let (from, radius) = (me.here(), me.body.radius);
        let way = (goal - from).try_normalize()?;
        let length = (goal.distance(from) - stop_short).min(LOOK_AHEAD);
        let in_the_way = self.bodies.iter().filter(|other| {
            let (along, across) = (way.dot(other.at - from), way.perp_dot(other.at - from));
            let leaving = other.velocity.dot(way) > LEAVING * me.unit.speed;
            Some(other.unit) != ignore
                && !leaving
                && along > 0.0
                && along < length + radius
                && across.abs() < radius + other.radius
        });
        let first =
            in_the_way.min_by(|a, b| a.at.distance_squared(from).total_cmp(&b.at.distance_squared(from)))?;
        let across = way.perp_dot(first.at - from);
        let nearer = if across == 0.0 { me.handedness() } else { -across.signum() };
        let side = if (jammed / PATIENCE).is_multiple_of(2) { nearer } else { -nearer };
        let toward = (first.at - from).normalize_or(way);
        // Once it is almost level with the body, the place beside it lies round its back, and may be taken. Bound for a
        // place, it then edges past, or it would turn back each time. To close on a unit, the other side does as well.
        let asides = [Some(toward.perp()), ignore.is_none().then(|| way.perp()), Some(-toward.perp())];
        let mut places = BERTHS.into_iter().flat_map(|berth| {
            let width = side * berth * (radius + first.radius + PASSING_ROOM);
            asides.into_iter().flatten().map(move |aside| first.at + aside * width)
        });
        places.find(|&place| {
            let free = self.bodies.iter().all(|other| other.at.distance(place) >= radius + other.radius);
            free && me.ground().has_room(place, radius) && me.ground().is_open(from, place, radius)
        })
    }
}
