//! The creatures, weapons, brains, statuses and silhouettes that any world can name.

use std::sync::{Arc, LazyLock};

use crate::{
    Error, bundled,
    conform::conform,
    merge::merge,
    report::Report,
    scalar::same_name,
    schema::{self, Section},
    sources::{Origin, Source, Sources},
    tree::{Entry, Layer, Node, Span},
    yaml,
};

pub struct Library {
    /// Every world's sources start with these, so that the library's spans hold in all of them.
    pub sources: Sources,
    /// A mistake in a library file, which every load then reports.
    pub fault: Result<(), Error>,
    pub tree: Node,
}

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let (mut sources, report) = (Sources::default(), Report::default());
    let mut library =
        Library { sources: Sources::default(), fault: Ok(()), tree: Node::map(vec![], Span::default()) };
    for (path, text) in bundled::library() {
        let start =
            sources.add(Arc::new(Source::new(Origin::Bundled(path.into()), text.into())), Layer::Library);
        let Some(raw) = yaml::parse(text, start, &report) else { continue };
        let file = conform(&raw, schema::world(), path, &report);
        for section in Section::ALL {
            let entries = file.get(section.key()).map_or(&[][..], Node::entries);
            for twice in entries.iter().filter(|entry| library.find(section, &entry.key).is_some()) {
                report.error(
                    twice.span,
                    format!("another library file has a {} `{}`", section.noun(), twice.key),
                );
            }
        }
        library.tree = merge(&library.tree, &file, schema::world());
    }
    Library { fault: report.check(&sources), sources, ..library }
});

impl Library {
    pub fn entries(&self, section: Section) -> &[Entry] {
        self.tree.get(section.key()).map_or(&[], Node::entries)
    }

    /// The position of `name` in [`Self::entries`].
    pub fn find(&self, section: Section, name: &str) -> Option<usize> {
        self.entries(section).iter().position(|entry| same_name(&entry.key, name))
    }

    /// Its `kinds:`.
    pub fn kinds(&self) -> &[Entry] {
        self.tree.get("kinds").map_or(&[], Node::entries)
    }
}
