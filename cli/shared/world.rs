//! The arguments that name a world.

use std::path::{Path, PathBuf};

use skirmish_worlds::{Loader, Override, Patch, Problem, World};

use super::{BadInput, Output, lab::OutputArgs};

#[derive(clap::Args)]
pub struct WorldArgs {
    /// A world file, or the name of a bundled world
    pub world: PathBuf,
    #[command(flatten)]
    pub set: SetArgs,
}

impl WorldArgs {
    pub fn load(&self) -> Result<World, BadInput> {
        self.set.load(&self.world)
    }

    /// Loads it for a command that writes to `output` and `others`, none of which may harm what was read.
    pub fn load_for(
        &self,
        output: &OutputArgs,
        others: &[(Output, Option<&Path>)],
    ) -> Result<World, BadInput> {
        let world = self.load()?;
        output.guard(others, &self.set.inputs([&world]))?;
        Ok(world)
    }

    /// For a command that fields the world's creatures in teams of its own.
    pub fn load_roster(&self) -> Result<World, BadInput> {
        let world = self.set.loader().load(&self.world)?;
        warn_of(&world.warnings_as_roster());
        Ok(world)
    }
}

#[derive(clap::Args, Default)]
pub struct SetArgs {
    /// Override a value of the world, such as `creatures.guard.health=120`; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    overrides: Vec<Override>,
    /// Lay a file of changes over the world, before any --set, such as one that `train` wrote; may be repeated
    #[arg(long = "with", value_name = "FILE", value_parser = read_patch)]
    patches: Vec<(PathBuf, Patch)>,
}

fn read_patch(name: &str) -> Result<(PathBuf, Patch), BadInput> {
    let text = std::fs::read_to_string(name).map_err(|error| format!("cannot read {name}: {error}"))?;
    Ok((name.into(), Patch::parse(name, &text)?))
}

impl SetArgs {
    pub fn loader(&self) -> Loader {
        let patched = self.patches.iter().flat_map(|(_, patch)| patch.overrides());
        Loader::new().set(patched).set(self.overrides.iter().cloned())
    }

    pub fn is_empty(&self) -> bool {
        self.overrides.is_empty() && self.patches.is_empty()
    }

    /// The files that the worlds were read from, and those that `--with` names.
    pub fn inputs<'a>(&self, worlds: impl IntoIterator<Item = &'a World>) -> Vec<PathBuf> {
        let patches = self.patches.iter().map(|(path, _)| path.clone());
        worlds.into_iter().flat_map(World::files).cloned().chain(patches).collect()
    }

    /// With the `--with` files as they are now.
    pub fn reread(&self) -> Result<Self, BadInput> {
        let patches = self.patches.iter().map(|(path, _)| read_patch(&path.to_string_lossy()));
        Ok(Self { overrides: self.overrides.clone(), patches: patches.collect::<Result<_, _>>()? })
    }

    /// Loads a world, and prints its warnings.
    pub fn load(&self, world: impl AsRef<Path>) -> Result<World, BadInput> {
        let world = self.loader().load(world)?;
        warn_of(world.warnings());
        Ok(world)
    }
}

fn warn_of(warnings: &[Problem]) {
    warnings.iter().for_each(|warning| note!("warning: {warning}\n"));
}
