//! Spotting bad habits in one unit: getting stuck, dithering, and being held helpless.

use skirmish_ai::Choice;
use skirmish_sim::{
    Sim, Ticks, UnitId, Vec2,
    defs::Rules,
    intent::Movement,
    unit::{Activity, Body, Unit},
};

/// The times that define the habits, in a world's ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    /// How often units are checked for being stuck.
    pub glance: Ticks,
    second: Ticks,
    /// A choice that is held for longer than this is no flip.
    flip: Ticks,
    /// A gap between stuns of no more than this is too short to do anything in.
    respite: Ticks,
    stun_lock: Ticks,
}

impl Timing {
    pub fn new(rules: &Rules) -> Self {
        let [glance, second, flip, respite, stun_lock] =
            [0.5, 1.0, 2.0, 0.25, 3.0].map(|time| rules.ticks(time));
        Self { glance, second, flip, respite, stun_lock }
    }
}

/// More of a habit that is going on.
#[derive(Debug, PartialEq)]
pub(super) struct Episode {
    pub start: Ticks,
    /// The ticks of it that have not been reported before.
    pub new: Ticks,
}

/// Stuck is meaning to move, and getting nowhere for a second or more.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Headway {
    /// Where it has been since `since`, while it meant to move.
    anchor: Option<Vec2>,
    since: Ticks,
    counted: Ticks,
}

impl Headway {
    pub fn glance(&mut self, sim: &Sim, id: UnitId, timing: Timing) -> Option<Episode> {
        let (body, unit, now) = (&sim.bodies()[id.index()], &sim.units()[id.index()], sim.tick());
        let pace = intended_pace(sim, body, unit);
        // A fifth of a second's walk, so that a slow creature is not taken for a stuck one.
        let nowhere = (pace * 0.2).min(0.3);
        if self.anchor.is_none_or(|anchor| anchor.distance_squared(body.position) >= nowhere * nowhere) {
            *self = Self { anchor: (pace > 0.0).then_some(body.position), since: now, counted: now };
            return None;
        }
        (now - self.since >= timing.second)
            .then(|| Episode { start: self.since, new: now - std::mem::replace(&mut self.counted, now) })
    }
}

/// The metres a second at which a unit wants to be moving.
fn intended_pace(sim: &Sim, body: &Body, unit: &Unit) -> f32 {
    if !matches!(unit.activity, Activity::Ready | Activity::Guarding) {
        return 0.0;
    }
    let beyond = |goal: Vec2, near: f32| f32::from(goal.distance_squared(body.position) > near * near);
    unit.speed
        * match unit.intent.movement {
            Movement::Stay => 0.0,
            Movement::Along(direction) => direction.length().min(1.0),
            Movement::To { then, .. } => beyond(then, body.radius + 0.3),
            Movement::Follow { unit, distance } => {
                let other = &sim.bodies()[unit.index()];
                beyond(other.position, distance.max(body.radius + other.radius) + 0.3)
            }
        }
}

/// Dithering is going back to a choice just left, twice or more in a row, with nothing done in between.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wavering {
    /// The latest changes of mind, newest first: to what, when and where.
    recent: [Option<(Option<Choice>, Ticks, Vec2)>; 3],
    returns: u32,
    start: Ticks,
    counted: Ticks,
}

impl Wavering {
    /// The unit did something, so whatever changes of mind led to it were not idle.
    #[inline]
    pub fn acted(&mut self) {
        (self.recent, self.returns) = ([None; 3], 0);
    }

    pub fn changed(
        &mut self,
        choice: Option<Choice>,
        now: Ticks,
        at: Vec2,
        speed: f32,
        timing: Timing,
    ) -> Option<Episode> {
        let quick = self.recent[0].is_some_and(|(_, tick, _)| now - tick <= timing.flip);
        if !quick {
            self.acted();
        }
        // Swapping between two ways of going to the same place still gets the unit there.
        let idle_since = self.recent[1..].iter().flatten().find(|(earlier, ..)| *earlier == choice).filter(
            |(_, tick, place)| place.distance(at) <= speed * (now - tick) as f32 / timing.second as f32 / 3.0,
        );
        match idle_since {
            Some(&(_, tick, _)) if self.returns == 0 => {
                (self.returns, self.start, self.counted) = (1, tick, tick.max(self.counted))
            }
            Some(_) => self.returns += 1,
            None => self.returns = 0,
        }
        self.recent = [Some((choice, now, at)), self.recent[0], self.recent[1]];
        (self.returns >= 2)
            .then(|| Episode { start: self.start, new: now - std::mem::replace(&mut self.counted, now) })
    }
}

/// A run of stuns with no time to act between them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Helpless {
    pub start: Ticks,
    until: Ticks,
    hits: u32,
}

impl Helpless {
    /// Returns the run before this one, if this stun starts a new run.
    pub fn stunned(&mut self, now: Ticks, ticks: Ticks, timing: Timing) -> Option<Self> {
        let until = now.saturating_add(ticks);
        if self.until > 0 && now <= self.until.saturating_add(timing.respite) {
            self.until = self.until.max(until);
            return None;
        }
        Some(std::mem::replace(self, Self { start: now, until, hits: 0 }))
    }

    #[inline]
    pub fn hit(&mut self, now: Ticks) {
        self.hits += u32::from(now > self.start && now <= self.until);
    }

    pub fn length(self, now: Ticks) -> Ticks {
        self.until.min(now) - self.start
    }

    /// Helpless for long, and hit again and again meanwhile.
    pub fn is_stun_lock(self, now: Ticks, timing: Timing) -> bool {
        self.length(now) >= timing.stun_lock && self.hits >= 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks counted as dithering when a unit of speed 3 changes its mind every `hold` ticks.
    fn dithered(options: &[u16], hold: Ticks, metres_a_change: f32) -> Ticks {
        let (mut wavering, timing) = (Wavering::default(), Timing::new(&Rules::default()));
        let changes = options.iter().zip(0..).filter_map(|(&option, n)| {
            let at = Vec2::new(n as f32 * metres_a_change, 0.0);
            wavering.changed(Some(Choice { option, target: None }), n * hold, at, 3.0, timing)
        });
        changes.map(|episode| episode.new).sum()
    }

    #[test]
    fn only_quick_returns_that_get_nowhere_are_dithering() {
        assert_eq!(dithered(&[0, 1, 0, 1, 0], 30, 0.0), 120);
        assert_eq!(dithered(&[0, 1, 2, 0, 1], 30, 0.0), 120);
        assert_eq!(dithered(&[0, 1, 0, 2, 3], 30, 0.0), 0, "one second thought");
        assert_eq!(dithered(&[0, 1, 0, 1, 0], 300, 0.0), 0, "each choice was held");
        assert_eq!(dithered(&[0, 1, 0, 1, 0], 30, 1.5), 0, "it was on its way");
    }

    #[test]
    fn stuns_with_no_time_between_them_are_one_run() {
        let (mut helpless, timing) = (Helpless::default(), Timing::new(&Rules::default()));
        helpless.stunned(10, 100, timing);
        assert!(helpless.stunned(115, 100, timing).is_none());
        helpless.hit(50);
        assert!(!helpless.is_stun_lock(999, timing));
        helpless.hit(150);
        assert!(helpless.is_stun_lock(999, timing) && !helpless.is_stun_lock(160, timing));
        assert_eq!(helpless.stunned(300, 10, timing).map(|run| run.length(300)), Some(205));
    }
}
