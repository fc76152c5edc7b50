//! How a game ends.

use std::fmt;

use crate::movegen::{Color, History, Rules};

/// The occurrences of one position that let a player claim a draw, and that draw without a claim.
const THREEFOLD: usize = 3;
const FIVEFOLD: usize = 5;

/// The end of a game. It displays in words: `White wins by checkmate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Color, Win),
    /// Neither side won.
    Draw(Draw),
    /// The game was called off before both sides had moved, and has no result.
    Aborted,
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Win {
    /// The loser is mated.
    Checkmate,
    /// The loser resigned.
    Resignation,
    /// The loser's flag fell.
    Time,
    /// The loser left.
    Abandonment,
    /// The winner gave the last check of Three-check.
    ThreeChecks,
    /// The winner's king reached the centre in King of the Hill.
    KingOfTheHill,
    /// A PGN file gives the result without a reason.
    Unstated,
}

/// How a game was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Draw {
    /// The side to move has no legal move.
    Stalemate,
    /// The players agreed.
    Agreement,
    /// Neither side has the material to win.
    InsufficientMaterial,
    /// A player claimed the third occurrence of a position.
    Threefold,
    /// A player claimed fifty moves with no capture or pawn move.
    FiftyMoves,
    /// A position occurred five times.
    Fivefold,
    /// Seventy-five moves passed with no capture or pawn move.
    SeventyFiveMoves,
    /// A flag fell, but the other side has not the material to win.
    Time,
    /// A PGN file gives the result without a reason.
    Unstated,
    /// A player resigned, but the other side has not the material to win.
    Resignation,
}

impl Win {
    const ALL: [Self; 7] = [
        Self::Checkmate,
        Self::Resignation,
        Self::Time,
        Self::Abandonment,
        Self::ThreeChecks,
        Self::KingOfTheHill,
        Self::Unstated,
    ];

    /// The stable name, and the words that follow "wins".
    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Checkmate => ("checkmate", " by checkmate"),
            Self::Resignation => ("resignation", " by resignation"),
            Self::Time => ("time", " on time"),
            Self::Abandonment => ("abandonment", " by abandonment"),
            Self::ThreeChecks => ("three-checks", " by giving three checks"),
            Self::KingOfTheHill => ("king-of-the-hill", " by bringing the king to the centre"),
            Self::Unstated => ("unstated", ""),
        }
    }
}

impl Draw {
    const ALL: [Self; 10] = [
        Self::Stalemate,
        Self::Agreement,
        Self::InsufficientMaterial,
        Self::Threefold,
        Self::FiftyMoves,
        Self::Fivefold,
        Self::SeventyFiveMoves,
        Self::Time,
        Self::Unstated,
        Self::Resignation,
    ];

    /// The stable name, and the words that follow "Draw".
    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Stalemate => ("stalemate", " by stalemate"),
            Self::Agreement => ("agreement", " by agreement"),
            Self::InsufficientMaterial => ("insufficient-material", " by insufficient material"),
            Self::Threefold => ("threefold", " by threefold repetition"),
            Self::FiftyMoves => ("fifty-moves", " by the fifty-move rule"),
            Self::Fivefold => ("fivefold", " by fivefold repetition"),
            Self::SeventyFiveMoves => ("seventy-five-moves", " by the seventy-five-move rule"),
            Self::Time => ("time", ": time ran out, but the other side could not have won"),
            Self::Resignation => {
                ("resignation", ": one side resigned, but the other could not have won")
            }
            Self::Unstated => ("unstated", ""),
        }
    }

    /// The draw that a player may claim at the end of `history`.
    pub(super) fn claimable(history: &History) -> Option<Self> {
        if history.occurrences() >= THREEFOLD {
            Some(Self::Threefold)
        } else {
            history.position().is_fifty_moves().then_some(Self::FiftyMoves)
        }
    }
}

impl Outcome {
    /// The side that won, if one did.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner, _) => Some(winner),
            Self::Draw(_) | Self::Aborted => None,
        }
    }

    /// The result as PGN writes it: `1-0`, `0-1`, `1/2-1/2`, or `*` for an aborted game.
    pub fn result(self) -> &'static str {
        match self {
            Self::Win(Color::White, _) => "1-0",
            Self::Win(Color::Black, _) => "0-1",
            Self::Draw(_) => "1/2-1/2",
            Self::Aborted => "*",
        }
    }

    /// A name for the reason that never changes, to store or send: `checkmate`, `fifty-moves`.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Win(_, win) => win.describe().0,
            Self::Draw(draw) => draw.describe().0,
            Self::Aborted => "aborted",
        }
    }

    /// The outcome that has this [`result`](Self::result) and this [`reason`](Self::reason).
    pub fn from_parts(result: &str, reason: &str) -> Option<Self> {
        Self::all().find(|outcome| outcome.result() == result && outcome.reason() == reason)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        let wins =
            Color::ALL.into_iter().flat_map(|color| Win::ALL.map(|win| Self::Win(color, win)));
        wins.chain(Draw::ALL.map(Self::Draw)).chain([Self::Aborted])
    }

    /// The ending that the moves themselves have brought about, with no claim by anyone.
    pub fn on_board(history: &History) -> Option<Self> {
        let position = history.position();
        let by_variant = match position.variant().rules() {
            Rules::Standard | Rules::Fairy => None,
            Rules::ThreeCheck => Some(Win::ThreeChecks),
            Rules::KingOfTheHill => Some(Win::KingOfTheHill),
        };
        Some(if let Some((winner, win)) = position.variant_winner().zip(by_variant) {
            Self::Win(winner, win)
        } else if position.is_checkmate() {
            Self::Win(!position.side_to_move(), Win::Checkmate)
        } else if position.is_stalemate() {
            Self::Draw(Draw::Stalemate)
        } else if position.is_insufficient_material() {
            Self::Draw(Draw::InsufficientMaterial)
        } else if history.occurrences() >= FIVEFOLD {
            Self::Draw(Draw::Fivefold)
        } else if position.is_seventy_five_moves() {
            Self::Draw(Draw::SeventyFiveMoves)
        } else {
            return None;
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(winner, win) => write!(formatter, "{winner} wins{}", win.describe().1),
            Self::Draw(draw) => write!(formatter, "Draw{}", draw.describe().1),
            Self::Aborted => formatter.write_str("The game was aborted"),
        }
    }
}
