//! Writing SAN.

use crate::movegen::castling::Wing;
use crate::movegen::fairy::Slot;
use crate::movegen::{Color, Move, PieceKind, Position, Square};

impl Position {
    /// Writes a legal move in strict SAN: `Nbd7`, `exd8=Q+`, `O-O`.
    ///
    /// A move that wins by a variant's rule ends in `#`, as mate does.
    pub fn san(&self, chess_move: Move) -> String {
        let (from, to) = (chess_move.from(), chess_move.to());
        let mut text = String::new();
        if chess_move.is_castling() {
            text += if Wing::towards(from, to) == Wing::King { "O-O" } else { "O-O-O" };
        } else {
            let letter = |slot| self.variant.letter_of(self.side_to_move, slot);
            match self.slot_at(from).filter(|slot| slot.kind != PieceKind::Pawn) {
                Some(slot) => {
                    text.push(letter(slot));
                    self.write_origin(&mut text, slot, from, to);
                }
                None => text.extend(chess_move.is_capture().then(|| from.file().to_char())),
            }
            text.extend(chess_move.is_capture().then_some('x'));
            text.extend([to.file().to_char(), to.rank().to_char()]);
            if let Some(slot) = chess_move.promotion_slot() {
                text.extend(['=', letter(slot)]);
            }
        }
        let after = self.after(chess_move);
        if after.variant_winner().is_some() || after.is_checkmate() {
            text.push('#');
        } else if after.is_check() {
            text.push('+');
        }
        text
    }

    /// Writes a line of legal moves in SAN with their numbers: `12... Nf6 13. e5 Nd5`.
    pub fn san_line(&self, moves: &[Move]) -> String {
        let mut position = self.clone();
        let mut words = Vec::new();
        for &chess_move in moves {
            if words.is_empty() || position.side_to_move() == Color::White {
                words.push(position.move_number());
            }
            words.push(position.san(chess_move));
            position.make(chess_move);
        }
        words.join(" ")
    }

    /// What stands before the next move in a score sheet: `12.` for White, `12...` for Black.
    pub fn move_number(&self) -> String {
        format!("{}{}", self.fullmove_number(), [".", "..."][self.side_to_move().index()])
    }

    /// Writes as little of `from` as tells this piece from the others that can legally reach `to`.
    fn write_origin(&self, text: &mut String, slot: Slot, from: Square, to: Square) {
        let rivals = || {
            let others = (self.origins(slot, to) - from).into_iter();
            others.filter(|&other| self.legal_move(slot.kind, other, to, None).is_some())
        };
        let shares_file = rivals().any(|rival| rival.file() == from.file());
        let shares_rank = rivals().any(|rival| rival.rank() == from.rank());
        if rivals().next().is_some() && (shares_rank || !shares_file) {
            text.push(from.file().to_char());
        }
        if shares_file {
            text.push(from.rank().to_char());
        }
    }
}
