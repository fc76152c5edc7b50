//! The two ways in which a command can fail.

use std::fmt::Display;
use std::io;

#[derive(Debug)]
pub enum Fault {
    /// The command cannot be carried out, for this reason. The conversation goes on.
    Refused(String),
    /// The line to the client is broken.
    Io(io::Error),
}

impl Fault {
    pub fn refused(reason: impl Display) -> Self {
        Self::Refused(reason.to_string())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
