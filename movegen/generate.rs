//! Pseudo-legal move generation, in two stages.
//!
//! A pseudo-legal move may leave its own king attacked. The search tries few of the moves that it
//! generates, so it is cheaper to test those few (see `legality`) than to generate only legal ones.

use super::moves::Flags;
use super::{Bitboard, Move, MoveList, PieceKind, Position, Rank, Rules, Square, attacks};

/// Which moves to generate. Each pseudo-legal move belongs to exactly one stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Captures, and promotions to a queen.
    Tactical,
    /// All other moves.
    Quiet,
}

const UNDERPROMOTIONS: [PieceKind; 3] = [PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop];

impl Position {
    /// Every legal move. There is none once the game is won by a variant's rule.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        for stage in [Stage::Tactical, Stage::Quiet] {
            self.generate(stage, |chess_move| {
                if self.keeps_king_safe(chess_move) {
                    moves.push(chess_move);
                }
            });
        }
        moves
    }

    /// Whether the side to move has a legal move.
    pub fn has_legal_move(&self) -> bool {
        [Stage::Quiet, Stage::Tactical].into_iter().any(|stage| {
            let mut found = false;
            self.generate(stage, |chess_move| found = found || self.keeps_king_safe(chess_move));
            found
        })
    }

    /// Whether the side to move is in check and has no way out.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.variant_winner().is_none() && !self.has_legal_move()
    }

    /// Whether the side to move has no legal move, and has not lost.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.variant_winner().is_none() && !self.has_legal_move()
    }

    /// Hands `emit` each pseudo-legal move of one stage.
    #[inline(always)]
    pub(crate) fn generate(&self, stage: Stage, mut emit: impl FnMut(Move)) {
        if self.variant.rules() != Rules::Standard {
            if self.is_fairy() {
                return self.generate_fairy(stage, emit);
            } else if self.variant_winner().is_some() {
                return;
            }
        }
        let us = self.side_to_move;
        let (ours, occupied) = (self.by_color(us), self.occupied());
        let (targets, flags) = match stage {
            Stage::Tactical => (self.by_color(!us), Flags::CAPTURE),
            Stage::Quiet => (!occupied, Flags::QUIET),
        };
        let answers_check = self.squares_that_answer_check();
        match stage {
            Stage::Tactical => self.generate_tactical_pawn_moves(answers_check, &mut emit),
            Stage::Quiet => self.generate_quiet_pawn_moves(answers_check, &mut emit),
        }

        let mut emit_each = |from: Square, destinations: Bitboard| {
            for to in destinations & targets {
                emit(Move::new(from, to, flags));
            }
        };
        for from in self.by_kind(PieceKind::Knight) & ours {
            emit_each(from, attacks::knight(from) & answers_check);
        }
        for from in self.diagonal_sliders() & ours {
            emit_each(from, attacks::bishop(from, occupied) & answers_check);
        }
        for from in self.straight_sliders() & ours {
            emit_each(from, attacks::rook(from, occupied) & answers_check);
        }
        emit_each(self.king(us), attacks::king(self.king(us)));

        if stage == Stage::Quiet {
            self.generate_castling(&mut emit);
        }
    }

    #[inline(always)]
    pub(super) fn generate_castling(&self, mut emit: impl FnMut(Move)) {
        for rook in self.castling_rooks_of(self.side_to_move) {
            let castling = self.castling_with(rook);
            if self.castling_path_is_clear(castling) {
                emit(castling);
            }
        }
    }

    /// Where a piece other than the king may go: anywhere, or in check to the checker or its path.
    #[inline(always)]
    pub(super) fn squares_that_answer_check(&self) -> Bitboard {
        match self.checkers().first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers().has_several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.side_to_move), checker) | checker,
        }
    }

    /// The squares that a single step of a pawn reaches, and those of them that promote it.
    #[inline(always)]
    fn pawn_pushes(&self) -> (Bitboard, Bitboard) {
        let us = self.side_to_move;
        let pushes = self.pieces(us, PieceKind::Pawn).forward(us) & !self.occupied();
        (pushes, pushes & Bitboard::rank(Rank::Eighth.relative_to(us)))
    }

    #[inline(always)]
    pub(super) fn generate_tactical_pawn_moves(
        &self,
        allowed: Bitboard,
        emit: &mut impl FnMut(Move),
    ) {
        let us = self.side_to_move;
        let step = us.pawn_step();
        let ahead = self.pieces(us, PieceKind::Pawn).forward(us);
        let last_rank = Bitboard::rank(Rank::Eighth.relative_to(us));

        for (attacked, step) in [(ahead.west(), step - 1), (ahead.east(), step + 1)] {
            let captures = attacked & self.by_color(!us) & allowed;
            for to in captures & !last_rank {
                emit(Move::new(to.offset(-step), to, Flags::CAPTURE));
            }
            for to in captures & last_rank {
                for kind in [PieceKind::Queen].into_iter().chain(UNDERPROMOTIONS) {
                    emit(Move::new(to.offset(-step), to, Flags::CAPTURE.promoting_to(kind)));
                }
            }
        }
        let (_, promotions) = self.pawn_pushes();
        for to in promotions & allowed {
            emit(Move::new(to.offset(-step), to, Flags::QUIET.promoting_to(PieceKind::Queen)));
        }
        if let Some(to) = self.en_passant() {
            self.en_passant_captures(to).for_each(emit);
        }
    }

    #[inline(always)]
    pub(super) fn generate_quiet_pawn_moves(&self, allowed: Bitboard, emit: &mut impl FnMut(Move)) {
        let us = self.side_to_move;
        let step = us.pawn_step();
        let (pushes, promotions) = self.pawn_pushes();
        let second_steps = (pushes & Bitboard::rank(Rank::Third.relative_to(us))).forward(us);

        for to in (pushes ^ promotions) & allowed {
            emit(Move::new(to.offset(-step), to, Flags::QUIET));
        }
        for to in second_steps & !self.occupied() & allowed {
            emit(Move::new(to.offset(-2 * step), to, Flags::DOUBLE_PUSH));
        }
        for to in promotions & allowed {
            for kind in UNDERPROMOTIONS {
                emit(Move::new(to.offset(-step), to, Flags::QUIET.promoting_to(kind)));
            }
        }
    }

    /// The pseudo-legal captures onto a square that an enemy pawn has jumped over.
    #[inline(always)]
    pub(super) fn en_passant_captures(&self, to: Square) -> impl Iterator<Item = Move> + use<> {
        let us = self.side_to_move;
        let capturers = attacks::pawn(!us, to) & self.pieces(us, PieceKind::Pawn);
        capturers.into_iter().map(move |from| Move::new(from, to, Flags::EN_PASSANT))
    }
}
