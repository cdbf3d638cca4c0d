//! The allies that a unit sees or hears. It looks only when something asks.

use std::cell::{OnceCell, RefCell};

use arrayvec::ArrayVec;
use skirmish_sim::{
    UnitId, Vec2,
    observation::{ATTENTION, Noticed, Notices, Observation},
    unit::{Affliction, Body},
};

/// Metres that a look at its neighbours goes: enough for a sword and a step.
pub const NEIGHBOURHOOD: f32 = 5.0;

pub struct Allies<'a> {
    seen: &'a Observation<'a>,
    /// A buffer for perception to work in.
    room: &'a RefCell<Vec<u64>>,
    all: OnceCell<Notices>,
    neighbours: OnceCell<Notices>,
    /// Indices in `all`, and one past the end for the unit itself.
    by_need: OnceCell<ArrayVec<u8, { ATTENTION + 1 }>>,
}

/// What an input about a target can tell of an enemy, an ally and the unit itself alike.
#[derive(Clone, Copy, Debug)]
pub struct Person<'a> {
    pub unit: UnitId,
    pub position: Vec2,
    pub distance: f32,
    /// A unit vector toward it.
    pub direction: Vec2,
    pub radius: f32,
    pub health_share: f32,
    pub statuses: &'a [Affliction],
}

impl<'a> Allies<'a> {
    #[inline]
    pub fn new(seen: &'a Observation<'a>, room: &'a RefCell<Vec<u64>>) -> Self {
        Self { seen, room, all: OnceCell::new(), neighbours: OnceCell::new(), by_need: OnceCell::new() }
    }

    /// Nearest first.
    #[inline]
    pub fn all(&self) -> &[Noticed] {
        self.all.get_or_init(|| self.look(f32::INFINITY))
    }

    #[inline]
    fn look(&self, limit: f32) -> Notices {
        let mut found = Notices::new();
        self.seen.list_allies(limit, &mut self.room.borrow_mut(), &mut found);
        found
    }

    /// Those of [`Self::all`] that are within `radius`. A short look is much quicker than a long one.
    #[inline]
    pub fn within(&self, radius: f32) -> &[Noticed] {
        let near = if radius <= NEIGHBOURHOOD && self.all.get().is_none() {
            self.neighbours.get_or_init(|| self.look(NEIGHBOURHOOD))
        } else {
            self.all()
        };
        &near[..near.iter().take_while(|ally| ally.distance < radius).count()]
    }

    /// Whether a neighbour stands where it would have to.
    pub fn stand_at(&self, at: Vec2) -> bool {
        self.within(NEIGHBOURHOOD).iter().any(|ally| ally.position.distance(at) < 2.0 * self.seen.body.radius)
    }

    #[inline]
    pub fn bodies(&self) -> impl Iterator<Item = &'a Body> {
        self.all().iter().map(|ally| self.seen.look(ally))
    }

    /// Of the unit itself and the allies that it knows of, the one of this rank, the most hurt being first.
    pub fn by_need(&self, rank: usize) -> Person<'a> {
        let (seen, own) = (self.seen, self.seen.body);
        let member = |index: u8| match self.all().get(usize::from(index)) {
            Some(ally) => (ally.unit(), seen.look(ally), seen.statuses(ally)),
            None => (seen.id, own, &seen.unit.kit.statuses[..]),
        };
        let order = self.by_need.get_or_init(|| {
            let mut order: ArrayVec<_, _> = (0..=self.all().len() as u8).collect();
            // Shares are not negative, so their bits sort as they do.
            order.sort_unstable_by_key(|&index| {
                let (unit, body, _) = member(index);
                ((body.health / body.max_health).to_bits(), unit)
            });
            order
        });
        let (unit, body, statuses) = member(order[rank]);
        Person {
            statuses,
            unit,
            position: body.position,
            distance: body.position.distance(own.position),
            direction: (body.position - own.position).normalize_or(own.facing),
            radius: body.radius,
            health_share: body.health / body.max_health,
        }
    }
}
