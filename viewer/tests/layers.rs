//! The viewer is a function of a recording: only one module knows of battles and worlds.

use std::{fs, path::Path};

fn files_that_reach_out(folder: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_file() {
            let code = fs::read_to_string(&path).unwrap();
            if ["skirmish_battle", "skirmish_worlds", ".compiled()"].iter().any(|name| code.contains(name)) {
                found.push(path.display().to_string());
            }
        } else if !path.ends_with("src/session") && !path.ends_with("src/tests") {
            found.extend(files_that_reach_out(&path));
        }
    }
    found
}

#[test]
fn only_the_session_uses_battles_and_worlds() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert!(!files_that_reach_out(&source.join("session")).is_empty());
    assert_eq!(files_that_reach_out(&source), [""; 0]);
}
