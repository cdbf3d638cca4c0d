//! The files that are built into the program.

/// Each file's path from the `worlds` folder, and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

pub const LIBRARY_FOLDER: &str = "library/";

pub fn text(path: &str) -> Option<&'static str> {
    FILES.iter().find(|file| file.0 == path).map(|file| file.1)
}

pub fn world_names() -> impl Iterator<Item = &'static str> {
    FILES
        .iter()
        .filter_map(|file| file.0.strip_suffix(".yaml"))
        .filter(|name| !name.starts_with(LIBRARY_FOLDER))
}

/// The path of the bundled world that a user calls `name`.
pub fn world_path(name: &str) -> Option<String> {
    world_names().find(|world| world.eq_ignore_ascii_case(name)).map(|world| format!("{world}.yaml"))
}

pub fn library() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied().filter(|file| file.0.starts_with(LIBRARY_FOLDER) && file.0.ends_with(".yaml"))
}
