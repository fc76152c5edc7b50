//! Why the server said no: a code for programs, and a sentence for people.

use std::fmt::Display;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// Malformed, or a value out of range.
    Invalid,
    /// It takes an account, or the name and password are wrong.
    NotSignedIn,
    /// Not this visitor's to do, or sent from another site.
    Forbidden,
    NotFound,
    /// Not possible as things stand.
    Conflict,
    /// A move that the rules do not allow.
    Illegal,
    /// A move for a ply that is not the game's.
    Stale,
    TooLarge,
    TooFast,
    TooMany,
    /// The database failed, and nothing has changed.
    Storage,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    pub code: Code,
    pub message: String,
}

impl Refusal {
    pub fn new(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(Code::Invalid, message)
    }

    pub fn conflict(message: impl Display) -> Self {
        Self::new(Code::Conflict, message)
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(Code::NotFound, format!("there is no such {what}"))
    }
}
