//! Who fights whom, and from where.

use skirmish_sim::{UnitId, Vec2, prefetch::prefetch};

use super::channel::Origin;

/// What a unit has said that it is doing.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    /// Its time is when the unit took this role against this target.
    pub origin: Origin,
    pub target: Option<UnitId>,
    /// Where it stands, or is going to.
    pub place: Vec2,
    pub role: Role,
    /// The damage that it expects of the attack that it has lined up, if any.
    pub damage: f32,
    /// Of two who took their roles on the same tick, the lower has precedence.
    pub lot: u32,
}

impl Claim {
    #[inline]
    pub fn precedes(&self, other: &Self) -> bool {
        (self.origin.at, self.lot) < (other.origin.at, other.lot)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Coming,
    /// Standing back, as there is no room for it.
    GivingWay,
    /// At or near melee reach.
    Melee,
    Shooting,
}

/// Each unit's claim. Those on one target are linked in a list, so that nobody has to look through them all.
#[derive(Clone, Debug, Default)]
pub struct Claims(Vec<Row>);

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    claim: Option<Claim>,
    /// The neighbours in the list of its target.
    previous: Option<UnitId>,
    next: Option<UnitId>,
    /// The head of the list of those whose target it is.
    first: Option<UnitId>,
}

impl Claims {
    pub fn reset(&mut self, units: usize) {
        self.0.clear();
        self.0.resize(units, Row::default());
    }

    pub fn add_unit(&mut self) {
        self.0.push(Row::default());
    }

    #[inline]
    pub fn declare(&mut self, unit: UnitId, claim: Option<Claim>) {
        let Some(row) = self.0.get_mut(unit.index()) else { return };
        let old = std::mem::replace(&mut row.claim, claim).and_then(|claim| claim.target);
        let (new, Row { previous, next, .. }) = (claim.and_then(|claim| claim.target), *row);
        if old == new {
            return;
        }
        if let Some(old) = old {
            match previous {
                Some(previous) => self.0[previous.index()].next = next,
                None => self.0[old.index()].first = next,
            }
            next.inspect(|next| self.0[next.index()].previous = previous);
        }
        let next = new.and_then(|new| self.0[new.index()].first.replace(unit));
        next.inspect(|next| self.0[next.index()].previous = Some(unit));
        (self.0[unit.index()].previous, self.0[unit.index()].next) = (None, next);
    }

    #[inline]
    pub fn of(&self, unit: UnitId) -> Option<&Claim> {
        self.0.get(unit.index())?.claim.as_ref()
    }

    #[inline]
    pub fn prefetch_of(&self, unit: UnitId) {
        self.0.get(unit.index()).inspect(|row| prefetch(*row));
    }

    /// Starts to fetch the first of the claims on a target.
    #[inline]
    pub fn prefetch_on(&self, target: UnitId) {
        self.0.get(target.index()).and_then(|row| row.first).inspect(|&first| self.prefetch_of(first));
    }

    /// The units of every side that have this target, with their claims.
    #[inline]
    pub fn on(&self, target: UnitId) -> impl Iterator<Item = (UnitId, &Claim)> + use<'_> {
        let first = self.0.get(target.index()).and_then(|row| row.first);
        std::iter::successors(first, |unit| self.0[unit.index()].next)
            .filter_map(|unit| Some((unit, self.of(unit)?)))
    }
}
