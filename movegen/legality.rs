//! Whether a move may be played.

use super::fairy::Slot;
use super::moves::Flags;
use super::{Bitboard, Color, Move, PieceKind, Position, Rank, Rules, Square, Stage, attacks};

impl Position {
    /// Whether a move, which may come from any position, is legal in this one.
    #[inline]
    pub fn is_legal(&self, chess_move: Move) -> bool {
        self.is_pseudo_legal(chess_move) && self.keeps_king_safe(chess_move)
    }

    /// The legal move between two squares, if there is one.
    ///
    /// Castling is the king moving to its rook. Outside Chess960 the king's two steps do as well.
    pub fn find_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Option<Move> {
        self.find_move_promoting_to(from, to, promotion.map(Slot::from))
    }

    pub(super) fn find_move_promoting_to(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Slot>,
    ) -> Option<Move> {
        let mut found = None;
        self.generate(Stage::All, |candidate| {
            if candidate.from() == from
                && (candidate.to() == to
                    || (candidate.destination() == to && !self.castles_onto_rook(candidate)))
                && candidate.promotion_slot() == promotion
            {
                found = Some(candidate);
            }
        });
        found
    }

    /// Whether a [pseudo-legal](Self::is_pseudo_legal) move is legal: it leaves the mover's king out
    /// of check, and does not castle out of check or through it.
    ///
    /// For any other move the answer means nothing.
    #[inline(always)]
    pub fn keeps_king_safe(&self, chess_move: Move) -> bool {
        if self.is_fairy() {
            return self.keeps_fairy_king_safe(chess_move);
        }
        let (from, to) = (chess_move.from(), chess_move.to());
        let king = self.king(self.side_to_move);
        if from == king {
            return if chess_move.is_castling() {
                self.castles_safely(chess_move)
            } else {
                !self.is_attacked_by(!self.side_to_move, to, self.occupied() ^ king)
            };
        }
        if chess_move.is_en_passant() {
            return self.en_passant_is_safe(chess_move);
        }
        self.squares_that_answer_check().contains(to)
            && (!self.pinned().contains(from) || attacks::line(king, from).contains(to))
    }

    #[inline(never)]
    fn castles_safely(&self, castling: Move) -> bool {
        self.castling_is_safe(castling, self.safe_for_king(castling.king_path()))
    }

    /// Those of `squares` on which the king of the side to move would not be attacked.
    #[inline(always)]
    pub(super) fn safe_for_king(&self, squares: Bitboard) -> Bitboard {
        if squares.is_empty() {
            return squares;
        }
        // The king is lifted so that it cannot shelter behind itself from a slider.
        let us = self.side_to_move;
        squares - self.attacked_among(squares, !us, self.occupied() ^ self.king(us))
    }

    /// Those of `squares` that the orthodox pieces of `them` attack.
    #[inline(always)]
    fn attacked_among(&self, squares: Bitboard, them: Color, occupied: Bitboard) -> Bitboard {
        let theirs = self.by_color(them);
        let mut danger = attacks::pawns(them, self.by_kind(PieceKind::Pawn) & theirs)
            | attacks::king(self.king(them));
        for from in self.by_kind(PieceKind::Knight) & theirs {
            danger |= attacks::knight(from);
        }
        for from in self.diagonal_sliders() & theirs {
            if (attacks::diagonals(from) & squares).any() {
                danger |= attacks::bishop(from, occupied);
            }
        }
        for from in self.straight_sliders() & theirs {
            if (attacks::straights(from) & squares).any() {
                danger |= attacks::rook(from, occupied);
            }
        }
        squares & danger
    }

    /// Two pawns leave their squares at once, which no pin describes. So look at the result.
    #[cold]
    pub(super) fn en_passant_is_safe(&self, capture: Move) -> bool {
        let occupied = self.occupied() ^ capture.from() ^ capture.to() ^ capture.captured_square();
        let survivors = self.by_color(!self.side_to_move) & occupied;
        (self.orthodox_attackers(self.king(self.side_to_move), occupied) & survivors).is_empty()
    }

    /// Whether a move is one of the [`pseudo_legal_moves`](Self::pseudo_legal_moves), without
    /// generating them. It may be any bits, such as a hash table returns when two keys collide.
    #[inline(always)]
    pub fn is_pseudo_legal(&self, chess_move: Move) -> bool {
        let us = self.side_to_move;
        let (from, to) = (chess_move.from(), chess_move.to());
        let Some(piece) = self.piece_at(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        if self.variant.rules() != Rules::Standard {
            if self.is_fairy() {
                return self.is_pseudo_legal_in_fairy(chess_move);
            } else if self.variant_winner().is_some() {
                return false;
            }
        }
        if chess_move.is_castling() {
            return piece.kind() == PieceKind::King
                && self.castling_rooks_of(us).contains(to)
                && self.castling_path_is_clear(chess_move);
        }
        if chess_move.is_en_passant() {
            return self.skipped_square() == Some(to)
                && self.en_passant_captures(to).any(|capture| capture == chess_move);
        }
        let flags = match self.piece_at(to) {
            None => Flags::QUIET,
            Some(victim) if victim.color() != us => Flags::CAPTURE,
            Some(_) => return false,
        };
        if piece.kind() == PieceKind::Pawn {
            return self.is_pseudo_legal_for_pawn(chess_move, flags);
        }
        chess_move.flags() == flags && attacks::of(piece, from, self.occupied()).contains(to)
    }

    /// `flags` says whether the destination is empty or holds an enemy.
    #[inline(always)]
    fn is_pseudo_legal_for_pawn(&self, chess_move: Move, flags: Flags) -> bool {
        let us = self.side_to_move;
        let (from, to) = (chess_move.from(), chess_move.to());
        let push = Bitboard::from(from).forward(us) & !self.occupied();
        if chess_move.flags() == Flags::DOUBLE_PUSH {
            return from.rank() == Rank::Second.relative_to(us)
                && (push.forward(us) & !self.occupied()).contains(to);
        }
        let reach = if flags == Flags::CAPTURE { attacks::pawn(us, from) } else { push };
        let promotion = chess_move.promotion();
        reach.contains(to)
            && promotion.is_some() == (to.rank() == Rank::Eighth.relative_to(us))
            && chess_move.flags() == promotion.map_or(flags, |kind| flags.promoting_to(kind))
    }
}
