//! Makes a merged tree stand alone: follows `extends`, checks names, and brings in what the library gives.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use crate::{
    bundled::LIBRARY_FOLDER,
    library::LIBRARY,
    limits,
    merge::{merge, merge_entry},
    report::Report,
    scalar::{folded, same_name},
    schema::{self, EXTENDS, Fallback, Kind, Record, Section, Shape},
    tree::{Entry, Layer, Node, Span, Value},
};

/// The result has no `extends` and no nulls, and every name in it is spelt as its entry is.
///
/// A section lists the world's own entries in their order, and then the library's by name. Adjusting one of
/// the library's thus leaves every id as it was.
pub fn resolve(world: &Node, report: &Report) -> Node {
    let own = Section::ALL.map(|section| Own::new(world.get(section.key())));
    let mut resolver = Resolver {
        own: &own,
        report,
        inherited: HashMap::new(),
        borrowed: Vec::new(),
        named: HashSet::new(),
        weight: 0,
        merged_values: 0,
        is_too_large: false,
    };
    let mut rest = world.clone();
    Section::ALL.iter().for_each(|section| drop(rest.take(section.key())));
    let mut tree = resolver.walk(&rest, schema::world(), world.span);

    let mut sections = Section::ALL.map(|_| (Vec::new(), Vec::new()));
    for section in Section::ALL {
        for (index, entry) in own[section as usize].entries.iter().enumerate() {
            let (first, by_name) = &mut sections[section as usize];
            let list = if adjusts_library(section, entry) { by_name } else { first };
            list.push(resolver.finished(Target { section, is_own: true, index }));
        }
    }
    let mut next = 0;
    while let Some(&target) = resolver.borrowed.get(next) {
        sections[target.section as usize].1.push(resolver.finished(target));
        next += 1;
    }
    for (section, (mut entries, mut by_name)) in Section::ALL.into_iter().zip(sections) {
        by_name.sort_by(|a, b| a.key.cmp(&b.key));
        entries.append(&mut by_name);
        if !entries.is_empty() {
            tree.set(section.key(), Node::map(entries, world.get(section.key()).unwrap_or(world).span));
        }
    }
    add_library_kinds(&mut tree, &mut resolver);
    if tree.get("teams").is_some() {
        Section::ALL.into_iter().for_each(|section| resolver.warn_of_strays(section));
    }
    let order = |entry: &Entry| schema::world().record()?.names().position(|name| *name == *entry.key);
    tree.entries_mut().sort_by_key(order);
    tree
}

fn add_library_kinds(tree: &mut Node, resolver: &mut Resolver) {
    let kind = schema::world().child("kinds").and_then(|kinds| kinds.child("")).unwrap_or(&Kind::Any);
    let mut kinds = tree.get("kinds").cloned().unwrap_or(Node::map(vec![], tree.span));
    for entry in LIBRARY.kinds() {
        let is_of_kind = |creature: &Entry| {
            creature
                .node
                .get("kind")
                .is_some_and(|kind| kind.span.layer == Layer::Library && kind.text() == Some(&entry.key))
        };
        let is_used =
            tree.get("creatures").is_some_and(|creatures| creatures.entries().iter().any(is_of_kind));
        if is_used && !kinds.entries().iter().any(|own| same_name(&own.key, &entry.key)) {
            kinds
                .entries_mut()
                .push(Entry { node: resolver.walk(&entry.node, kind, entry.span), ..entry.clone() });
        }
    }
    if !kinds.entries().is_empty() {
        tree.set("kinds", kinds);
    }
}

/// Whether a world's entry extends the library's of the same name, and so stands for it everywhere.
pub fn adjusts_library(section: Section, entry: &Entry) -> bool {
    entry.node.get(EXTENDS).and_then(Node::text).is_some_and(|parent| same_name(parent, &entry.key))
        && LIBRARY.find(section, &entry.key).is_some()
}

/// The entries that a world has in one section.
struct Own<'a> {
    entries: Vec<&'a Entry>,
    exact: HashMap<&'a str, usize>,
    folded: HashMap<String, usize>,
    /// The section is there but could not be read, so any name might be in it.
    is_bad: bool,
}

impl<'a> Own<'a> {
    fn new(section: Option<&'a Node>) -> Self {
        let entries: Vec<_> =
            section.into_iter().flat_map(Node::entries).filter(|entry| !entry.node.is_null()).collect();
        let names = || entries.iter().enumerate().rev().map(|(index, entry)| (&*entry.key, index));
        let by_folded = names().map(|(name, index)| (folded(name), index)).collect();
        Self {
            exact: names().collect(),
            folded: by_folded,
            entries,
            is_bad: section.is_some_and(Node::is_bad),
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.exact.get(name).or_else(|| self.folded.get(&folded(name))).copied()
    }
}

/// An entry of the world or of the library.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Target {
    section: Section,
    is_own: bool,
    index: usize,
}

/// Why an entry is named.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Used,
    /// Of an entry, or else of a brain that is written in place.
    ParentOf(Option<Target>),
}

struct Resolver<'a> {
    own: &'a [Own<'a>; 5],
    report: &'a Report,
    inherited: HashMap<Target, Entry>,
    /// The library's entries that are in use.
    borrowed: Vec<Target>,
    /// The entries that something names, as its parent or otherwise.
    named: HashSet<Target>,
    weight: usize,
    merged_values: usize,
    is_too_large: bool,
}

/// Lists are left out: an heir shares them with its parent.
fn values_in_maps(node: &Node) -> usize {
    1 + node.entries().iter().map(|entry| values_in_maps(&entry.node)).sum::<usize>()
}

impl<'a> Resolver<'a> {
    fn written(&self, target: Target) -> &'a Entry {
        match target.is_own {
            true => self.own[target.section as usize].entries[target.index],
            false => &LIBRARY.entries(target.section)[target.index],
        }
    }

    /// A library entry that the world has replaced, but that the library still uses, is `library/NAME`.
    fn name(&self, target: Target) -> Arc<str> {
        let name = &self.written(target).key;
        let is_replaced = !target.is_own && self.own[target.section as usize].find(name).is_some();
        if is_replaced { format!("{LIBRARY_FOLDER}{name}").into() } else { name.clone() }
    }

    fn find(&mut self, section: Section, reference: &Node, role: Role) -> Option<Target> {
        let (name, own) = (reference.text()?, &self.own[section as usize]);
        let in_world = own.find(name).map(|index| Target { section, is_own: true, index });
        let in_library = LIBRARY.find(section, name.strip_prefix(LIBRARY_FOLDER).unwrap_or(name));
        let in_library = in_library.map(|index| Target { section, is_own: false, index });
        let found = match (in_world, in_library) {
            (Some(ours), Some(theirs)) => {
                // The library counts on its own weapons' attacks and silhouettes' regions being there.
                let needs_theirs = reference.span.layer == Layer::Library
                    && (role != Role::Used || matches!(section, Section::Weapons | Section::Silhouettes))
                    && !adjusts_library(section, self.written(ours));
                Some(if needs_theirs || role == Role::ParentOf(Some(ours)) { theirs } else { ours })
            }
            (ours, theirs) => ours.or(theirs),
        };
        self.named.extend(found);
        if found.is_none() && !own.is_bad {
            let names = own.entries.iter().copied().chain(LIBRARY.entries(section)).map(|entry| &entry.key);
            self.report.unknown(reference.span, section.noun(), name, names);
        }
        found
    }

    /// The entry with all that it inherits. It loops, since a line of parents may be as long as its section.
    fn inherited(&mut self, target: Target) -> Entry {
        let (mut entry, heirs) = self.lineage(target);
        for (heir, own) in heirs.into_iter().rev() {
            entry = merge_entry(&entry, &own, heir.section.entry_kind());
            // With children listed first, a whole line is merged before `walk` has weighed any of it.
            self.merged_values += values_in_maps(&entry.node);
            if self.merged_values > limits::VALUES {
                self.refuse_size(entry.span);
                break;
            }
            self.inherited.insert(heir, entry.clone());
        }
        entry
    }

    /// The nearest ancestor that has nothing left to inherit, and the entries from `target` up to it.
    fn lineage(&mut self, mut target: Target) -> (Entry, Vec<(Target, Entry)>) {
        let (mut heirs, mut positions) = (Vec::new(), HashMap::new());
        loop {
            if let Some(done) = self.inherited.get(&target) {
                return (done.clone(), heirs);
            }
            positions.insert(target, heirs.len());
            let mut entry = self.written(target).clone();
            let parent = entry.node.take(EXTENDS).and_then(|reference| {
                let parent = self.find(target.section, &reference, Role::ParentOf(Some(target)))?;
                let Some(&first) = positions.get(&parent) else { return Some(parent) };
                let cycle = heirs[first..].iter().map(|(heir, _)| *heir).chain([target, parent]);
                self.refuse_cycle(cycle, reference.span);
                None
            });
            let Some(parent) = parent else {
                self.inherited.insert(target, entry.clone());
                return (entry, heirs);
            };
            heirs.push((target, entry));
            target = parent;
        }
    }

    fn refuse_cycle(&self, cycle: impl Iterator<Item = Target>, span: Span) {
        const LISTED: usize = 40;
        let mut names: Vec<_> = cycle.map(|target| self.name(target)).collect();
        if names.len() > LISTED {
            names.splice(LISTED - 2..names.len() - 1, ["…".into()]);
        }
        let message = format!("a cycle of `extends`: {}", names.join(" → "));
        self.report.error_with(span, message, "one of them must not extend another");
    }

    fn refuse_size(&mut self, span: Span) {
        if !std::mem::replace(&mut self.is_too_large, true) {
            let message = format!("with all that is inherited, the world has over {} values", limits::VALUES);
            self.report.error(span, message);
        }
    }

    /// A spare entry is fine, unless it looks like an attempt to change one that is in use.
    fn warn_of_strays(&self, section: Section) {
        const COMPARED: usize = 200;
        let entries = self.own[section as usize].entries.iter().take(COMPARED).enumerate();
        let (used, spare): (Vec<_>, Vec<_>) =
            entries.partition(|&(index, _)| self.named.contains(&Target { section, is_own: true, index }));
        for (_, entry) in spare {
            let is_meant = |other: &Entry| {
                other.span.file != entry.span.file && strsim::osa_distance(&other.key, &entry.key) == 1
            };
            let suggestion =
                match used.iter().find(|(_, other)| is_meant(other) && entry.node.get(EXTENDS).is_none()) {
                    Some((_, other)) => format!("did you mean `{}`?", other.key),
                    None if entry.span.layer == Layer::Override => {
                        "so the override changes no battle".to_string()
                    }
                    None => continue,
                };
            self.report.warn(
                entry.span,
                format!("nothing in this world uses the {} `{}`", section.noun(), entry.key),
                suggestion,
            );
        }
    }

    fn finished(&mut self, target: Target) -> Entry {
        let entry = if self.is_too_large { self.written(target).clone() } else { self.inherited(target) };
        let node = self.walk(&entry.node, target.section.entry_kind(), entry.span);
        Entry { key: self.name(target), span: entry.span, node }
    }

    /// `span` is that of the key which `node` stands under.
    fn walk(&mut self, node: &Node, kind: &Kind, span: Span) -> Node {
        self.weight += node.own_weight();
        if self.is_too_large || self.weight > limits::VALUES {
            self.refuse_size(span);
            return Node::new(Value::Bad, node.span);
        }
        match (kind.taking(Shape::of(node)), &node.value) {
            (Kind::Ref(section), _) => self.reference(node, *section),
            (Kind::List(kind), Value::List(items)) => {
                Node::list(items.iter().map(|item| self.walk(item, kind, item.span)).collect(), node.span)
            }
            (Kind::Named(inner), Value::Map(_)) if !matches!(**inner, Kind::Any) => self.children(node, kind),
            (Kind::Record(record) | Kind::Switch(record), Value::Map(_)) => {
                self.record(node, record, kind, span)
            }
            _ => node.clone(),
        }
    }

    fn reference(&mut self, node: &Node, section: Section) -> Node {
        let Some(target) = self.find(section, node, Role::Used) else {
            return Node::new(Value::Bad, node.span);
        };
        if !target.is_own && !self.borrowed.contains(&target) {
            self.borrowed.push(target);
        }
        Node::new(Value::Text(self.name(target)), node.span)
    }

    fn children(&mut self, node: &Node, kind: &Kind) -> Node {
        let child = |entry: &Entry| {
            let node = self.walk(&entry.node, kind.child(&entry.key).unwrap_or(&Kind::Any), entry.span);
            Entry { key: entry.key.clone(), span: entry.span, node }
        };
        Node::map(node.entries().iter().filter(|entry| !entry.node.is_null()).map(child).collect(), node.span)
    }

    fn record(&mut self, node: &Node, record: &Record, kind: &Kind, span: Span) -> Node {
        let mut node = node.clone();
        // Only a brain written in place still has its `extends` here.
        if let Some(Kind::Ref(section)) = record.key(EXTENDS).map(|key| &key.kind)
            && let Some(reference) = node.take(EXTENDS)
            && let Some(parent) = self.find(*section, &reference, Role::ParentOf(None))
        {
            node = merge(&self.inherited(parent).node, &node, kind);
        }
        let mut node = self.children(&node, kind);
        for key in &record.keys {
            match (&key.fallback, key.kind.taking(Shape::Scalar)) {
                (Fallback::Required, _) if node.get(key.name).is_none() => {
                    let suggestion = format!("it takes {}. {}", key.kind.describe(), key.doc);
                    self.report.error_with(
                        span,
                        format!("this {} needs `{}`", record.noun, key.name),
                        suggestion,
                    );
                    node.set(key.name, Node::new(Value::Bad, span));
                }
                (Fallback::Text(name), Kind::Ref(section)) if node.get(key.name).is_none() => {
                    node.set(key.name, self.reference(&Node::string(name, span), *section));
                }
                _ => {}
            }
        }
        node
    }
}
