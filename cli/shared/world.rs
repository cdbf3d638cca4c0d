//! The arguments that name a world.

use std::path::{Path, PathBuf};

use skirmish_worlds::{Loader, Override, World};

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
    pub overrides: Vec<Override>,
}

impl SetArgs {
    pub fn loader(&self) -> Loader {
        Loader::new().set(self.overrides.iter().cloned())
    }

    /// Loads a world, and prints its warnings.
    pub fn load(&self, world: impl AsRef<Path>) -> Result<World, BadInput> {
        let world = self.loader().load(world)?;
        world.warnings().iter().for_each(|warning| note!("warning: {warning}\n"));
        Ok(world)
    }
}
