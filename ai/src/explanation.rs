//! What a unit chose, and why.

use skirmish_sim::{Ticks, UnitId, Vec2, intent::Movement, observation::Observation};

use crate::{
    inputs::{Appraisal, Input},
    movement::Route,
    places::Place,
    reason::Reason,
    utility::{Choice, Reasons},
};

/// That a unit thought in the last tick. Every think makes one, recorded or not.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub unit: UnitId,
    /// `None` if every option was closed.
    pub choice: Option<Choice>,
    pub score: f32,
    pub changed: bool,
    /// The unit is in a swing, stunned or busy, so what it chose has to wait.
    pub locked: bool,
}

/// One think in full. Making it never changes what is chosen.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub unit: UnitId,
    pub choice: Option<Choice>,
    /// The choice that got the commitment bonus.
    pub previous: Option<Choice>,
    pub reasons: Reasons<Input, Reason>,
    pub awareness: Awareness,
}

/// What a unit had in mind when it thought: for looking through its eyes.
#[derive(Clone, Debug, Default)]
pub struct Awareness {
    /// Enemies and allies in sight.
    pub sees: Vec<UnitId>,
    /// Units heard but not seen, and where.
    pub hears: Vec<(UnitId, Vec2)>,
    /// Enemies neither seen nor heard: where they were, and on which tick.
    pub remembers: Vec<(UnitId, Vec2, Ticks)>,
    /// The waypoints ahead.
    pub path: Vec<Vec2>,
    /// The places that the chosen action weighed (round a target, behind cover, to run to), with scores.
    pub places: Vec<(Vec2, f32)>,
    /// The outer radii of the close and the mid range band.
    pub bands: [f32; 2],
}

impl Awareness {
    pub(crate) fn of(it: &Appraisal, places: Vec<Place>) -> Self {
        let places = places.into_iter().map(|place| (place.at, place.score)).collect();
        let mut awareness = Self { places, bands: it.me.bands(), ..Self::default() };
        for enemy in &it.memory.enemies {
            if enemy.in_sight {
                awareness.sees.push(enemy.unit);
            } else if enemy.at == it.me.now {
                awareness.hears.push((enemy.unit, enemy.position));
            } else {
                awareness.remembers.push((enemy.unit, enemy.position, enemy.at));
            }
        }
        for ally in it.allies.all() {
            if it.me.sees(ally) {
                awareness.sees.push(ally.unit());
            } else {
                awareness.hears.push((ally.unit(), ally.position));
            }
        }
        awareness
    }

    pub(crate) fn note_path(&mut self, route: &Route, movement: Movement) {
        self.path.extend(route.waypoints());
        if let (true, Movement::To { first, then }) = (self.path.is_empty(), movement) {
            self.path.extend([first, then]);
            self.path.dedup();
        }
    }
}

/// Which thinks to explain in full. Explaining is slow, and costs nothing when off.
#[derive(Clone, Debug, Default)]
pub struct Explain {
    /// Every think of these units, by [`UnitId`]. Units beyond the end of the list are not included.
    pub always: Vec<bool>,
    /// For these units: each think that changes the choice, and one in each `period`.
    pub changes: Vec<bool>,
    /// 0 is no periodic thinks.
    pub period: Ticks,
}

impl Explain {
    #[inline]
    pub(crate) fn wants(&self, seen: &Observation, changed: bool) -> bool {
        let listed = |list: &[bool]| list.get(seen.id.index()).copied().unwrap_or(false);
        let periodic = || self.period > 0 && seen.now % self.period < seen.book.rules().think_period();
        listed(&self.always) || (listed(&self.changes) && (changed || periodic()))
    }
}
