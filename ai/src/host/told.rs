//! A game's perception, as the scorer reads it.

use std::cell::OnceCell;

use skirmish_sim::{Ticks, UnitId};

use super::{
    brain_of::BrainOf,
    perception::{Inputs, Perception, ThinkError},
};
use crate::{
    actions::Behaviour,
    inputs::Input,
    knowledge::{FAR, Probe},
    reason::Reason,
    utility::{Candidate, Course, Facts, Subject, Target},
};

pub struct Told<'a> {
    perception: &'a Perception,
    brain: &'a BrainOf,
    course: &'a Course,
    now: Ticks,
    /// The first input that was asked for in vain.
    missing: OnceCell<ThinkError>,
}

impl<'a> Told<'a> {
    pub fn new(
        perception: &'a Perception,
        brain: &'a BrainOf,
        course: &'a Course,
        now: Ticks,
    ) -> Result<Self, ThinkError> {
        let vocabulary = brain.vocabulary();
        let is_input = |name: &str| {
            let stem = name.trim_start_matches("library/").split('(').next();
            vocabulary.all_inputs().any(|input| {
                Some(vocabulary.input_name(input)) == stem || vocabulary.input_name(input) == name
            })
        };
        let is_action =
            |name: &str| vocabulary.all_actions().any(|action| vocabulary.action_name(action) == name);
        let others = perception.enemies.iter().chain(&perception.allies).map(|other| &other.1);
        for Inputs { values, ruled_out } in others.chain([&perception.own]) {
            let mut unknown = (values.iter().map(|value| &value.0).filter(|name| !is_input(name)))
                .chain(ruled_out.iter().filter(|name| !is_action(name)));
            if let Some(name) = unknown.next() {
                return Err(ThinkError::UnknownName { name: name.to_string() });
            }
        }
        Ok(Self { perception, brain, course, now, missing: OnceCell::new() })
    }

    /// Whether it had all that was asked of it.
    pub fn verdict(self) -> Result<(), ThinkError> {
        self.missing.into_inner().map_or(Ok(()), Err)
    }

    fn about(&self, target: Target) -> (Option<UnitId>, &'a Inputs) {
        let (unit, inputs) = match target {
            Target::Nobody => return (None, &self.perception.own),
            Target::Enemy(index) => &self.perception.enemies[index],
            Target::Ally(index) => &self.perception.allies[index],
        };
        (Some(*unit), inputs)
    }
}

impl Facts for Told<'_> {
    type Input = Probe<Input>;
    type Behaviour = Behaviour;
    type Plan = ();
    type Reason = Reason;

    fn enemies(&self) -> usize {
        self.perception.enemies.len()
    }

    fn allies(&self) -> usize {
        self.perception.allies.len()
    }

    fn unit(&self, target: Target) -> Option<UnitId> {
        self.about(target).0
    }

    fn input(&self, probe: Probe<Input>, Candidate { target, priority }: Candidate) -> f32 {
        let seconds = |ticks| self.brain.world().defs().rules.seconds(ticks);
        let Some(asked) = self.brain.inputs.iter().find(|asked| asked.probe == probe) else {
            return if probe.input == Input::SinceState {
                seconds(self.now - self.course.entered_at)
            } else if probe.input == Input::SinceOption {
                self.course.since(probe.of.option(), self.now).map_or(FAR, seconds)
            } else {
                priority
            };
        };
        let own = self.brain.vocabulary().input_subject(probe.input) == Subject::Own;
        let (target, inputs) = self.about(if own { Target::Nobody } else { target });
        let value =
            inputs.values.iter().find(|known| known.0 == asked.name).map_or(f32::NAN, |known| known.1);
        if value.is_nan() && !asked.optional {
            self.missing.get_or_init(|| ThinkError::MissingInput { input: asked.name.clone(), target });
        }
        value
    }

    fn equipped(&self, behaviour: &Behaviour) -> Result<(), Reason> {
        self.plan(behaviour, Target::Nobody)
    }

    fn plan(&self, behaviour: &Behaviour, target: Target) -> Result<(), Reason> {
        let name = self.brain.vocabulary().action_name(behaviour.action);
        if self.about(target).1.ruled_out.iter().any(|out| out == name) {
            Err(Reason::RuledOut)
        } else {
            Ok(())
        }
    }

    fn carry_on(&self, _: &Behaviour, _: Target) {}

    /// An agent knows of no other, so sharing out turns is the game's.
    fn has_turn(&self, _: &Behaviour, _: Option<UnitId>) -> bool {
        true
    }
}
