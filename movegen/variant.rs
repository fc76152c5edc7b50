//! The variants: their names, and their own ways to win. Other pieces are in `fairy`.

use std::fmt;
use std::str::FromStr;

use super::fairy::{Definition, built_in};
use super::{Bitboard, Color, Move, PieceKind, Position, zobrist};
use crate::text::{excerpt, listed};

/// How a game is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// By checkmate.
    #[default]
    Standard,
    /// Also by giving check three times.
    ThreeCheck,
    /// Also by bringing the king to one of the four centre squares.
    KingOfTheHill,
    /// By checkmate, with pieces that the [`Variant`] defines. A [`Piece`](super::Piece) then only
    /// stands in for the true one, which [`Position::piece_type_at`] gives.
    Fairy,
}

/// A rule set, and whether castling is that of Chess960. Any variant can have that castling, as in
/// `Variant::THREE_CHECK.with_chess960(true)`.
///
/// It displays as `chess`, `chess960`, `3check` or `kingofthehill`. Parsing also takes the names
/// that PGN files use, whatever their case, spaces and hyphens. It takes the built-in fairy
/// variants too, and a [`Catalogue`](super::Catalogue) those of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    rules: Rules,
    chess960: bool,
    /// Present exactly when the rules are `Fairy`.
    definition: Option<&'static Definition>,
}

impl Variant {
    /// Ordinary chess.
    pub const STANDARD: Self = Self::orthodox(Rules::Standard);
    /// Ordinary chess from shuffled back ranks.
    pub const CHESS960: Self = Self::STANDARD.with_chess960(true);
    /// Three-check.
    pub const THREE_CHECK: Self = Self::orthodox(Rules::ThreeCheck);
    /// King of the Hill.
    pub const KING_OF_THE_HILL: Self = Self::orthodox(Rules::KingOfTheHill);
    /// The variants with the usual pieces that have a name of their own.
    pub const NAMED: &[Self] =
        &[Self::STANDARD, Self::CHESS960, Self::THREE_CHECK, Self::KING_OF_THE_HILL];

    const fn orthodox(rules: Rules) -> Self {
        Self { rules, chess960: false, definition: None }
    }

    pub(super) const fn fairy(definition: &'static Definition) -> Self {
        Self { rules: Rules::Fairy, chess960: false, definition: Some(definition) }
    }

    #[inline(always)]
    pub(super) const fn fairy_definition(self) -> Option<&'static Definition> {
        self.definition
    }

    /// How a game is won.
    #[inline(always)]
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// Whether the king and the rooks may castle from any square of their back rank.
    #[inline(always)]
    pub const fn is_chess960(self) -> bool {
        self.chess960
    }

    /// The same rules, with or without Chess960's castling.
    #[must_use]
    pub const fn with_chess960(self, chess960: bool) -> Self {
        Self { chess960, ..self }
    }

    /// The name that it displays as. Beside another rule set, the Chess960 flag does not show.
    pub const fn name(self) -> &'static str {
        self.words().name
    }

    /// Its name in a sentence or a heading: `Three-check`.
    pub const fn title(self) -> &'static str {
        self.words().title
    }

    /// A sentence or a few on how it differs from standard chess, if it does.
    pub const fn summary(self) -> Option<&'static str> {
        self.words().summary
    }

    /// The squares on which a king wins: the hill, in King of the Hill.
    #[inline(always)]
    pub const fn goal_squares(self) -> Bitboard {
        match self.rules {
            Rules::KingOfTheHill => HILL,
            _ => Bitboard::EMPTY,
        }
    }

    const fn words(self) -> Words {
        if let Some(Definition { name, title, summary, .. }) = self.definition {
            let summary = if summary.is_empty() { None } else { Some(summary.as_str()) };
            return Words { name: name.as_str(), title: title.as_str(), summary, aliases: &[] };
        }
        match self.rules {
            Rules::Standard if self.chess960 => Words {
                name: "chess960",
                title: "Chess960",
                summary: Some("The back ranks are shuffled."),
                aliases: &["fischerandom", "fischerrandom"],
            },
            Rules::Standard | Rules::Fairy => Words {
                name: "chess",
                title: "Standard chess",
                summary: None,
                aliases: &["standard", "normal", "classical", "fromposition"],
            },
            Rules::ThreeCheck => Words {
                name: "3check",
                title: "Three-check",
                summary: Some("The third check wins."),
                aliases: &["threecheck"],
            },
            Rules::KingOfTheHill => Words {
                name: "kingofthehill",
                title: "King of the Hill",
                summary: Some("A king on d4, e4, d5 or e5 wins."),
                aliases: &["koth"],
            },
        }
    }

    /// Whether people might call it `name`, whatever their case, spaces and hyphens.
    pub(super) fn answers_to(self, name: &str) -> bool {
        let plain = |name: &str| name.to_ascii_lowercase().replace([' ', '-', '_'], "");
        let (name, words) = (plain(name), self.words());
        name == plain(words.name) || words.aliases.contains(&name.as_str())
    }
}

/// All that a variant is called, and how it is explained.
struct Words {
    name: &'static str,
    title: &'static str,
    summary: Option<&'static str>,
    aliases: &'static [&'static str],
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A name that no [`Variant`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant {name:?}; {explanation}")]
pub struct UnknownVariant {
    name: String,
    explanation: String,
}

impl UnknownVariant {
    pub(super) fn new(name: &str, explanation: impl ToString) -> Self {
        Self { name: excerpt(name), explanation: explanation.to_string() }
    }
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        find(name, Self::NAMED).or_else(|_| built_in().find(name))
    }
}

/// The one of `variants` that has this name.
pub(super) fn find(name: &str, variants: &[Variant]) -> Result<Variant, UnknownVariant> {
    let exact = variants.iter().find(|variant| variant.name() == name);
    let found = exact.or_else(|| variants.iter().find(|variant| variant.answers_to(name)));
    let known = || format!("the variants are {}", listed(variants, "and"));
    found.copied().ok_or_else(|| UnknownVariant::new(name, known()))
}

/// The checks that win a game of Three-check.
pub(crate) const CHECKS_TO_WIN: u8 = 3;

/// d4, e4, d5 and e5.
pub(crate) const HILL: Bitboard = Bitboard(0x0000_0018_1800_0000);

impl Position {
    #[inline(always)]
    pub(super) fn is_fairy(&self) -> bool {
        self.variant.rules == Rules::Fairy
    }

    /// The checks that `color` must still give to win, in Three-check.
    #[inline(always)]
    pub fn checks_remaining(&self, color: Color) -> Option<u8> {
        (self.variant.rules == Rules::ThreeCheck)
            .then(|| self.state.checks_remaining[color.index()])
    }

    /// The side that has won by the variant's own rule. Checkmate does not count here.
    #[inline(always)]
    pub fn variant_winner(&self) -> Option<Color> {
        if self.variant.rules == Rules::Standard {
            return None;
        }
        [!self.side_to_move, self.side_to_move]
            .into_iter()
            .find(|&color| self.has_reached_goal(color))
    }

    #[inline]
    fn has_reached_goal(&self, color: Color) -> bool {
        match self.variant.rules {
            Rules::Standard | Rules::Fairy => false,
            Rules::ThreeCheck => self.state.checks_remaining[color.index()] == 0,
            Rules::KingOfTheHill => HILL.contains(self.king(color)),
        }
    }

    /// Whether `color` has the material to win, given the opponent's worst possible play.
    ///
    /// A side that cannot win draws when the opponent's flag falls.
    #[inline]
    pub fn can_win(&self, color: Color) -> bool {
        match self.variant.rules {
            Rules::Standard => self.has_mating_material(color),
            Rules::ThreeCheck => self.by_color(color) != self.pieces(color, PieceKind::King),
            Rules::KingOfTheHill => true,
            Rules::Fairy => self.has_fairy_mating_material(color),
        }
    }

    /// Updates what a variant adds to a position, after a move.
    #[cold]
    pub(super) fn update_variant_state(&mut self, chess_move: Move) {
        if self.is_fairy() {
            self.move_mark(chess_move);
            self.find_fairy_checks_and_pins();
        } else if self.variant.rules == Rules::ThreeCheck && self.is_check() {
            let checker = !self.side_to_move;
            let remaining = self.state.checks_remaining[checker.index()];
            self.set_checks_remaining(checker, remaining.saturating_sub(1));
        }
    }

    pub(super) fn set_checks_remaining(&mut self, color: Color, checks: u8) {
        let before = std::mem::replace(&mut self.state.checks_remaining[color.index()], checks);
        self.state.key ^=
            zobrist::checks_remaining(color, before) ^ zobrist::checks_remaining(color, checks);
    }
}
