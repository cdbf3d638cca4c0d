//! Embeds the bundled worlds and the library, so that adding one is adding a file.

use std::{env, fmt::Write, fs, io, path::Path};

const EXTENSIONS: [&str; 7] = ["yaml", "csv", "txt", "map", "tmx", "tsx", "tx"];

fn main() -> io::Result<()> {
    let variable = |name| env::var(name).map_err(io::Error::other);
    let root = variable("CARGO_MANIFEST_DIR")?;
    println!("cargo::rerun-if-changed=.");
    let mut table = String::from("&[\n");
    for folder in ["", "cookbook/", "faults/", "levels/", "library/", "puzzles/"] {
        let Ok(entries) = fs::read_dir(Path::new(&root).join(folder)) else { continue };
        let mut names = entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
        names.sort();
        for name in names.iter().filter_map(|name| name.to_str()) {
            if name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension)) {
                let path = format!("{folder}{name}");
                writeln!(
                    table,
                    "({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),"
                )
                .map_err(io::Error::other)?;
            }
        }
    }
    fs::write(Path::new(&variable("OUT_DIR")?).join("bundled.rs"), table + "]")
}
