//! Ways to load a world and look at the outcome.

use std::{fs, path::PathBuf};

use skirmish_sim::defs::{Attack, Creature};
use skirmish_worlds::{Error, Loader, Override, World};
use tempfile::TempDir;

#[track_caller]
pub fn loaded(outcome: Result<World, Error>) -> World {
    match outcome {
        Ok(world) => world,
        Err(error) => panic!("{error}"),
    }
}

#[track_caller]
pub fn world(yaml: &str) -> World {
    loaded(World::parse(yaml))
}

/// Loads `yaml` with other files beside it.
pub fn with_files(yaml: &str, files: &[(&str, &str)]) -> Result<World, Error> {
    files
        .iter()
        .try_fold(Loader::new(), |loader, (name, text)| loader.file(name, text))?
        .parse("world.yaml", yaml)
}

/// Asserts that there is exactly one error, and that it says all of `parts`.
#[track_caller]
pub fn refused(outcome: Result<World, Error>, parts: &[&str]) {
    let Err(error) = outcome else { panic!("it loaded, but should have said {parts:?}") };
    let text = error.to_string();
    assert!(
        error.problems().len() == 1 && parts.iter().all(|part| text.contains(part)),
        "expected {parts:?} in\n{text}"
    );
}

pub fn set(changes: &[&str]) -> Vec<Override> {
    changes.iter().map(|change| change.parse().unwrap()).collect()
}

/// All that a battle depends on, less where the brains were written.
pub fn battle(world: &World) -> String {
    let (defs, mut playbook) = (world.compiled().defs(), world.compiled().playbook().clone());
    for brain in &mut playbook.brains {
        brain.source = Default::default();
        brain.targets.iter_mut().for_each(|target| target.source = Default::default());
        for query in &mut brain.places {
            query.source = Default::default();
            query.gates.iter_mut().for_each(|gate| gate.source = Default::default());
            query.considerations.iter_mut().for_each(|each| each.source = Default::default());
        }
        for state in &mut brain.states {
            state.source = Default::default();
            for exit in &mut state.exits {
                exit.source = Default::default();
                exit.gates.iter_mut().for_each(|gate| gate.source = Default::default());
            }
        }
        for option in &mut brain.options {
            option.source = Default::default();
            option.gates.iter_mut().for_each(|gate| gate.source = Default::default());
            option.considerations.iter_mut().for_each(|each| each.source = Default::default());
        }
    }
    format!("{defs:?}{playbook:?}")
}

pub fn creature<'a>(world: &'a World, name: &str) -> &'a Creature {
    world.compiled().defs().creatures.iter().find(|creature| creature.name == name).unwrap()
}

pub fn attack<'a>(world: &'a World, name: &str) -> &'a Attack {
    world.compiled().defs().attacks.iter().find(|attack| attack.name == name).unwrap()
}

pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The warnings about one file, as they are printed.
pub fn warnings_in(world: &World, file: &str) -> Vec<String> {
    let about_it = world.warnings().iter().filter(|warning| warning.location.file.ends_with(file));
    about_it.map(ToString::to_string).collect()
}
