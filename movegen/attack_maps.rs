//! Attack maps: all that each side attacks, worked out once for a node's evaluation, ordering and
//! pruning.

use super::checks::checking_squares;
use super::{Bitboard, Color, Move, PieceKind, Placed, Position, Square, attacks};

/// The worth of a number of free squares. The first few matter most, so it grows as their root.
const MOBILITY: [i16; 65] = {
    let mut mobility = [0; 65];
    let mut squares = 0;
    while squares < mobility.len() {
        mobility[squares] = (1024 * squares).isqrt() as i16;
        squares += 1;
    }
    mobility
};

/// A piece with no more free squares than this is cramped.
const CRAMPING_SQUARES: u32 = 2;

/// What both sides attack.
#[derive(Clone, Copy, Default)]
pub struct AttackMaps {
    /// White's, and then Black's. Among fairy pieces only `all` is true, and the rest speaks of
    /// their stand-ins.
    pub sides: [SideAttacks; 2],
    /// What the waiting side attacks.
    pub threatened: Bitboard,
    /// For each kind of the mover's pieces, the squares where a cheaper piece attacks it.
    pub threatened_by_cheaper: [Bitboard; 6],
    /// For each kind of the mover's pieces, the squares from which it would give check.
    pub checks: [Bitboard; 6],
}

/// One side's pieces, and the squares that they attack or defend.
#[derive(Clone, Copy, Default)]
pub struct SideAttacks {
    /// By kind.
    pub pieces: [Bitboard; 6],
    pub occupied: Bitboard,
    pub by_kind: [Bitboard; 6],
    /// The squares that any piece attacks, and those that several do.
    pub all: Bitboard,
    pub twice: Bitboard,
    /// By kind, the summed worth of each piece's squares that hold no pawn of its own side, and
    /// that no pawn of the other guards.
    pub mobility: [i16; 6],
    pub cramped_pieces: i16,
    /// What a bishop and a rook would attack from the king's square.
    pub king_diagonals: Bitboard,
    pub king_lines: Bitboard,
}

impl AttackMaps {
    /// Becomes the maps of a position.
    #[inline(always)]
    pub fn update(&mut self, position: &Position) {
        self.map(position.kinds, position.colors, position.side_to_move());
        if position.is_fairy() {
            position.correct_for_fairy_pieces(self);
        }
    }

    /// The maps of orthodox pieces, among which each side has one king, with White to move.
    #[inline(always)]
    pub fn of_placement(placement: impl Iterator<Item = Placed>) -> Self {
        let (mut kinds, mut colors) = ([Bitboard::EMPTY; 6], [Bitboard::EMPTY; 2]);
        for (piece, square) in placement {
            kinds[piece.kind().index()] |= square;
            colors[piece.color().index()] |= square;
        }
        let mut maps = Self::default();
        maps.map(kinds, colors, Color::White);
        maps
    }

    #[inline(always)]
    pub fn of(&self, color: Color) -> &SideAttacks {
        &self.sides[color.index()]
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[0].occupied | self.sides[1].occupied
    }

    /// Whether the piece that moves gives check itself, as the kind that it was before the move.
    #[inline(always)]
    pub fn is_direct_check(&self, position: &Position, chess_move: Move) -> bool {
        self.checks[position.mover(chess_move).kind().index()].contains(chess_move.to())
    }

    /// Whether no orthodox piece can take the mover after a move: an unattacked origin hides none.
    #[inline(always)]
    pub fn is_out_of_reach(&self, chess_move: Move) -> bool {
        let squares = Bitboard::from(chess_move.from()) | chess_move.to();
        (self.threatened & squares).is_empty() && !chess_move.is_en_passant()
    }

    #[inline(always)]
    fn map(&mut self, kinds: [Bitboard; 6], colors: [Bitboard; 2], us: Color) {
        self.sides[0] = SideAttacks::new(Color::White, kinds, colors);
        self.sides[1] = SideAttacks::new(Color::Black, kinds, colors);

        let them = &self.sides[(!us).index()];
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = them.by_kind;
        let (by_minors, none) = (by_pawns | by_knights | by_bishops, Bitboard::EMPTY);
        self.threatened = them.all;
        self.threatened_by_cheaper =
            [none, by_pawns, by_pawns, by_minors, by_minors | by_rooks, none];
        self.checks = checking_squares(us, them.king(), them.king_diagonals, them.king_lines);
    }
}

impl SideAttacks {
    #[inline(always)]
    pub fn king(&self) -> Square {
        Square::from_low_bits(self.pieces[PieceKind::King.index()].0.trailing_zeros())
    }

    #[inline(always)]
    fn new(color: Color, kinds: [Bitboard; 6], colors: [Bitboard; 2]) -> Self {
        let (own, occupied) = (colors[color.index()], colors[0] | colors[1]);
        let mut side =
            Self { pieces: kinds.map(|pieces| pieces & own), occupied: own, ..Self::default() };
        let ([pawns, knights, bishops, rooks, queens, _], king) = (side.pieces, side.king());
        side.add(PieceKind::Pawn, pawns.forward(color).east());
        side.add(PieceKind::Pawn, pawns.forward(color).west());
        side.add(PieceKind::King, attacks::king(king));
        let free = !(pawns | attacks::pawns(!color, kinds[PieceKind::Pawn.index()] - own));
        for square in knights {
            side.add_piece(PieceKind::Knight, attacks::knight(square), free);
        }
        for square in bishops {
            side.add_piece(PieceKind::Bishop, attacks::bishop(square, occupied), free);
        }
        for square in rooks {
            side.add_piece(PieceKind::Rook, attacks::rook(square, occupied), free);
        }
        for square in queens {
            side.add_piece(PieceKind::Queen, attacks::queen(square, occupied), free);
        }
        side.king_diagonals = attacks::bishop(king, occupied);
        side.king_lines = attacks::rook(king, occupied);
        side
    }

    #[inline(always)]
    fn add(&mut self, kind: PieceKind, attacked: Bitboard) {
        self.by_kind[kind.index()] |= attacked;
        self.twice |= self.all & attacked;
        self.all |= attacked;
    }

    #[inline(always)]
    fn add_piece(&mut self, kind: PieceKind, attacked: Bitboard, free: Bitboard) {
        self.add(kind, attacked);
        let squares = (attacked & free).count();
        self.mobility[kind.index()] += MOBILITY[squares as usize];
        self.cramped_pieces += i16::from(squares <= CRAMPING_SQUARES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Position {
        pub(crate) fn attack_maps(&self) -> AttackMaps {
            let mut maps = AttackMaps::default();
            maps.update(self);
            maps
        }
    }

    fn positions() -> impl Iterator<Item = Position> {
        [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w - -",
            "q2k2q1/2nqn2b/1n1P1n1b/2rnr2Q/1NQ1QN1Q/3Q3B/2RQR2B/Q2K2Q1 w - -",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
        ]
        .into_iter()
        .map(|fen| fen.parse::<Position>().unwrap())
        .flat_map(|start| start.legal_moves().into_iter().map(move |first| start.after(first)))
    }

    #[test]
    fn the_maps_agree_with_the_attackers_of_each_square() {
        for position in positions() {
            let maps = position.attack_maps();
            for (color, square) in Color::ALL
                .into_iter()
                .flat_map(|color| Bitboard::FULL.into_iter().map(move |square| (color, square)))
            {
                let attackers =
                    position.attackers(square, position.occupied()) & position.by_color(color);
                let side = maps.of(color);
                assert_eq!(side.all.contains(square), attackers.any(), "{position}");
                assert_eq!(side.twice.contains(square), attackers.has_several(), "{position}");
                for kind in PieceKind::ALL {
                    let expected = (attackers & position.by_kind(kind)).any();
                    assert_eq!(side.by_kind[kind.index()].contains(square), expected);
                }
            }
        }
    }

    #[test]
    fn no_reply_lands_on_a_move_that_is_out_of_reach() {
        let mut checked = 0;
        for position in positions() {
            let maps = position.attack_maps();
            for safe in
                position.legal_moves().into_iter().filter(|&each| maps.is_out_of_reach(each))
            {
                let replies = position.after(safe).legal_moves();
                assert!(replies.iter().all(|reply| reply.to() != safe.to()), "{position}: {safe}");
                checked += 1;
            }
        }
        assert!(checked > 100, "{checked}");
    }
}
