//! Pieces as a player counts and names them.

use std::cmp::Reverse;

use crate::movegen::{Bitboard, Color, Move, PieceKind, PieceType, Position, Square};

/// A piece where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedPiece {
    pub square: Square,
    pub color: Color,
    kind: PieceKind,
    /// In a fairy variant, the kind only stands in for this.
    piece_type: PieceType,
}

impl PlacedPiece {
    pub fn at(position: &Position, square: Square) -> Option<Self> {
        let (stand_in, piece_type) = (position.piece_at(square)?, position.piece_type_at(square)?);
        Some(Self { square, color: stand_in.color(), kind: stand_in.kind(), piece_type })
    }

    pub fn all(position: &Position, squares: Bitboard) -> impl Iterator<Item = Self> {
        squares.into_iter().filter_map(|square| Self::at(position, square))
    }

    pub fn is(self, kind: PieceKind) -> bool {
        self.kind == kind
    }

    pub fn is_king(self) -> bool {
        self.is(PieceKind::King)
    }

    /// In pawns. The king outranks everything.
    pub fn value(self) -> i32 {
        if self.is_king() { 1000 } else { self.piece_type.points() }
    }

    pub fn name(self) -> String {
        self.piece_type.to_string()
    }

    /// `a knight`
    pub fn with_article(self) -> String {
        self.piece_type.with_article()
    }

    /// `the knight on f6`, or `the king`.
    pub fn described(self) -> String {
        let place = if self.is_king() { String::new() } else { format!(" on {}", self.square) };
        format!("the {}{place}", self.name())
    }

    /// The squares that it attacks if `occupied` are the blockers.
    pub fn reach(self, position: &Position, occupied: Bitboard) -> Bitboard {
        let piece = Self::at(position, self.square);
        piece.map_or(Bitboard::EMPTY, |piece| {
            piece.piece_type.attacks(piece.color, piece.square, occupied)
        })
    }

    /// The enemy pieces that it attacks.
    pub fn targets(self, position: &Position) -> Bitboard {
        self.reach(position, position.occupied()) & position.by_color(!self.color)
    }

    /// Whether `attacker` would gain by taking it: it is worth more, or has no defender.
    pub fn is_prey_to(self, attacker: Self, position: &Position) -> bool {
        let occupied = position.occupied() ^ attacker.square;
        let mut friends = Self::all(position, position.by_color(self.color));
        self.value() > attacker.value()
            || !friends.any(|friend| friend.reach(position, occupied).contains(self.square))
    }
}

/// How many pawns a side is ahead.
pub fn balance(position: &Position, color: Color) -> i32 {
    let material = |color| {
        PlacedPiece::all(position, position.by_color(color)).map(PlacedPiece::value).sum::<i32>()
    };
    material(color) - material(!color)
}

/// What a move wins by the exchange on its square, to the nearest pawn.
pub fn exchange(position: &Position, chess_move: Move) -> i32 {
    // The static exchange prices a piece about a tenth higher than players do.
    (f64::from(position.static_exchange(chess_move)) / 110.0).round() as i32
}

/// The capture that wins most by the exchange on its square, and how many pawns' worth, if any does.
pub fn best_capture(position: &Position) -> Option<(Move, i32)> {
    let captures = position.legal_moves().into_iter().filter(|each| each.is_capture());
    let gains = captures.map(|capture| (capture, exchange(position, capture)));
    gains.filter(|&(_, gain)| gain > 0).max_by_key(|&(_, gain)| gain)
}

/// What one side took and what it gave, less the even trades. The most valuable come first.
pub struct MaterialWon {
    pub taken: Vec<PlacedPiece>,
    pub given: Vec<PlacedPiece>,
}

impl MaterialWon {
    pub fn new(captured: impl Iterator<Item = PlacedPiece>, winner: Color) -> Self {
        let (mut given, mut taken): (Vec<_>, Vec<_>) =
            captured.partition(|piece| piece.color == winner);
        let likenesses: [fn(PlacedPiece, PlacedPiece) -> bool; 2] = [
            |one, other| one.piece_type == other.piece_type,
            |one, other| one.value() == other.value(),
        ];
        for are_alike in likenesses {
            taken.retain(|&prize| {
                let price = given.iter().position(|&price| are_alike(prize, price));
                price.map(|index| given.remove(index)).is_none()
            });
        }
        for pieces in [&mut taken, &mut given] {
            pieces.sort_by_key(|piece| {
                (Reverse(piece.value()), piece.kind, piece.piece_type.letter())
            });
        }
        Self { taken, given }
    }

    /// `a rook for two pawns`, or `material` where the list would be too long to take in.
    pub fn described(&self) -> String {
        match (list(&self.taken), list(&self.given)) {
            (Some(taken), _) if self.given.is_empty() => taken,
            (Some(taken), Some(given)) => format!("{taken} for {given}"),
            _ => "material".to_owned(),
        }
    }
}

/// `a rook and two pawns`, if there are one or two kinds.
pub fn list(pieces: &[PlacedPiece]) -> Option<String> {
    let groups = pieces.chunk_by(|one, other| one.piece_type == other.piece_type).map(|group| {
        let name = group[0].name();
        Some(match group.len() {
            1 => group[0].piece_type.with_article(),
            count => format!("{} {name}s", ["two", "three"].get(count - 2)?),
        })
    });
    let groups = groups.collect::<Option<Vec<_>>>()?;
    matches!(groups.len(), 1 | 2).then(|| groups.join(" and "))
}
