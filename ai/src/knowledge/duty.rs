//! A spawn's `duty`, and where it wants a unit just now.

use serde::{Deserialize, Serialize};
use skirmish_sim::{
    DoorId, Ticks, UnitId, Vec2,
    defs::Who,
    geometry::{Footprint, Pose, nearest_on_segment},
    heading,
};

use super::{
    actor::Actor,
    enemies::Enemy,
    failures::{Failure, Failures},
    names::Landmark,
};

/// Metres from a stop of its route at which it has got there, and the same when others are in its way.
const AT_STOP: [f32; 2] = [0.5, 2.0];
/// Metres from a later leg of its route within which it takes that up.
const ON_THE_LEG: f32 = 4.0;
/// Metres from its ward's body, or from a shared post, at which a guard stands.
const GUARD_GAP: f32 = 1.8;
/// The degrees to either side of their ward's facing at which the first two guards stand, and on to the next two.
const GUARD_BEARINGS: [f32; 2] = [35.0, 42.0];
/// Seconds ahead of a moving ward that its guards aim for, so that they keep abreast.
const KEEPING_UP: f32 = 0.8;
/// Metres inside an area that it goes, so that a nudge does not put it out.
const WELL_INSIDE: f32 = 1.0;
/// Metres beyond its leash at which it gives up the enemy that has led it there.
const OVERSTEP: f32 = 1.0;
/// Metres from where its quarry should be at which it knows that it is not there.
const NOT_HERE: f32 = 2.0;
/// The concern for an enemy at the end of its leash, for one who is not its quarry, and for one beyond its leash.
const AT_THE_EDGE: f32 = 0.4;
const BYSTANDER: f32 = 0.3;
const OUT_OF_BOUNDS: f32 = 0.02;

#[derive(Clone, Debug)]
pub struct Duty {
    pub task: Task,
    /// How far it goes after an enemy: from what it guards, or else from itself. Infinite for no limit.
    pub leash: f32,
}

#[derive(Clone, Debug)]
pub enum Task {
    /// Also `escort`.
    Guard(Landmark),
    Patrol {
        route: Vec<Vec2>,
        pause: Ticks,
    },
    /// By way of some stops.
    Reach(Footprint, Vec<Vec2>),
    Destroy(Who),
}

/// A closed door on the shortest way to where a unit is bound.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Barrier {
    pub door: DoorId,
    /// A place just before it.
    pub threshold: Vec2,
    /// The seconds that breaking it would save. 0 if it can't be broken.
    pub gain: f32,
    /// There is no way round.
    pub is_only_way: bool,
}

/// How a unit is getting on with its duty. With none, that is to stand where it entered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Errand {
    home: Pose,
    /// The stop of its route that it is bound for, and when it got there.
    stop: Option<(usize, Option<Ticks>)>,
    /// Where it takes its quarry to be.
    lead: Option<Vec2>,
    /// Where its duty wants it, and facing which way. `None` once there is nothing left to do.
    pub post: Option<Pose>,
    /// The ground that its leash is tied to, and its length.
    tether: Option<(Footprint, f32)>,
}

impl Errand {
    pub fn new(home: Pose) -> Self {
        Self { home, stop: None, lead: None, post: Some(home), tether: None }
    }

    /// `target` is the enemy that it is set on, and `jammed` whether others hold it up or stand where it is going.
    pub fn update(
        &mut self,
        duty: Option<&Duty>,
        me: &Actor,
        enemies: &[Enemy],
        (target, jammed): (Option<UnitId>, bool),
        failures: &mut Failures,
    ) {
        let Some(duty) = duty else { return (self.post, self.tether) = (Some(self.home), None) };
        let (onward, itself) = (|at| Pose { at, facing: me.body.facing }, Footprint::point(me.here()));
        let is_at = |stop: Vec2| {
            stop.distance(me.here())
                < AT_STOP[usize::from(jammed || !me.ground().has_room(stop, me.body.radius))]
                || failures.is_fresh(Failure::DeadEnd(stop), me)
        };
        let orders = match &duty.task {
            Task::Guard(Landmark::Ground(ground)) => Some((self.post_on(ground, me), ground.clone())),
            Task::Guard(Landmark::Units(who)) => beside_ward(who, me),
            Task::Patrol { route, pause } => Some((onward(self.next_stop(route, *pause, me, is_at)), itself)),
            Task::Reach(ground, via) => {
                Some((onward(self.on_the_way(via, ground.inward(me.here(), WELL_INSIDE), me, is_at)), itself))
            }
            Task::Destroy(who) => self.quarry(who, me, enemies).map(|at| (onward(at), itself)),
        };
        (self.post, self.tether) = orders.map(|(post, ground)| (post, (ground, duty.leash))).unzip();
        if self.slack(me.here()) < -OVERSTEP
            && let Some(enemy) = enemies.iter().find(|enemy| Some(enemy.unit) == target)
        {
            failures.note(Failure::Unreachable(enemy.unit, enemy.position), me.now);
        }
    }

    /// The metres of leash that are left at a place.
    #[inline]
    pub fn slack(&self, at: Vec2) -> f32 {
        self.tether.as_ref().map_or(f32::INFINITY, |(ground, leash)| leash - ground.nearest(at).distance(at))
    }

    /// Whether its duty lets it go after an enemy. It is given its weapon's reach more for one that it is after.
    pub fn allows(&self, duty: &Duty, me: &Actor, enemy: &Enemy, is_current: bool) -> bool {
        duty.is_quarry(me, enemy)
            || self.slack(enemy.position) >= -f32::from(is_current) * me.profile.melee_reach
    }

    /// How much its duty cares about an enemy, up to 1.
    pub fn concern(&self, duty: &Duty, me: &Actor, enemy: &Enemy, is_current: bool) -> f32 {
        match &duty.task {
            _ if self.post.is_none() || duty.is_quarry(me, enemy) => 1.0,
            _ if enemy.distance > me.profile.range && !self.allows(duty, me, enemy, is_current) => {
                OUT_OF_BOUNDS
            }
            Task::Guard(_) if duty.leash > 0.0 => {
                AT_THE_EDGE + (1.0 - AT_THE_EDGE) * (self.slack(enemy.position) / duty.leash).clamp(0.0, 1.0)
            }
            Task::Destroy(_) => BYSTANDER,
            Task::Guard(_) | Task::Patrol { .. } | Task::Reach(..) => 1.0,
        }
    }

    fn post_on(&self, ground: &Footprint, me: &Actor) -> Pose {
        if ground.contains(self.home.at) {
            return self.home;
        }
        let is_shared = me.defs()[me.unit.spawn].in_all() != 1;
        let aside = if is_shared { bearing(me, self.home.facing) * GUARD_GAP } else { Vec2::ZERO };
        let at = ground.centre() + aside;
        Pose { at: if ground.span(0.0) > 0.0 { ground.inward(at, WELL_INSIDE) } else { at }, ..self.home }
    }

    fn next_stop(&mut self, route: &[Vec2], pause: Ticks, me: &Actor, is_at: impl Fn(Vec2) -> bool) -> Vec2 {
        let away = |stop: &usize| route[*stop].distance(me.here());
        let nearest = || (0..route.len()).min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(0);
        let (stop, arrived) =
            self.stop.filter(|stop| stop.0 < route.len()).unwrap_or_else(|| (nearest(), None));
        let arrived = arrived.or(is_at(route[stop]).then_some(me.now));
        let legs = [route.len() - 1, 0, 1].map(|step| route[(stop + step) % route.len()]);
        let goes_on = arrived.map_or(has_passed(me.here(), legs), |arrived| me.now - arrived >= pause);
        let (stop, arrived) = if goes_on { ((stop + 1) % route.len(), None) } else { (stop, arrived) };
        self.stop = Some((stop, arrived));
        if arrived.is_some() { me.here() } else { route[stop] }
    }

    /// The stop that it is bound for on the way to `end`, until it has passed them all.
    fn on_the_way(&mut self, via: &[Vec2], end: Vec2, me: &Actor, is_at: impl Fn(Vec2) -> bool) -> Vec2 {
        let (stop, at) = (self.stop.map_or(0, |stop| stop.0), |stop: usize| *via.get(stop).unwrap_or(&end));
        let before = stop.checked_sub(1).map_or(self.home.at, at);
        let goes_on =
            stop < via.len() && (is_at(at(stop)) || has_passed(me.here(), [before, at(stop), at(stop + 1)]));
        let stop = stop + usize::from(goes_on);
        self.stop = Some((stop, None));
        at(stop)
    }

    /// Where it last knew its quarry to be. Whenever it finds nobody there, it is told again.
    fn quarry(&mut self, who: &Who, me: &Actor, enemies: &[Enemy]) -> Option<Vec2> {
        let known = enemies.iter().find(|enemy| me.is_called(enemy.unit, who)).map(|enemy| enemy.position);
        let lead = self.lead.filter(|at| at.distance(me.here()) >= NOT_HERE && me.is_any_left(who));
        self.lead = known.or(lead).or_else(|| me.tip_off(who));
        self.lead
    }
}

/// Whether a fight has carried it past the middle one of three stops, so that the leg after that is the nearer.
fn has_passed(here: Vec2, [before, stop, after]: [Vec2; 3]) -> bool {
    let off = |to: Vec2| here.distance(nearest_on_segment(here, stop, to));
    off(after) < ON_THE_LEG && off(after) + AT_STOP[1] < off(before)
}

impl Duty {
    fn is_quarry(&self, me: &Actor, enemy: &Enemy) -> bool {
        matches!(&self.task, Task::Destroy(who) if me.is_called(enemy.unit, who))
    }

    pub fn has_goal(&self) -> bool {
        matches!(self.task, Task::Reach(..) | Task::Destroy(_))
    }

    pub fn has_quarry(&self) -> bool {
        matches!(self.task, Task::Destroy(_))
    }

    /// Whether it keeps a unit on the move.
    pub fn is_a_journey(&self) -> bool {
        matches!(self.task, Task::Reach(..) | Task::Patrol { .. })
    }

    pub fn is_escort(&self) -> bool {
        matches!(self.task, Task::Guard(Landmark::Units(_)))
    }

    pub fn is_guard(&self) -> bool {
        matches!(self.task, Task::Guard(_))
    }
}

/// Its own direction from what it guards. Guards that were spawned together take different ones.
fn bearing(me: &Actor, ahead: Vec2) -> Vec2 {
    let (pair, side) = (me.id.0 % 8 / 2, if me.id.0.is_multiple_of(2) { 1.0 } else { -1.0 });
    ahead.rotate(heading(side * (GUARD_BEARINGS[0] + GUARD_BEARINGS[1] * pair as f32)))
}

fn beside_ward(who: &Who, me: &Actor) -> Option<(Pose, Footprint)> {
    let away = |at: Vec2| at.distance_squared(me.here());
    let wards = me.allies_called(who).take(Landmark::MOST_ASKED).map(|ward| ward.1);
    let ward = wards.min_by(|a, b| away(a.position).total_cmp(&away(b.position)))?;
    let out = bearing(me, ward.facing);
    let wanted = ward.velocity * KEEPING_UP + out * (ward.radius + GUARD_GAP);
    // In a passage it keeps to the ward's side of the wall.
    let touch =
        me.ground().sweep(ward.position, wanted, me.body.radius, skirmish_sim::terrain::Barriers::Walking);
    let at = ward.position + wanted * touch.map_or(1.0, |touch| touch.share);
    Some((Pose { at, facing: (out + ward.facing).normalize_or(out) }, Footprint::point(ward.position)))
}
