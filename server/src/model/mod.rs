//! The things that the store keeps and that messages speak of.

mod sides;
mod standings;
mod terms;

use std::fmt;
use std::time::Duration;

use lucena::game::{Game, Outcome, RestoreError};
use lucena::movegen::{Color, Position};
use serde::{Deserialize, Serialize, Serializer};

pub use sides::{Side, Sides};
pub use standings::{Profile, Ranked, Ranking};
pub use terms::{Clock, Strength, Terms, Variant};

pub const ENGINE_NAME: &str = "Lucena";
pub const GUEST_NAME: &str = "Guest";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameId(pub i64);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Member {
    #[serde(skip)]
    pub id: PlayerId,
    pub name: String,
    pub score: i32,
}

/// Whoever plays one side of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Player {
    Member(Member),
    Guest {
        #[serde(skip)]
        id: PlayerId,
    },
    Engine {
        strength: Strength,
    },
}

impl Player {
    /// The engine has none.
    pub fn id(&self) -> Option<PlayerId> {
        match *self {
            Self::Member(Member { id, .. }) | Self::Guest { id } => Some(id),
            Self::Engine { .. } => None,
        }
    }

    pub fn strength(&self) -> Option<Strength> {
        match *self {
            Self::Engine { strength } => Some(strength),
            Self::Member(_) | Self::Guest { .. } => None,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Member(member) => formatter.write_str(&member.name),
            Self::Guest { .. } => formatter.write_str(GUEST_NAME),
            Self::Engine { strength } => write!(formatter, "{ENGINE_NAME} {strength}"),
        }
    }
}

/// A game that is yet to be stored.
pub struct NewGame {
    pub terms: Terms,
    pub start: Position,
    pub players: Sides<Player>,
}

impl NewGame {
    pub fn new(terms: Terms, players: Sides<Player>) -> Self {
        Self { terms, start: terms.variant.draw_start(), players }
    }
}

/// A game as a list shows it. Its players have the scores that they began it with.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub id: GameId,
    pub terms: Terms,
    pub players: Sides<Player>,
    /// Seconds since 1970.
    pub started_at: i64,
    pub ending: Option<Ending>,
}

impl Summary {
    /// The engine's side has nobody.
    pub fn people(&self) -> Sides<Option<PlayerId>> {
        Sides::from_fn(|color| self.players[color].id())
    }

    pub fn side_of(&self, player: PlayerId) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.players[color].id() == Some(player))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    #[serde(serialize_with = "serialize_outcome")]
    #[cfg_attr(test, ts(as = "Verdict"))]
    pub outcome: Outcome,
    /// What the game added to each score, if it was scored.
    pub changes: Option<Sides<i32>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verdict {
    #[cfg_attr(test, ts(type = r#""1-0" | "0-1" | "1/2-1/2" | "*""#))]
    result: &'static str,
    reason: &'static str,
    text: String,
}

fn serialize_outcome<Output: Serializer>(
    outcome: &Outcome,
    output: Output,
) -> Result<Output::Ok, Output::Error> {
    Verdict { result: outcome.result(), reason: outcome.reason(), text: outcome.to_string() }
        .serialize(output)
}

/// A move as it is stored: its text, and what was left on the mover's clock.
pub type StoredMove = (String, Option<Duration>);

/// All that is stored of a game's play.
pub struct StoredGame {
    pub summary: Summary,
    /// The day on which it began, in UTC, as PGN writes it: `2026.12.25`.
    pub date: String,
    pub start: Position,
    pub moves: Vec<StoredMove>,
    pub final_clocks: Option<Sides<Duration>>,
    pub rematch: Option<GameId>,
}

impl StoredGame {
    /// The game, with its clock standing.
    pub fn replay(&self) -> Result<Game, RestoreError> {
        let mut game = Game::restore(
            self.start.clone(),
            self.summary.terms.clock.and_then(Clock::time_control),
            self.moves.iter().map(|(text, clock)| (text, *clock)),
            self.summary.ending.map(|ending| ending.outcome),
        )?;
        if let Some(Sides { white, black }) = self.final_clocks {
            game.set_remaining([white, black]);
        }
        Ok(game)
    }
}

/// What one action did to a game. It is stored whole or not at all.
#[derive(Default)]
pub struct Progress {
    /// How many of the stored moves still stand.
    pub kept: usize,
    pub added: Option<StoredMove>,
    pub outcome: Option<Outcome>,
    pub clocks: Option<Sides<Duration>>,
    /// Who was away, if the game was aborted before it began. A link of theirs is open again.
    pub missed_by: Vec<PlayerId>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatLine {
    pub side: Side,
    /// Chosen by the sender, who may send the line again without doubling it.
    pub nonce: u32,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Chat {
    pub lines: Vec<ChatLine>,
    /// Whether each side has muted the other.
    pub muting: Sides<bool>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Challenge {
    pub challenger: Member,
    pub terms: Terms,
    /// Set once the challenge has been accepted.
    pub game: Option<GameId>,
}
