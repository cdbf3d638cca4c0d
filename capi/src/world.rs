//! Loading worlds.

use std::ffi::c_char;

use skirmish_worlds::{Loader, World};

use crate::{
    handles::{SkirmishWorld, WORLDS},
    pointers::{items, output, text},
    status::{Failure, SkirmishStatus, edge},
};

/// A file that the game holds in memory.
#[repr(C)]
pub struct SkirmishFile {
    /// What messages, and other files, call it.
    pub name: *const c_char,
    pub bytes: *const u8,
    pub length: usize,
}

/// Loads a YAML file, or else the bundled world of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_world_load(
    path: *const c_char,
    world: *mut SkirmishWorld,
) -> SkirmishStatus {
    edge(|| {
        let (path, give) = unsafe { (text("path", path)?, output("world", world)?) };
        give(SkirmishWorld { opaque: WORLDS.insert(World::load(path)?) });
        Ok(())
    })
}

/// Loads a world without touching the disk. The first file is the world, and the rest are any that it names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_world_parse(
    files: *const SkirmishFile,
    count: usize,
    world: *mut SkirmishWorld,
) -> SkirmishStatus {
    edge(|| {
        let (files, give) = unsafe { (items("files", files, count)?, output("world", world)?) };
        let read = |file: &SkirmishFile| unsafe {
            Ok::<_, Failure>((text("name", file.name)?, items("bytes", file.bytes, file.length)?))
        };
        let none = || Failure(SkirmishStatus::BadValue, "a world needs at least one file".into());
        let ((first, others), mut loader) = (files.split_first().ok_or_else(none)?, Loader::new());
        for file in others {
            let (name, bytes) = read(file)?;
            loader = loader.file(name, bytes)?;
        }
        let (name, bytes) = read(first)?;
        give(SkirmishWorld { opaque: WORLDS.insert(loader.parse(name, bytes)?) });
        Ok(())
    })
}

/// Battles that were made from it go on.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_world_free(world: SkirmishWorld) -> SkirmishStatus {
    edge(|| WORLDS.free(world.opaque))
}

impl SkirmishWorld {
    pub fn get(self) -> Result<World, Failure> {
        WORLDS.with(self.opaque, |world| Ok(world.clone()))
    }
}
