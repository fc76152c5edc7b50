//! Attack maps among fairy pieces.

use crate::movegen::exchange::VALUES;
use crate::movegen::{AttackMaps, Bitboard, PieceKind, Position, attacks};

/// A piece counts as cheaper than another when it is worth this much less.
const CLEARLY_CHEAPER: i32 = 80;

impl Position {
    /// Puts what the true pieces attack in place of what their stand-ins would.
    #[cold]
    pub(in crate::movegen) fn correct_for_fairy_pieces(&self, maps: &mut AttackMaps) {
        let us = self.side_to_move;
        // The waiting side comes last, so that its threats are the ones that stay.
        for side in [us, !us] {
            let pawns = self.pieces(side, PieceKind::Pawn);
            let mut all = attacks::pawns(side, pawns);
            let mut by_cheaper = [Bitboard::EMPTY, all, all, all, all, Bitboard::EMPTY];
            for from in self.by_color(side) - pawns {
                let Some(piece) = self.piece_type_at(from) else { continue };
                let attacked = piece.attacks(side, from, self.occupied());
                all |= attacked;
                for (squares, victim) in by_cheaper.iter_mut().zip(VALUES) {
                    if from != self.king(side) && piece.value() + CLEARLY_CHEAPER < victim {
                        *squares |= attacked;
                    }
                }
            }
            maps.sides[side.index()].all = all;
            (maps.threatened, maps.threatened_by_cheaper) = (all, by_cheaper);
        }
        // A piece checks from where the enemy's own such piece would attack from its king's square.
        // That misjudges hoppers and lame leapers, which is harmless in ordering moves.
        maps.checks = PieceKind::ALL.map(|kind| {
            let example = self.pieces(us, kind).first().filter(|_| kind != PieceKind::King);
            let piece = example.and_then(|square| self.piece_type_at(square));
            piece.map_or(Bitboard::EMPTY, |piece| {
                piece.attacks(!us, self.king(!us), self.occupied())
            })
        });
    }
}
