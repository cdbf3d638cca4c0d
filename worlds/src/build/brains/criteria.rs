//! Gates and considerations, and the inputs that they read.

use skirmish_ai::{Consideration, Gate, Input, Of, PlaceInput, Probe, Source, Subject, Takes};
use skirmish_sim::{SignalId, StatusId};

use super::curves::curve;
use crate::{
    build::{At, Builder},
    library::LIBRARY,
    problem::suggest_name,
    scalar::{is_keyword, same_name},
    schema::Section,
    tree::Layer,
};

/// The names within one brain.
#[derive(Default)]
pub struct Scope<'a> {
    pub options: Vec<&'a str>,
    /// The options with those that have `enabled: false`.
    pub switched_off: Vec<&'a str>,
    pub states: Vec<&'a str>,
}

impl Scope<'_> {
    pub fn is_switched_off(&self, option: &str) -> bool {
        let has = |names: &[&str]| names.iter().any(|known| same_name(known, option));
        has(&self.switched_off) && !has(&self.options)
    }
}

/// The entries that are not switched off.
pub fn enabled<'a>(at: &At<'a>, most: usize) -> impl Iterator<Item = At<'a>> + use<'a> {
    at.limit(at.entries().count(), most, at.name);
    at.entries().filter(|entry| entry.get("enabled").flag())
}

/// The index of the name that is written at `at`. An unknown one is reported.
pub fn position(at: &At, name: &str, what: &str, names: &[&str]) -> Option<usize> {
    let found = names
        .iter()
        .position(|known| *known == name)
        .or_else(|| names.iter().position(|known| same_name(known, name)));
    match (found, names.is_empty()) {
        (None, true) => at.error(format!("unknown {what} `{name}`"), format!("this brain has no `{what}s`")),
        (None, false) => at.unknown(what, name, names),
        (Some(_), _) => {}
    }
    found
}

/// The name of the action or input: what is under `key`, or else the entry's own name.
pub fn word_of<'a>(at: &At<'a>, key: &'static str) -> Option<&'a str> {
    let given = at.get(key);
    if given.exists() { given.text() } else { Some(at.name) }
}

/// What an entry's action or input is, of these words. The first of two with one name is taken.
pub fn word<'a, T>(at: &At, key: &'static str, words: impl Iterator<Item = (T, &'a str)>) -> Option<T> {
    let (given, name) = (at.get(key), word_of(at, key)?);
    let mut words: Vec<_> = words.collect();
    let found = words.iter().position(|word| word.1 == name);
    let found = found.or_else(|| words.iter().position(|word| is_keyword(name, word.1)));
    if found.is_none() {
        let names = words.iter().map(|word| word.1);
        match suggest_name(name, names.clone()).filter(|_| !given.exists()) {
            Some(near) => given.error(format!("`{name}` is no {key}, and has no `{key}:`"), near),
            None => given.unknown(key, name, names),
        }
    }
    Some(words.swap_remove(found?).0)
}

/// Whether the library wrote an entry, or wrote it first and a world only adjusts it.
pub fn is_librarys(at: &At, key: &'static str) -> bool {
    at.get(key).span.layer == Layer::Library
}

/// A gate with no `stay`.
pub fn gate<I>(at: &At, input: Option<I>, source: Source) -> Option<Gate<I>> {
    let (min, max) = (at.get("min").optional(), at.get("max").optional());
    match (min, max) {
        (None, None) => at.error("this gate closes nothing", "give `min`, `max` or both"),
        (Some(min), Some(max)) if min > max => {
            at.error("`min` is more than `max`", "write `enabled: false` to switch an option off")
        }
        _ => {}
    }
    let (min, max) = (min.unwrap_or(f32::NEG_INFINITY), max.unwrap_or(f32::INFINITY));
    Some(Gate { name: at.name.to_string(), input: input?, min, max, stay: [min, max], source })
}

pub fn consideration<I>(at: &At, input: Option<I>, source: Source) -> Option<Consideration<I>> {
    let curve = curve(at);
    Some(Consideration { name: at.name.to_string(), input: input?, curve, source })
}

impl Builder<'_> {
    pub(super) fn source(&self, at: &At) -> Source {
        let (source, built_in) = (self.sources.get(at.span), at.span.layer == Layer::Library);
        match &source.stand_in {
            Some(location) => Source { file: location.file.clone(), line: location.line, built_in },
            None => Source { file: source.name.clone(), line: source.line_of(at.span.start), built_in },
        }
    }

    /// `subject` is that of the option, if that is known.
    pub(super) fn input(&mut self, at: &At, subject: Option<Subject>, scope: &Scope) -> Option<Probe<Input>> {
        let (vocabulary, name) = (&self.playbook.vocabulary, word_of(at, "input")?);
        // The library means its own input, even where a host has taken the name.
        let meant = |input: &Input| !(matches!(input, Input::Custom(_)) && is_librarys(at, "input"));
        let inputs =
            || vocabulary.all_inputs().filter(meant).map(|input| (input, vocabulary.input_name(input)));
        if inputs().all(|known| !is_keyword(name, known.1))
            && PlaceInput::ALL.iter().any(|input| is_keyword(name, input.name()))
        {
            at.get("input").error(
                format!("`{name}` is about a place, and this is no place query"),
                "read it in a query under `places`",
            );
            return None;
        }
        let input = word(at, "input", inputs())?;
        let about = vocabulary.input_subject(input);
        if subject.is_some_and(|subject| !subject.can_read(about)) {
            let whom = [(Subject::Enemy, "an enemy"), (Subject::Ally, "an ally")]
                .into_iter()
                .find(|pair| pair.0 == about);
            let message = format!(
                "`{}` is about {}, and this action has none",
                vocabulary.input_name(input),
                whom.map_or("a target", |pair| pair.1)
            );
            at.get("input").error(message, "use an input about the unit itself, or another action");
        }
        Some(Probe { input, of: self.of(at, name, input.takes(), scope)? })
    }

    /// What the input of this name is of.
    pub(super) fn of(&mut self, at: &At, input: &str, takes: Option<Takes>, scope: &Scope) -> Option<Of> {
        let given = at.get("of");
        let Some(takes) = takes else {
            if given.exists() {
                given.on_key().error(format!("`{input}` takes no `of`"), "remove it");
            }
            return Some(Of::Nothing);
        };
        if !given.exists() {
            let what = ["status", "attack", "signal", "option", "point, area or unit"][takes as usize];
            at.error(format!("`{input}` needs `of`"), format!("add `of:` with the name of the {what}"));
        }
        let name = given.text()?;
        match takes {
            Takes::Status => self.status_called(&given, name).map(Of::Status),
            Takes::Attack => self.attack_mention(&given).map(Of::Attack),
            Takes::Signal => self.awaited_signal(&given).map(Of::Signal),
            Takes::Option if scope.is_switched_off(name) => Some(Of::SWITCHED_OFF),
            Takes::Option => {
                position(&given, name, "option", &scope.options).map(|index| Of::Option(index as u16))
            }
            Takes::Landmark => self.landmark(&given).map(Of::Landmark),
        }
    }

    fn status_called(&self, at: &At, name: &str) -> Option<StatusId> {
        let found = self.defs.statuses.iter().position(|status| same_name(&status.name, name));
        match (found, LIBRARY.find(Section::Statuses, name)) {
            (None, Some(_)) => at.error(
                format!("nothing in this world gives `{name}`"),
                "name a status that some attack or state gives",
            ),
            (None, None) => at.unknown("status", name, self.defs.statuses.iter().map(|status| &status.name)),
            (Some(_), _) => {}
        }
        found.map(StatusId::from_index)
    }

    pub(super) fn signal(&mut self, at: &At) -> Option<SignalId> {
        Some(SignalId(self.signals.add(at.text()?, at)))
    }

    pub(super) fn consideration(
        &mut self,
        at: &At,
        subject: Option<Subject>,
        scope: &Scope,
    ) -> Option<Consideration<Probe<Input>>> {
        consideration(at, self.input(at, subject, scope), self.source(at))
    }

    pub(super) fn gate(
        &mut self,
        at: &At,
        subject: Option<Subject>,
        scope: &Scope,
    ) -> Option<Gate<Probe<Input>>> {
        gate(at, self.input(at, subject, scope), self.source(at))
    }
}
