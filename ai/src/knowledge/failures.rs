//! What a unit has lately tried in vain, so that it does not try again at once.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Ticks, UnitId, Vec2, observation::Observation};

/// How many failures it bears in mind: one for each enemy that it attends to, and a few more.
const MOST: usize = 10;
/// Metres within which a place counts as the one that there was no way to, and a unit as not having moved.
const SAME_PLACE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// There was no way to this unit, where it stood.
    Unreachable(UnitId, Vec2),
    /// There is no way to this place.
    DeadEnd(Vec2),
    /// It ran, and there was no way out.
    Cornered,
    /// It came to where an enemy had been, and found nobody.
    LostTrail,
}

impl Failure {
    /// Seconds for which it is borne in mind.
    fn lasts(self) -> f32 {
        match self {
            // Only cover that falls can open a way, and that is seldom.
            Self::Unreachable(..) | Self::DeadEnd(_) => 30.0,
            // Long enough for an exchange of blows.
            Self::Cornered => 3.0,
            // Long enough for most to turn right round.
            Self::LostTrail => 2.0,
        }
    }

    #[inline]
    fn covers(self, other: Self) -> bool {
        if let (Self::DeadEnd(place), Self::DeadEnd(at)) = (self, other) {
            place.distance(at) < SAME_PLACE
        } else if let (Self::Unreachable(unit, place), Self::Unreachable(same, at)) = (self, other) {
            unit == same && place.distance(at) < SAME_PLACE
        } else {
            self == other
        }
    }
}

/// Failures and when they were, the oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Failures(Vec<(Failure, Ticks)>);

impl Failures {
    pub fn note(&mut self, failure: Failure, now: Ticks) {
        self.0.retain(|known| !known.0.covers(failure));
        if self.0.len() == MOST {
            self.0.remove(0);
        }
        self.0.push((failure, now));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Forgets where there was no way to, as a door has opened.
    pub fn reconsider_ways(&mut self) {
        self.0.retain(|known| !matches!(known.0, Failure::Unreachable(..) | Failure::DeadEnd(_)));
    }

    /// The ticks since it last happened.
    #[inline]
    pub fn age(&self, failure: Failure, now: Ticks) -> Option<Ticks> {
        self.0.iter().rfind(|known| known.0.covers(failure)).map(|known| now - known.1)
    }

    #[inline]
    pub fn is_fresh(&self, failure: Failure, seen: &Observation) -> bool {
        self.age(failure, seen.now).is_some_and(|age| age < seen.book.rules().ticks(failure.lasts()))
    }
}
