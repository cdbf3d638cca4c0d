//! How dangerous a place is, and a way: the one estimate that place queries and cautious paths share.

use std::cell::Cell;

use arrayvec::ArrayVec;
use skirmish_sim::{Vec2, defs::Cone, greater};
use wide::f32x4;

use super::hazards::{INSIDE, harm_at};
use crate::{
    knowledge::{Actor, Enemy, FAR, MOST_ENEMIES, TINY},
    movement::{Navigator, Toll, along},
};

/// Seconds for which an enemy is taken to keep coming. Its threat fades over the ground that it covers in them.
const LOOK_AHEAD: f32 = 1.0;
/// The least metres over which a threat fades, for an enemy that can't move.
const LEAST_FADE: f32 = 0.5;
/// What is left of an enemy's threat where it would first have to notice the unit and turn.
const UNWATCHED: f32 = 0.25;
/// The damage a second that merely being in an enemy's view counts for, along a way.
const BEING_SEEN: f32 = 1.0;
/// Seconds that a `caution` of 1 would walk to save all the health that it has.
const CAUTION_SECONDS: f32 = 10.0;
/// The share of a body's height that its silhouette is wide, on average.
const SLENDERNESS: f32 = 0.25;

struct Threat<'a> {
    position: Vec2,
    /// Zero if it is not known.
    facing: Vec2,
    eye: f32,
    vision: &'a [Cone],
    /// Metres over which its threat fades beyond its reach.
    fade: f32,
    /// From its centre to the unit's.
    reach: f32,
    melee_rate: f32,
    range: f32,
    shot_rate: f32,
    /// The standard deviation of its shots, for each metre of range.
    scatter: f32,
}

/// What one enemy could do to the unit at a place.
#[derive(Clone, Copy, Default)]
struct Menace {
    rate: f32,
    in_reach: bool,
    watched: bool,
}

pub struct Danger<'a> {
    me: &'a Actor<'a>,
    threats: ArrayVec<Threat<'a>, MOST_ENEMIES>,
    /// The journeys to a query's candidates share one search.
    search: Cell<Option<u64>>,
}

/// A walk to a place.
#[derive(Clone, Copy, Debug)]
pub struct Journey {
    pub seconds: f32,
    /// The damage that it expects on the way.
    pub harm: f32,
}

impl<'a> Danger<'a> {
    pub fn new(me: &'a Actor, enemies: &[Enemy]) -> Self {
        let threat = |enemy: &Enemy| {
            let profile = enemy.profile;
            let shot = profile.shot.and_then(|attack| me.shot_of(attack));
            let spread = shot
                .map_or(0.0, |shot| shot.spread * shot.spread_factor / enemy.creature(me).skill.max(TINY));
            Threat {
                position: enemy.position,
                facing: enemy.facing,
                eye: enemy
                    .body()
                    .map_or(enemy.form.height * super::cover::EYE_LEVEL, |body| body.eye_height()),
                vision: &enemy.creature(me).vision,
                fade: (enemy.form.speed * LOOK_AHEAD).max(LEAST_FADE),
                reach: profile.melee_reach + me.body.radius,
                melee_rate: profile.melee_rate,
                range: profile.range,
                shot_rate: profile.shot_rate,
                // Half of the cone's radius, which is half of its angle.
                scatter: spread.to_radians() / 4.0,
            }
        };
        let fighting = enemies.iter().filter(|enemy| enemy.body().is_none_or(|body| !body.disengaging));
        Self { me, threats: fighting.map(threat).collect(), search: Cell::new(None) }
    }

    #[inline]
    fn menace(&self, threat: &Threat, at: Vec2, height: f32) -> Menace {
        let offset = at - threat.position;
        let distance = offset.length();
        let within = |reach: f32| (1.0 - (distance - reach) / threat.fade).clamp(0.0, 1.0);
        let (melee, shot) =
            (threat.melee_rate * within(threat.reach), threat.shot_rate * within(threat.range));
        let in_view = |haze: f32| {
            let holds = |cone: &Cone| {
                threat.facing == Vec2::ZERO
                    || cone.angle.holds_at(threat.facing.rotate(cone.offset), offset, distance)
            };
            threat.vision.iter().any(|cone| distance <= cone.radius * haze && holds(cone))
        };
        if melee + shot == 0.0 && !in_view(1.0) {
            return Menace::default();
        }
        let showing = height - self.me.ground().shadow(threat.position, threat.eye, at);
        if showing <= 0.0 {
            return Menace { rate: melee * UNWATCHED, ..Menace::default() };
        }
        let haze = self.me.rules().concealment[self.me.concealment_between(threat.position, at) as usize];
        let (watched, deviation) = (in_view(haze.sight), threat.scatter * haze.spread * distance);
        let spans = f32x4::from_array([SLENDERNESS * self.me.form.height, showing, 0.0, 0.0]);
        let [across, upward, ..] = shares_within(spans, deviation).to_array();
        let chance = across * upward;
        Menace {
            rate: melee.max(shot * chance) * if watched { 1.0 } else { UNWATCHED },
            in_reach: (melee > 0.0 && distance <= threat.reach) || (shot > 0.0 && distance <= threat.range),
            watched,
        }
    }

    fn menaces(&self, at: Vec2, height: f32) -> impl Iterator<Item = Menace> {
        self.threats.iter().map(move |threat| self.menace(threat, at, height))
    }

    /// The damage a second that a body of this height would take at a place. A blast counts in full.
    pub fn at(&self, at: Vec2, height: f32) -> f32 {
        self.menaces(at, height).map(|menace| menace.rate).sum::<f32>() + harm_at(self.me, at, INSIDE)
    }

    /// How many enemies could hit it there.
    pub fn exposure(&self, at: Vec2, height: f32) -> f32 {
        self.menaces(at, height).filter(|menace| menace.in_reach).count() as f32
    }

    /// [`Self::at`] for one who walks there, with what being seen counts for.
    fn in_passing(&self, at: Vec2) -> f32 {
        self.menaces(at, self.me.form.height)
            .map(|menace| menace.rate + BEING_SEEN * f32::from(menace.watched))
            .sum::<f32>()
            + harm_at(self.me, at, INSIDE)
    }

    /// What a metre at a place costs a unit with this caution, in metres more.
    pub fn toll(&self, at: Vec2, caution: f32) -> f32 {
        caution * CAUTION_SECONDS * self.in_passing(at) / self.me.body.health.max(TINY)
    }

    /// Hands over the way that a unit with this caution would take to a place, if there is one. Every call must
    /// give the same caution.
    pub fn way<T>(
        &self,
        navigator: Navigator,
        to: Vec2,
        caution: f32,
        take: impl FnOnce(&[Vec2]) -> T,
    ) -> Option<T> {
        let at = &|at| self.toll(at, caution);
        let toll = (caution > 0.0 && !self.threats.is_empty()).then_some(Toll { at, search: &self.search });
        navigator.find(self.me, to, toll, take)
    }

    /// What that way takes.
    pub fn journey(&self, navigator: Navigator, to: Vec2, caution: f32, with_harm: bool) -> Option<Journey> {
        let me = self.me;
        self.way(navigator, to, caution, |path| {
            let (mut from, mut metres, mut harm) = (me.here(), 0.0, 0.0);
            for &next in path.iter().rev() {
                metres += from.distance(next);
                harm += if with_harm { along(from, next, |at| self.in_passing(at)) } else { 0.0 };
                from = next;
            }
            let speed = me.form.speed.max(TINY);
            Journey { seconds: (metres / speed).min(FAR - 1.0), harm: harm / speed }
        })
    }
}

/// The share of a normal distribution that falls within each span round its middle, to a few per cent.
#[inline]
pub fn shares_within(spans: f32x4, deviation: f32) -> f32x4 {
    /// The height of a standard normal distribution at its middle.
    const PEAK: f32 = 0.399;
    let narrow = spans * (PEAK / greater(deviation, TINY));
    let square = narrow * narrow;
    narrow / (1.0 + square * square).sqrt().sqrt()
}
