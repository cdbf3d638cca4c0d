//! `*` and `?` in lists of files, which Windows' shells leave to the program.

use std::path::{Path, PathBuf};

/// On Windows, where no file's name holds either sign, replaces each pattern with the files that it matches.
pub fn expand_wildcards(paths: &mut Vec<PathBuf>) {
    if cfg!(windows) {
        *paths = paths.iter().flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()])).collect();
    }
}

/// In the order of their names. None for a plain name, and for a pattern that matches nothing: the command will
/// say that there is no such file.
fn matches(path: &Path) -> Option<Vec<PathBuf>> {
    // The `?` that starts a verbatim path is no wildcard, and brackets can be part of a name.
    let text = path.to_str().filter(|text| text.trim_start_matches(r"\\?\").contains(['*', '?']))?;
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let found: Vec<_> = glob::glob_with(&text.replace('[', "[[]"), options).ok()?.flatten().collect();
    (!found.is_empty()).then_some(found)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_stars_and_question_marks_are_wild_and_case_does_not_matter() {
        let root = tempfile::tempdir().unwrap();
        let path = |name: &str| root.path().join("[old]").join(name);
        fs::create_dir(path("")).unwrap();
        for name in ["s-2.JSON", "s-1.json", "s-10.json", "t.json"] {
            fs::write(path(name), "").unwrap();
        }
        assert_eq!(matches(&path("s-*.json")).unwrap(), ["s-1.json", "s-10.json", "s-2.JSON"].map(path));
        assert_eq!(matches(&path("s-?.json")).unwrap(), ["s-1.json", "s-2.JSON"].map(path));
        assert_eq!([matches(&path("t.json")), matches(&path("*.yaml"))], [None, None]);
    }
}
