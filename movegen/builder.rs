//! Setting up and editing a position, piece by piece.

use super::variant::CHECKS_TO_WIN;
use super::{Bitboard, Color, FenError, Piece, Position, Setup, Square, Variant};

/// A position in the making. Anything goes until [`build`](Self::build) checks it.
///
/// ```
/// use lucena::movegen::{Color, Piece, Position, PositionBuilder, Square, Variant};
///
/// let ending = PositionBuilder::new(Variant::STANDARD)
///     .piece(Square::E1, Piece::WhiteKing)
///     .piece(Square::H1, Piece::WhiteRook)
///     .piece(Square::E8, Piece::BlackKing)
///     .castling_rooks(Square::H1)
///     .side_to_move(Color::Black)
///     .build()?;
/// assert_eq!(ending.to_string(), "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
///
/// let odds = Position::default().to_builder().remove(Square::A1).build()?;
/// assert_eq!(odds.to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1");
/// assert!(odds.to_builder().remove(Square::E1).build().is_err());
/// # Ok::<(), lucena::movegen::FenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionBuilder {
    /// All but the pieces.
    setup: Setup,
    /// The FEN letter on each square.
    letters: [Option<char>; 64],
}

impl PositionBuilder {
    /// An empty board, with White to play the first move and no right to castle.
    pub fn new(variant: Variant) -> Self {
        Self { setup: Setup::empty(variant), letters: [None; 64] }
    }

    /// Puts a piece on a square, in place of whatever stood there.
    pub fn piece(&mut self, square: Square, piece: Piece) -> &mut Self {
        self.letter(square, piece.to_char())
    }

    /// The same for the piece with this FEN letter, which may be a fairy piece.
    pub fn letter(&mut self, square: Square, letter: char) -> &mut Self {
        self.letters[square.index()] = Some(letter);
        self
    }

    /// Empties a square.
    pub fn remove(&mut self, square: Square) -> &mut Self {
        self.letters[square.index()] = None;
        self
    }

    /// Says whose turn it is.
    pub fn side_to_move(&mut self, color: Color) -> &mut Self {
        self.setup.side_to_move = color;
        self
    }

    /// Names the rooks, of both sides, that may castle.
    pub fn castling_rooks(&mut self, rooks: impl Into<Bitboard>) -> &mut Self {
        self.setup.castling_rooks = rooks.into();
        self
    }

    /// Names the square that a pawn has just jumped over.
    pub fn en_passant(&mut self, square: Option<Square>) -> &mut Self {
        self.setup.skipped_square = square;
        self
    }

    /// Sets the plies since the last capture or pawn move.
    pub fn halfmove_clock(&mut self, plies: u32) -> &mut Self {
        self.setup.halfmove_clock = plies;
        self
    }

    /// Sets the number of the move about to be played.
    pub fn fullmove_number(&mut self, number: u32) -> &mut Self {
        self.setup.fullmove_number = number;
        self
    }

    /// Sets the checks, three at most, that a side must still give in Three-check.
    pub fn checks_remaining(&mut self, color: Color, checks: u8) -> &mut Self {
        self.setup.checks_remaining[color.index()] = checks.min(CHECKS_TO_WIN);
        self
    }

    /// The position, checked as [`Position::from_fen`] checks one: an impossible board is refused,
    /// and rights that the board does not bear out are dropped.
    pub fn build(&self) -> Result<Position, FenError> {
        let mut setup = self.setup.clone();
        for (square, letter) in Bitboard::FULL.into_iter().zip(self.letters) {
            letter.map_or(Ok(()), |letter| setup.put(square, letter))?;
        }
        setup.into_position()
    }
}

impl Position {
    /// A copy to edit.
    pub fn to_builder(&self) -> PositionBuilder {
        PositionBuilder {
            letters: std::array::from_fn(|index| self.letter_at(Square::from_index(index)?)),
            setup: Setup {
                side_to_move: self.side_to_move,
                castling_rooks: self.castling_rooks(),
                skipped_square: self.skipped_square(),
                halfmove_clock: self.halfmove_clock(),
                fullmove_number: self.fullmove_number(),
                checks_remaining: self.state.checks_remaining,
                ..Setup::empty(self.variant)
            },
        }
    }

    /// The same position for the other side: the board upside down, and the colours exchanged.
    ///
    /// If a fairy piece knows left from right, those are exchanged too, and nobody may castle.
    ///
    /// ```
    /// use lucena::movegen::Position;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/P7/4K2R w K - 0 1".parse()?;
    /// assert_eq!(position.mirror().to_string(), "4k2r/p7/8/8/8/8/8/4K3 b k - 0 1");
    /// # Ok::<(), lucena::movegen::FenError>(())
    /// ```
    #[must_use]
    pub fn mirror(&self) -> Self {
        let turns = self
            .variant
            .fairy_definition()
            .is_some_and(|definition| definition.has_lopsided_pieces);
        let image =
            |square: Square| if turns { square.flip_horizontal() } else { square }.flip_vertical();
        let other_case = |letter: char| {
            if letter.is_ascii_uppercase() {
                letter.to_ascii_lowercase()
            } else {
                letter.to_ascii_uppercase()
            }
        };
        let mut builder = self.to_builder();
        builder.setup.checks_remaining.reverse();
        for square in Bitboard::FULL {
            builder.letters[image(square).index()] = self.letter_at(square).map(other_case);
        }
        builder
            .side_to_move(!self.side_to_move)
            .castling_rooks(if turns {
                Bitboard::EMPTY
            } else {
                self.castling_rooks().flip_vertical()
            })
            .en_passant(self.skipped_square().map(image))
            .build()
            .expect("the rules are the same for both sides")
    }
}
