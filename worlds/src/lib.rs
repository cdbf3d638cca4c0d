//! The YAML world format of Skirmish, with its bundled battles and bestiary.
//!
//! ```
//! use skirmish_worlds::{Override, World};
//!
//! let world = World::load("ambush")?;
//! let tougher = world.with(&[Override::new("creatures.raider.health", 95)])?;
//! assert_eq!(tougher.get("creatures.raider.health")?, 95);
//! # Ok::<(), skirmish_worlds::Error>(())
//! ```

#![cfg_attr(not(feature = "files"), allow(dead_code, reason = "a few fields and methods serve only `edit`"))]

// A load goes: `yaml` (text to a tree), `conform` (each file against the `schema`), `gather` (includes and
// tables), `overrides`, `resolve` (`extends` and the library), `level`, and `build` (the definitions).
mod build;
mod bundled;
mod conform;
mod dice;
#[cfg(feature = "files")]
mod edit;
mod encoding;
mod gather;
mod host;
mod legacy_text;
mod level;
mod library;
mod limits;
mod lint;
mod loader;
mod merge;
mod number;
mod overrides;
mod patch;
mod path;
mod problem;
mod report;
mod resolve;
mod scalar;
mod schema;
mod sources;
mod table;
mod test_spec;
mod tree;
mod world;
mod yaml;

pub use crate::{
    loader::Loader,
    overrides::Override,
    problem::{Error, Location, Problem},
    world::World,
};
// What only the other Skirmish crates use. None of it is covered by the compatibility promise.
#[doc(hidden)]
pub use crate::{
    number::Number,
    patch::Patch,
    problem::suggest_name,
    schema::{json::json_schema, reference::reference},
    test_spec::{EventRule, Expectation, TestSpec, Word},
    yaml::{block as yaml_block, flow as yaml_flow},
};
