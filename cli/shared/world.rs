//! The arguments that name a world.

use std::path::{Path, PathBuf};

use skirmish_worlds::{Loader, Override, Patch, World};

use super::BadInput;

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
    Ok((name.into(), Patch::parse(name, &std::fs::read_to_string(name)?)?))
}

impl SetArgs {
    pub fn loader(&self) -> Loader {
        let patched = self.patches.iter().flat_map(|(_, patch)| patch.overrides());
        Loader::new().set(patched).set(self.overrides.iter().cloned())
    }

    pub fn is_empty(&self) -> bool {
        self.overrides.is_empty() && self.patches.is_empty()
    }

    /// The files that `--with` names.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.patches.iter().map(|(path, _)| path)
    }

    /// Loads a world, and prints its warnings.
    pub fn load(&self, world: impl AsRef<Path>) -> Result<World, BadInput> {
        let world = self.loader().load(world)?;
        world.warnings().iter().for_each(|warning| note!("warning: {warning}\n"));
        Ok(world)
    }
}
