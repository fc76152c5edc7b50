//! From the squares of the pieces to the number of a position.
//!
//! The pieces are split into groups. The first, the lead, absorbs the board's symmetries. Each
//! other group is a set of identical pieces on the squares that earlier groups left free. The
//! groups' numbers are the digits of the position's number, in whichever order compressed best.

use arrayvec::ArrayVec;

use super::MAX_PIECES;
use super::cursor::Damage;
use super::material::Material;
use super::numbering::{self, choose};
use crate::movegen::{Bitboard, Color, File, Piece, PieceKind, Position, Rank, Square};

pub(super) type Pieces = ArrayVec<Piece, MAX_PIECES>;

/// The squares on which a pawn can stand.
const PAWN_SQUARES: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
enum GroupKind {
    /// The lead when there are pawns: all those of one side.
    LeadingPawns,
    /// The lead when some piece besides the kings is the only one of its kind: three such pieces.
    Trio,
    /// The lead otherwise.
    Kings,
    /// The pawns of the side that does not lead.
    OtherPawns,
    Identical,
}

struct Group {
    kind: GroupKind,
    length: usize,
    /// How many numbers the group can have.
    placements: u64,
    /// What its number is multiplied by.
    stride: u64,
}

/// How one part of a table numbers its positions.
pub(super) struct Encoding {
    pieces: Pieces,
    groups: ArrayVec<Group, MAX_PIECES>,
}

impl Encoding {
    /// `digits` says which digits, from the lowest, belong to the lead and to the other side's
    /// pawns. `file` is that of the leading pawn, if there is one.
    pub fn new(pieces: Pieces, digits: &[u8], file: File) -> Result<Self, Damage> {
        let mut groups = split_into_groups(&pieces, file).ok_or(Damage::Header)?;
        // The groups without a stated digit fill the gaps, in their own order.
        let mut unstated = digits.len()..groups.len();
        let mut stride = 1;
        for digit in 0..groups.len() {
            let stated = digits.iter().position(|&stated| usize::from(stated) == digit);
            let group = stated.or_else(|| unstated.next()).and_then(|group| groups.get_mut(group));
            let group = group.ok_or(Damage::Header)?;
            group.stride = stride;
            stride *= group.placements;
        }
        Ok(Self { pieces, groups })
    }

    pub fn material(&self) -> Material {
        self.pieces.iter().copied().collect()
    }

    /// A pawn of the side whose pawns lead.
    pub fn leading_pawn(&self) -> Option<Piece> {
        self.pieces.first().copied().filter(|piece| piece.kind() == PieceKind::Pawn)
    }

    pub fn position_count(&self) -> u64 {
        self.groups.iter().map(|group| group.placements).product()
    }

    /// The number of a position that has this encoding's material.
    pub fn index(&self, view: View<'_>) -> Option<u64> {
        let mut squares: ArrayVec<Square, MAX_PIECES> =
            self.pieces.chunk_by(PartialEq::eq).flat_map(|run| view.squares(run[0])).collect();
        normalise(&mut squares, self.groups.first()?)?;

        let mut index = 0;
        let mut taken = Bitboard::EMPTY;
        let mut rest = &mut squares[..];
        for group in &self.groups {
            let members = rest.split_off_mut(..group.length)?;
            let set = members.iter().fold(Bitboard::EMPTY, |set, &square| set | square);
            let among_free = |taken: Bitboard| {
                let members = set.into_iter().map(|square| numbering::among_free(square, taken));
                numbering::combination(members)
            };
            let number = match group.kind {
                GroupKind::LeadingPawns => numbering::leading_pawns(members)?,
                GroupKind::Trio => numbering::trio(*members.first_chunk()?)?,
                GroupKind::Kings => numbering::king_pair(members[0], members[1])?,
                GroupKind::OtherPawns => among_free(taken | Bitboard::rank(Rank::First)),
                GroupKind::Identical => among_free(taken),
            };
            index += number * group.stride;
            taken |= set;
        }
        Some(index)
    }
}

/// `None` if the pieces are not in an order that the format allows.
fn split_into_groups(pieces: &[Piece], file: File) -> Option<ArrayVec<Group, MAX_PIECES>> {
    let material: Material = pieces.iter().copied().collect();
    let is_pawn = |piece: &Piece| piece.kind() == PieceKind::Pawn;
    let is_unique = |piece: &Piece| material.count(*piece) == 1;
    let runs_are_whole =
        pieces.chunk_by(PartialEq::eq).all(|run| run.len() == material.count(run[0]));
    if !runs_are_whole || !pieces.is_sorted_by_key(|piece| !is_pawn(piece)) {
        return None;
    }

    let (kind, length, placements) = if is_pawn(pieces.first()?) {
        let count = material.count(pieces[0]);
        (GroupKind::LeadingPawns, count, numbering::pawn_placements(count, file, Rank::Eighth))
    } else if pieces.iter().filter(|piece| is_unique(piece)).count() > 2 {
        (GroupKind::Trio, 3, numbering::TRIOS)
    } else {
        (GroupKind::Kings, 2, numbering::KING_PAIRS)
    };
    let (lead, others) = pieces.split_at_checked(length)?;
    if kind != GroupKind::LeadingPawns && !lead.iter().all(is_unique) {
        return None;
    }

    let mut groups = ArrayVec::from_iter([Group { kind, length, placements, stride: 0 }]);
    let mut placed = length;
    for run in others.chunk_by(PartialEq::eq) {
        let (kind, squares) = if is_pawn(&run[0]) {
            (GroupKind::OtherPawns, PAWN_SQUARES)
        } else {
            (GroupKind::Identical, 64)
        };
        let placements = choose(squares - placed, run.len());
        groups.push(Group { kind, length: run.len(), placements, stride: 0 });
        placed += run.len();
    }
    Some(groups)
}

/// Mirrors the board until the lead stands where [`numbering`] expects it.
fn normalise(squares: &mut [Square], lead: &Group) -> Option<()> {
    let mirror = |squares: &mut [Square], image: fn(u32) -> u32| {
        for square in squares {
            *square = Square::from_low_bits(image(square.index() as u32));
        }
    };
    let has_pawns = lead.kind == GroupKind::LeadingPawns;
    let leaders = squares.get(..lead.length)?;
    let first = if has_pawns { leader(leaders.iter().copied())? } else { leaders[0] };
    if first.file() > File::D {
        mirror(squares, |index| index ^ 0o07);
    }
    if has_pawns {
        return Some(());
    }
    if first.rank() > Rank::Fourth {
        mirror(squares, |index| index ^ 0o70);
    }
    let off_diagonal =
        squares[..lead.length].iter().find(|&&square| !numbering::is_on_diagonal(square));
    if off_diagonal.is_some_and(|&square| numbering::is_above_diagonal(square)) {
        mirror(squares, |index| index >> 3 | index << 3);
    }
    Some(())
}

/// The pawn that leads the others: nearest the edge, and then on the lowest rank.
pub(super) fn leader(pawns: impl Iterator<Item = Square>) -> Option<Square> {
    pawns.max_by_key(|&pawn| numbering::precedence(pawn))
}

/// A position as a table sees it, which may be with the colours exchanged.
#[derive(Clone, Copy)]
pub(super) struct View<'position> {
    pub position: &'position Position,
    /// The side that the table calls White.
    pub white: Color,
}

impl View<'_> {
    pub fn side_to_move(self) -> Color {
        self.translate(self.position.side_to_move())
    }

    pub fn squares(self, piece: Piece) -> impl Iterator<Item = Square> {
        let squares = self.position.pieces(self.translate(piece.color()), piece.kind());
        squares.into_iter().map(move |square| square.relative_to(self.white))
    }

    fn translate(self, color: Color) -> Color {
        if self.white == Color::White { color } else { !color }
    }
}
