//! A position as the books draw it: the attacker plays up the board, with the pawn on the left.

use crate::movegen::{Bitboard, Color, File, PieceKind, Position, Square};
use crate::search::evaluation::theory::MATERIAL;

const KINGSIDE: Bitboard = Bitboard(0xf0f0_f0f0_f0f0_f0f0);

/// A position turned so that a rule need only be written for White, and for files a to d.
pub struct Ending {
    pub attacker: Side,
    pub defender: Side,
    pub attacker_to_move: bool,
}

pub struct Side {
    pub king: Square,
    pub pawns: Bitboard,
    pub knights: Bitboard,
    pub bishops: Bitboard,
    pub rooks: Bitboard,
    pub queens: Bitboard,
}

/// What a side has besides its king and pawns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Force {
    Nothing,
    Knight,
    Bishop,
    Rook,
    Queen,
    Several,
}

impl Ending {
    /// The board is mirrored if the attacker's pawns, or else the defender's, are all on the right.
    pub fn new(position: &Position, attacker: Color) -> Self {
        let own_pawns = position.pieces(attacker, PieceKind::Pawn);
        let pawns = if own_pawns.any() { own_pawns } else { position.by_kind(PieceKind::Pawn) };
        let is_mirrored = pawns.any() && (pawns & !KINGSIDE).is_empty();
        let side_of = |side| {
            let turned = |kind| {
                let Bitboard(squares) = position.pieces(side, kind);
                let squares =
                    if is_mirrored { squares.reverse_bits().swap_bytes() } else { squares };
                Bitboard(if attacker == Color::White { squares } else { squares.swap_bytes() })
            };
            Side {
                king: only(turned(PieceKind::King)),
                pawns: turned(PieceKind::Pawn),
                knights: turned(PieceKind::Knight),
                bishops: turned(PieceKind::Bishop),
                rooks: turned(PieceKind::Rook),
                queens: turned(PieceKind::Queen),
            }
        };
        Self {
            attacker: side_of(attacker),
            defender: side_of(!attacker),
            attacker_to_move: position.side_to_move() == attacker,
        }
    }

    /// The moves by which the attacker leads a race: 1 with the move, and 0 without.
    pub fn tempo(&self) -> i32 {
        self.attacker_to_move.into()
    }

    pub fn occupied(&self) -> Bitboard {
        self.attacker.squares() | self.defender.squares()
    }

    /// The attacker's lead in material, in raw units.
    pub fn lead(&self) -> i32 {
        self.attacker.material() - self.defender.material()
    }

    pub fn has_opposite_bishops(&self) -> bool {
        is_dark(only(self.attacker.bishops)) != is_dark(only(self.defender.bishops))
    }

    /// Whether no pawn of the defender's can block or take a pawn on its way.
    pub fn is_passed(&self, pawn: Square) -> bool {
        ((path(pawn) | path(pawn).east() | path(pawn).west()) & self.defender.pawns).is_empty()
    }

    /// Whether the defending king stands ahead of a pawn, on its file or the next.
    pub fn king_is_ahead_of(&self, pawn: Square) -> bool {
        let king = self.defender.king;
        rank(king) > rank(pawn) && (file(king) - file(pawn)).abs() <= 1
    }
}

impl Side {
    pub fn pieces(&self) -> Bitboard {
        self.knights | self.bishops | self.rooks | self.queens
    }

    pub fn squares(&self) -> Bitboard {
        self.pieces() | self.pawns | self.king
    }

    pub fn force(&self) -> Force {
        match self.pieces() {
            Bitboard::EMPTY => Force::Nothing,
            pieces if pieces.has_several() => Force::Several,
            piece if piece == self.knights => Force::Knight,
            piece if piece == self.bishops => Force::Bishop,
            piece if piece == self.rooks => Force::Rook,
            _ => Force::Queen,
        }
    }

    pub fn material(&self) -> i32 {
        let kinds = [self.pawns, self.knights, self.bishops, self.rooks, self.queens];
        kinds.iter().zip(MATERIAL).map(|(squares, worth)| worth * squares.count() as i32).sum()
    }
}

/// The square of a piece that the material says is there.
pub fn only(squares: Bitboard) -> Square {
    squares.first().expect("a rule is chosen by the material")
}

/// From 1 for the a-file to 8.
pub fn file(square: Square) -> i32 {
    square.file().index() as i32 + 1
}

/// From 1 for the attacker's first rank to 8, as players count.
pub fn rank(square: Square) -> i32 {
    square.rank().index() as i32 + 1
}

/// King steps.
pub fn distance(from: Square, to: Square) -> i32 {
    from.distance(to) as i32
}

/// From 0 on the four central squares to 6 in a corner.
pub fn from_centre(square: Square) -> i32 {
    ((2 * file(square) - 9).abs() + (2 * rank(square) - 9).abs()) / 2 - 1
}

pub fn is_dark(square: Square) -> bool {
    Bitboard::DARK_SQUARES.contains(square)
}

/// The squares that the attacker's pawn has still to cross.
pub fn path(pawn: Square) -> Bitboard {
    Bitboard(Bitboard::file(File::A).0 << 8 << pawn.index())
}
