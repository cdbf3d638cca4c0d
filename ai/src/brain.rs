//! A brain as data. A field has the name of its YAML key unless its comment gives another.
//!
//! ```yaml
//! brains:
//!   wary:
//!     extends: fighter
//!     targets:
//!       near: {input: distance, range: [1, 20], output: [1, 0.2]}
//!     options:
//!       flank: {enabled: false}
//!       disengage:
//!         weight: 1.5
//!         gates:
//!           cornered: {max: 0}
//!         considerations:
//!           health: {curve: logistic, output: [1, 0], midpoint: 40%}
//! ```
//!
//! Options, gates and considerations are maps, so that each can be overridden by name. Any of them is left
//! out when it has `enabled: false`. A name that is an action or an input needs no `action` or `input` key.

use serde::{Deserialize, Serialize};
use skirmish_sim::{Posture, SignalId, StateId, defs::Effect};

use crate::{
    actions::{Action, Facing},
    inputs::Input,
    knowledge::{AttackName, Probe, TurnId},
    places::Query,
    tactics::attacks::Style,
    utility::{self, Choice, Source, Subject, Timing},
};

pub type Gate = utility::Gate<Probe<Input>>;
pub type Consideration = utility::Consideration<Probe<Input>>;

/// The most states of a brain: an option has a bit for each.
pub const MAX_STATES: usize = u64::BITS as usize;

/// An index in the playbook's brains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BrainId(pub u16);

#[derive(Clone, Debug)]
pub struct Brain {
    pub name: String,
    /// The option and target that a unit has already chosen score this share more. Default 0.15.
    pub commitment: f32,
    /// Whether scores are raised to make up for the number of considerations. Default true.
    pub compensation: bool,
    /// Options within this share of the best score are picked among at random. Default 0.
    pub randomness: f32,
    /// How many of the enemies with the highest priority each option is scored against. Default 2; from 1 to
    /// [`utility::MAX_CANDIDATES`].
    pub candidates: u8,
    /// Their product is an enemy's priority. With none, the nearest comes first.
    pub targets: Vec<Consideration>,
    /// Of two equal scores, the earlier option wins. With none, the unit only perceives.
    pub options: Vec<BrainOption>,
    /// A unit starts in the first.
    pub states: Vec<State>,
    /// Its own queries, then those of the library that it needs and has none of that name for.
    pub places: Vec<Query>,
    /// Seconds that it would walk further to save a tenth of its health. Default 0.
    pub caution: f32,
    /// Whether it tells its side of the enemies that it sees, and heeds what it is told. Default false.
    pub reports: bool,
    /// The most seconds for which it goes without thinking while nothing happens. Default 0.
    pub doze: f32,
    /// Below 1, it has the faults of a human player. Default 1.
    pub proficiency: f32,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct BrainOption {
    pub name: String,
    pub action: Action,
    /// Its action's, except that for `go` and `use` it follows from the place and the attack.
    pub subject: Subject,
    /// Default 1.
    pub weight: f32,
    pub style: Style,
    pub attack: Option<AttackName>,
    /// An index in the brain's places: the query that it names, or else its action's.
    pub place: Option<u16>,
    /// YAML: `face`.
    pub facing: Facing,
    pub posture: Option<Posture>,
    /// Default the brain's.
    pub caution: f32,
    /// Default the brain's.
    pub doze: f32,
    /// Its keys stand directly on the option.
    pub timing: Timing,
    pub slots: Option<(TurnId, u32)>,
    pub signal: Option<SignalId>,
    pub gates: Vec<Gate>,
    pub considerations: Vec<Consideration>,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct State {
    pub name: String,
    /// YAML: `to`. The first whose gates are all open is taken.
    pub exits: Vec<Exit>,
    pub signal: Option<SignalId>,
    pub effects: Vec<Effect>,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct Exit {
    pub to: StateId,
    pub gates: Vec<Gate>,
    pub source: Source,
}

impl BrainOption {
    /// The inputs of its gates and considerations.
    pub fn inputs(&self) -> impl Iterator<Item = Probe<Input>> {
        self.gates.iter().map(|gate| gate.input).chain(self.considerations.iter().map(|each| each.input))
    }
}

impl Brain {
    #[inline]
    pub fn option(&self, choice: Choice) -> &BrainOption {
        &self.options[usize::from(choice.option)]
    }

    /// Every input that it names, as often as it does, with where. Those of its place queries are apart.
    pub fn readings(&self) -> impl Iterator<Item = (Probe<Input>, &Source)> {
        let exits = self.states.iter().flat_map(|state| &state.exits).flat_map(|exit| &exit.gates);
        let gates = self.options.iter().flat_map(|option| &option.gates).chain(exits);
        let curves = self.options.iter().flat_map(|option| &option.considerations).chain(&self.targets);
        gates.map(|gate| (gate.input, &gate.source)).chain(curves.map(|each| (each.input, &each.source)))
    }

    pub fn inputs(&self) -> impl Iterator<Item = Probe<Input>> {
        self.readings().map(|reading| reading.0)
    }

    pub fn reads(&self, input: Input) -> bool {
        self.inputs().any(|probe| probe.input == input)
    }

    /// The index of the query with this name.
    pub fn place(&self, name: &str) -> Option<u16> {
        self.places.iter().position(|query| query.name == name).map(|index| index as u16)
    }
}
