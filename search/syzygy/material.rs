//! Which pieces an ending has. That names its file: `KRPvKR`.

use std::fmt;

use super::MAX_PIECES;
use crate::movegen::{Color, Piece, PieceKind, Position};

/// How many there are of each piece: for each side four bits a kind, pawns lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Material([u32; 2]);

impl Material {
    /// The material of a position, which has no more pieces than a table can.
    pub fn of(position: &Position) -> Self {
        position.placement().map(|(_, piece)| piece).collect()
    }

    /// Reads a name such as `KRPvKR`, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let (white, black) = name.split_once(['v', 'V'])?;
        if white.len() + black.len() > MAX_PIECES {
            return None;
        }
        let letters = white.to_ascii_uppercase() + &black.to_ascii_lowercase();
        let material: Self = letters.chars().map(Piece::from_char).collect::<Option<_>>()?;
        let has_kings = [Piece::WhiteKing, Piece::BlackKing].map(|king| material.count(king));
        (has_kings == [1, 1] && !material.is_bare_kings()).then_some(material)
    }

    pub fn count(self, piece: Piece) -> usize {
        (self.0[piece.color().index()] / unit(piece) % 16) as usize
    }

    pub fn piece_count(self) -> usize {
        Piece::ALL.into_iter().map(|piece| self.count(piece)).sum()
    }

    pub fn is_bare_kings(self) -> bool {
        self.0 == [unit(Piece::WhiteKing); 2]
    }

    /// How many sides have a pawn.
    pub fn sides_with_pawns(self) -> usize {
        [Piece::WhitePawn, Piece::BlackPawn]
            .into_iter()
            .filter(|&pawn| self.count(pawn) > 0)
            .count()
    }

    /// Whether both sides have the same pieces.
    pub fn is_symmetric(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// One file serves an ending with either colouring. This is the colouring of its name, in which
    /// White has more pieces, or else the better ones.
    pub fn canonical(self) -> Self {
        let [white, black] = self.0;
        // Sixteen leaves 1 when divided by fifteen, so the remainder is the sum of the counts.
        if (white % 15, white) >= (black % 15, black) { self } else { Self([black, white]) }
    }

    /// The endings that one capture or one promotion leads to, which a probe may look into.
    pub fn successors(self) -> Vec<Self> {
        let mut successors = Vec::new();
        for piece in Piece::ALL {
            if self.count(piece) == 0 || piece.kind() == PieceKind::King {
                continue;
            }
            let mut without = self;
            without.0[piece.color().index()] -= unit(piece);
            successors.push(without);
            if piece.kind() == PieceKind::Pawn {
                let kinds =
                    [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen];
                successors.extend(kinds.map(|kind| without.with(Piece::new(piece.color(), kind))));
            }
        }
        successors.into_iter().filter(|next| !next.is_bare_kings()).map(Self::canonical).collect()
    }

    fn with(mut self, piece: Piece) -> Self {
        self.0[piece.color().index()] += unit(piece);
        self
    }
}

fn unit(piece: Piece) -> u32 {
    1 << (4 * piece.kind().index())
}

impl FromIterator<Piece> for Material {
    fn from_iter<Pieces: IntoIterator<Item = Piece>>(pieces: Pieces) -> Self {
        pieces.into_iter().fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = Color::ALL.map(|color| {
            let letters =
                |kind: PieceKind| vec![kind.to_char(); self.count(Piece::new(color, kind))];
            PieceKind::ALL.into_iter().rev().flat_map(letters).collect::<String>()
        });
        write!(formatter, "{white}v{black}")
    }
}
