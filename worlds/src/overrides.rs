//! `PATH=VALUE`: a change to a world that its files don't have.

use std::{fmt, str::FromStr, sync::Arc};

use crate::{
    Error, Location, Problem,
    conform::conform,
    library::LIBRARY,
    merge::merge,
    path::{self, APPEND, Last, Step},
    problem::near_names,
    report::Report,
    resolve::resolve,
    scalar::{is_keyword, same_name},
    schema::{self, EXTENDS, Kind, Section, Shape},
    sources::{Origin, Source, Sources},
    tree::{Entry, Layer, Node, Span, Value},
    yaml,
};

/// What stands for the file in a message about an override.
const FLAG: &str = "--set";

/// A change to one value, such as `creatures.guard.health=120`.
///
/// The path is dotted, with list items by index. The value is YAML: a map merges with what is there, `null`
/// removes it, and anything else replaces it. Inherited and library values can be changed too.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    path: String,
    /// The `=`. If the value has another, this one may be part of a name, and keeps the spaces typed round it.
    sign: String,
    value: String,
    /// Where it is written, if that is in a file.
    location: Option<Location>,
}

impl Override {
    /// Sets `path` to `value`, which is read as YAML.
    pub fn new(path: impl Into<String>, value: impl fmt::Display) -> Self {
        Self { path: path.into(), sign: "=".into(), value: value.to_string(), location: None }
    }

    /// `at` is the place of an `=`.
    fn split(text: &str, at: usize) -> Self {
        let (path, value) = (text[..at].trim_end(), text[at + 1..].trim_start());
        let sign = if value.contains('=') { &text[path.len()..text.len() - value.len()] } else { "=" };
        Self { sign: sign.into(), ..Self::new(path.trim_start(), value.trim_end()) }
    }

    /// Adds an item to the end of a list: `LIST.+=ITEM`.
    pub fn push(list: &str, item: impl fmt::Display) -> Self {
        Self::new(format!("{list}.{APPEND}"), item)
    }

    /// Removes a key or a list's item: `PATH=null`.
    pub fn remove(path: impl Into<String>) -> Self {
        Self::new(path, "null")
    }

    /// What it changes.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The new value, as YAML.
    pub fn value(&self) -> &str {
        &self.value
    }

    #[doc(hidden)]
    pub fn written_at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// Changes `own`, the tree before `extends` is followed, as editing the world's file would.
    pub(crate) fn apply(&self, own: &mut Node, sources: &mut Sources, report: &Report) -> Option<()> {
        self.prepare(own, sources, report).map(|change| change.apply(own))
    }

    pub(crate) fn prepare(
        &self,
        own: &Node,
        sources: &mut Sources,
        report: &Report,
    ) -> Option<PreparedOverride> {
        if let Some(meant) = self.split_later(own) {
            return meant.prepare(own, sources, report);
        }
        let mut source = Source::new(Origin::Memory(FLAG.into()), self.to_string());
        source.stand_in = self.location.clone();
        let start = sources.add(Arc::new(source), Layer::Override);
        let span = start.to(0..self.path.len());
        let value_at = self.path.len() + self.sign.len();
        let value_span = start.to(value_at..value_at);
        // On a command line nobody means `color=#f00` as a comment.
        let raw = match self.value.starts_with('#') {
            true => Node::string(&self.value, value_span),
            false => yaml::parse(&self.value, value_span, report)?,
        };
        if matches!(raw.value, Value::Empty) {
            report.error_with(
                span,
                format!("`{}` is given no value", self.path),
                "write `null` to remove it",
            );
            return None;
        }

        let adopted = library_entry(own, &self.path, span);
        let mut world = own.clone();
        adopted.iter().for_each(|(section, entry)| adopt(&mut world, *section, entry));
        let world = resolve(&world, &Report::default());
        let last = if raw.is_null() { Last::Exists } else { Last::MayBeNew };
        let path = self.find(&world, span, last, &raw, report)?;
        if matches!(&path.steps[0], Step::Key(key) if key == "include" || key == "tables") {
            report.error_with(
                span,
                "the files of a world cannot be overridden",
                "write a world that includes this one",
            );
            return None;
        }
        let label = path
            .steps
            .iter()
            .rev()
            .find_map(|step| if let Step::Key(key) = step { Some(key) } else { None })?;
        let value = conform(&raw, path.kind, label, report);
        let holder = path.steps[..path.steps.len() - 1].iter().try_fold(schema::world(), kind_after)?;
        if value.is_null()
            && matches!(path.steps.last(), Some(Step::Index(_)))
            && matches!(holder.taking(Shape::List), Kind::Tuple(..))
        {
            report.error_with(span, "one number of a pair cannot be removed", "remove the whole pair");
            return None;
        }
        (!value.is_bad()).then_some(PreparedOverride { steps: path.steps, value, adopted, world, span })
    }

    /// Text is split at its first `=`, which only the world can show to be part of a name, as in
    /// `creatures.lvl=2.health=90`.
    fn split_later(&self, own: &Node) -> Option<Self> {
        if !self.value.contains('=') {
            return None;
        }
        let (text, world) = (self.to_string(), resolve(own, &Report::default()));
        let exists =
            |path: &str| path::find(&world, path, own.span, Last::Exists, &Report::default()).is_some();
        let later = text.match_indices('=').filter(|&(at, _)| at >= text.len() - self.value.len());
        let meant = later.map(|(at, _)| Self::split(&text, at)).find(|Self { path, .. }| {
            let holder =
                path.rsplit_once('.').filter(|(_, key)| !key.contains('=')).map(|(holder, _)| holder);
            exists(path) || holder.is_some_and(exists)
        })?;
        Some(Self { location: self.location.clone(), ..meant })
    }

    fn find(
        &self,
        world: &Node,
        span: Span,
        last: Last,
        value: &Node,
        report: &Report,
    ) -> Option<path::Path> {
        let quiet = Report::default();
        let found = path::find(world, &self.path, span, last, &quiet);
        // A new name is welcome where the value can be a whole entry. `creatures.gaurd=5` is a slip.
        let fits = |path: &path::Path| path.node.is_some() || value.is_map() || path.kind.record().is_none();
        if found.as_ref().is_some_and(fits) {
            return found;
        }
        if let Some((section, name)) = section_and_name(&self.path) {
            let own = world.get(section.key()).map_or(&[][..], Node::entries);
            let names = || own.iter().chain(LIBRARY.entries(section)).map(|entry| &*entry.key);
            if !names().any(|known| known.starts_with(name)) && !near_names(name, names()).is_empty() {
                let start = self.path.find('.').unwrap_or(0) + 1;
                report.unknown(span.to(start..start + name.len()), section.noun(), name, names());
                return None;
            }
        }
        path::find(world, &self.path, span, if found.is_some() { Last::Exists } else { last }, report)
    }
}

fn section_and_name(path: &str) -> Option<(Section, &str)> {
    let mut words = path.split('.');
    let first = words.next()?;
    Some((Section::ALL.into_iter().find(|section| is_keyword(first, section.key()))?, words.next()?))
}

/// The entry `NAME: {extends: NAME}` that a world needs before a path into the library can be changed.
fn library_entry(own: &Node, path: &str, span: Span) -> Option<(Section, Entry)> {
    let (section, name) = section_and_name(path)?;
    let name = &LIBRARY.entries(section)[LIBRARY.find(section, name)?].key;
    let entries = own.get(section.key()).map_or(&[][..], Node::entries);
    let is_own = entries.iter().any(|entry| same_name(&entry.key, name) && !entry.node.is_null());
    let stub = Node::map(vec![Entry::new(EXTENDS, Node::string(name, span))], span);
    (!is_own).then(|| (section, Entry::new(name, stub)))
}

fn adopt(own: &mut Node, section: Section, entry: &Entry) {
    let mut entries = own.get(section.key()).cloned().unwrap_or(Node::map(vec![], entry.span));
    entries.set(&entry.key, entry.node.clone());
    own.set(section.key(), entries);
}

fn kind_after(kind: &'static Kind, step: &Step) -> Option<&'static Kind> {
    match step {
        Step::Key(key) => kind.child(key),
        Step::Index(_) => kind.item(),
    }
}

/// An override that has been checked against a world.
pub(crate) struct PreparedOverride {
    pub steps: Vec<Step>,
    pub value: Node,
    adopted: Option<(Section, Entry)>,
    /// The resolved world, from which an inherited list is copied before one item of it changes.
    world: Node,
    span: Span,
}

impl PreparedOverride {
    pub fn apply(&self, own: &mut Node) {
        self.adopted.iter().for_each(|(section, entry)| adopt(own, *section, entry));
        *own = self.changed(Some(own), Some(&self.world), schema::world(), &self.steps);
    }

    fn changed(
        &self,
        own: Option<&Node>,
        resolved: Option<&Node>,
        kind: &'static Kind,
        steps: &[Step],
    ) -> Node {
        let Some((step, rest)) = steps.split_first() else {
            return own.map_or(self.value.clone(), |own| merge(own, &self.value, kind));
        };
        let inner = kind_after(kind, step).unwrap_or(&Kind::Any);
        match step {
            Step::Key(key) => {
                let mut map = match (own, own.or(resolved)) {
                    (Some(own), _) if own.is_map() => own.clone(),
                    (_, Some(file)) if file.text().is_some() && kind.child("file").is_some() => {
                        Node::map(vec![Entry::new("file", file.clone())], file.span)
                    }
                    _ => Node::map(vec![], self.span),
                };
                let record = kind.record();
                let fallback = || Some(Node::new(record?.key(key)?.fallback.value()?, self.span));
                let resolved = resolved.and_then(|node| node.get(key)).cloned().or_else(fallback);
                let child = self.changed(map.get(key), resolved.as_ref(), inner, rest);
                if let Some(record) = record.filter(|_| !child.is_null()) {
                    map.entries_mut().retain(|entry| !record.are_rivals(&entry.key, key));
                }
                map.set(key, child);
                map
            }
            Step::Index(index) => {
                let list = own.filter(|own| own.is_list()).or(resolved);
                let mut items = list.map_or(Vec::new(), |list| list.items().to_vec());
                let child =
                    self.changed(items.get(*index), resolved.and_then(|node| step.of(node)), inner, rest);
                let replaced = (*index).min(items.len())..(*index + 1).min(items.len());
                items.splice(replaced, (!child.is_null()).then_some(child));
                Node::list(items, own.map_or(self.span, |own| own.span))
            }
        }
    }
}

impl FromStr for Override {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.find('=').map(|at| Self::split(text, at)).filter(|it| !it.path.is_empty()) {
            Some(change) => Ok(change),
            None => Err(Problem::new(Location::whole_file(FLAG), format!("`{text}` is not PATH=VALUE"))
                .suggest("for example, creatures.guard.health=120")
                .into()),
        }
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.path, self.sign, self.value)
    }
}
