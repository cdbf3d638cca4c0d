//! The things of a world that a brain refers to by name.

use skirmish_sim::{AttackId, SignalId, StatusId, Vec2, defs::Who, geometry::Footprint};

use super::{actor::Actor, allies::Allies, enemies::Enemy};

/// One of the attack names that a world's brains use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AttackName(pub u16);

/// One of the landmarks that a world's brains name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LandmarkId(pub u16);

#[derive(Clone, Debug, Default)]
pub struct Names {
    /// A name, and every attack that it can mean: several weapons may have a `slash`.
    pub attacks: Vec<(String, Vec<AttackId>)>,
    pub landmarks: Vec<(String, Landmark)>,
}

impl Names {
    pub fn attacks(&self, name: AttackName) -> &[AttackId] {
        &self.attacks[usize::from(name.0)].1
    }

    pub fn landmark(&self, id: LandmarkId) -> &Landmark {
        &self.landmarks[usize::from(id.0)].1
    }
}

#[derive(Clone, Debug)]
pub enum Landmark {
    /// A point or an area.
    Ground(Footprint),
    Units(Who),
}

impl Landmark {
    /// Of the units that a name stands for, this many are asked where they are.
    pub const MOST_ASKED: usize = 32;

    /// The ground that it covers, as far as a unit knows. Of several units, that is the nearest but itself.
    pub fn locate(&self, me: &Actor, enemies: &[Enemy], allies: &Allies) -> Option<Footprint> {
        let who = match self {
            Self::Ground(footprint) => return Some(footprint.clone()),
            Self::Units(who) => who,
        };
        let enemies = enemies.iter().map(|enemy| (enemy.unit, enemy.position));
        let at_hand = enemies.chain(allies.all().iter().map(|ally| (ally.unit(), ally.position)));
        let at_hand = at_hand.filter(|&(unit, _)| me.is_called(unit, who)).map(|known| known.1);
        let called = me.allies_called(who).take(Self::MOST_ASKED).map(|(_, body)| body.position);
        let distance = |at: &Vec2| at.distance_squared(me.here());
        (at_hand.chain(called.filter(|at| at.distance(me.here()) <= me.rules().call_radius)))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(Footprint::point)
    }
}

/// The sort of name that an input takes in `of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Status,
    Attack,
    Signal,
    Option,
    /// A point, an area or a unit.
    Landmark,
}

/// What an input's `of` names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Of {
    #[default]
    Nothing,
    Status(StatusId),
    Attack(AttackName),
    Signal(SignalId),
    Option(u16),
    Landmark(LandmarkId),
}

impl Of {
    /// An option that its brain has switched off, and which therefore never runs.
    pub const SWITCHED_OFF: Self = Self::Option(u16::MAX);
}

macro_rules! named {
    ($($function:ident $variant:ident $id:ty,)*) => {
        impl Of {$(
            pub(crate) fn $function(self) -> $id {
                let Self::$variant(id) = self else { unreachable!("the loader gives an input the name that it takes") };
                id
            }
        )*}
    };
}

named! {
    status Status StatusId,
    attack Attack AttackName,
    signal Signal SignalId,
    option Option u16,
    landmark Landmark LandmarkId,
}

/// An input, with what it is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Probe<I> {
    pub input: I,
    pub of: Of,
}
