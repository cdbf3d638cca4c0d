//! A loaded world.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    fmt,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use serde_json::Value as Json;
use skirmish_ai::{CompiledWorld, Vocabulary};

use crate::{
    Error, Location, Number, Override, Problem, TestSpec, Word,
    build::{Bodies, Built, Context, build},
    bundled, legacy_text,
    level::{self, Level},
    library::LIBRARY,
    lint::{self, Purpose},
    path::{self, Last},
    report::Report,
    resolve::resolve,
    scalar::json_number,
    schema::Section,
    sources::{Origin, Preloaded, Source, Sources},
    tree::{Layer, Node, Span},
    yaml,
};

/// A loaded and checked world. Cloning it is cheap.
#[derive(Clone)]
pub struct World(pub(crate) Arc<Loaded>);

/// All that has been read, and so all that a changed world is made from.
#[derive(Clone)]
pub(crate) struct Draft {
    /// Those that `own` already has.
    pub overrides: Vec<Override>,
    pub vocabulary: Vocabulary,
    /// The host's files, which a reload needs again.
    pub preloaded: Arc<Preloaded>,
    pub sources: Sources,
    pub root: Span,

    /// The files merged, before `extends` is followed.
    pub own: Node,
    pub level: Option<Arc<Level>>,
    pub bodies: Bodies,
}

pub(crate) struct Loaded {
    pub draft: Draft,
    pub tree: Node,
    pub compiled: Arc<CompiledWorld>,
    files: Vec<PathBuf>,
    tests: Vec<TestSpec>,
    findings: Vec<Word>,
    early_warnings: Vec<Problem>,
    warnings: OnceLock<Vec<Problem>>,
    numbers: OnceLock<Vec<Number>>,
}

impl Draft {
    pub fn finish(mut self, overrides: &[Override], report: Report) -> Result<World, Error> {
        for change in overrides {
            change.apply(&mut self.own, &mut self.sources, &report);
        }
        self.overrides.extend_from_slice(overrides);
        let mut tree = resolve(&self.own, &report);
        self.level = level::bake(&mut tree, self.level.take(), &mut self.sources, self.root, &report);
        let context = Context { report: &report, numbers: None };
        let Built { defs, playbook, tests, findings } =
            build(&tree, &self.sources, &self.vocabulary, self.bodies, &context);
        report.check(&self.sources)?;
        for file in self.sources.assumed() {
            legacy_text::warn_if_assumed(self.sources.get(file), file, &report);
        }
        let on_disk = |source: &Arc<Source>| {
            if let Origin::Disk(path) = &source.origin { Some(path.clone()) } else { None }
        };
        Ok(World(Arc::new(Loaded {
            compiled: Arc::new(CompiledWorld::new(defs, playbook)),
            files: self.sources.iter().filter_map(on_disk).collect(),
            early_warnings: report.warnings(&self.sources),
            draft: self,
            tree,
            tests,
            findings,
            warnings: OnceLock::new(),
            numbers: OnceLock::new(),
        })))
    }
}

impl World {
    /// The names of the bundled worlds, with `cookbook/NAME` and `faults/NAME` last.
    pub fn bundled() -> impl Iterator<Item = &'static str> {
        bundled::world_names()
    }

    /// Its `name`, or else that of its file.
    pub fn name(&self) -> &str {
        &self.0.compiled.defs().name
    }

    /// Its `description`.
    pub fn description(&self) -> Option<&str> {
        self.0.tree.get("description")?.text()
    }

    /// This world with some values changed. No file is read again.
    pub fn with(&self, overrides: &[Override]) -> Result<Self, Error> {
        if overrides.is_empty() {
            Ok(self.clone())
        } else {
            self.0.draft.clone().finish(overrides, Report::default())
        }
    }

    /// The files on disk that it was read from, its own first. Empty for a bundled world.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// Likely mistakes. The first call looks for them, which takes a moment in a large level.
    pub fn warnings(&self) -> &[Problem] {
        self.0.warnings.get_or_init(|| self.find_warnings(Purpose::Battle))
    }

    fn find_warnings(&self, purpose: Purpose) -> Vec<Problem> {
        let late = lint::lint(&self.0.tree, &self.0.compiled, &self.0.draft.sources, purpose);
        let mut warnings = [self.0.early_warnings.clone(), late].concat();
        warnings.sort_by_key(|warning| (warning.location.file.clone(), warning.location.line));
        warnings
    }

    /// The world with its includes, tables, level, overrides and library entries written out in it.
    /// [`Loader::resolved`](crate::Loader::resolved) makes the same battles from it.
    pub fn resolved(&self) -> Json {
        self.0.tree.to_json()
    }

    /// [`Self::resolved`] as the text of a world file.
    pub fn to_yaml(&self) -> String {
        yaml::block(&self.resolved())
    }

    /// The value in effect at a dotted path, be it written, inherited or a default. Null if there is none.
    pub fn get(&self, path: &str) -> Result<Json, Error> {
        let found = self.find(path)?;
        let derived = || self.listed_number(&found).map_or(Json::Null, |number| json_number(number.value));
        Ok(found.node.as_ref().map_or_else(derived, Node::to_json))
    }

    pub(crate) fn root(&self) -> &Source {
        self.0.draft.sources.get(self.0.draft.root)
    }

    pub(crate) fn find(&self, text: &str) -> Result<path::Path, Error> {
        let (mut sources, report) = (self.0.draft.sources.clone(), Report::default());
        let span =
            sources.add(Arc::new(Source::new(Origin::Memory("path".into()), text.into())), Layer::Override);
        let found = path::find(&self.0.tree, text, span, Last::Exists, &report);
        report.check(&sources)?;
        found.ok_or_else(|| Problem::new(sources.locate(span), "there is no such path").into())
    }

    fn listed_number(&self, found: &path::Path) -> Option<&Number> {
        let path = path::join(&found.steps);
        self.numbers().iter().find(|number| number.path == path)
    }
}

#[doc(hidden)]
impl World {
    pub fn compiled(&self) -> &Arc<CompiledWorld> {
        &self.0.compiled
    }

    /// This world with some values changed, for a game that brings its own bodies.
    pub fn hosted(&self, overrides: &[Override]) -> Result<Self, Error> {
        Draft { bodies: Bodies::Hosts, ..self.0.draft.clone() }.finish(overrides, Report::default())
    }

    /// The path or bundled name that it was loaded by.
    pub fn origin(&self) -> &str {
        let root = self.root();
        if matches!(root.origin, Origin::Bundled(_)) {
            root.name.trim_end_matches(".yaml")
        } else {
            &root.name
        }
    }

    /// The text of its own file.
    pub fn text(&self) -> &str {
        &self.root().text
    }

    /// [`Self::warnings`] but for those about its teams, for when they are to be replaced.
    pub fn warnings_as_roster(&self) -> Vec<Problem> {
        self.find_warnings(Purpose::Roster)
    }

    /// Every override in force, in order.
    pub fn overrides(&self) -> &[Override] {
        &self.0.draft.overrides
    }

    pub fn tests(&self) -> &[TestSpec] {
        &self.0.tests
    }

    /// `doctor: {expect: […]}`
    pub fn expected_findings(&self) -> &[Word] {
        &self.0.findings
    }

    /// Where the value at a path is written, or else the nearest thing round it.
    pub fn locate(&self, path: &str) -> Option<Location> {
        Some(self.0.draft.sources.locate(self.find(path).ok()?.span))
    }

    /// Every number in effect, once each and defaults included, in the world's order.
    pub fn numbers(&self) -> &[Number] {
        self.0.numbers.get_or_init(|| {
            let Draft { sources, vocabulary, level, .. } = &self.0.draft;
            let context = Context { report: &Report::default(), numbers: Some(RefCell::default()) };
            build(&self.0.tree, sources, vocabulary, Bodies::Own, &context);
            let mut numbers = context.numbers.unwrap_or_default().into_inner();
            let obstacles = self.0.tree.get("arena").and_then(|arena| arena.get("obstacles"));
            let own =
                obstacles.map_or(0, |all| all.items().len()) - level.as_ref().map_or(0, |it| it.obstacles());
            let is_the_levels = |path: &str| {
                let obstacle = path.strip_prefix("arena.obstacles.").and_then(|rest| rest.split('.').next());
                path.starts_with("arena.size.")
                    || path.starts_with("arena.points.")
                    || obstacle.is_some_and(|index| index.parse().is_ok_and(|index: usize| index >= own))
            };
            numbers.retain(|number| level.is_none() || !is_the_levels(&number.path));
            // Building may read a number more than once.
            let mut listed = BTreeSet::new();
            numbers.retain(|number| listed.insert(number.path.clone()));
            numbers
        })
    }

    /// The number at a path. Fails, with the nearest names, if there is none.
    pub fn number(&self, path: &str) -> Result<Number, Error> {
        let found = self.find(path)?;
        self.listed_number(&found).cloned().ok_or_else(|| {
            let inside = format!("{}.", path::join(&found.steps));
            let problem = Problem::new(
                Location::whole_file(self.origin()),
                format!("`{path}` is not a number in effect"),
            );
            match self.numbers().iter().find(|number| number.path.starts_with(&inside)) {
                Some(number) => problem.suggest(format!("did you mean `{}`?", number.path)),
                None => problem.suggest(format!(
                    "it takes {}; if it is not given, give it with --set",
                    found.kind.describe()
                )),
            }
            .into()
        })
    }

    /// The creatures that any world can name.
    pub fn library_creatures() -> Vec<&'static str> {
        LIBRARY.entries(Section::Creatures).iter().map(|entry| &*entry.key).collect()
    }

    /// The same for brains.
    pub fn library_brains() -> Vec<&'static str> {
        LIBRARY.entries(Section::Brains).iter().map(|entry| &*entry.key).collect()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("origin", &self.origin()).field("overrides", &self.overrides()).finish()
    }
}
