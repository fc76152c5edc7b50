//! Pieces as a player counts and names them.

use std::cmp::Reverse;

use crate::movegen::{Bitboard, Color, PieceKind, PieceType, Position, Square};

/// A piece where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub square: Square,
    pub color: Color,
    kind: PieceKind,
    /// In a fairy variant, the kind only stands in for this.
    piece: PieceType,
}

impl Man {
    pub fn at(position: &Position, square: Square) -> Option<Self> {
        let (stand_in, piece) = (position.piece_at(square)?, position.piece_type_at(square)?);
        Some(Self { square, color: stand_in.color(), kind: stand_in.kind(), piece })
    }

    pub fn all(position: &Position, squares: Bitboard) -> impl Iterator<Item = Self> {
        squares.into_iter().filter_map(|square| Self::at(position, square))
    }

    pub fn is_king(self) -> bool {
        self.kind == PieceKind::King
    }

    /// In pawns. The king outranks everything.
    pub fn value(self) -> i32 {
        if self.is_king() { 1000 } else { self.piece.points() }
    }

    pub fn name(self) -> String {
        self.piece.to_string()
    }

    /// `the knight on f6`, or `the king`.
    pub fn described(self) -> String {
        let place = if self.is_king() { String::new() } else { format!(" on {}", self.square) };
        format!("the {}{place}", self.name())
    }

    /// The squares that it attacks if `occupied` are the blockers.
    pub fn reach(self, position: &Position, occupied: Bitboard) -> Bitboard {
        let man = Self::at(position, self.square);
        man.map_or(Bitboard::EMPTY, |man| man.piece.attacks(man.color, man.square, occupied))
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
    let material =
        |color| Man::all(position, position.by_color(color)).map(Man::value).sum::<i32>();
    material(color) - material(!color)
}

/// What one side took and what it gave, less the even trades. The most valuable come first.
pub struct Spoils {
    pub taken: Vec<Man>,
    pub given: Vec<Man>,
}

impl Spoils {
    pub fn new(captured: impl Iterator<Item = Man>, winner: Color) -> Self {
        let (mut given, mut taken): (Vec<_>, Vec<_>) =
            captured.partition(|man| man.color == winner);
        let likenesses: [fn(Man, Man) -> bool; 2] =
            [|one, other| one.piece == other.piece, |one, other| one.value() == other.value()];
        for are_alike in likenesses {
            taken.retain(|&prize| {
                let price = given.iter().position(|&price| are_alike(prize, price));
                price.map(|index| given.remove(index)).is_none()
            });
        }
        for men in [&mut taken, &mut given] {
            men.sort_by_key(|man| (Reverse(man.value()), man.kind, man.piece.letter()));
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
pub fn list(men: &[Man]) -> Option<String> {
    let groups = men.chunk_by(|one, other| one.piece == other.piece).map(|group| {
        let name = group[0].name();
        Some(match group.len() {
            1 => group[0].piece.with_article(),
            count => format!("{} {name}s", ["two", "three"].get(count - 2)?),
        })
    });
    let groups = groups.collect::<Option<Vec<_>>>()?;
    matches!(groups.len(), 1 | 2).then(|| groups.join(" and "))
}
