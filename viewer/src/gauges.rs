//! The numbers of a unit that can be plotted over time, and broken on.

use std::fmt;

use skirmish_trace::{Decision, Header, Measure, Name, Recording, Tick};

use crate::frame_view::words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gauge {
    pub unit: Name,
    pub quantity: Quantity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Resource(Resource),
    /// An option's best score against any target.
    Score(Name),
    /// With no `target`, one about an enemy is read for the present target, or else the enemy of highest priority.
    Input {
        name: Name,
        target: Option<Name>,
        measure: Measure,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Health,
    Stamina,
    Mana,
    Energy,
    Suppression,
    Suspicion,
}

impl Resource {
    const ALL: [Self; 6] =
        [Self::Health, Self::Stamina, Self::Mana, Self::Energy, Self::Suppression, Self::Suspicion];

    pub fn read(self, recording: &Recording, unit: usize, tick: Tick) -> Option<f32> {
        let now = recording.resources_at(unit, tick)?;
        Some(match self {
            Self::Health => recording.unit_at(unit, tick)?.health,
            Self::Stamina => now.stamina,
            Self::Mana => now.mana,
            Self::Energy => now.energy,
            Self::Suppression => now.suppression,
            Self::Suspicion => now.suspicion,
        })
    }
}

impl Quantity {
    /// All that the unit at this index has, by kind.
    pub fn all(header: &Header, unit: usize) -> [(&'static str, Vec<Self>); 3] {
        let brain = header.deciding_brain(unit);
        let options = brain.iter().flat_map(|brain| &brain.options);
        let exits = brain.iter().flat_map(|brain| &brain.states).flat_map(|state| &state.exits);
        let gates = options.clone().flat_map(|it| &it.gates).chain(exits.flat_map(|it| &it.gates));
        let curves =
            options.clone().flat_map(|it| &it.considerations).chain(brain.iter().flat_map(|it| &it.targets));
        let mut inputs: Vec<Name> = gates.map(|it| it.input).chain(curves.map(|it| it.input)).collect();
        inputs.sort();
        inputs.dedup();
        let input = |name| Some(Self::Input { name, target: None, measure: header.input(name)?.measure });
        [
            ("Resources", Resource::ALL.map(Self::Resource).to_vec()),
            ("Inputs", inputs.into_iter().filter_map(input).collect()),
            ("Scores", options.map(|option| Self::Score(option.name)).collect()),
        ]
    }

    pub fn measure(self) -> Measure {
        match self {
            Self::Input { measure, .. } => measure,
            Self::Resource(Resource::Suppression | Resource::Suspicion) => Measure::Share,
            Self::Resource(_) | Self::Score(_) => Measure::Number,
        }
    }

    /// `None` for a resource, a closed option, or an input about somebody that it did not weigh.
    pub fn in_think(self, think: &Decision) -> Option<f32> {
        match self {
            Self::Resource(_) => None,
            Self::Score(option) => {
                let scored = think.options.iter().filter(|scored| scored.option == option);
                scored.filter_map(|scored| scored.score()).reduce(f32::max)
            }
            Self::Input { name, target, .. } => think
                .input(name, target.or(think.target).or(think.candidates.first().map(|first| first.name))),
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Resource(Resource::Health) => write!(f, "health points"),
            Self::Resource(Resource::Stamina) => write!(f, "stamina points"),
            Self::Resource(Resource::Mana) => write!(f, "mana points"),
            Self::Resource(Resource::Energy) => write!(f, "energy points"),
            Self::Resource(Resource::Suppression) => write!(f, "suppression"),
            Self::Resource(Resource::Suspicion) => write!(f, "suspicion"),
            Self::Score(option) => write!(f, "score of {}", words(option)),
            Self::Input { name, target: Some(target), .. } => write!(f, "{} ({target})", words(name)),
            Self::Input { name, target: None, .. } => write!(f, "{}", words(name)),
        }
    }
}

/// A gauge's value from a tick on. `None` while it has none.
pub type Sample = (Tick, Option<f32>);
