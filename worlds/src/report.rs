//! Collects errors and warnings while a world loads.

use std::{cell::RefCell, collections::BTreeMap, io};

use crate::{
    Error, Problem, limits,
    problem::{near_names, suggest_name},
    sources::{self, Origin, Sources},
    tree::{Layer, Span},
};

/// Suggestions by place and message. A mistake that is inherited or aliased many times is told once.
type Notes = RefCell<BTreeMap<(Span, String), Option<String>>>;

#[derive(Clone, Debug, Default)]
pub struct Report {
    errors: Notes,
    warnings: Notes,
}

impl Report {
    pub fn error(&self, span: Span, message: impl Into<String>) {
        note(&self.errors, span, message.into(), || None);
    }

    pub fn error_with(&self, span: Span, message: impl Into<String>, suggestion: impl Into<String>) {
        note(&self.errors, span, message.into(), || Some(suggestion.into()));
    }

    /// `given` is no `what` among `names`.
    pub fn unknown<S: AsRef<str>>(
        &self,
        span: Span,
        what: &str,
        given: &str,
        names: impl IntoIterator<Item = S>,
    ) {
        note(&self.errors, span, format!("unknown {what} `{}`", shorten(given)), || {
            suggest_name(given, names)
        });
    }

    pub fn unreadable(&self, span: Span, name: &str, origin: &Origin, error: &io::Error) {
        note(&self.errors, span, format!("cannot read `{}`: {error}", shorten(name)), || {
            (error.kind() == io::ErrorKind::NotFound).then(|| {
                let beside = sources::neighbours(origin);
                let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
                match near_names(file, beside.iter().map(String::as_str)).first() {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "a path is relative to the file that names it".to_string(),
                }
            })
        });
    }

    /// The library's own values are never warned about: the user cannot edit them.
    pub fn warn(&self, span: Span, message: impl Into<String>, suggestion: impl Into<String>) {
        if span.layer != Layer::Library {
            note(&self.warnings, span, message.into(), || Some(suggestion.into()));
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.borrow().is_empty()
    }

    /// Whether any further error would be dropped.
    pub fn is_full(&self) -> bool {
        self.errors.borrow().len() >= limits::PROBLEMS
    }

    pub fn check(&self, sources: &Sources) -> Result<(), Error> {
        let mut problems = problems(&self.errors, sources);
        blame_encoding(&mut problems, sources);
        if self.is_full() {
            problems.push(Problem::cut_off_notice(&problems[0].location.file, limits::PROBLEMS));
        }
        Error::unless_empty(problems)
    }

    pub fn warnings(&self, sources: &Sources) -> Vec<Problem> {
        problems(&self.warnings, sources)
    }
}

fn note(notes: &Notes, span: Span, message: String, suggestion: impl FnOnce() -> Option<String>) {
    let mut notes = notes.borrow_mut();
    if notes.len() < limits::PROBLEMS {
        notes.entry((span, message)).or_insert_with(suggestion);
    }
}

fn problems(notes: &Notes, sources: &Sources) -> Vec<Problem> {
    let problem = |((span, message), suggestion): (&(Span, String), &Option<String>)| {
        let mut problem = Problem::new(sources.locate(*span), message);
        problem.suggestion = suggestion.clone();
        problem
    };
    notes.borrow().iter().map(problem).collect()
}

/// A user's text, short enough to quote.
pub fn shorten(text: &str) -> String {
    const LONGEST: usize = 80;
    let kept = &text[..text.floor_char_boundary(LONGEST)];
    if kept.len() < text.len() { format!("{kept}…") } else { kept.to_string() }
}

pub const USE_UNICODE: &str = "save it as UTF-8, or if it is a table, state its `encoding`";

/// A world that fails shows no warnings, so an error about text that may be garbled names the cause itself.
fn blame_encoding(problems: &mut [Problem], sources: &Sources) {
    let Some(file) = sources.assumed().next() else { return };
    let cause =
        format!("`{}` is not Unicode and was read as Windows-1252: {USE_UNICODE}", sources.get(file).name);
    for problem in problems.iter_mut().filter(|problem| !problem.location.text.is_ascii()) {
        let usual = problem.suggestion.take();
        problem.suggestion =
            Some(usual.map_or(cause.clone(), |usual| format!("{cause}; if that is not it, {usual}")));
    }
}
