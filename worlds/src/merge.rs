//! Lays one tree over another: maps merge, and anything else replaces.

use std::collections::{HashMap, HashSet};

use crate::{
    scalar::folded,
    schema::{EXTENDS, Kind},
    tree::{Entry, Layer, Node},
};

/// Nulls are kept, since they may have more to remove further on. Keys keep the order that `under` has.
pub fn merge(under: &Node, over: &Node, kind: &Kind) -> Node {
    let parent = |node: &Node| node.get(EXTENDS).and_then(Node::text).map(str::to_string);
    // A brain written in place that names its own parent owes nothing to the one that it takes the place of.
    let starts_afresh =
        matches!(kind, Kind::Either(_)) && parent(over).is_some_and(|name| Some(name) != parent(under));
    if !under.is_map() || !over.is_map() || starts_afresh {
        return over.clone();
    }
    let is_ousted = |entry: &&Entry| {
        kind.record().filter(|record| !record.one_of.is_empty()).is_some_and(|record| {
            over.entries().iter().any(|new| !new.node.is_null() && record.are_rivals(&new.key, &entry.key))
        })
    };
    let mut entries: Vec<Entry> = under.entries().iter().filter(|entry| !is_ousted(entry)).cloned().collect();
    let exact: HashMap<_, _> = entries.iter().map(|entry| entry.key.clone()).zip(0..).collect();
    // `Fire` overrides `fire`, unless `over` has both. Keys of the schema are in their proper spelling by now.
    let mut alike = HashMap::new();
    if !matches!(kind, Kind::Any) && over.entries().iter().any(|new| !exact.contains_key(&new.key)) {
        let given: HashSet<_> = over.entries().iter().map(|new| &new.key).collect();
        alike.extend(
            entries
                .iter()
                .zip(0..)
                .filter(|(old, _)| !given.contains(&old.key))
                .map(|(old, at)| (folded(&old.key), at)),
        );
    }
    for new in over.entries() {
        match exact.get(&new.key).copied().or_else(|| alike.remove(&folded(&new.key))) {
            Some(at) => {
                let old: &Entry = &entries[at];
                entries[at] = Entry {
                    key: old.key.clone(),
                    ..merge_entry(old, new, kind.child(&old.key).unwrap_or(&Kind::Any))
                };
            }
            None => entries.push(new.clone()),
        }
    }
    Node::map(entries, if over.span.layer == Layer::Override { under.span } else { over.span })
}

/// An option that `--set` only adjusts is still said to be where it is written.
pub fn merge_entry(under: &Entry, over: &Entry, kind: &Kind) -> Entry {
    let node = merge(&under.node, &over.node, kind);
    let span = if node.span == under.node.span { under.span } else { over.span };
    Entry { key: over.key.clone(), span, node }
}
