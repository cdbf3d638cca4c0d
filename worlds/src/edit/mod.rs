//! Writes changes back into a world's own file.
//!
//! The new text is trusted only once it has been loaded and found to be the world that was asked for.

mod save;
mod splice;

use std::sync::Arc;

use crate::{
    Error, Loader, Location, Override, Problem, World,
    gather::document,
    overrides::PreparedOverride,
    path::Step,
    report::Report,
    resolve::resolve,
    sources::{self, Origin, Source},
    tree::Node,
    world::Draft,
};

impl World {
    /// Writes the changes into the world's own file, and returns the world that it then holds.
    ///
    /// Only the values change; comments and layout stay. An inherited or included value is written as an
    /// override on the entry that the path names. Nothing is written if the file has changed since it was read.
    pub fn write_back(&self, changes: &[Override]) -> Result<Self, Error> {
        write_back(self, changes)
    }

    /// Makes [`Self::reload`] read from disk again, after a load from texts held in memory.
    fn forget_preloaded(&mut self, usual: &Self) {
        if let Some(loaded) = Arc::get_mut(&mut self.0) {
            loaded.draft.preloaded = usual.0.draft.preloaded.clone();
        }
    }
}

fn write_back(world: &World, changes: &[Override]) -> Result<World, Error> {
    let root = world.root();
    let refuse = |message: String| Problem::new(Location::whole_file(&root.name), message);
    let Origin::Disk(path) = &root.origin else {
        return Err(refuse("this world has no file to write to".into())
            .suggest(format!("make one with `skirmish new FILE --from {}`", world.origin()))
            .into());
    };
    // From here on nothing is read from disk: the edit is made on the very text that was loaded.
    let mut loader = Loader { overrides: Vec::new(), ..world.loader() };
    for source in world.0.draft.sources.iter().filter(|source| matches!(source.origin, Origin::Disk(_))) {
        loader = loader.holding(source.clone());
    }
    let mut text = root.text.clone();
    for change in changes {
        text = edited(&loader, root, &text, change)?;
    }
    let kept =
        world.overrides().iter().filter(|kept| changes.iter().all(|change| change.path() != kept.path()));
    let loader = holding(&loader, root, &text);
    loader.open(root.origin.clone())?;
    let mut saved = loader.set(kept.cloned()).open(root.origin.clone())?;
    saved.forget_preloaded(world);

    let bytes = root.encoding.encode(&text);
    let bytes = bytes
        .ok_or_else(|| refuse("its encoding cannot hold the new value".into()).suggest("save it as UTF-8"))?;
    let is_unchanged = || sources::read(path).is_ok_and(|now| now.text == root.text);
    match save::replace(path, &bytes, is_unchanged) {
        Ok(true) => Ok(saved),
        Ok(false) => Err(refuse("it has changed since it was read, so nothing was written".into())
            .suggest("load it again")
            .into()),
        Err(error) => Err(refuse(format!("cannot be written: {error}")).into()),
    }
}

fn holding(loader: &Loader, root: &Source, text: &str) -> Loader {
    loader.clone().holding(root.with_text(text).into())
}

fn draft(loader: &Loader, root: &Source, text: &str, report: &Report) -> Result<Draft, Error> {
    let draft = holding(loader, root, text).draft(root.origin.clone(), report)?;
    report.check(&draft.sources).map(|()| draft)
}

/// `text` with one change made.
fn edited(loader: &Loader, root: &Source, text: &str, wanted: &Override) -> Result<String, Error> {
    let report = Report::default();
    let mut before = draft(loader, root, text, &report)?;
    let prepared = wanted.prepare(&before.own, &mut before.sources, &report).zip(document(
        &before.sources,
        before.root,
        &report,
    ));
    report.check(&before.sources)?;
    let problem = Problem::new(
        Location::whole_file(&root.name),
        format!("`{wanted}` cannot be written without changing other values"),
    );
    let Some((change, file)) = prepared else { return Err(problem.into()) };

    let meaning = |own: &Node| resolve(own, &Report::default()).to_json();
    change.apply(&mut before.own);
    let expected = meaning(&before.own);
    let mut after = file.typed.clone();
    change.apply(&mut after);
    // A key is removed by deleting it, unless that would let an inherited value through.
    for after in without_key(&after, &change).into_iter().chain([after]) {
        let Some(text) = splice::rewrite(text, &file, &after, root.extension() == "json") else { continue };
        if draft(loader, root, &text, &Report::default()).is_ok_and(|draft| meaning(&draft.own) == expected) {
            return Ok(text);
        }
    }
    Err(problem
        .suggest("if it is under an `&anchor` that others use, share it with `extends`, or edit it by hand")
        .into())
}

fn without_key(tree: &Node, change: &PreparedOverride) -> Option<Node> {
    fn pruned(node: &Node, steps: &[Step]) -> Option<Node> {
        let mut node = node.clone();
        match steps {
            [Step::Key(key)] => drop(node.take(key)?),
            [Step::Key(key), rest @ ..] => node.set(key, pruned(node.get(key)?, rest)?),
            [Step::Index(index), rest @ ..] => {
                let mut items = node.items().to_vec();
                items[*index] = pruned(items.get(*index)?, rest)?;
                node = Node::list(items, node.span);
            }
            [] => return None,
        }
        Some(node)
    }
    pruned(tree, &change.steps).filter(|_| change.value.is_null())
}
