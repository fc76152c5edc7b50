//! What travels over the sockets, as JSON. `web/src/protocol.ts` is generated from these types.

mod state;
#[cfg(test)]
mod typescript;

use std::iter;

use lucena::game::Game;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub use lucena::review::json::{Frame, Review};
pub use state::{Offers, State, milliseconds};

use crate::model::{ChatLine, GameId, Member, Side, Summary, Terms};
use crate::refusal::Refusal;

/// From a client to a game.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum GameRequest {
    /// `ply` is how many plies the sender has seen, and `text` the move in any usual notation.
    Move {
        ply: usize,
        text: String,
    },
    Offer {
        offer: Offer,
    },
    Accept {
        offer: Offer,
    },
    Decline {
        offer: Offer,
    },
    /// Only the offer of a rematch can be withdrawn.
    Withdraw {
        offer: Offer,
    },
    ClaimDraw,
    Resign,
    Abort,
    Chat {
        nonce: u32,
        text: String,
    },
    Mute {
        muted: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    Draw,
    Takeback,
    Rematch,
}

/// From a game to a client.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum GameMessage<'table> {
    /// The first message. `frames[0]` is the starting position, and `you` is null for a spectator.
    Game {
        summary: &'table Summary,
        you: Option<Side>,
        frames: Vec<Frame>,
        state: State,
        /// The squares that a king wins by reaching.
        goal: Vec<String>,
        /// The seconds by which this spectator is kept behind the players.
        delay: u64,
    },
    /// A move, which is on the disk by now.
    Moved {
        frame: Frame,
        state: State,
    },
    /// Any other change. After a takeback, the frames past `state.ply` are gone.
    State {
        state: State,
    },
    Declined {
        by: Side,
        offer: Offer,
        /// Whether it was by making a move.
        moved: bool,
    },
    /// All the chat that this player may see: on arrival, and when they mute or unmute.
    ChatLog {
        lines: Vec<&'table ChatLine>,
        muted: bool,
    },
    Chat {
        line: &'table ChatLine,
    },
}

/// A frame for the start of a game, and one for each of its moves.
pub fn frames(game: &Game) -> Vec<Frame> {
    let mut position = game.start().clone();
    let moves = game.plies().iter().map(|ply| Frame::play(&mut position, ply.chess_move));
    iter::once(Frame::of(game.start())).chain(moves).collect()
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewing {
    pub percent: u8,
    /// Null until it is ready.
    #[cfg_attr(test, ts(as = "Option<Review>"))]
    pub review: Option<Box<RawValue>>,
}

/// From a client to the lobby.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum LobbyRequest {
    Seek {
        terms: Terms,
    },
    /// Asks for a game with this waiting member and nobody else.
    Join {
        name: String,
        terms: Terms,
    },
    Cancel,
    /// Whether `lobby` messages are to be sent, as they are at first.
    Lists {
        wanted: bool,
    },
}

/// From the lobby to a client.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum LobbyMessage {
    Lobby {
        waiting: Vec<Waiting>,
        games: Vec<Summary>,
        game_count: u32,
        leaders: Vec<Member>,
    },
    /// What this player is waiting for, if anything.
    Seeking {
        terms: Option<Terms>,
    },
    /// This player has been paired, or their challenge has been accepted.
    Started {
        game: GameId,
    },
    /// This player's `Session` has changed: a game has begun or ended, or a challenge has.
    Changed,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Waiting {
    pub member: Member,
    pub terms: Terms,
}

/// On either kind of socket.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SocketMessage {
    Refused(Refusal),
    /// Lets a browser, which cannot see pings, notice a dead connection.
    Heartbeat,
}
