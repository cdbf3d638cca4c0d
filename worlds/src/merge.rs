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

/// The options that the library had in the first release.
const FIRST_OPTIONS: &str = "attack parry await_blow guard dodge disengage keep_running flee_unarmed heal switch_form call_out loot \
    swap_plate throw_smoke brace play_for_time kick_into_pit drive_to_pit kite take_cover go_prone \
    crouch shoot suppress blind_fire overwatch watch_corner reposition flank clear_line strike \
    find_room make_room dash_in step_back evade stand_off wait_for_allies approach search advance wait";

/// Whether a world has an option of its own under a name that the library came to use later. It says so by giving
/// its `action`, which adjusting the library's has no need to.
fn is_namesake(under: &Entry, over: &Entry, kind: &Kind) -> bool {
    kind.record().is_some_and(|record| record.key("action").is_some())
        && (under.span.layer == Layer::Library && over.span.layer != Layer::Library)
        && over.node.get("action").is_some()
        && !FIRST_OPTIONS.split(' ').any(|name| *name == *under.key)
}

/// An option that `--set` only adjusts is still said to be where it is written.
pub fn merge_entry(under: &Entry, over: &Entry, kind: &Kind) -> Entry {
    if is_namesake(under, over, kind) {
        return over.clone();
    }
    let node = merge(&under.node, &over.node, kind);
    let span = if node.span == under.node.span { under.span } else { over.span };
    Entry { key: over.key.clone(), span, node }
}
