//! The two ways in which a command can fail.

use std::fmt::Display;
use std::io;

#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    /// The command cannot be carried out, for this reason. The conversation goes on.
    #[error("{0}")]
    Refused(String),
    /// The line to the client is broken.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl CommandError {
    pub fn refused(reason: impl Display) -> Self {
        Self::Refused(reason.to_string())
    }
}
