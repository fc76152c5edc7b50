//! Reading FEN and its relatives.

use std::str::FromStr;

use super::{Epd, FenError};
use crate::movegen::variant::CHECKS_TO_WIN;
use crate::movegen::{
    Bitboard, Color, File, Piece, PieceKind, Position, Rank, Rules, Setup, Square, Variant,
};

impl Position {
    /// Reads FEN, X-FEN, Shredder-FEN or a line of EPD.
    ///
    /// Untidy text is accepted: padding, missing fields at the end, and castling rights or an en
    /// passant square that the board does not bear out, which are dropped. A position that no game
    /// could reach is accepted too, with any number of pieces, as long as the rules can work on it.
    ///
    /// In Three-check, `1+3` before the counters gives the checks that remain, and `+2+0` after
    /// them gives the checks made.
    pub fn from_fen(text: &str, variant: Variant) -> Result<Self, FenError> {
        Epd::parse(text, variant).map(Epd::into_position)
    }
}

/// Reads a position of standard chess, as [`Position::from_fen`] does.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Self::from_fen(text, Variant::STANDARD)
    }
}

/// The text that is still to be read. A field ends at white space or at a semicolon.
struct Fields<'text>(&'text str);

impl<'text> Fields<'text> {
    fn next_if(&mut self, accept: impl Fn(&str) -> bool) -> Option<&'text str> {
        let text = self.0.trim_start();
        let end = text.find(|character: char| character.is_whitespace() || character == ';');
        let (field, rest) = text.split_at(end.unwrap_or(text.len()));
        (!field.is_empty() && accept(field)).then(|| {
            self.0 = rest;
            field
        })
    }

    fn next(&mut self) -> Option<&'text str> {
        self.next_if(|_| true)
    }
}

/// Reads the fields of a position, and returns the text that follows them.
pub(super) fn read_fields(text: &str, variant: Variant) -> Result<(Setup, &str), FenError> {
    let mut setup = Setup::empty(variant);
    let mut fields = Fields(text.trim_start_matches('\u{feff}'));
    read_board(fields.next().ok_or(FenError::Empty)?, &mut setup)?;
    setup.side_to_move = match fields.next() {
        None | Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => return Err(FenError::field(other, "a side to move, w or b")),
    };

    let is_numeric = |field: &str| field.starts_with(|first: char| first.is_ascii_digit());
    if let Some(field) = fields.next_if(|field| !is_numeric(field)) {
        setup.castling_rooks = read_castling(field, &setup)?;
    }
    if let Some(field) = fields.next_if(|field| !is_numeric(field)).filter(|&field| field != "-") {
        let square = Square::from_name(&field.to_ascii_lowercase());
        setup.skipped_square =
            Some(square.ok_or_else(|| FenError::field(field, "an en passant square or -"))?);
    }

    if let Some(field) = fields.next_if(|field| is_numeric(field) && field.contains('+')) {
        setup.checks_remaining = read_checks(field, variant)?;
    }
    for counter in [&mut setup.halfmove_clock, &mut setup.fullmove_number] {
        let field = fields.next_if(|field| is_numeric(field) || field.starts_with('-'));
        if let Some(field) = field.filter(|&field| field != "-") {
            *counter = read_counter(field)?;
        }
    }
    if let Some(field) = fields.next_if(|field| field.starts_with('+')) {
        setup.checks_remaining = read_checks(field, variant)?.map(|given| CHECKS_TO_WIN - given);
    }
    Ok((setup, fields.0))
}

fn read_board(field: &str, setup: &mut Setup) -> Result<(), FenError> {
    let rows = field.strip_suffix('/').unwrap_or(field).split('/');
    let count = rows.clone().count();
    if count != 8 {
        return Err(FenError::RankCount(count));
    }
    for (rank, row) in Rank::ALL.into_iter().rev().zip(rows) {
        let mut squares = 0;
        for character in row.chars() {
            if let Some(empty @ 1..=8) = character.to_digit(10) {
                squares += empty as usize;
                continue;
            }
            // A rank that is too long is refused below, so its last square may be filled again.
            setup.put(Square::new(File::ALL[squares.min(7)], rank), character)?;
            squares += 1;
        }
        if squares != 8 {
            return Err(FenError::RankLength { rank, squares });
        }
    }
    Ok(())
}

/// `K` and `Q` name the outermost rook of a wing, and a file's letter names the rook on that file.
fn read_castling(field: &str, setup: &Setup) -> Result<Bitboard, FenError> {
    let unreadable = || FenError::field(field, "a list of castling rights, such as KQkq or -");
    if field.len() > 8 {
        return Err(unreadable());
    }
    let mut claimed = Bitboard::EMPTY;
    for letter in field.chars().filter(|&letter| letter != '-') {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let back_rank = Rank::First.relative_to(color);
        let rooks = setup.castling_pieces(color) & Bitboard::rank(back_rank);
        let king = setup.find(Piece::new(color, PieceKind::King)).first();
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.last().filter(|&rook| Some(rook) > king),
            'q' => rooks.first().filter(|&rook| Some(rook) < king),
            file => Some(Square::new(File::from_char(file).ok_or_else(unreadable)?, back_rank)),
        };
        claimed |= rook.map_or(Bitboard::EMPTY, Bitboard::from);
    }
    Ok(claimed)
}

pub(super) fn read_counter(field: &str) -> Result<u32, FenError> {
    field.parse().map_err(|_| FenError::field(field, "a move counter from 0 to 4294967295"))
}

/// Reads White's count and Black's from `1+3` or `+2+0`.
fn read_checks(field: &str, variant: Variant) -> Result<[u8; 2], FenError> {
    if variant.rules() != Rules::ThreeCheck {
        return Err(FenError::field(field, "a move counter; only 3check counts checks"));
    }
    let count = |text: &str| text.parse().ok().filter(|&count| count <= CHECKS_TO_WIN);
    let counts = field.strip_prefix('+').unwrap_or(field).split_once('+');
    counts
        .and_then(|(white, black)| Some([count(white)?, count(black)?]))
        .ok_or_else(|| FenError::field(field, "a pair of check counts from 0 to 3, such as 3+3"))
}
