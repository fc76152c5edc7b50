//! Writing users' files so that a failure, a kill or a full disk loses nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// What to do if the file is there already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    /// Take its place, and its permissions.
    Replace,
    /// Fail with [`ErrorKind::AlreadyExists`].
    Keep,
}

/// A file that is written beside its path and renamed into place, so nobody sees half of it.
///
/// Dropping it leaves the path as it was. A kill leaves what was written in `lucena-*.part`.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// Fails at once if `path` could not be written.
    pub fn create(path: &Path) -> io::Result<Self> {
        // Through a link it is the target that is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&path).ok();
        // A rename would replace a device or a read-only file without complaint.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }

        let folder = path.parent().unwrap_or(&path);
        // Made as any other file is: a temporary file's own permissions are for its owner alone.
        let create = |path: &Path| File::create_new(path);
        let file =
            tempfile::Builder::new().prefix("lucena-").suffix(".part").make_in(folder, create)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, path })
    }

    /// Puts the finished file in place.
    pub fn commit(self, existing: Existing) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        match existing {
            Existing::Replace => self.file.persist(&self.path)?,
            Existing::Keep => self.file.persist_noclobber(&self.path)?,
        };
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}

/// Writes a whole file by way of a [`Draft`].
pub fn write_atomically(path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write_all(contents)?;
    draft.commit(existing)
}

/// Whether two paths lead to one existing file.
pub fn are_the_same(first: &Path, second: &Path) -> bool {
    // Only regular files are compared, since that opens them, and a pipe would wait.
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}

/// Whether standard input is read from this file.
pub fn is_standard_input(path: &Path) -> bool {
    let is_same = || Ok::<_, io::Error>(Handle::stdin()? == Handle::from_path(path)?);
    path.is_file() && is_same().unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_committed_draft_replaces_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        write_atomically(&path, b"old", Existing::Keep).unwrap();
        Draft::create(&path).unwrap().write_all(b"dropped").unwrap();
        let refusal = write_atomically(&path, b"refused", Existing::Keep).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"old");

        write_atomically(&path, b"new", Existing::Replace).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
