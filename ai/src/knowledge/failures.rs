//! What a unit has lately tried in vain, so that it does not try again at once.

use std::mem::discriminant;

use arrayvec::ArrayVec;
use skirmish_sim::{Ticks, UnitId, Vec2, observation::Observation};

/// Metres within which a place counts as the one that there was no way to.
const SAME_PLACE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// There is no way to this unit.
    Unreachable(UnitId),
    /// There is no way to this place.
    DeadEnd(Vec2),
    /// It ran, and there was no way out.
    Cornered,
    /// It came to where an enemy had been, and found nobody.
    LostTrail,
}

impl Failure {
    const KINDS: usize = 4;

    /// Seconds for which it is borne in mind.
    fn lasts(self) -> f32 {
        match self {
            // A unit may move to where it can be reached, and a place never will.
            Self::Unreachable(_) => 3.0,
            Self::DeadEnd(_) => 20.0,
            // Long enough for an exchange of blows.
            Self::Cornered => 3.0,
            // Long enough for most to turn right round.
            Self::LostTrail => 2.0,
        }
    }

    fn covers(self, other: Self) -> bool {
        if let (Self::DeadEnd(place), Self::DeadEnd(at)) = (self, other) {
            place.distance(at) < SAME_PLACE
        } else {
            self == other
        }
    }
}

/// The latest failure of each kind, and when it was.
#[derive(Clone, Debug, Default)]
pub struct Failures(ArrayVec<(Failure, Ticks), { Failure::KINDS }>);

impl Failures {
    pub fn note(&mut self, failure: Failure, now: Ticks) {
        self.0.retain(|known| discriminant(&known.0) != discriminant(&failure));
        self.0.push((failure, now));
    }

    /// The ticks since it last happened.
    #[inline]
    pub fn age(&self, failure: Failure, now: Ticks) -> Option<Ticks> {
        self.0.iter().find(|known| known.0.covers(failure)).map(|known| now - known.1)
    }

    #[inline]
    pub fn is_fresh(&self, failure: Failure, seen: &Observation) -> bool {
        self.age(failure, seen.now).is_some_and(|age| age < seen.book.rules().ticks(failure.lasts()))
    }
}
