//! Writing FEN.

use std::fmt::{self, Write};

use crate::movegen::{Bitboard, Color, File, Position, Rank, Square};

/// Writes X-FEN, which is plain FEN in standard chess. The en passant square appears only when the
/// capture is legal, and Three-check adds the checks that remain before the counters.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_board(formatter)?;
        formatter.write_str([" w ", " b "][self.side_to_move().index()])?;
        self.write_castling(formatter)?;
        match self.en_passant() {
            Some(square) => write!(formatter, " {square}")?,
            None => formatter.write_str(" -")?,
        }
        if let [Some(white), Some(black)] = Color::ALL.map(|color| self.checks_remaining(color)) {
            write!(formatter, " {white}+{black}")?;
        }
        write!(formatter, " {} {}", self.halfmove_clock(), self.fullmove_number())
    }
}

impl Position {
    fn write_board(&self, output: &mut impl Write) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            let row = File::ALL.map(|file| self.letter_at(Square::new(file, rank)));
            for run in row.chunk_by(|left, right| left.is_none() && right.is_none()) {
                let empty_squares = char::from(b'0' + run.len() as u8);
                output.write_char(run[0].unwrap_or(empty_squares))?;
            }
            if rank != Rank::First {
                output.write_char('/')?;
            }
        }
        Ok(())
    }

    fn write_castling(&self, output: &mut impl Write) -> fmt::Result {
        if self.castling_rooks().is_empty() {
            return output.write_char('-');
        }
        for color in Color::ALL {
            let king = self.king(color);
            let rooks = self.castling_pieces(color) & Bitboard::rank(king.rank());
            let rights = self.castling_rooks_of(color);
            let wings = [
                (rights.last().filter(|&rook| rook > king), rooks.last(), 'k'),
                (rights.first().filter(|&rook| rook < king), rooks.first(), 'q'),
            ];
            for (rook, outermost, wing_letter) in wings {
                let Some(rook) = rook else { continue };
                let letter =
                    if Some(rook) == outermost { wing_letter } else { rook.file().to_char() };
                output.write_char(match color {
                    Color::White => letter.to_ascii_uppercase(),
                    Color::Black => letter,
                })?;
            }
        }
        Ok(())
    }
}
