//! Output files.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::BadInput;

/// What an output flag writes.
#[derive(Clone, Copy)]
pub enum Output {
    Page,
    Junit,
    Trace,
    Rows,
    Picture,
    /// Its command knows a file of its own when it sees one, and replaces no other.
    Guarded,
}

impl Output {
    /// Whether a file that has something in it is an earlier output of this kind.
    fn may_replace(self, path: &Path) -> io::Result<bool> {
        // No world, table or level has one of these endings. `.csv` and `.xml` go by what is in the file.
        let (endings, marks): (&[&str], &[&[u8]]) = match self {
            Self::Page => (&["html", "htm"], &[b"<!DOCTYPE html"]),
            Self::Junit => (&[], &[b"<testsuite"]),
            Self::Trace => (&["jsonl", "ndjson", "zst"], &[br#"{"type":"header""#]),
            Self::Rows => (&["jsonl", "ndjson"], &[b"seed,outcome,winner,"]),
            Self::Picture => (&["png", "gif"], &[b"\x89PNG", b"GIF89a"]),
            Self::Guarded => return Ok(true),
        };
        if endings.iter().any(|ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))) {
            return Ok(true);
        }
        let mut start = Vec::new();
        File::open(path)?.take(128).read_to_end(&mut start)?;
        Ok(marks.iter().any(|mark| start.windows(mark.len()).any(|bytes| bytes == *mark)))
    }
}

/// Fails if an output has no folder to go in, is named twice, or would replace an input or any other file that is
/// not an earlier output. Call it before the work.
pub fn refuse_overwrite(
    outputs: &[(Output, Option<&Path>)],
    inputs: &[impl AsRef<Path>],
) -> Result<(), BadInput> {
    let mut earlier: Vec<&Path> = Vec::new();
    for (kind, output) in outputs.iter().filter_map(|&(kind, path)| Some((kind, path?))) {
        let shown = output.display();
        if let Some(folder) = output.parent().filter(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
            return Err(format!("cannot write {shown}: there is no folder {}", folder.display()).into());
        }
        if let Some(input) = inputs.iter().find(|input| is_same_file(output, input.as_ref())) {
            let input = input.as_ref().display();
            return Err(format!("{shown} would overwrite the input {input}; choose another name").into());
        }
        if earlier.iter().any(|other| is_same_file(output, other)) {
            return Err(format!("{shown} is named for two outputs; give each its own file").into());
        }
        let holds_something = output.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if holds_something
            && !kind.may_replace(output).map_err(|error| format!("cannot read {shown}: {error}"))?
        {
            return Err(format!(
                "{shown} is no earlier output of this kind, so it is not overwritten\n  \
                 help: was the output's own name left out? If not, choose another, or remove that file"
            )
            .into());
        }
        earlier.push(output);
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
            let paths: Vec<_> = outputs.iter().map(|name| path(name)).collect();
            let outputs: Vec<_> = paths.iter().map(|path| (Output::Guarded, Some(&**path))).collect();
            refuse_overwrite(&outputs, &[path("world.yaml")]).is_ok()
        };
        assert!(allowed(&["old.html", "new.csv"]));
        assert!(!allowed(&["./world.yaml"]));
        assert!(!allowed(&["link.yaml"]));
        assert!(!allowed(&["new.csv", "./new.csv"]));
    }
}
