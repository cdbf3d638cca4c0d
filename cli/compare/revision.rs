//! A world as it was at a git revision, with the files that it includes.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::shared::BadInput;

/// What a world can be made of. A game's repository holds far more, which is left alone.
const EXTENSIONS: [&str; 10] = ["yaml", "yml", "json", "map", "txt", "csv", "tmx", "tsx", "tmj", "ldtk"];

/// The parts of `REVISION:FILE`, unless that is itself the name of a file.
pub fn split(argument: &Path) -> Option<(&str, &Path)> {
    let (revision, file) = argument.to_str()?.rsplit_once(':')?;
    let is_revision = !revision.is_empty() && !argument.exists() && !argument.is_absolute();
    is_revision.then_some((revision, Path::new(file)))
}

/// The file to load. A revision's files are unpacked under the repository's `.git/skirmish`, and stay there so
/// that the `view` commands of the report work.
pub fn resolve(argument: &Path) -> Result<PathBuf, BadInput> {
    let Some((revision, file)) = split(argument) else { return Ok(argument.to_owned()) };
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let ask = |arguments: &[&str]| {
        output(git(folder).arg("rev-parse").args(arguments)).map(|line| line.trim_end().to_owned())
    };
    let store = ask(&["--absolute-git-dir"]).map_err(|error| {
        format!("{} is no file, so it is read as REVISION:FILE; {error}", argument.display())
    })?;
    let commit = ask(&["--verify", "--end-of-options", &format!("{revision}^{{commit}}")]);
    let commit = commit.map_err(|_| format!("git knows no revision `{revision}`"))?;
    let copy = Path::new(&store).join("skirmish").join(&commit[..12]);
    if !copy.is_dir() {
        unpack(Path::new(&ask(&["--show-toplevel"])?), &commit, &copy)?;
    }
    let old = copy.join(ask(&["--show-prefix"])?).join(file.file_name().unwrap_or_default());
    if !old.is_file() {
        return Err(format!("there is no {} at {revision}", file.display()).into());
    }
    let here = std::env::current_dir().unwrap_or_default();
    Ok(old.strip_prefix(here).unwrap_or(&old).to_owned())
}

/// Through an index of its own, so that neither the user's index nor their files are touched.
fn unpack(repository: &Path, commit: &str, copy: &Path) -> Result<(), BadInput> {
    let store = copy.parent().unwrap_or(copy);
    let fault = |error| format!("cannot write in {}: {error}", store.display());
    fs::create_dir_all(store).map_err(fault)?;
    let scratch = tempfile::tempdir_in(store).map_err(fault)?;
    let (index, list, files) = ["index", "list", "files"].map(|name| scratch.path().join(name)).into();
    output(git(repository).env("GIT_INDEX_FILE", &index).args(["read-tree", commit]))?;
    let patterns = EXTENSIONS.map(|extension| format!(":(icase)*.{extension}"));
    let names =
        output(git(repository).env("GIT_INDEX_FILE", &index).args(["ls-files", "-z", "--"]).args(patterns))?;
    fs::write(&list, names).and_then(|()| fs::create_dir(&files)).map_err(fault)?;
    let (prefix, list) = (format!("--prefix={}/", files.display()), fs::File::open(list).map_err(fault)?);
    output(
        git(repository)
            .env("GIT_INDEX_FILE", &index)
            .args(["checkout-index", "-z", "--stdin", &prefix])
            .stdin(list),
    )?;
    // Another shard of the same job may have got there first, which is as good.
    fs::rename(files, copy).or_else(|error| if copy.is_dir() { Ok(()) } else { Err(fault(error).into()) })
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder);
    command
}

fn output(command: &mut Command) -> Result<String, BadInput> {
    let output = command.output().map_err(|error| format!("cannot run git: {error}"))?;
    if !output.status.success() {
        return Err(format!("git says: {}", String::from_utf8_lossy(&output.stderr).trim()).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
