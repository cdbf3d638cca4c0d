//! Gives a file new contents, and keeps its owner, group and permissions.

use std::{
    fs::{self, File, Metadata},
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// Replaces a file, through a link if it is one. Returns false, having done nothing, unless `may_go_ahead` holds
/// at the last moment.
pub fn replace(path: &Path, bytes: &[u8], may_go_ahead: impl Fn() -> bool) -> io::Result<bool> {
    let path = fs::canonicalize(path)?;
    let old = fs::metadata(&path)?;
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut copy =
        tempfile::Builder::new().prefix("skirmish-saved-").tempfile_in(path.parent().unwrap_or(&path))?;
    copy.write_all(bytes)?;
    // The owner comes first, since changing it clears some permissions.
    let has_same_owner = take_owner(copy.as_file(), &old).is_ok();
    if has_same_owner {
        copy.as_file().set_permissions(old.permissions())?;
    }
    copy.as_file().sync_all()?;
    if !may_go_ahead() {
        return Ok(false);
    }
    if has_same_owner {
        copy.persist(&path)?;
    } else {
        overwrite(&path, bytes, copy)?;
    }
    Ok(true)
}

#[cfg(unix)]
fn take_owner(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let new = file.metadata()?;
    // Some file systems refuse even a change to the same owner.
    if (new.uid(), new.gid()) == (old.uid(), old.gid()) {
        return Ok(());
    }
    fchown(file, Some(old.uid()), Some(old.gid()))
}

#[cfg(not(unix))]
fn take_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Only root can give a file away, so someone else's is written in place. That can be cut short, so `copy`, which
/// has the same bytes, stays until it is done.
fn overwrite(path: &Path, bytes: &[u8], copy: NamedTempFile) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let written =
        file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64)).and_then(|()| file.sync_all());
    let Err(error) = written else { return Ok(()) };
    let (_, kept) = copy.keep()?;
    Err(io::Error::other(format!(
        "{error}; it may be damaged, but the whole new text is in {}",
        kept.display()
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_in_place_leaves_neither_the_old_end_nor_the_copy() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("w.yaml");
        fs::write(&path, "time_limit: 500").unwrap();
        overwrite(&path, b"time_limit: 6", NamedTempFile::new_in(&folder).unwrap()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "time_limit: 6");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
