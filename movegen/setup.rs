//! Building a valid position from its parts.

use super::position::State;
use super::variant::CHECKS_TO_WIN;
use super::{
    Bitboard, Color, FenError, File, Piece, PieceKind, Position, Rank, Square, Variant, zobrist,
};

/// The parts of a position, not yet checked.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Setup {
    pub variant: Variant,
    pub squares: [Option<Piece>; 64],
    pub marked: Bitboard,
    pub side_to_move: Color,
    pub castling_rooks: Bitboard,
    pub skipped_square: Option<Square>,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
    pub checks_remaining: [u8; 2],
}

impl Setup {
    /// An empty board with White to move.
    pub fn empty(variant: Variant) -> Self {
        Self {
            variant,
            squares: [None; 64],
            marked: Bitboard::EMPTY,
            side_to_move: Color::White,
            castling_rooks: Bitboard::EMPTY,
            skipped_square: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            checks_remaining: [CHECKS_TO_WIN; 2],
        }
    }

    /// The squares that hold this piece.
    pub fn find(&self, piece: Piece) -> Bitboard {
        self.find_marked_or_not(piece) - self.marked
    }

    /// The squares of a side's pieces of the type that castles.
    pub(super) fn castling_pieces(&self, color: Color) -> Bitboard {
        let is_marked = self.variant.castling_slot(color).is_some_and(|slot| slot.is_marked);
        let rooks = self.find_marked_or_not(Piece::new(color, PieceKind::Rook));
        rooks & if is_marked { self.marked } else { !self.marked }
    }

    fn find_marked_or_not(&self, piece: Piece) -> Bitboard {
        let squares = Bitboard::FULL.into_iter();
        squares.filter(|square| self.squares[square.index()] == Some(piece)).collect()
    }

    /// Puts the piece with this FEN letter on an empty square, if the variant has one.
    pub fn put(&mut self, square: Square, letter: char) -> Result<(), FenError> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let unknown = FenError::UnknownPiece { rank: square.rank(), character: letter };
        let slot = self.variant.slot_of(color, letter).ok_or(unknown)?;
        self.squares[square.index()] = Some(Piece::new(color, slot.kind));
        self.marked.extend(slot.is_marked.then_some(square));
        Ok(())
    }

    /// Refuses an impossible position, and drops the rights that a possible one cannot have.
    pub fn into_position(self) -> Result<Position, FenError> {
        let mut position = Position {
            kinds: [Bitboard::EMPTY; 6],
            colors: [Bitboard::EMPTY; 2],
            squares: [None; 64],
            side_to_move: self.side_to_move,
            variant: self.variant,
            state: State {
                key: self.variant.fairy_definition().map_or(0, |definition| definition.key)
                    ^ zobrist::marks(self.marked),
                marked: self.marked,
                halfmove_clock: self.halfmove_clock,
                fullmove_number: self.fullmove_number.max(1),
                ..State::default()
            },
        };
        for (square, piece) in Bitboard::FULL.into_iter().zip(self.squares) {
            if let Some(piece) = piece {
                position.land::<true>((piece, square));
            }
        }
        position.validate()?;
        if position.is_fairy() {
            position.find_fairy_checks_and_pins();
        } else {
            position.find_checks_and_pins();
        }

        for color in Color::ALL {
            position.state.castling_rooks |= position.usable_rights(color, self.castling_rooks);
            if position.checks_remaining(color).is_some() {
                position.set_checks_remaining(color, self.checks_remaining[color.index()]);
            }
        }
        position.state.key ^= zobrist::castling(position.castling_rooks());
        if self.side_to_move == Color::Black {
            position.state.key ^= zobrist::black_to_move();
        }
        if let Some(skipped) = self.skipped_square.filter(|&square| position.was_skipped(square)) {
            position.note_double_push(skipped);
        }
        Ok(position)
    }
}

impl Position {
    /// A variant's starting position. For Chess960 it is the usual one.
    pub fn start(variant: Variant) -> Self {
        use PieceKind::{Bishop, King, Knight, Queen, Rook};
        if let Some(definition) = variant.fairy_definition() {
            return Self::from_fen(definition.start_fen(), variant)
                .expect("a variant's start is checked");
        }
        Self::with_back_rank([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook], variant)
    }

    /// The Chess960 starting position with this number, from 0 to 959. The usual one is 518.
    pub fn chess960_start(number: u32) -> Option<Self> {
        if number >= 960 {
            return None;
        }
        // The number's digits, in mixed bases, place one piece after another.
        let mut rest = number as usize;
        let mut digit = |base: usize| {
            let digit = rest % base;
            rest /= base;
            digit
        };
        let (light_bishop, dark_bishop, queen) = (digit(4) * 2 + 1, digit(4) * 2, digit(6));
        let mut pairs = (0..5).flat_map(|first| (first + 1..5).map(move |second| (first, second)));
        let (first_knight, second_knight) = pairs.nth(digit(10))?;

        let mut rank = vec![PieceKind::Rook, PieceKind::King, PieceKind::Rook];
        rank.insert(first_knight, PieceKind::Knight);
        rank.insert(second_knight, PieceKind::Knight);
        rank.insert(queen, PieceKind::Queen);
        rank.insert(light_bishop.min(dark_bishop), PieceKind::Bishop);
        rank.insert(light_bishop.max(dark_bishop), PieceKind::Bishop);
        Some(Self::with_back_rank(rank.try_into().ok()?, Variant::CHESS960))
    }

    fn with_back_rank(kinds: [PieceKind; 8], variant: Variant) -> Self {
        let mut setup = Setup { castling_rooks: Bitboard::FULL, ..Setup::empty(variant) };
        for color in Color::ALL {
            for (file, kind) in File::ALL.into_iter().zip(kinds) {
                for (rank, kind) in [(Rank::First, kind), (Rank::Second, PieceKind::Pawn)] {
                    let square = Square::new(file, rank).relative_to(color);
                    setup.squares[square.index()] = Some(Piece::new(color, kind));
                }
            }
        }
        setup.into_position().expect("a starting position is valid")
    }

    fn validate(&self) -> Result<(), FenError> {
        for color in Color::ALL {
            let count = self.pieces(color, PieceKind::King).count();
            if count != 1 {
                return Err(FenError::KingCount { color, count });
            }
        }
        let back_ranks = Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth);
        if let Some(square) = (self.by_kind(PieceKind::Pawn) & back_ranks).first() {
            return Err(FenError::PawnOnBackRank(square));
        }
        let waiting = !self.side_to_move;
        if (self.attackers(self.king(waiting), self.occupied()) & self.by_color(!waiting)).any() {
            return Err(FenError::WaitingSideInCheck(waiting));
        }
        Ok(())
    }

    /// Those of the `claimed` rooks that `color` could castle with: at most one on each wing.
    fn usable_rights(&self, color: Color, claimed: Bitboard) -> Bitboard {
        let king = self.king(color);
        let back_rank = Bitboard::rank(Rank::First.relative_to(color));
        let mut rooks = claimed & back_rank & self.castling_pieces(color);
        if !self.variant.is_chess960() {
            rooks &= Bitboard::file(File::A) | Bitboard::file(File::H);
        }
        if !back_rank.contains(king) || !(self.variant.is_chess960() || king.file() == File::E) {
            return Bitboard::EMPTY;
        }
        let outermost =
            [rooks.first().filter(|&rook| rook < king), rooks.last().filter(|&rook| rook > king)];
        outermost.into_iter().flatten().collect()
    }

    /// Whether a pawn of the waiting side can have just jumped over `square`.
    fn was_skipped(&self, square: Square) -> bool {
        let pusher = !self.side_to_move;
        let skipped = Bitboard::from(square);
        square.rank() == Rank::Third.relative_to(pusher)
            && self.variant.fairy_definition().is_none_or(|definition| definition.has_double_step)
            && (skipped.forward(pusher) & self.pieces(pusher, PieceKind::Pawn)).any()
            && ((skipped | skipped.forward(!pusher)) & self.occupied()).is_empty()
    }
}
