//! `brains:`

mod criteria;
mod curves;
mod mentions;
mod options;
mod places;
mod states;

use skirmish_ai::{Brain, BrainId, MAX_STATES, READ_BY_INPUTS, Subject};

use self::criteria::{Scope, enabled};
pub use self::mentions::Mentions;
use super::{At, Builder};
use crate::{
    limits,
    schema::{Section, Shape},
};

impl Builder<'_> {
    /// A brain that is named, or written in place by `owner`.
    pub(super) fn brain_id(&mut self, at: &At, owner: &str) -> Option<BrainId> {
        if !at.is(Shape::Map) {
            return self.id(Section::Brains, at).map(BrainId);
        }
        let id = self.playbook.brains.len();
        at.limit(id + 1, limits::NAMES, "brains");
        (id < limits::NAMES).then(|| {
            self.brain(at, owner);
            BrainId(id as u16)
        })
    }

    pub(super) fn brain(&mut self, at: &At, name: &str) {
        let options: Vec<_> = enabled(&at.get("options"), limits::OPTIONS).collect();
        let states: Vec<_> = enabled(&at.get("states"), MAX_STATES).take(MAX_STATES).collect();
        let scope = Scope {
            options: options.iter().map(|option| option.name).collect(),
            switched_off: at.get("options").entries().map(|option| option.name).collect(),
            states: states.iter().map(|state| state.name).collect(),
        };
        let mut places =
            enabled(&at.get("places"), limits::BRAIN_PARTS).map(|query| self.query(&query)).collect();
        let caution = at.get("caution").number();
        let options =
            options.iter().filter_map(|option| self.option(option, &scope, at, &mut places)).collect();
        for name in READ_BY_INPUTS.iter().filter_map(|action| action.place()) {
            self.place_called(name, &mut places);
        }
        let targets = enabled(&at.get("targets"), limits::BRAIN_PARTS);
        let brain = Brain {
            name: name.to_string(),
            commitment: at.get("commitment").number(),
            compensation: at.get("compensation").flag(),
            randomness: at.get("randomness").number(),
            candidates: at.get("candidates").whole() as u8,
            targets: targets
                .filter_map(|each| self.consideration(&each, Some(Subject::Enemy), &scope))
                .collect(),
            options,
            states: self.states(&states, &scope),
            places,
            caution,
            doze: at.get("doze").number(),
            proficiency: at.get("proficiency").number(),
            reports: at.get("reports").flag(),
            source: self.source(at),
        };
        self.playbook.brains.push(brain);
    }
}
