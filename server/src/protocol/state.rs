//! How a game stands, which is sent with every change.

use std::time::{Duration, Instant};

use lucena::game::{Game, Offer};
use lucena::movegen::MoveList;
use lucena::review::json::king_takes_rook;
use serde::Serialize;

use crate::model::{Ending, GameId, Side, Sides};

/// How a game stands. Times are milliseconds from the sending of the message.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State {
    pub ply: usize,
    pub turn: Side,
    /// In UCI's coordinates, so that in Chess960 the king takes its rook to castle.
    pub legal: Vec<String>,
    /// The legal castlings again, as the king taking its rook, which is accepted in any variant.
    pub castlings: Vec<String>,
    pub clocks: Option<Sides<u64>>,
    /// Whether the clock of the side to move is running.
    pub running: bool,
    /// Whether the clock has been stopped because the database is failing.
    pub paused: bool,
    /// For a player who is not connected, what is left of the grace time.
    pub away: Sides<Option<u64>>,
    /// Whether each player is connected, after the end too.
    pub present: Sides<bool>,
    pub offers: Offers,
    pub can_claim: bool,
    pub can_abort: bool,
    pub spectators: usize,
    pub ending: Option<Ending>,
    pub rematch: Option<GameId>,
    /// The last named position that the game has been in: `Ruy Lopez: Berlin Defense (C65)`.
    pub opening: Option<String>,
}

/// The side whose offer awaits an answer.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offers {
    pub draw: Option<Side>,
    pub takeback: Option<Side>,
    pub rematch: Option<Side>,
}

impl State {
    /// What the game itself knows. Who is there, and what was scored, is for its table to add.
    pub fn of(game: &Game, now: Instant) -> Self {
        let position = game.position();
        let legal =
            if game.outcome().is_none() { position.legal_moves() } else { MoveList::default() };
        let offered = |offer| game.offered_by(offer).map(Side::from);
        Self {
            ply: game.plies().len(),
            turn: position.side_to_move().into(),
            legal: legal.iter().map(|&chess_move| position.uci(chess_move)).collect(),
            castlings: legal.iter().copied().filter_map(king_takes_rook).collect(),
            clocks: Sides::from_fn(|color| game.remaining(color, now).map(milliseconds)).both(),
            running: game.deadline().is_some(),
            paused: false,
            away: Sides::default(),
            present: Sides { white: true, black: true },
            offers: Offers {
                draw: offered(Offer::Draw),
                takeback: offered(Offer::Takeback),
                rematch: None,
            },
            can_claim: game.claimable_draw().is_some(),
            can_abort: game.can_abort(),
            spectators: 0,
            ending: None,
            rematch: None,
            opening: game.opening().map(|opening| opening.to_string()),
        }
    }

    /// The same state as it would be sent so much later.
    pub fn aged(mut self, elapsed: Duration) -> Self {
        let running = self.clocks.as_mut().filter(|_| self.running).map(|clocks| match self.turn {
            Side::White => &mut clocks.white,
            Side::Black => &mut clocks.black,
        });
        for time in
            [running, self.away.white.as_mut(), self.away.black.as_mut()].into_iter().flatten()
        {
            *time = time.saturating_sub(milliseconds(elapsed));
        }
        self
    }
}

pub fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
