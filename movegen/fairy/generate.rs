//! Moves, checks and legality among fairy pieces. Pawns and castling are those of standard chess.
//!
//! The orthodox functions of the same purpose branch here, so no caller need know the difference.

use super::Slot;
use super::reach::Reach;
use crate::movegen::generate::Legality;
use crate::movegen::moves::Flags;
use crate::movegen::sink::{OneByOne, Sink};
use crate::movegen::{
    Bitboard, Color, Move, Piece, PieceKind, Position, Square, Stage, attacks, zobrist,
};

impl Position {
    /// The moves, or the captures, of the piece on a square.
    #[inline]
    pub(in crate::movegen) fn reach_at(
        &self,
        square: Square,
        captures: bool,
    ) -> Option<&'static Reach> {
        Some(self.piece_type_at(square)?.reach(self.piece_at(square)?.color(), captures))
    }

    /// It takes `sink` by value, so that the caller's orthodox path can keep it in registers.
    #[cold]
    #[inline(never)]
    pub(in crate::movegen) fn generate_fairy(
        &self,
        stage: Stage,
        legality: Legality,
        mut sink: impl Sink,
    ) {
        let mut emit = |chess_move| {
            if legality != Legality::Full || self.keeps_fairy_king_safe(chess_move) {
                sink.one(chess_move);
            }
        };
        for part in [Stage::Tactical, Stage::Quiet] {
            if stage == part || stage == Stage::All {
                self.generate_fairy_from(Bitboard::FULL, part, &mut emit);
            }
        }
    }

    #[cold]
    pub(in crate::movegen) fn is_pseudo_legal_in_fairy(&self, chess_move: Move) -> bool {
        let stage = if chess_move.is_tactical() { Stage::Tactical } else { Stage::Quiet };
        let mut found = false;
        self.generate_fairy_from(chess_move.from().into(), stage, &mut |other| {
            found |= other == chess_move
        });
        found
    }

    /// The tactical or the quiet moves of the pieces on `origins`, whether or not they expose the
    /// king, and perhaps special moves of other pieces.
    fn generate_fairy_from(&self, origins: Bitboard, stage: Stage, emit: &mut dyn FnMut(Move)) {
        let (us, occupied) = (self.side_to_move, self.occupied());
        let (ours, pawns) = (self.by_color(us) & origins, self.by_kind(PieceKind::Pawn));
        if (ours & pawns).any() {
            self.generate_fairy_pawn_moves(stage, ours & pawns, emit);
        }
        let (targets, flags) = match stage {
            Stage::Tactical => (self.by_color(!us), Flags::CAPTURE),
            Stage::Quiet | Stage::All => (!occupied, Flags::QUIET),
        };
        for from in ours - pawns {
            let Some(reach) = self.reach_at(from, stage == Stage::Tactical) else { continue };
            for to in reach.from(from, occupied) & targets {
                emit(Move::new(from, to, flags));
            }
        }
        if stage == Stage::Quiet {
            self.rooks_with_clear_paths()
                .into_iter()
                .for_each(|rook| emit(self.castling_with(rook)));
        } else if let Some(to) = self.skipped_square() {
            self.en_passant_captures(to).for_each(emit);
        }
    }

    fn generate_fairy_pawn_moves(&self, stage: Stage, pawns: Bitboard, emit: &mut dyn FnMut(Move)) {
        let definition = self.variant.rulebook();
        let promotes_to = &definition.promotes_to[self.side_to_move.index()];
        let filter = |chess_move: Move| {
            let Some(slot) = chess_move.promotion_slot() else {
                if definition.has_double_step || chess_move.flags() != Flags::DOUBLE_PUSH {
                    emit(chess_move);
                }
                return;
            };
            if promotes_to[slot.index()] {
                emit(chess_move);
            }
            if slot.kind == Slot::FIFTH_PROMOTION.kind && promotes_to[Slot::FIFTH_PROMOTION.index()]
            {
                let plain = if chess_move.is_capture() { Flags::CAPTURE } else { Flags::QUIET };
                emit(Move::new(chess_move.from(), chess_move.to(), plain.promoting_to_fifth()));
            }
        };
        self.generate_pawn_moves(
            stage,
            self.side_to_move,
            pawns,
            Bitboard::FULL,
            &mut OneByOne(filter),
        );
    }

    /// The pieces on `among` that would attack `square` if `occupied` were the blockers.
    #[inline(never)]
    pub(in crate::movegen) fn fairy_attackers(
        &self,
        square: Square,
        occupied: Bitboard,
        among: Bitboard,
    ) -> Bitboard {
        let pawns =
            |color: Color| attacks::pawn(!color, square) & self.pieces(color, PieceKind::Pawn);
        let attacks_it = |&from: &Square| {
            self.reach_at(from, true).is_some_and(|reach| reach.joins(from, square, occupied))
        };
        let others: Bitboard =
            (among - self.by_kind(PieceKind::Pawn)).into_iter().filter(attacks_it).collect();
        others | ((pawns(Color::White) | pawns(Color::Black)) & among)
    }

    /// Looks at the board after the move, since no mask says what answers a nightrider or a cannon.
    #[cold]
    pub(in crate::movegen) fn keeps_fairy_king_safe(&self, chess_move: Move) -> bool {
        let (from, to, taken) = (chess_move.from(), chess_move.to(), chess_move.captured_square());
        let (king, theirs) = (self.king(self.side_to_move), self.by_color(!self.side_to_move));
        let is_safe =
            |square, occupied| self.fairy_attackers(square, occupied, theirs - taken).is_empty();
        if chess_move.is_castling() {
            let destinations = chess_move.castling_destinations();
            let after = (self.occupied() - from - to) | destinations.king | destinations.rook;
            let crossed = attacks::between(from, destinations.king) | destinations.king | from;
            return crossed.into_iter().all(|square| is_safe(square, self.occupied()))
                && is_safe(destinations.king, after);
        }
        // A piece that arrives may be the very hurdle that a hopper lacked.
        let is_harmless = !(self.variant.rulebook().has_hoppers
            || self.is_check()
            || chess_move.is_en_passant()
            || (self.pinned() | king).contains(from));
        is_harmless
            || is_safe(if from == king { to } else { king }, (self.occupied() - from - taken) | to)
    }

    #[cold]
    pub(in crate::movegen) fn gives_fairy_check(&self, chess_move: Move) -> bool {
        let (us, changes) = (self.side_to_move, self.changes(chess_move));
        let king = self.king(!us);
        let lifted = Bitboard::from(chess_move.from()) | chess_move.captured_square();
        let arriving = self.promotion_type(chess_move).or(self.piece_type_at(chess_move.from()));
        let rook =
            changes.also_landed.map(|(_, square)| (self.piece_type_at(chess_move.to()), square));
        let landed = [(arriving, changes.landed.1)].into_iter().chain(rook);
        let occupied = (self.occupied() - lifted)
            | landed.clone().map(|(_, square)| square).collect::<Bitboard>();
        self.fairy_attackers(king, occupied, self.by_color(us) - lifted).any()
            || landed.into_iter().any(|(piece, square)| {
                piece.is_some_and(|piece| piece.reach(us, true).joins(square, king, occupied))
            })
    }

    /// Carries a piece's mark along with it, once the rest of a move has been made.
    pub(in crate::movegen) fn move_mark(&mut self, chess_move: Move) {
        let (from, to, before) = (chess_move.from(), chess_move.to(), self.state.marked);
        self.state.marked = before - from - to;
        if before.contains(from) || chess_move.promotion_slot() == Some(Slot::FIFTH_PROMOTION) {
            self.state.marked |= to;
        } else if chess_move.is_castling() && before.contains(to) {
            self.state.marked |= chess_move.castling_destinations().rook;
        }
        self.state.key ^= zobrist::marks(before ^ self.state.marked);
    }

    /// A piece is pinned if the king would be attacked without it.
    #[cold]
    pub(in crate::movegen) fn find_fairy_checks_and_pins(&mut self) {
        let (us, occupied) = (self.side_to_move, self.occupied());
        let king = self.king(us);
        let mut checkers = attacks::pawn(us, king) & self.pieces(!us, PieceKind::Pawn);
        let mut pinned = Bitboard::EMPTY;
        for from in self.by_color(!us) - self.by_kind(PieceKind::Pawn) {
            let Some(reach) = self.reach_at(from, true).filter(|reach| reach.may_join(from, king))
            else {
                continue;
            };
            if reach.joins(from, king, occupied) {
                checkers |= from;
                continue;
            }
            let is_aligned = attacks::line(from, king).any();
            let suspects =
                if is_aligned { attacks::between(from, king) } else { !Bitboard::from(king) };
            let shields = (suspects & self.by_color(us)).into_iter();
            pinned.extend(shields.filter(|&shield| reach.joins(from, king, occupied - shield)));
        }
        self.state.checkers = checkers;
        self.state.pinned = pinned;
    }

    /// The pieces that move and capture as they would in standard chess.
    #[cold]
    pub(crate) fn orthodox_pieces(&self) -> Bitboard {
        let is_orthodox = |&(square, piece): &(Square, Piece)| {
            self.piece_type_at(square).is_some_and(|found| found.orthodox() == Some(piece.kind()))
        };
        self.placement().filter(is_orthodox).map(|(square, _)| square).collect()
    }

    /// The rule of standard chess holds once only its pieces are left. Otherwise any piece will do.
    pub(in crate::movegen) fn has_fairy_mating_material(&self, color: Color) -> bool {
        if self.orthodox_pieces() == self.occupied() {
            return self.has_mating_material(color);
        }
        self.by_color(color).has_several()
            || (self.variant.rulebook().king_can_check && self.by_color(!color).has_several())
    }
}
