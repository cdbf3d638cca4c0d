//! A place query as data, and made ready for one option to run.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Posture, defs::Arena};

use super::{
    generators::{Anchor, Generator},
    table::PlaceInput,
};
use crate::{
    knowledge::{AttackName, Probe},
    utility::{Consideration, Gate, Sieve, Source},
};

#[derive(Clone, Debug)]
pub struct Query {
    pub name: String,
    pub from: Vec<Generator>,
    /// The place that a unit is going to, or has come to, scores this share more.
    pub commitment: f32,
    pub gates: Vec<Gate<Probe<PlaceInput>>>,
    pub considerations: Vec<Consideration<Probe<PlaceInput>>>,
    pub source: Source,
}

impl Query {
    /// The inputs of its gates, then those of its considerations.
    pub fn inputs(&self) -> impl Iterator<Item = Probe<PlaceInput>> {
        self.gates.iter().map(|gate| gate.input).chain(self.considerations.iter().map(|each| each.input))
    }

    pub fn reads(&self, input: PlaceInput) -> bool {
        self.inputs().any(|probe| probe.input == input)
    }

    pub fn reads_attack(&self) -> bool {
        self.inputs().any(|probe| probe.input.needs_attack() || probe.input == PlaceInput::LineOfFire)
    }

    pub fn reads_suspicion(&self) -> bool {
        self.reads(PlaceInput::FromSuspicion)
            || self.from.iter().any(|from| from.anchor() == Some(Anchor::Suspicion))
    }

    pub fn reads_duty(&self) -> bool {
        self.reads(PlaceInput::OffDuty) || self.from.contains(&Generator::Onward)
    }

    /// Whether an arena has none of what it looks for.
    pub fn is_empty_in(&self, arena: &Arena) -> bool {
        let is_bare = arena.obstacles.is_empty() && arena.pits.is_empty();
        is_bare && self.from.iter().all(|from| matches!(from, Generator::Chokes | Generator::Cover(_)))
    }

    /// Whether it reads what allies have claimed.
    pub fn minds_allies(&self) -> bool {
        self.reads(PlaceInput::Crowding) || self.reads(PlaceInput::InAllysFire)
    }

    pub fn reads_target(&self) -> bool {
        self.inputs().any(|probe| probe.input.needs_target())
            || self.from.iter().any(|generator| generator.anchor() == Some(Anchor::Target))
    }
}

/// An index in a brain's sitings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SitingId(pub u16);

/// What an option brings to a query. Options that bring the same share its answers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terms {
    /// An index in the brain's places.
    pub query: u16,
    pub attack: Option<AttackName>,
    /// The place is to be aimed at, not stood on.
    pub aims: bool,
    pub caution: f32,
    pub posture: Posture,
    /// The option dozes, and so makes do with an answer that is a moment old.
    pub is_lax: bool,
}

#[derive(Clone, Debug)]
pub struct Siting {
    pub terms: Terms,
    pub(super) query: Query,
    pub(super) sieve: Sieve<Probe<PlaceInput>>,
    /// Its answer depends on where other units are.
    pub(super) restless: bool,
    /// What it lies round, if that is not the unit itself.
    pub(super) anchor: Option<Anchor>,
    pub reads_target: bool,
}

impl Siting {
    pub fn new(query: &Query, terms: Terms) -> Self {
        Self {
            terms,
            sieve: Sieve::new(&query.gates, &query.considerations, |probe| probe.input.is_costly()),
            restless: query.inputs().any(|probe| probe.input.is_restless())
                || query.from.iter().any(Generator::is_restless),
            anchor: query.from.iter().filter_map(Generator::anchor).find(|&anchor| anchor != Anchor::Itself),
            reads_target: query.reads_target(),
            query: query.clone(),
        }
    }

    /// What tells it from a brain's other sitings.
    pub fn key(&self) -> (&str, Terms) {
        (&self.query.name, self.terms)
    }

    /// Whether it needs the side to keep track of where it has looked.
    pub fn surveys(&self) -> bool {
        self.query.reads(PlaceInput::UnseenFor)
            || self.query.from.iter().any(|from| matches!(from, Generator::Unseen(_)))
    }
}
