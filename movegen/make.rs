//! Making and unmaking moves.

use super::moves::Flags;
use super::position::State;
use super::{Bitboard, Color, Move, Piece, PieceKind, Position, Rank, Rules, Square, zobrist};

/// A piece and the square that it stands on.
pub type Placed = (Piece, Square);

/// The pieces that a move lifted and set down, from which an evaluation updates itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The moving piece, where it was.
    pub lifted: Placed,
    /// The moving piece, or what it was promoted to, where it is now.
    pub landed: Placed,
    /// The captured piece, or the castling rook where it was.
    pub also_lifted: Option<Placed>,
    /// The castling rook where it is now.
    pub also_landed: Option<Placed>,
}

/// A move that is not legal in the position where it was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a legal move in this position")]
pub struct IllegalMove(pub Move);

/// What [`Position::unmake`] needs to take a move back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undo {
    pub(super) before: State,
    pub(super) played: Option<(Move, Changes)>,
}

impl Undo {
    /// The move that was made, or `None` for a null move.
    #[inline(always)]
    pub fn chess_move(&self) -> Option<Move> {
        self.played.map(|(chess_move, _)| chess_move)
    }

    /// The pieces that moved, or `None` for a null move.
    #[inline(always)]
    pub fn changes(&self) -> Option<Changes> {
        self.played.map(|(_, changes)| changes)
    }

    /// The piece that the move captured.
    #[inline(always)]
    pub fn captured(&self) -> Option<Piece> {
        let (chess_move, changes) = self.played?;
        changes.also_lifted.filter(|_| chess_move.is_capture()).map(|(piece, _)| piece)
    }
}

impl Position {
    /// The piece that a move of this position moves.
    #[inline(always)]
    pub(crate) fn mover(&self, chess_move: Move) -> Piece {
        self.piece_at(chess_move.from()).expect("a move starts from a piece")
    }

    /// The pieces that a pseudo-legal move would lift and set down.
    #[inline(always)]
    pub(crate) fn changes(&self, chess_move: Move) -> Changes {
        let us = self.side_to_move;
        let mover = self.mover(chess_move);
        let lifted = (mover, chess_move.from());
        if chess_move.is_castling() {
            let destinations = chess_move.castling_destinations();
            let rook = Piece::new(us, PieceKind::Rook);
            return Changes {
                lifted,
                landed: (mover, destinations.king),
                also_lifted: Some((rook, chess_move.to())),
                also_landed: Some((rook, destinations.rook)),
            };
        }
        let arriving = chess_move.promotion().map_or(mover, |kind| Piece::new(us, kind));
        let captured_square = chess_move.captured_square();
        Changes {
            lifted,
            landed: (arriving, chess_move.to()),
            also_lifted: self.piece_at(captured_square).map(|piece| (piece, captured_square)),
            also_landed: None,
        }
    }

    /// Plays a move, and returns what is needed to take it back.
    ///
    /// The move must be legal here: one of [`legal_moves`](Self::legal_moves), or one that
    /// [`is_legal`](Self::is_legal) accepts. Any other may panic or leave nonsense behind.
    #[inline(always)]
    pub fn make(&mut self, chess_move: Move) -> Undo {
        debug_assert!(self.is_legal(chess_move), "{chess_move:?} is illegal in {self}");
        let before = self.state;
        let us = self.side_to_move;
        let changes = if chess_move.only_shifts() {
            let (mover, from, to) = (self.mover(chess_move), chess_move.from(), chess_move.to());
            self.shift(mover, from, to);
            self.toggle_keys(mover, zobrist::piece(mover, from) ^ zobrist::piece(mover, to));
            Changes {
                lifted: (mover, from),
                landed: (mover, to),
                also_lifted: None,
                also_landed: None,
            }
        } else {
            let changes = self.changes(chess_move);
            // Lift both pieces first: in Chess960 the king may land where the rook was.
            self.lift::<true>(changes.lifted);
            if let Some(placed) = changes.also_lifted {
                self.lift::<true>(placed);
            }
            self.land::<true>(changes.landed);
            if let Some(placed) = changes.also_landed {
                self.land::<true>(placed);
            }
            changes
        };

        let mover = changes.lifted.0.kind();
        let mut lost_rights = Bitboard::from(chess_move.from()) | chess_move.to();
        if mover == PieceKind::King {
            lost_rights |= Bitboard::rank(Rank::First.relative_to(us));
        }
        lost_rights &= before.castling_rooks;
        self.state.castling_rooks ^= lost_rights;
        self.state.key ^= zobrist::castling(lost_rights);

        self.pass_turn();
        if self.variant.rules() != Rules::Standard {
            self.update_variant_state(chess_move);
        }
        if mover == PieceKind::Pawn || chess_move.is_capture() {
            self.state.halfmove_clock = 0;
        }
        if chess_move.flags() == Flags::DOUBLE_PUSH {
            self.note_double_push(chess_move.from().offset(us.pawn_step()));
        }
        Undo { before, played: Some((chess_move, changes)) }
    }

    /// Plays a move if it is legal, and otherwise changes nothing. It may come from any position.
    ///
    /// ```
    /// use lucena::movegen::Position;
    ///
    /// let mut position = Position::default();
    /// let e4 = position.parse_move("e4")?;
    /// position.try_make(e4)?;
    /// let refusal = position.try_make(e4).unwrap_err();
    /// assert_eq!(refusal.to_string(), "e2e4 is not a legal move in this position");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_make(&mut self, chess_move: Move) -> Result<Undo, IllegalMove> {
        if self.is_legal(chess_move) {
            Ok(self.make(chess_move))
        } else {
            Err(IllegalMove(chess_move))
        }
    }

    /// Passes the turn, as a null move does. Returns `None`, and changes nothing, when in check.
    #[inline]
    pub fn make_null(&mut self) -> Option<Undo> {
        if self.is_check() {
            return None;
        }
        let before = self.state;
        self.pass_turn();
        if self.is_fairy() {
            self.find_fairy_checks_and_pins();
        }
        Some(Undo { before, played: None })
    }

    /// Takes back the last move or null move, given what making it returned.
    #[inline(always)]
    pub fn unmake(&mut self, undo: &Undo) {
        match undo.played {
            Some((chess_move, changes)) if chess_move.only_shifts() => {
                self.shift(changes.lifted.0, chess_move.to(), chess_move.from());
            }
            Some((_, changes)) => {
                self.lift::<false>(changes.landed);
                if let Some(placed) = changes.also_landed {
                    self.lift::<false>(placed);
                }
                self.land::<false>(changes.lifted);
                if let Some(placed) = changes.also_lifted {
                    self.land::<false>(placed);
                }
            }
            None => {}
        }
        self.side_to_move = !self.side_to_move;
        self.state = undo.before;
    }

    /// The position after a legal move, leaving this one as it is.
    #[must_use]
    pub fn after(&self, chess_move: Move) -> Self {
        let mut next = self.clone();
        next.make(chess_move);
        next
    }

    /// The key after a move, unless the move changes a right or is special. It is known before the
    /// move is made, in time to prefetch from a hash table.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, chess_move: Move) -> u64 {
        let (mover, to) = (self.mover(chess_move), chess_move.to());
        self.key()
            ^ zobrist::black_to_move()
            ^ zobrist::piece(mover, chess_move.from())
            ^ zobrist::piece(mover, to)
            ^ self.piece_at(to).map_or(0, |captured| zobrist::piece(captured, to))
    }

    /// Most moves do no more than this, which touches each bitboard once.
    #[inline(always)]
    fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        self.squares[from.index()] = None;
        self.squares[to.index()] = Some(piece);
        self.toggle(piece, Bitboard::from(from) | to);
    }

    #[inline(always)]
    fn lift<const UPDATE_KEYS: bool>(&mut self, (piece, square): Placed) {
        self.squares[square.index()] = None;
        self.toggle(piece, square.into());
        if UPDATE_KEYS {
            self.toggle_keys(piece, zobrist::piece(piece, square));
        }
    }

    #[inline(always)]
    pub(super) fn land<const UPDATE_KEYS: bool>(&mut self, (piece, square): Placed) {
        self.squares[square.index()] = Some(piece);
        self.toggle(piece, square.into());
        if UPDATE_KEYS {
            self.toggle_keys(piece, zobrist::piece(piece, square));
        }
    }

    #[inline(always)]
    fn pass_turn(&mut self) {
        let state = &mut self.state;
        state.key ^= zobrist::black_to_move() ^ zobrist::en_passant(state.en_passant.take());
        state.skipped_square = None;
        state.halfmove_clock = state.halfmove_clock.saturating_add(1);
        let finished_moves = u32::from(self.side_to_move == Color::Black);
        state.fullmove_number = state.fullmove_number.saturating_add(finished_moves);
        self.side_to_move = !self.side_to_move;
        self.find_checks_and_pins();
    }

    /// Records that the waiting side's pawn has just jumped over `skipped`.
    #[inline]
    pub(super) fn note_double_push(&mut self, skipped: Square) {
        self.state.skipped_square = Some(skipped);
        let mut captures = self.en_passant_captures(skipped);
        if captures.any(|capture| self.keeps_king_safe(capture)) {
            self.state.en_passant = Some(skipped);
            self.state.key ^= zobrist::en_passant(Some(skipped));
        }
    }
}
