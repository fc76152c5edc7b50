//! Which variant a FEN is meant for. Every command and reader that guesses does so here.

use super::read::read_fields;
use crate::movegen::{Color, Position, Square, Variant};

impl Variant {
    /// The variant in which to read `fen`: the one that was `named`, and what the text shows.
    ///
    /// With none named, counters of checks mean Three-check. Unless standard chess was named,
    /// castling is that of Chess960 when the rights name files, or when they all hold in Chess960
    /// and some would be lost without it. Then the two sides must agree on the files, or each need
    /// it. A stale `KQkq` seldom passes that.
    ///
    /// ```
    /// use lucena::movegen::Variant;
    ///
    /// let shuffled = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";
    /// assert_eq!(Variant::for_fen(shuffled, None), Variant::CHESS960);
    /// assert_eq!(Variant::for_fen("4k3/8/8/8/8/8/8/4K2R w K - 1+3 0 1", None), Variant::THREE_CHECK);
    /// assert_eq!(Variant::for_fen("r3k2r/8/8/8/8/8/8/1R2K2R w KQkq -", None), Variant::STANDARD);
    /// ```
    pub fn for_fen(fen: &str, named: Option<Self>) -> Self {
        let fields = || fen.split(';').next().unwrap_or_default().split_whitespace();
        let counts_checks = fields().take(7).any(|field| {
            field.contains('+') && field.chars().all(|mark| mark == '+' || mark.is_ascii_digit())
        });
        let variant = match named {
            Some(named) if named == Self::STANDARD || named.is_chess960() => return named,
            Some(named) => named,
            None if counts_checks => Self::THREE_CHECK,
            None => Self::STANDARD,
        };
        let rights = fields().nth(2).unwrap_or_default();
        let names_files = rights.contains(|letter| matches!(letter, 'a'..='h' | 'A'..='H'));
        variant.with_chess960(names_files || needs_chess960(fen, rights, variant) == Some(true))
    }
}

fn needs_chess960(fen: &str, rights: &str, variant: Variant) -> Option<bool> {
    let claimed = rights.chars().filter(char::is_ascii_alphabetic).count() as u32;
    let read = |chess960| -> Option<Position> {
        read_fields(fen, variant.with_chess960(chess960)).ok()?.0.into_position().ok()
    };
    let usual = read(false).filter(|usual| usual.castling_rooks().count() < claimed)?;
    let shuffled = read(true)?;
    let needs_it = |color| {
        let rooks = shuffled.castling_rooks_of(color);
        rooks.is_empty() || rooks != usual.castling_rooks_of(color)
    };
    let is_plausible = sides_agree(&shuffled) || Color::ALL.into_iter().all(needs_it);
    Some(shuffled.castling_rooks().count() == claimed && is_plausible)
}

/// Whether the kings and the rooks that may castle could have started from one back rank.
fn sides_agree(position: &Position) -> bool {
    let [king, other_king] = Color::ALL.map(|color| position.king(color).file());
    let files = |color| position.castling_rooks_of(color).into_iter().map(Square::file);
    let fits =
        |white| files(Color::Black).all(|black| black == white || (black < king) != (white < king));
    king == other_king && files(Color::White).all(fits)
}
