//! Move generation, pseudo-legal or legal, all at once or in two stages.
//!
//! Moves are found a set at a time: one piece's destinations, or one step of every pawn. For legal
//! moves, checks and pins only mask those sets. A [`Sink`] then turns each set into moves.

use super::moves::Flags;
use super::sink::{Counter, OneByOne, Sink};
use super::{Bitboard, Color, Move, PieceKind, Position, Rank, Rules, Square, attacks};

/// Which moves to generate. Each move is either tactical or quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Captures, and promotions to a queen.
    Tactical,
    /// All other moves.
    Quiet,
    /// Both kinds.
    All,
}

/// How much of the king's safety the generator sees to. Every use names one, so the rest compiles away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Legality {
    /// None of it.
    Pseudo,
    /// In check, the other pieces only take or block the checker. That is one mask, and spares a
    /// search most of the moves that it would have to rank and then refuse.
    Evasions,
    /// All of it.
    Full,
}

const UNDERPROMOTIONS: [PieceKind; 3] = [PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop];

impl Position {
    /// Whether the side to move has a legal move.
    pub fn has_legal_move(&self) -> bool {
        self.count_legal() > 0
    }

    /// How many legal moves there are, without a list of them.
    #[inline(always)]
    pub(crate) fn count_legal(&self) -> u32 {
        let mut count = 0;
        self.generate_into(Stage::All, Legality::Full, Counter(&mut count));
        count
    }

    /// Whether the side to move is in check and has no way out.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.variant_winner().is_none() && !self.has_legal_move()
    }

    /// Whether the side to move has no legal move, and has not lost.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.variant_winner().is_none() && !self.has_legal_move()
    }

    /// Hands `emit` each legal move of one stage.
    #[inline(always)]
    pub(crate) fn generate(&self, stage: Stage, emit: impl FnMut(Move)) {
        self.generate_into(stage, Legality::Full, OneByOne(emit));
    }

    #[inline(always)]
    pub(super) fn generate_into(&self, stage: Stage, legality: Legality, mut sink: impl Sink) {
        if self.variant.rules() != Rules::Standard {
            if self.is_fairy() {
                return self.generate_fairy(stage, legality, sink);
            } else if self.variant_winner().is_some() {
                return;
            }
        }
        let us = self.side_to_move;
        let (ours, theirs, occupied) = (self.by_color(us), self.by_color(!us), self.occupied());
        let (king, is_full) = (self.king(us), legality == Legality::Full);
        let pinned = if is_full { self.pinned() } else { Bitboard::EMPTY };
        let (targets, victims) = match stage {
            Stage::Tactical => (theirs, Bitboard::FULL),
            Stage::Quiet => (!occupied, Bitboard::EMPTY),
            Stage::All => (!ours, theirs),
        };
        let answers_check = if legality == Legality::Pseudo {
            Bitboard::FULL
        } else {
            self.squares_that_answer_check()
        };
        let (free, allowed) = (ours - pinned, targets & answers_check);

        let pawns = self.by_kind(PieceKind::Pawn);
        self.generate_pawn_moves(stage, us, pawns & free, answers_check, &mut sink);
        for from in self.by_kind(PieceKind::Knight) & free {
            sink.piece(from, attacks::knight(from) & allowed, victims);
        }
        for from in self.diagonal_sliders() & free {
            sink.piece(from, attacks::bishop(from, occupied) & allowed, victims);
        }
        for from in self.straight_sliders() & free {
            sink.piece(from, attacks::rook(from, occupied) & allowed, victims);
        }
        for from in pinned {
            let line = attacks::line(king, from);
            if pawns.contains(from) {
                self.generate_pawn_moves(stage, us, from.into(), answers_check & line, &mut sink);
            } else if let Some(piece) = self.piece_at(from) {
                sink.piece(from, attacks::of(piece, from, occupied) & allowed & line, victims);
            }
        }
        if stage != Stage::Quiet
            && let Some(to) = if is_full { self.en_passant() } else { self.skipped_square() }
        {
            for capture in self.en_passant_captures(to) {
                if !is_full || self.en_passant_is_safe(capture) {
                    sink.one(capture);
                }
            }
        }

        // One look at the enemy's attacks serves the king's steps and its castling.
        let steps = attacks::king(king) & targets;
        let rooks =
            if stage == Stage::Tactical { Bitboard::EMPTY } else { self.rooks_with_clear_paths() };
        let home_rank = if rooks.any() { Bitboard::rank(king.rank()) } else { Bitboard::EMPTY };
        let safe = if is_full { self.safe_for_king(steps | home_rank) } else { Bitboard::FULL };
        sink.piece(king, steps & safe, victims);
        for rook in rooks {
            if !is_full || self.castling_is_safe(self.castling_with(rook), safe) {
                sink.one(self.castling_with(rook));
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

    /// The moves of `pawns` to `allowed` squares, but for en passant.
    #[inline(always)]
    pub(super) fn generate_pawn_moves(
        &self,
        stage: Stage,
        us: Color,
        pawns: Bitboard,
        allowed: Bitboard,
        sink: &mut impl Sink,
    ) {
        // A rotation serves both colours with no branch, and no pawn stands where it would wrap.
        let step = us.pawn_step();
        let forward = |squares: Bitboard| Bitboard(squares.0.rotate_left(step as u32));
        let ahead = forward(pawns);
        let last_rank = Bitboard::rank(Rank::Eighth.relative_to(us));
        let pushes = ahead - self.occupied();
        let captures = [(ahead.west(), step - 1), (ahead.east(), step + 1)];
        let victims = self.by_color(!us) & allowed;

        if stage != Stage::Quiet {
            for (attacked, step) in captures {
                sink.pawns(step, (attacked & victims) - last_rank, Flags::CAPTURE);
            }
        }
        if stage != Stage::Tactical {
            let second_steps = forward(pushes & Bitboard::rank(Rank::Third.relative_to(us)));
            sink.pawns(step, (pushes & allowed) - last_rank, Flags::QUIET);
            sink.pawns(2 * step, (second_steps & allowed) - self.occupied(), Flags::DOUBLE_PUSH);
        }
        if (ahead & last_rank).is_empty() {
            return;
        }
        std::hint::cold_path();
        for kind in [PieceKind::Queen].into_iter().chain(UNDERPROMOTIONS) {
            let mut promote = |step: i32, destinations: Bitboard, flags: Flags| {
                for to in destinations & last_rank {
                    sink.one(Move::new(to.offset(-step), to, flags.promoting_to(kind)));
                }
            };
            if stage != Stage::Quiet {
                for (attacked, step) in captures {
                    promote(step, attacked & victims, Flags::CAPTURE);
                }
            }
            let own_stage = if kind == PieceKind::Queen { Stage::Tactical } else { Stage::Quiet };
            if stage == own_stage || stage == Stage::All {
                promote(step, pushes & allowed, Flags::QUIET);
            }
        }
    }

    /// The captures, legal or not, onto a square that an enemy pawn has jumped over.
    #[inline(always)]
    pub(super) fn en_passant_captures(&self, to: Square) -> impl Iterator<Item = Move> + use<> {
        let us = self.side_to_move;
        let capturers = attacks::pawn(!us, to) & self.pieces(us, PieceKind::Pawn);
        capturers.into_iter().map(move |from| Move::new(from, to, Flags::EN_PASSANT))
    }
}
