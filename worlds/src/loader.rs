//! The ways in: a path, a bundled name, text, or a trace's header.

use std::{io, path::Path, sync::Arc};

use skirmish_ai::Vocabulary;

use crate::{
    Error, Location, Override, Problem, World,
    build::Bodies,
    bundled,
    gather::gather,
    library::LIBRARY,
    problem::near_names,
    report::Report,
    sources::{self, Origin, Preloaded},
    tree::Node,
    world::Draft,
};

/// Loads worlds with overrides, with a host's own inputs and actions, or from files held in memory.
///
/// ```
/// use skirmish_worlds::{Loader, Override};
///
/// let world = Loader::new().set([Override::new("creatures.guard.health", 120)]).load("ambush")?;
/// assert_eq!(world.get("creatures.guard.health")?, 120);
/// # Ok::<(), skirmish_worlds::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    pub(crate) overrides: Vec<Override>,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) preloaded: Arc<Preloaded>,
}

impl Loader {
    /// A loader with no overrides, and the built-in inputs and actions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds overrides. They are applied in order.
    pub fn set(mut self, overrides: impl IntoIterator<Item = Override>) -> Self {
        self.overrides.extend(overrides);
        self
    }

    /// Lets brains name a host's own inputs and actions.
    pub fn vocabulary(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..self }
    }

    /// Supplies a file that text given to [`Self::parse`] can name as an include, a table or a map.
    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        let source = sources::decode(Origin::Memory(name.into()), contents.as_ref());
        Ok(self.holding(source.map_err(|error| unreadable(name, &error))?.into()))
    }

    pub(crate) fn holding(mut self, source: Arc<sources::Source>) -> Self {
        Arc::make_mut(&mut self.preloaded).insert(source.origin.clone(), source);
        self
    }

    /// Loads a file, or else the bundled world of that name.
    pub fn load(&self, world: impl AsRef<Path>) -> Result<World, Error> {
        let path = world.as_ref();
        let is_file = cfg!(feature = "files") && path.exists() && !path.is_dir();
        let bundled = path.to_str().and_then(bundled::world_path).filter(|_| !is_file);
        self.open(bundled.map_or_else(|| Origin::Disk(path.into()), Origin::Bundled))
    }

    /// Loads YAML text, for which `name` stands in messages. It reads nothing from disk.
    pub fn parse(&self, name: &str, yaml: impl AsRef<[u8]>) -> Result<World, Error> {
        self.clone().file(name, yaml)?.open(Origin::Memory(name.into()))
    }

    /// Loads what [`World::resolved`] gave. It reads nothing from disk.
    pub fn resolved(&self, world: &serde_json::Value) -> Result<World, Error> {
        let source =
            sources::Source::new(Origin::Memory("the recorded world".into()), crate::yaml::block(world));
        let origin = source.origin.clone();
        self.clone().holding(source.into()).open(origin)
    }

    pub(crate) fn open(&self, origin: Origin) -> Result<World, Error> {
        let report = Report::default();
        self.draft(origin, &report)?.finish(&self.overrides, report)
    }

    pub(crate) fn draft(&self, origin: Origin, report: &Report) -> Result<Draft, Error> {
        LIBRARY.fault.clone()?;
        let mut sources = LIBRARY.sources.clone();
        sources.preloaded = self.preloaded.clone();
        let root = sources.open(&origin).map_err(|error| not_found(&origin, &error))?;
        let Some(mut own) = gather(&mut sources, root, report) else {
            report.check(&sources)?;
            return Err(Problem::new(sources.locate(root), "this world cannot be read").into());
        };
        if own.get("name").is_none_or(Node::is_null) {
            let stem = Path::new(&*sources.get(root).name).file_stem().unwrap_or_default().to_string_lossy();
            own.set("name", Node::string(&stem, root));
        }
        let Self { vocabulary, preloaded, .. } = self.clone();
        Ok(Draft {
            overrides: Vec::new(),
            vocabulary,
            preloaded,
            sources,
            root,
            own,
            level: None,
            bodies: Bodies::Own,
        })
    }
}

impl World {
    /// Loads a file, or else the bundled world of that name. [`Loader`] has more choices.
    pub fn load(world: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new().load(world)
    }

    /// Loads YAML text. It reads nothing from disk.
    pub fn parse(yaml: &str) -> Result<Self, Error> {
        Loader::new().parse("world.yaml", yaml)
    }

    /// Reads the files again, with the same overrides and vocabulary.
    pub fn reload(&self) -> Result<Self, Error> {
        self.loader().open(self.root().origin.clone())
    }

    /// The loader that gives this world.
    pub(crate) fn loader(&self) -> Loader {
        let Draft { overrides, vocabulary, preloaded, .. } = &self.0.draft;
        Loader { overrides: overrides.clone(), vocabulary: vocabulary.clone(), preloaded: preloaded.clone() }
    }
}

fn unreadable(name: &str, error: &io::Error) -> Problem {
    Problem::new(Location::whole_file(name), format!("cannot be read: {error}"))
}

fn not_found(origin: &Origin, error: &io::Error) -> Problem {
    let name = origin.name();
    if error.kind() != io::ErrorKind::NotFound {
        return unreadable(&name, error);
    }
    let problem = Problem::new(Location::whole_file(&name), "there is no such file or bundled world");
    let beside = sources::neighbours(origin);
    let file = Path::new(&*name).file_name().unwrap_or_default().to_string_lossy();
    let is_world = |name: &&str| [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending));
    match near_names(&file, beside.iter().map(String::as_str).filter(is_world)).first() {
        Some(near) => {
            problem.suggest(format!("did you mean `{}`?", Path::new(&*name).with_file_name(near).display()))
        }
        None => problem.nearest(&name, bundled::world_names()),
    }
}
