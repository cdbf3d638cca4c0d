//! The names that a brain's YAML can use: the built-in inputs and actions, and those that a game adds.

use crate::{actions::Action, inputs::Input, utility::Subject};

/// Whether the first release had an input. A host cannot take such a name for itself. It can take any newer one, so that a name which becomes built in keeps its meaning.
pub(crate) fn is_original(input: Input) -> bool {
    use Input::*;
    input <= LootDistance || (Distance..=FormGain).contains(&input)
}

/// The inputs and actions that a host game adds to the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    inputs: Vec<(String, Subject)>,
    actions: Vec<(String, Subject)>,
}

impl Vocabulary {
    /// Adds an input that brains can name. A name that it has added before stays as it was, and so does one that
    /// the first release had built in. Any other name is the game's, even if a later release builds it in.
    ///
    /// # Panics
    ///
    /// On the 256th.
    pub fn input(mut self, name: &str, subject: Subject) -> Self {
        let fixed = |input: &Input| is_original(*input) || matches!(input, Input::Custom(_));
        if self.all_inputs().filter(fixed).all(|input| self.input_name(input) != name) {
            register(&mut self.inputs, name, subject);
        }
        self
    }

    /// Adds an action that brains can name. Names are shared out as for [`Self::input`].
    ///
    /// # Panics
    ///
    /// On the 256th, and if the subject is [`Subject::Target`], which only an input can have.
    pub fn action(mut self, name: &str, subject: Subject) -> Self {
        assert!(
            subject != Subject::Target,
            "the action `{name}` must be for an enemy, an ally or the unit itself"
        );
        let fixed = |action: &Action| {
            use Action::*;
            ![
                Go, Use, Buff, Receive, Slip, Circle, PullBlow, OpenFire, GiveWay, StepOut, Taunt, Duty,
                BreakDoor, Look, Blast,
            ]
            .contains(action)
        };
        if self.all_actions().filter(fixed).all(|action| self.action_name(action) != name) {
            register(&mut self.actions, name, subject);
        }
        self
    }
}

fn register(list: &mut Vec<(String, Subject)>, name: &str, subject: Subject) {
    assert!(list.len() < usize::from(u8::MAX), "a vocabulary has no room for `{name}`: 255 is the most");
    list.push((name.to_owned(), subject));
}

#[doc(hidden)]
impl Vocabulary {
    /// The host's come first, so that they are the ones found by a name that both have.
    pub fn all_inputs(&self) -> impl Iterator<Item = Input> {
        (0..self.inputs.len() as u8).map(Input::Custom).chain(Input::BUILT_IN.iter().copied())
    }

    pub fn all_actions(&self) -> impl Iterator<Item = Action> {
        (0..self.actions.len() as u8).map(Action::Custom).chain(Action::BUILT_IN.iter().copied())
    }

    pub fn input_name(&self, input: Input) -> &str {
        look_up(input.entry(), &self.inputs).0
    }

    /// Whether a host has taken the name of a built-in input, which only the library then reads.
    pub fn is_shadowed(&self, input: Input) -> bool {
        input.entry().is_ok_and(|(name, _)| self.inputs.iter().any(|own| own.0 == name))
    }

    pub fn action_name(&self, action: Action) -> &str {
        look_up(action.entry(), &self.actions).0
    }

    pub fn input_subject(&self, input: Input) -> Subject {
        look_up(input.entry(), &self.inputs).1
    }

    pub fn action_subject(&self, action: Action) -> Subject {
        look_up(action.entry(), &self.actions).1
    }
}

/// A built-in entry, or else the host's at an index.
fn look_up<'a>(entry: Result<(&'a str, Subject), u8>, hosts: &'a [(String, Subject)]) -> (&'a str, Subject) {
    entry.unwrap_or_else(|index| (&hosts[usize::from(index)].0, hosts[usize::from(index)].1))
}
