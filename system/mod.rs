//! What the operating system gives: large memory, and replacing a file.

#[cfg(feature = "files")]
pub mod files;
pub mod memory;
