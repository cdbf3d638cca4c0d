//! Getting out of a blow's way on foot. An attacker can follow during its wind-up but cannot turn, so the right
//! few steps often do what a dash does, and leave the unit at hand for the counter.

use arrayvec::ArrayVec;
use skirmish_sim::{
    AttackId, Vec2,
    geometry::Pose,
    observation::{ATTENTION, Tell},
    terrain::Barriers,
    unit::{Activity, Body, Phase, Swing},
};
use wide::f32x4;

use super::{attacks::HOLD, swings::clearance};
use crate::knowledge::{Actor, Allies, Enemy, Means};

/// How many of the nearest enemies' blows are minded.
const MINDED: usize = 4;
/// Metres by which a blow must miss to count as a sure miss.
const SPARE: f32 = 0.15;
/// The stages in which a chase is worked out, as the attacker's way bends with the unit's.
const STAGES: u8 = 3;
/// The chance that an enemy who could be starting a blow is doing so.
const LIKELY: f32 = 0.6;
/// The cosine and sine of 30°, from one way that it tries to the next.
const TURN: Vec2 = Vec2::new(0.866_025_4, 0.5);
const WAYS: usize = 12;
/// How many ways are worked out at once.
const LANES: usize = 4;
/// What a step is worth besides, in shares of the worst blow: for each metre that it ends from its enemy, for
/// ending behind that one, and for going on as it was.
const STRAYING: f32 = 0.04;
const BEHIND: f32 = 0.05;
const MOMENTUM: f32 = 0.03;
/// The shortest time for which a step is planned, in seconds.
const LEAST_TIME: f32 = 0.2;

/// A body that goes this many times its walking speed is dashing or being pushed, and has these seconds of it left.
const RUSHING: f32 = 1.3;
const RUSH_LEFT: f32 = 0.06;
/// Metres by which a target may yet turn out to be nearer, for each second that is left after the next think.
const DOUBT: f32 = 3.0;

/// Which blows a unit minds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Minding {
    /// The wind-ups that it has noticed.
    Seen,
    /// Also those that an enemy is in a position to start, or may have started unnoticed.
    Likely,
}

struct Threat {
    attack: AttackId,
    pose: Pose,
    /// The speed at which the attacker follows, and the distances at which it stops and at which the two touch.
    pace: f32,
    hold: f32,
    touching: f32,
    lands_in: f32,
    lasts: f32,
    harm: f32,
}

impl Threat {
    fn of(me: &Actor, enemy: &Enemy, minding: Minding) -> Option<Self> {
        let (body, profile) = (enemy.body()?, enemy.profile);
        let unnoticed = |free_in: f32| {
            let attack = profile.quickest.filter(|_| minding == Minding::Likely && enemy.faces())?;
            let windup = me.worth(attack).windup;
            let head_start =
                if free_in > 0.0 { 0.0 } else { me.seconds(me.creature.reaction).min(windup) / 2.0 };
            Some((attack, free_in + windup - head_start, LIKELY))
        };
        let (attack, lands_in, chance) = match enemy.tell(me) {
            Tell::WindingUp { attack, lands_in } => (attack, me.seconds(lands_in), 1.0),
            Tell::Nothing => unnoticed(0.0)?,
            Tell::Occupied { free_in } if me.seconds(free_in) < me.rooted_for() + LEAST_TIME / 2.0 => {
                unnoticed(me.seconds(free_in))?
            }
            Tell::Occupied { .. } | Tell::Defending => return None,
        };
        let (worth, reach) = (me.worth(attack), me.book.reach(attack));
        let (pace, touching) = (enemy.form.speed * me.defs()[attack].mobility, me.body.radius + body.radius);
        let could_meet = enemy.distance < reach.extent + me.body.radius + (pace + me.unit.speed) * lands_in;
        (worth.means.any_of(Means::MELEE) && could_meet).then(|| Self {
            attack,
            pose: Pose { at: enemy.position, facing: body.facing },
            pace,
            hold: (HOLD * (reach.ahead + me.body.radius)).max(touching),
            touching,
            lands_in,
            lasts: me.seconds(reach.active),
            harm: chance * worth.damage.max(1.0),
        })
    }

    /// What it is expected to do to a unit that sets off at each of these velocities after `delay` seconds.
    fn harm_to(&self, me: &Actor, velocities: &[Vec2], delay: f32) -> [f32; LANES] {
        let lanes = |part: fn(&Vec2) -> f32| {
            f32x4::from_array(std::array::from_fn(|lane| velocities.get(lane).map_or(0.0, part)))
        };
        let [mut own, mut chaser] = [me.here(), self.pose.at].map(|at| at.to_array().map(f32x4::splat));
        let mut chase = |velocity: [f32x4; 2], time: f32| {
            let [x, y] = [0, 1].map(|axis| own[axis] + velocity[axis] * time - chaser[axis]);
            let distance = (x * x + y * y).sqrt();
            let (is_apart, inverse) = (distance.simd_gt(f32x4::ZERO), 1.0 / distance);
            let way = [is_apart.select(x * inverse, f32x4::ONE), is_apart & (y * inverse)];
            let gap = distance.fast_max(f32x4::splat(self.touching));
            let stride =
                (distance - self.hold).fast_max(f32x4::ZERO).fast_min(f32x4::splat(self.pace * time));
            own = [0, 1].map(|axis| chaser[axis] + way[axis] * gap);
            chaser = [0, 1].map(|axis| chaser[axis] + way[axis] * stride);
        };
        let (delay, velocity) = (delay.min(self.lands_in), [lanes(|it| it.x), lanes(|it| it.y)]);
        chase([f32x4::ZERO; 2], delay);
        (0..STAGES).for_each(|_| chase(velocity, (self.lands_in - delay) / f32::from(STAGES)));

        let mut harms = [0.0; LANES];
        for (lane, &velocity) in velocities.iter().enumerate() {
            let [own, at] = [own, chaser].map(|point| Vec2::from(point.map(|axis| axis.to_array()[lane])));
            let miss = |own| clearance(me.book, self.attack, Pose { at, ..self.pose }, own) - me.body.radius;
            let at_first = miss(own);
            let least =
                if at_first > 0.0 { at_first.min(miss(own + velocity * self.lasts)) } else { at_first };
            harms[lane] = self.harm * (1.0 - least / SPARE).clamp(0.0, 1.0);
        }
        harms
    }
}

/// A few steps, and what they are expected to save.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub to: Vec2,
    /// The share of the harm that it would take by standing still.
    pub saves: f32,
}

/// The steps that keep it safest, and of those the best for striking `enemy` afterwards. `None` if standing is safe.
pub fn best_footing(
    me: &Actor,
    enemy: &Enemy,
    enemies: &[Enemy],
    allies: &Allies,
    minding: Minding,
) -> Option<Footing> {
    let threats: ArrayVec<_, MINDED> =
        enemies.iter().take(MINDED).filter_map(|each| Threat::of(me, each, minding)).collect();
    let delay = me.rooted_for();
    let harms = |velocities: &[Vec2]| {
        let each = threats.iter().map(|threat| f32x4::from_array(threat.harm_to(me, velocities, delay)));
        each.fold(f32x4::ZERO, |sum, harm| sum + harm).to_array()
    };
    let standing = Some(harms(&[Vec2::ZERO])[0]).filter(|&harm| harm > 0.0)?;
    let time = threats.iter().map(|threat| threat.lands_in + threat.lasts - delay).fold(LEAST_TIME, f32::max);
    let (here, radius, speed) = (me.here(), me.body.radius, me.unit.speed);
    let neighbours = allies.within(speed * time + 2.0 * radius);
    let bystanders = enemies.iter().take(MINDED).filter(|other| other.unit != enemy.unit);
    let others: ArrayVec<_, { MINDED + ATTENTION }> = (bystanders.map(|other| other.position))
        .chain(neighbours.iter().map(|ally| ally.position))
        .filter(|other| other.distance(here) < speed * LEAST_TIME + 3.0 * radius)
        .collect();
    let ways = std::iter::successors(Some(-enemy.direction), |way| Some(way.rotate(TURN))).take(WAYS);
    let bumps = |way: Vec2, other: Vec2| {
        let along = (other - here).dot(way);
        (0.0..speed * LEAST_TIME + 2.0 * radius).contains(&along)
            & ((other - here).perp_dot(way).abs() < 1.5 * radius)
    };
    let ways: ArrayVec<_, WAYS> =
        ways.filter(|&way| !others.iter().any(|&other| bumps(way, other))).collect();
    let velocity_of = |&way: &Vec2| {
        let backwards = (-way.dot(me.body.facing)).max(0.0);
        way * speed * (1.0 - backwards * (1.0 - me.rules().backward_speed))
    };
    let velocities: ArrayVec<_, WAYS> = ways.iter().map(velocity_of).collect();
    let harms: ArrayVec<_, WAYS> = velocities.chunks(LANES).flat_map(harms).collect();
    let weighed = ways.iter().zip(&velocities).zip(&harms).filter_map(|((way, &velocity), harm)| {
        let (left, step) = (harm / standing, velocity * time);
        if left >= 1.0 || me.ground().sweep(here, step, radius, Barriers::Walking).is_some() {
            return None;
        }
        let (side, distance) = (here + step - enemy.position).normalize_and_length();
        let cost = left + STRAYING * distance + BEHIND * side.dot(enemy.facing)
            - MOMENTUM * way.dot(me.body.velocity) / speed;
        Some((cost, Footing { to: here + step, saves: 1.0 - left }))
    });
    weighed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, footing)| footing)
}

/// Whether the swing that it is winding up will touch no enemy, however it follows its target.
pub fn will_miss(me: &Actor, enemies: &[Enemy]) -> bool {
    let Activity::Attacking(Swing { phase: Phase::Windup, attack, aim, .. }) = me.unit.activity else {
        return false;
    };
    let Some(target) = aim.unit().filter(|_| me.worth(attack).means.any_of(Means::MELEE)) else {
        return false;
    };
    let (reach, left) = (me.book.reach(attack), me.seconds(me.unit.until.saturating_sub(me.now + 1)));
    // A dash or a push is soon over.
    let later = |body: &Body, speed: f32| {
        body.position
            + if body.velocity.length_squared() > RUSHING * RUSHING * speed * speed {
                body.velocity * left.min(RUSH_LEFT)
            } else {
                body.velocity * left
            }
    };
    let in_sight = || enemies.iter().take(MINDED + 1).filter_map(|enemy| Some((enemy, enemy.body()?)));
    let pushed = me.unit.push.remaining;
    let stride =
        me.unit.speed * me.defs()[attack].mobility * (left - me.seconds(me.unit.push.ticks)).max(0.0);
    let from = me.here() + if me.unit.push.ticks > 0 { pushed } else { Vec2::ZERO };
    let step = in_sight().find(|(enemy, _)| enemy.unit == target).map_or(Vec2::ZERO, |(enemy, body)| {
        let offset = later(body, enemy.form.speed) - from;
        offset.clamp_length_max((offset.length() - HOLD * (reach.ahead + body.radius)).clamp(0.0, stride))
    });
    let (pose, doubt) = (
        Pose { at: from + step, facing: me.body.facing },
        DOUBT * (left - me.seconds(me.book.think_period)).max(0.0),
    );
    let lasts = me.seconds(reach.active);
    in_sight().all(|(enemy, body)| {
        let at = later(body, enemy.form.speed);
        [at, at + body.velocity * lasts]
            .into_iter()
            .all(|at| clearance(me.book, attack, pose, at) > body.radius + doubt)
    })
}
