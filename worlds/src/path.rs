//! Dotted paths such as `teams.red.spawn.0.count`.

use crate::{
    report::Report,
    scalar::{is_keyword, same_name},
    schema::{Key, Kind, Shape},
    tree::{Node, Span},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// A path in its proper spelling, and what is at its end.
pub struct Path {
    pub steps: Vec<Step>,
    pub kind: &'static Kind,
    /// What the world has there, or the default if that is a fixed value.
    pub node: Option<Node>,
    /// Where it, or else the nearest thing round it, is written.
    pub span: Span,
}

/// Whether the last step may name something that is not there yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Last {
    Exists,
    MayBeNew,
}

pub const APPEND: &str = "+";

impl Step {
    pub fn of<'a>(&self, node: &'a Node) -> Option<&'a Node> {
        match self {
            Self::Key(key) => node.get(key),
            Self::Index(index) => node.items().get(*index),
        }
    }
}

pub fn join(steps: &[Step]) -> String {
    let text = |step: &Step| match step {
        Step::Key(key) => key.clone(),
        Step::Index(index) => index.to_string(),
    };
    steps.iter().map(text).collect::<Vec<_>>().join(".")
}

/// Follows `text`, which is written at `span`, through a resolved world.
pub fn find(world: &Node, text: &str, span: Span, last: Last, report: &Report) -> Option<Path> {
    let mut path =
        Path { steps: vec![], kind: crate::schema::world(), node: Some(world.clone()), span: world.span };
    let mut rest = text;
    loop {
        let start = span.start as usize + text.len() - rest.len();
        let word = first_word(rest, path.node.as_ref());
        let is_last = word.len() == rest.len();
        let may_be_new = is_last && last == Last::MayBeNew;
        path.advance(word, span.to(start..start + word.len()), may_be_new, report)?;
        if is_last {
            return Some(path);
        }
        rest = &rest[word.len() + 1..];
    }
}

/// The text up to the first dot, unless a longer piece is a name in `node`: names may hold dots.
fn first_word<'a>(rest: &'a str, node: Option<&Node>) -> &'a str {
    let starts = |name: &&str| {
        rest.strip_prefix(*name).is_some_and(|after| after.is_empty() || after.starts_with('.'))
    };
    let names = node.into_iter().flat_map(Node::entries).map(|entry| &*entry.key);
    let length = names.filter(starts).map(str::len).max();
    &rest[..length.or(rest.find('.')).unwrap_or(rest.len())]
}

impl Path {
    fn advance(&mut self, word: &str, span: Span, may_be_new: bool, report: &Report) -> Option<()> {
        if self.node.as_ref().is_some_and(Node::is_bad) {
            return None;
        }
        let is_index = word == APPEND || word.parse::<usize>().is_ok();
        let shape = match self.node.as_ref().map(Shape::of) {
            Some(Shape::Scalar)
                if matches!(self.kind.taking(Shape::Scalar), Kind::Ref(_) | Kind::Name | Kind::Text) =>
            {
                Shape::Scalar
            }
            Some(shape @ (Shape::List | Shape::Map)) => shape,
            _ if is_index => Shape::List,
            _ => Shape::Map,
        };
        match (self.kind.taking(shape), shape) {
            (Kind::List(_) | Kind::Tuple(..), _) | (Kind::Any, Shape::List) => {
                self.index(word, span, may_be_new, report)
            }
            (Kind::Record(_) | Kind::Switch(_) | Kind::Named(_) | Kind::Any, _) => {
                self.key(word, span, may_be_new, report)
            }
            // `map: FILE` is short for `map: {file: FILE}`.
            (Kind::Text, _) if self.kind.record().is_some() => self.key(word, span, may_be_new, report),
            (kind, _) => {
                let here = join(&self.steps);
                let suggestion = match (kind, self.node.as_ref().and_then(Node::text)) {
                    (Kind::Ref(section), Some(name)) => {
                        format!("did you mean `{}.{name}.{word}`?", section.key())
                    }
                    _ => format!("end the path at `{here}`"),
                };
                report.error_with(
                    span,
                    format!("`{here}` is {}, and has no `{word}`", kind.describe()),
                    suggestion,
                );
                None
            }
        }
    }

    fn index(&mut self, word: &str, span: Span, may_be_new: bool, report: &Report) -> Option<()> {
        let items = self.node.as_ref().map_or(&[][..], Node::items);
        let can_grow = may_be_new && !matches!(self.kind.taking(Shape::List), Kind::Tuple(..));
        let index = if word == APPEND { Some(items.len()) } else { word.parse().ok() };
        let Some(index) = index.filter(|&index| index < items.len() || (can_grow && index == items.len()))
        else {
            let suggestion = match items.len() {
                0 => "it is not given: set it as a whole".to_string(),
                length => format!("its items are numbered from 0 to {}", length - 1),
            };
            report.error_with(span, format!("`{}` has no item `{word}`", join(&self.steps)), suggestion);
            return None;
        };
        self.node = items.get(index).cloned();
        self.span = self.node.as_ref().map_or(self.span, |node| node.span);
        self.kind = self.kind.item()?;
        self.steps.push(Step::Index(index));
        Some(())
    }

    fn key(&mut self, word: &str, span: Span, may_be_new: bool, report: &Report) -> Option<()> {
        let entries = self.node.as_ref().map_or(&[][..], Node::entries);
        let record = self.kind.record();
        let key: Option<&'static Key> = record.and_then(|record| record.typed_key(word));
        let name = key.map_or(word, |key| key.name);
        let entry = entries.iter().find(|entry| *entry.key == *name);
        let entry = entry.or_else(|| {
            entries.iter().find(|entry| same_name(&entry.key, name) || is_keyword(name, &entry.key))
        });
        let name = entry.map_or(name, |entry| &entry.key).to_string();
        let kind = self
            .kind
            .child(&name)
            .filter(|_| key.is_some() || entry.is_some() || (may_be_new && !word.is_empty()));
        let Some(kind) = kind else {
            let mut names: Vec<&str> = record.into_iter().flat_map(|record| record.names()).collect();
            names.extend(
                entries
                    .iter()
                    .map(|entry| &*entry.key)
                    .filter(|name| record.is_none_or(|record| record.key(name).is_none())),
            );
            let what = match record {
                Some(record) => format!("{} key", record.noun),
                None => self
                    .kind
                    .child(word)
                    .and_then(Kind::record)
                    .map_or("name", |record| record.noun)
                    .to_string(),
            };
            report.unknown(span, &what, word, names);
            return None;
        };
        self.span = entry.map_or(self.span, |entry| entry.span);
        let fallback = || Some(Node::new(key?.fallback.value()?, span));
        self.node = entry.map(|entry| entry.node.clone()).or_else(fallback);
        self.kind = kind;
        self.steps.push(Step::Key(name));
        Some(())
    }
}
