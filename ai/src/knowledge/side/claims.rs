//! Who fights whom, and from where.

use serde::{Deserialize, Serialize};
use skirmish_sim::{UnitId, Vec2, prefetch::prefetch};

use super::channel::Origin;

/// Of the distant claims on one target only this many are read, the latest, as a whole army may make for one unit.
const DISTANT_CLAIMS: usize = 32;

/// What a unit has said that it is doing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Claim {
    /// Its time is when the unit took this role against this target.
    pub origin: Origin,
    pub target: Option<UnitId>,
    /// Where it stands, or is going to.
    pub place: Vec2,
    pub role: Role,
    /// It is too far from its target to be in anybody's way there.
    pub is_distant: bool,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Coming,
    /// Standing back, as there is no room for it.
    GivingWay,
    /// At or near melee reach.
    Melee,
    Shooting,
}

/// Each unit's claim. Those on one target are linked in two lists, the near and the distant, so that nobody has to look through them all.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Claims(Vec<Row>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Row {
    claim: Option<Claim>,
    /// The neighbours in the list of its target.
    previous: Option<UnitId>,
    next: Option<UnitId>,
    /// The heads of the lists of those whose target it is.
    first: [Option<UnitId>; 2],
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
        let list = |claim: Claim| Some((claim.target?, usize::from(claim.is_distant)));
        let old = std::mem::replace(&mut row.claim, claim).and_then(list);
        let (new, Row { previous, next, .. }) = (claim.and_then(list), *row);
        if old == new {
            return;
        }
        if let Some((old, list)) = old {
            match previous {
                Some(previous) => self.0[previous.index()].next = next,
                None => self.0[old.index()].first[list] = next,
            }
            next.inspect(|next| self.0[next.index()].previous = previous);
        }
        let next = new.and_then(|(new, list)| self.0[new.index()].first[list].replace(unit));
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
        self.0.get(target.index()).and_then(|row| row.first[0]).inspect(|&first| self.prefetch_of(first));
    }

    /// The units of every side that have this target, with their claims.
    #[inline]
    pub fn on(&self, target: UnitId) -> impl Iterator<Item = (UnitId, &Claim)> + use<'_> {
        let [mut next, mut distant] = self.0.get(target.index()).map_or([None; 2], |row| row.first);
        let mut left = DISTANT_CLAIMS;
        std::iter::from_fn(move || {
            let unit = next.or_else(|| distant.take())?;
            let row = &self.0[unit.index()];
            let claim = row.claim.as_ref()?;
            left = left.checked_sub(claim.is_distant.into())?;
            next = row.next;
            Some((unit, claim))
        })
    }
}
