//! A loaded world.

use std::path::PathBuf;

use pyo3::prelude::*;
use skirmish_worlds::{Loader, Override, Patch};

use crate::errors::raise;

#[pyclass(frozen, module = "skirmish._native")]
pub struct World(pub skirmish_worlds::World);

/// Each is a path, and its value as YAML.
type Overrides = Vec<(String, String)>;

fn overrides_of(pairs: Overrides) -> impl Iterator<Item = Override> {
    pairs.into_iter().map(|(path, value)| Override::new(path, value))
}

#[pymethods]
impl World {
    /// With no `text`, `source` is a file or a bundled world. With it, `source` only stands in messages.
    #[new]
    fn new(py: Python, source: PathBuf, text: Option<&str>, overrides: Overrides) -> PyResult<Self> {
        let loader = Loader::new().set(overrides_of(overrides));
        let load = || match text {
            Some(text) => loader.parse(&source.to_string_lossy(), text),
            None => loader.load(&source),
        };
        py.detach(load).map(Self).map_err(raise)
    }

    /// The overrides in the text of a file such as `train` writes.
    #[staticmethod]
    fn read_patch(name: &str, text: &str) -> PyResult<Overrides> {
        let overrides = Patch::parse(name, text).map_err(raise)?.overrides();
        Ok(overrides.iter().map(|it| (it.path().into(), it.value().into())).collect())
    }

    fn changed(&self, py: Python, overrides: Overrides) -> PyResult<Self> {
        let overrides: Vec<_> = overrides_of(overrides).collect();
        py.detach(|| self.0.with(&overrides)).map(Self).map_err(raise)
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn teams(&self) -> Vec<&str> {
        self.0.compiled().defs().teams.iter().map(|team| &*team.name).collect()
    }

    fn json_at(&self, path: &str) -> PyResult<String> {
        Ok(self.0.get(path).map_err(raise)?.to_string())
    }

    fn to_yaml(&self) -> String {
        self.0.to_yaml()
    }

    /// A `roster` is a world whose teams are to be replaced.
    fn warnings(&self, py: Python, roster: bool) -> Vec<String> {
        let problems =
            py.detach(|| if roster { self.0.warnings_as_roster() } else { self.0.warnings().to_vec() });
        problems.iter().map(ToString::to_string).collect()
    }
}

#[pyfunction]
pub fn bundled_worlds() -> Vec<&'static str> {
    skirmish_worlds::World::bundled().collect()
}
