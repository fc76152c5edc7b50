//! Writing users' files so that a failure, a kill or a full disk loses nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{Builder, NamedTempFile, PersistError};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What to do if the file is there already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    /// Take its place, its owner and its permissions.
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
        Self::named(path, Builder::new().prefix("lucena-"))
    }

    fn named(path: &Path, name: &mut Builder) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?),
        };
        // A rename would replace a device, a log or a read-only file without complaint.
        if is_stream(path) || old.as_ref().is_some_and(|old| old.is_dir()) {
            return Err(io::Error::other("it is a folder or a stream, not a regular file"));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }

        let path = std::path::absolute(target(path))?;
        let folder = path.parent().unwrap_or(&path);
        // Made as any other file is: a temporary file's own permissions are for its owner alone.
        let create = |path: &Path| File::create_new(path);
        let file = name.suffix(".part").make_in(folder, create)?;
        if let Some(old) = old {
            #[cfg(unix)]
            pass_on_owner(&old, file.as_file());
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, path })
    }

    /// Puts the finished file in place. If it cannot be, it stays beside it, and the error says where.
    pub fn commit(self, existing: Existing) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        let renamed = match existing {
            Existing::Replace => self.file.persist(&self.path),
            Existing::Keep => self.file.persist_noclobber(&self.path),
        };
        let Err(PersistError { error, mut file }) = renamed else { return Ok(()) };
        if existing == Existing::Keep && error.kind() == ErrorKind::AlreadyExists {
            return Err(error);
        }
        file.disable_cleanup(true);
        Err(io::Error::other(format!("{error}; the result is kept as {}", file.path().display())))
    }
}

/// Only root may give a file away, and others only to a group of theirs. What is refused stays ours.
#[cfg(unix)]
fn pass_on_owner(old: &fs::Metadata, new: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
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

/// The same for a file whose lock is held. Its draft always has one name, so those that kills
/// leave do not pile up.
pub fn replace_locked(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = target(path);
    let _ = fs::remove_file(path.with_added_extension("part"));
    let name = path.file_name().unwrap_or_default();
    let mut draft = Draft::named(&path, Builder::new().prefix(name).rand_bytes(0))?;
    draft.write_all(contents)?;
    draft.commit(Existing::Replace)
}

/// Writes a command's one result: to a stream as it is, and to a file by way of a [`Draft`].
pub fn write_result(path: &Path, contents: &[u8]) -> io::Result<()> {
    if !is_stream(path) {
        return write_atomically(path, contents, Existing::Replace);
    }
    let mut stream = open_stream(path)?;
    stream.write_all(contents).and_then(|()| stream.flush())
}

/// Fails now if [`write_result`] would, after long work.
pub fn check_result(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { Draft::create(path).map(drop) }
}

/// Whether a path can only be added to: it leads to a pipe, a device, or a file that a redirection
/// holds open, as `/dev/stdout` and `/dev/fd/3` may.
pub fn is_stream(path: &Path) -> bool {
    let folder_of = |link: PathBuf| std::path::absolute(link).ok()?.parent()?.canonicalize().ok();
    let lists_descriptors = |folder: PathBuf| {
        folder == *"/dev/fd" || (folder.starts_with("/proc") && folder.ends_with("fd"))
    };
    fs::metadata(path).is_ok_and(|about| !about.is_file() && !about.is_dir())
        || standard_output(path).is_some()
        || links(path).filter_map(folder_of).any(lists_descriptors)
}

/// Opens such a path, to write after what it holds.
pub fn open_stream(path: &Path) -> io::Result<Box<dyn Write>> {
    // Opened a second time, a file would have two offsets, and one writer would overwrite the other.
    let reopen = || Ok(Box::new(File::options().append(true).open(path)?) as _);
    standard_output(path).map_or_else(reopen, Ok)
}

/// Standard output or standard error, if it is redirected to this file.
fn standard_output(path: &Path) -> Option<Box<dyn Write>> {
    if is_redirected(Handle::stdout, path) {
        return Some(Box::new(io::stdout()));
    }
    is_redirected(Handle::stderr, path).then(|| Box::new(io::stderr()) as _)
}

/// The file that writing to a path means: the end of its links, whether or not that exists.
pub fn target(path: &Path) -> PathBuf {
    links(path).last().expect("the path itself is the first")
}

/// A path, and then each that its chain of symbolic links names.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS + 1)
}

/// Whether two paths lead to one existing file.
pub fn are_the_same(first: &Path, second: &Path) -> bool {
    // Only regular files are compared, since that opens them, and a pipe would wait.
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}

/// Whether standard input is read from this file.
pub fn is_standard_input(path: &Path) -> bool {
    is_redirected(Handle::stdin, path)
}

fn is_redirected(standard: fn() -> io::Result<Handle>, path: &Path) -> bool {
    let is_same = || Ok::<_, io::Error>(standard()? == Handle::from_path(path)?);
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

    #[test]
    fn a_result_that_cannot_be_renamed_is_kept_and_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        let mut draft = Draft::create(&path).unwrap();
        draft.write_all(b"hours of work").unwrap();
        fs::create_dir(&path).unwrap();
        let error = draft.commit(Existing::Replace).unwrap_err().to_string();
        assert_eq!(fs::read(error.split_once("kept as ").unwrap().1).unwrap(), b"hours of work");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("in")).unwrap();
        for (link, target) in
            [("first", "in/second"), ("in/second", "../new"), ("loop", "loop"), ("lost", "no/such")]
        {
            std::os::unix::fs::symlink(target, at(link)).unwrap();
        }
        write_atomically(&at("first"), b"made", Existing::Keep).unwrap();
        assert_eq!(fs::read(at("new")).unwrap(), b"made");
        write_atomically(&at("first"), b"replaced", Existing::Replace).unwrap();
        assert_eq!(fs::read(at("new")).unwrap(), b"replaced");
        for broken in ["loop", "lost"] {
            assert!(write_atomically(&at(broken), b"", Existing::Replace).is_err());
        }
        assert!(["first", "in/second", "loop", "lost"].iter().all(|link| at(link).is_symlink()));
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_owner_and_stays_private() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        // Only as root is the file another user's.
        let _ = chown(&path, Some(4321), Some(4322));
        let access = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode()));
        let before = access().unwrap();
        write_atomically(&path, b"new", Existing::Replace).unwrap();
        assert_eq!(access().unwrap(), before);
    }
}
