//! A few changes to a world, in the form of a world file: one to `include`, or to lay over another.

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use crate::{
    Error, Location, Override, Problem, World,
    gather::document,
    path::Step,
    report::Report,
    resolve::adjusts_library,
    scalar::json_number,
    schema::{EXTENDS, Section},
    sources::{Origin, Source, Sources},
    tree::{Layer, Node},
    yaml,
};

#[derive(Clone, Debug, Default)]
pub struct Patch {
    tree: Map<String, Json>,
    /// Where each of the changes that it was made from is.
    places: Vec<Vec<Step>>,
}

impl World {
    /// What a file must say to make these changes. A file cannot change one item of a list, so it has all of it.
    #[doc(hidden)]
    pub fn patch(&self, changes: &[Override]) -> Result<Patch, Error> {
        let (changed, mut patch) = (self.with(changes)?, Patch::default());
        let own = &changed.0.draft.own;
        for change in changes {
            let steps = changed.find(change.path())?.steps;
            let keys: Vec<_> = steps
                .iter()
                .map_while(|step| if let Step::Key(key) = step { Some(key) } else { None })
                .collect();
            let value =
                keys.iter().try_fold(own, |node, key| node.get(key)).map_or(Json::Null, Node::to_json);
            if let [section, name, ..] = keys[..]
                && is_adjusted_library_entry(own, section, name)
            {
                absorb(&mut patch.tree, nested(&[section, name, &EXTENDS.into()], name.as_str().into()));
            }
            absorb(&mut patch.tree, nested(&keys, value));
            patch.places.push(steps);
        }
        Ok(patch)
    }
}

impl Patch {
    /// Reads the text of a file, for which `name` stands in messages.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let (mut sources, report) = (Sources::default(), Report::default());
        let file =
            sources.add(Arc::new(Source::new(Origin::Memory(name.into()), text.into())), Layer::Override);
        let read = document(&sources, file, &report);
        report.check(&sources)?;
        match read.map(|document| document.typed.to_json()) {
            Some(Json::Object(tree)) => Ok(Self { tree, places: Vec::new() }),
            _ => Err(Problem::new(Location::whole_file(name), "this file cannot be read").into()),
        }
    }

    /// Gives the changes that it was made from other numbers, in their order.
    pub fn fill(&mut self, numbers: impl IntoIterator<Item = f64>) {
        let mut tree = Json::Object(std::mem::take(&mut self.tree));
        for (steps, number) in self.places.iter().zip(numbers) {
            let place = steps.iter().try_fold(&mut tree, |node, step| match step {
                Step::Key(key) => node.get_mut(key),
                Step::Index(index) => node.get_mut(index),
            });
            place.into_iter().for_each(|place| *place = json_number(number));
        }
        if let Json::Object(tree) = tree {
            self.tree = tree;
        }
    }

    /// Adds what another says and this one does not.
    pub fn absorb(&mut self, other: Self) {
        absorb(&mut self.tree, other.tree);
    }

    /// Overrides that lay it over a world.
    pub fn overrides(&self) -> Vec<Override> {
        self.tree.iter().map(|(key, value)| Override::new(key, yaml::flow(value))).collect()
    }

    pub fn to_yaml(&self) -> String {
        yaml::block(&Json::Object(self.tree.clone()))
    }
}

/// Such an entry must say that it extends the library's, or it would take its place.
fn is_adjusted_library_entry(own: &Node, section: &str, name: &str) -> bool {
    let entry =
        own.get(section).and_then(|entries| entries.entries().iter().find(|entry| *entry.key == *name));
    let section = Section::ALL.into_iter().find(|known| known.key() == section);
    section.zip(entry).is_some_and(|(section, entry)| adjusts_library(section, entry))
}

fn nested(keys: &[&String], value: Json) -> Map<String, Json> {
    match keys {
        [] => Map::new(),
        [last] => Map::from_iter([((*last).clone(), value)]),
        [first, rest @ ..] => Map::from_iter([((*first).clone(), nested(rest, value).into())]),
    }
}

fn absorb(tree: &mut Map<String, Json>, other: Map<String, Json>) {
    for (key, value) in other {
        match (tree.get_mut(&key), value) {
            (Some(Json::Object(inner)), Json::Object(more)) => absorb(inner, more),
            (Some(_), _) => {}
            (None, value) => drop(tree.insert(key, value)),
        }
    }
}
