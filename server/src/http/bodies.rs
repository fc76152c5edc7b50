//! The JSON of requests and responses, where it is not one of the model's types.

use serde::{Deserialize, Serialize};

use crate::accounts::Token;
use crate::model::{GameId, Player, Side, Strength, Summary, Terms};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Credentials {
    pub name: String,
    pub password: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PasswordChange {
    pub current: String,
    pub new: String,
}

/// Who the visitor is, and what they have going on.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Session {
    pub player: Option<Player>,
    pub games: Vec<Summary>,
    /// For a guest, who has no page of their own. Newest first.
    pub last_games: Vec<Summary>,
    pub challenges: Vec<Link>,
}

/// An open challenge, whose page is `/challenges/{token}`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    pub token: Token,
    pub terms: Terms,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct EngineGame {
    pub terms: Terms,
    pub strength: Strength,
    /// The visitor's side, which is drawn at random if null.
    pub side: Option<Side>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Started {
    pub game: GameId,
}
