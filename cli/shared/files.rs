//! Output files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::BadInput;

/// Fails if an output is one of the inputs, by any name or link, or is named twice. Call it before the work.
pub fn refuse_overwrite(
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), BadInput> {
    let inputs: Vec<_> = inputs.into_iter().collect();
    let mut earlier: Vec<PathBuf> = Vec::new();
    for output in outputs {
        let output = output.as_ref();
        let shown = output.display();
        if let Some(input) = inputs.iter().find(|input| is_same_file(output, input.as_ref())) {
            let input = input.as_ref().display();
            return Err(format!("{shown} would overwrite the input {input}; choose another name").into());
        }
        if earlier.iter().any(|other| is_same_file(output, other)) {
            return Err(format!("{shown} is named for two outputs; give each its own file").into());
        }
        earlier.push(output.to_owned());
    }
    Ok(())
}

/// Writes a whole output file. An error names it.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), BadInput> {
    fs::write(path, contents).map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.is_file() && b.is_file() {
        return same_file::is_same_file(a, b).unwrap_or(false);
    }
    // Devices such as /dev/null can take any number of outputs.
    !a.exists() && future_place(a).is_some_and(|place| Some(place) == future_place(b))
}

/// Where a file that does not exist yet will be.
fn future_place(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_output_may_not_be_an_input_under_another_name_or_be_named_twice() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("world.yaml"), "name: x").unwrap();
        fs::write(path("old.html"), "").unwrap();
        fs::hard_link(path("world.yaml"), path("link.yaml")).unwrap();
        let allowed = |outputs: &[&str]| {
            refuse_overwrite(outputs.iter().map(|name| path(name)), [path("world.yaml")]).is_ok()
        };
        assert!(allowed(&["old.html", "new.csv"]));
        assert!(!allowed(&["./world.yaml"]));
        assert!(!allowed(&["link.yaml"]));
        assert!(!allowed(&["new.csv", "./new.csv"]));
    }
}
