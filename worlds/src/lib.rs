//! The YAML world format of Skirmish, with its bundled battles and bestiary.
#![allow(unused_variables, dead_code)]

mod problem;
mod test_spec;

use std::{path::{Path, PathBuf}, sync::Arc};

use skirmish_ai::{Stage, Vocabulary};

pub use crate::problem::{Error, Location, Problem};
#[doc(hidden)]
pub use crate::{problem::suggest_name, test_spec::*};

/// A loaded and checked world. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct World {
    stage: Arc<Stage>,
}

impl World {
    /// Loads a file, or a bundled world by its name.
    pub fn load(world: impl AsRef<Path>) -> Result<Self, Error> { unimplemented!() }
    /// Loads YAML text.
    pub fn parse(yaml: &str) -> Result<Self, Error> { unimplemented!() }
    /// The names of the bundled worlds, `faults/NAME` last.
    pub fn bundled() -> impl Iterator<Item = &'static str> { std::iter::empty() }
    pub fn name(&self) -> &str { unimplemented!() }
    pub fn description(&self) -> Option<&str> { unimplemented!() }
    /// This world with some values changed. No file is read again.
    pub fn with(&self, overrides: &[Override]) -> Result<Self, Error> { unimplemented!() }
    /// Reads the files again, with the same overrides and vocabulary.
    pub fn reload(&self) -> Result<Self, Error> { unimplemented!() }
    /// The files on disk that it was read from, its own first. Empty for a bundled world.
    pub fn files(&self) -> &[PathBuf] { unimplemented!() }
    /// Likely mistakes.
    pub fn warnings(&self) -> &[Problem] { unimplemented!() }
    /// The world standing alone, for a trace's header.
    pub fn resolved(&self) -> serde_json::Value { unimplemented!() }
    /// The same as YAML.
    pub fn to_yaml(&self) -> String { unimplemented!() }
    /// The value in effect at a path, be it written, inherited or a default. Null if there is none.
    pub fn get(&self, path: &str) -> Result<serde_json::Value, Error> { unimplemented!() }
    /// Writes the changes into the world's files, and returns the world that they then hold.
    pub fn write_back(&self, changes: &[Override]) -> Result<Self, Error> { unimplemented!() }
}

#[doc(hidden)]
impl World {
    pub fn stage(&self) -> &Arc<Stage> { &self.stage }
    /// The path or bundled name that it was loaded by.
    pub fn origin(&self) -> &str { unimplemented!() }
    /// Every override in force, in order.
    pub fn overrides(&self) -> &[Override] { unimplemented!() }
    pub fn tests(&self) -> &[TestSpec] { unimplemented!() }
    /// `doctor: {expect: […]}`
    pub fn expected_findings(&self) -> &[Word] { unimplemented!() }
    /// Every number in effect, defaults included, in the world's order.
    pub fn numbers(&self) -> &[Number] { unimplemented!() }
    /// The number at a path. Fails, with the nearest names, if there is none.
    pub fn number(&self, path: &str) -> Result<Number, Error> { unimplemented!() }
    /// The creatures that any world can name.
    pub fn library_creatures() -> Vec<&'static str> { unimplemented!() }
}

/// A number of a world that can be changed.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub path: String,
    pub value: f64,
    /// The least and the most that load.
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// `m`, `s`, `deg`, `m/s`, `deg/s`, `Hz` or nothing.
    pub unit: &'static str,
    pub doc: &'static str,
    /// Whether some file or override gives it. If not, it is a default.
    pub written: bool,
}

/// Loads worlds with overrides, or with a host's own inputs and actions.
#[derive(Clone, Debug, Default)]
pub struct Loader {}

impl Loader {
    pub fn new() -> Self { Self {} }
    pub fn set(self, overrides: impl IntoIterator<Item = Override>) -> Self { unimplemented!() }
    pub fn vocabulary(self, vocabulary: Vocabulary) -> Self { unimplemented!() }
    pub fn load(&self, world: impl AsRef<Path>) -> Result<World, Error> { unimplemented!() }
    /// `name` stands for the file in messages.
    pub fn parse(&self, name: &str, yaml: &str) -> Result<World, Error> { unimplemented!() }
    /// Loads what [`World::resolved`] gave. It never reads a file.
    pub fn resolved(&self, world: &serde_json::Value) -> Result<World, Error> { unimplemented!() }
}

/// A change to one value: `PATH=VALUE`. Maps merge, lists replace and null removes.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {}

impl Override {
    /// `value` is YAML.
    pub fn new(path: impl Into<String>, value: impl std::fmt::Display) -> Self { unimplemented!() }
    /// Adds an item to the end of a list: `PATH.+=VALUE`.
    pub fn push(list: &str, item: impl std::fmt::Display) -> Self { unimplemented!() }
    /// Removes a key or a list's item: `PATH=null`.
    pub fn remove(path: impl Into<String>) -> Self { unimplemented!() }
    pub fn path(&self) -> &str { unimplemented!() }
    pub fn value(&self) -> &str { unimplemented!() }
}

impl std::str::FromStr for Override {
    type Err = Error;
    fn from_str(text: &str) -> Result<Self, Error> { unimplemented!() }
}

impl std::fmt::Display for Override {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result { unimplemented!() }
}
