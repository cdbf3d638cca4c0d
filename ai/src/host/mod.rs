//! The brains alone, for a game that perceives and acts for itself.

mod agent;
mod intent;
mod perception;

pub use self::{
    agent::Agent,
    intent::Intent,
    perception::{Inputs, Perception, ThinkError},
};
use crate::{Subject, Vocabulary};

impl Vocabulary {
    /// Adds an input that brains can name. A name that is already known stays as it was.
    ///
    /// # Panics
    ///
    /// On the 256th.
    pub fn input(mut self, name: &str, subject: Subject) -> Self {
        if self.all_inputs().all(|input| self.input_name(input) != name) {
            register(&mut self.inputs, name, subject);
        }
        self
    }

    /// Adds an action that brains can name. A name that is already known stays as it was.
    ///
    /// # Panics
    ///
    /// On the 256th, and if the subject is [`Subject::Target`], which only an input can have.
    pub fn action(mut self, name: &str, subject: Subject) -> Self {
        assert!(
            subject != Subject::Target,
            "the action `{name}` must be for an enemy, an ally or the unit itself"
        );
        if self.all_actions().all(|action| self.action_name(action) != name) {
            register(&mut self.actions, name, subject);
        }
        self
    }
}

fn register(words: &mut Vec<(String, Subject)>, name: &str, subject: Subject) {
    assert!(words.len() < usize::from(u8::MAX), "a vocabulary has no room for `{name}`: 255 is the most");
    words.push((name.to_owned(), subject));
}
