//! The units of one battle by name: those of its world, and those who have entered since the start.

use std::ops::Deref;

use skirmish_ai::{Choice, Explanation};
use skirmish_sim::{CreatureId, FormId, PlateId, Sim, SpawnId, StateId, UnitId};
use skirmish_trace::{self as trace, Name};

use super::{Translator, brains::RecordedBrain};
use crate::Battle;

/// A translator, with the battle that knows who has entered. Without one, it knows only those of the start.
#[derive(Clone, Copy)]
pub struct Cast<'a> {
    translator: &'a Translator,
    sim: Option<&'a Sim>,
}

impl Deref for Cast<'_> {
    type Target = Translator;

    fn deref(&self) -> &Translator {
        self.translator
    }
}

impl Translator {
    pub fn cast<'a>(&'a self, battle: &'a Battle) -> Cast<'a> {
        Cast { translator: self, sim: Some(battle.sim()) }
    }

    pub(super) fn starters(&self) -> Cast<'_> {
        Cast { translator: self, sim: None }
    }

    /// What happened in the last step. Shots come without their odds, which are slow to work out.
    pub fn events<'a>(&'a self, battle: &'a Battle) -> impl Iterator<Item = trace::Event> + 'a {
        self.cast(battle).events_of(battle.sim(), false)
    }

    /// One of the thinks that the battle's last step explained.
    pub fn decision(&self, battle: &Battle, explanation: &Explanation) -> trace::Decision {
        let locked = battle.decisions().iter().any(|think| think.unit == explanation.unit && think.locked);
        trace::Decision { locked, ..self.cast(battle).decision_at(battle.tick(), explanation) }
    }
}

impl<'a> Cast<'a> {
    fn battle(&self) -> &'a Sim {
        self.sim.expect("the unit is one of those that the trace was given")
    }

    pub fn name(&self, unit: UnitId) -> Name {
        self.units.get(unit.index()).copied().unwrap_or_else(|| Name::new(&self.battle().unit_name(unit)))
    }

    pub(super) fn spawn_of(&self, unit: UnitId) -> SpawnId {
        self.spawns.get(unit.index()).copied().unwrap_or_else(|| self.battle().units()[unit.index()].spawn)
    }

    /// The index in a header of the brain that makes a unit's decisions.
    pub fn listed_brain(&self, unit: UnitId) -> Option<usize> {
        let unit = self.unit(Name::default(), self.spawn_of(unit));
        unit.brain.or(unit.standby_brain)
    }

    pub(crate) fn find_unit(&self, name: Name) -> Option<UnitId> {
        let latecomer = || {
            let (who, units) = (self.defs().who(&name, str::eq)?, self.sim?.units());
            let mut late = (self.units.len()..units.len()).filter(|&index| who.includes(&units[index]));
            late.find(|&index| self.name(UnitId::from_index(index)) == name)
        };
        self.units.iter().position(|&unit| unit == name).or_else(latecomer).map(UnitId::from_index)
    }

    pub(super) fn creature_of(&self, unit: UnitId) -> CreatureId {
        self.defs()[self.spawn_of(unit)].creature
    }

    pub(super) fn forms_of(&self, unit: UnitId) -> &'a [Name] {
        &self.translator.forms[self.creature_of(unit).index()]
    }

    /// A player can order a form that the creature does not have.
    pub(super) fn form(&self, unit: UnitId, form: FormId) -> Name {
        self.forms_of(unit).get(form.index()).copied().unwrap_or_default()
    }

    pub(super) fn plate(&self, unit: UnitId, plate: PlateId) -> Name {
        Name::new(&self.defs()[self.creature_of(unit)].plates[plate.index()].name)
    }

    pub(crate) fn brain_of(&self, unit: UnitId) -> &'a RecordedBrain {
        self.translator.brain(self.playbook().brain_of(self.defs(), self.spawn_of(unit)).0.into())
    }

    pub(super) fn option(&self, unit: UnitId, choice: Choice) -> &'a trace::BrainOption {
        &self.brain_of(unit).brain.options[usize::from(choice.option)]
    }

    pub(super) fn state(&self, unit: UnitId, state: StateId) -> Name {
        self.brain_of(unit).brain.states[state.index()].name
    }

    pub(crate) fn choice(&self, unit: UnitId, choice: Choice) -> trace::Choice {
        trace::Choice {
            option: self.option(unit, choice).name,
            target: choice.target.map(|unit| self.name(unit)),
        }
    }
}
