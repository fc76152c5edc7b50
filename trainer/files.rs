//! Writing a file whole or not at all.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// Replaces a file in one step, so that a kill leaves the old content or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = staging_file(path)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails now if the file could not be written after hours of work.
pub fn check_writable(path: &Path) -> Result<()> {
    anyhow::ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    // A rename would replace a device or a read-only file without complaint.
    if let Ok(old) = path.metadata() {
        anyhow::ensure!(old.is_file(), "cannot write {}: it is not a regular file", path.display());
        anyhow::ensure!(
            !old.permissions().readonly(),
            "cannot write {}: it is read-only",
            path.display()
        );
    }
    staging_file(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

fn staging_file(path: &Path) -> std::io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // The library's own way of creating the file would make it private to its owner.
    tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |path| std::fs::File::create_new(path))
}
