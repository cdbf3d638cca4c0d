//! What is wrong with a world, and where.

use std::{fmt, sync::Arc};

/// A place in a file, or in a `--set` argument.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The file as the user named it.
    pub file: Arc<str>,
    /// From 1. It is 0 when the file as a whole is meant.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// The offending text, cut short if it is long.
    pub text: String,
    /// What stands on the line before and after `text`.
    pub(crate) around: [String; 2],
}

impl Location {
    #[doc(hidden)]
    pub fn whole_file(file: &str) -> Self {
        Self { file: file.into(), ..Self::default() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.file),
            line => write!(f, "{}:{line}:{}", self.file, self.column),
        }
    }
}

/// One error or warning. It prints as `file:line:column: message`, the line itself, and the suggestion.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Problem {
    /// Where it is.
    pub location: Location,
    /// What is wrong.
    pub message: String,
    /// What would put it right.
    pub suggestion: Option<String>,
    is_cut_off_notice: bool,
}

#[doc(hidden)]
impl Problem {
    pub fn new(location: Location, message: impl Into<String>) -> Self {
        Self { location, message: message.into(), suggestion: None, is_cut_off_notice: false }
    }

    /// The last line of a list that was cut short.
    pub(crate) fn cut_off_notice(file: &str, errors: usize) -> Self {
        let notice = Self::new(Location::whole_file(file), format!("stopped after {errors} errors"));
        Self { is_cut_off_notice: true, ..notice }
    }

    /// How many of `problems` are mistakes, which the notice that a list was cut short is not.
    pub fn count(problems: &[Self]) -> usize {
        problems.iter().filter(|problem| !problem.is_cut_off_notice).count()
    }

    pub fn suggest(self, suggestion: impl Into<String>) -> Self {
        Self { suggestion: Some(suggestion.into()), ..self }
    }

    /// Suggests those of `names` that are nearest to `given`, or else lists them.
    pub fn nearest<S: AsRef<str>>(self, given: &str, names: impl IntoIterator<Item = S>) -> Self {
        Self { suggestion: suggest_name(given, names), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { line, text, around: [before, after], .. } = &self.location;
        write!(f, "{}: {}", self.location, printable(&self.message))?;
        if *line > 0 {
            let margin = " ".repeat(line.to_string().len());
            let indent = " ".repeat(before.chars().count());
            let marks = "^".repeat(text.chars().count().max(1));
            let source = printable(&format!("{before}{text}{after}"));
            write!(f, "\n  {line} | {source}\n  {margin} | {indent}{marks}")?;
        }
        match &self.suggestion {
            Some(suggestion) => write!(f, "\n  help: {}", printable(suggestion)),
            None => Ok(()),
        }
    }
}

/// A file's text must not be able to drive the terminal.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// Why a world could not be loaded, changed or saved: every problem that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    problems: Vec<Problem>,
}

impl Error {
    /// In the order of their files and lines. Never empty.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// `Ok` if there are no problems.
    #[doc(hidden)]
    pub fn unless_empty(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<_> = self.problems.iter().map(Problem::to_string).collect();
        f.write_str(&texts.join("\n\n"))
    }
}

impl std::error::Error for Error {}

/// Those of `names` that `given` may be a slip for, the likeliest first.
pub(crate) fn near_names<'a>(given: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    const LONGEST: usize = 64;
    let given = given.to_lowercase();
    let mut near: Vec<_> = names
        .into_iter()
        .filter(|name| name.len().max(given.len()) <= LONGEST)
        .filter_map(|name| {
            let folded = name.to_lowercase();
            let distance = strsim::osa_distance(&given, &folded);
            let shared =
                given.len().min(folded.len()) >= 3 && (folded.contains(&given) || given.contains(&folded));
            (distance <= given.chars().count().div_ceil(3) || shared).then_some((distance, name))
        })
        .collect();
    near.sort();
    near.dedup();
    let best = near.first().map_or(0, |first| first.0);
    near.into_iter().take_while(|(distance, _)| *distance <= best).take(3).map(|(_, name)| name).collect()
}

/// "did you mean …?" for a misspelt name, or else the choices.
#[doc(hidden)]
pub fn suggest_name<S: AsRef<str>>(given: &str, names: impl IntoIterator<Item = S>) -> Option<String> {
    const LISTED: usize = 40;
    let names: Vec<S> = names.into_iter().collect();
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let near = near_names(given, names.iter().copied());
    if !near.is_empty() {
        return Some(format!("did you mean `{}`?", near.join("` or `")));
    }
    let more = if names.len() > LISTED { ", …" } else { "" };
    (!names.is_empty())
        .then(|| format!("the choices are {}{more}", names[..names.len().min(LISTED)].join(", ")))
}
