//! Writing users' files so that a crash or a full disk loses nothing.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// What to do if the file is there already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    /// Fail with [`ErrorKind::AlreadyExists`].
    Keep,
}

/// Writes a whole file beside `path` and renames it into place, so nobody sees half of it.
pub fn write_atomically(path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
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
    let create = |path: &Path| fs::File::create_new(path);
    let mut draft = tempfile::Builder::new().make_in(folder, create)?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    match existing {
        Existing::Replace => draft.persist(&path)?,
        Existing::Keep => draft.persist_noclobber(&path)?,
    };
    Ok(())
}

/// Whether two paths lead to one existing file.
pub fn are_the_same(first: &Path, second: &Path) -> bool {
    // Only regular files are compared, since that opens them, and a pipe would wait.
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}
