//! King and pawn against king, solved by working back from promotion.
//!
//! The opposition, the key squares and the rule of the square all follow from this one table.

use once_cell::sync::Lazy;

use crate::movegen::{Bitboard, Color, Rank, Square, attacks};

/// For each square of the white king, the squares on which the black king loses.
type Losses = [Bitboard; 64];

/// The results with the pawn on one square.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Results {
    white_to_move: Losses,
    black_to_move: Losses,
}

/// By the pawn's square. Taking all the black king's squares at once, it is solved in no time.
static TABLE: Lazy<Vec<Results>> = Lazy::new(|| {
    let nothing = [Bitboard::EMPTY; 64];
    let mut table = vec![Results { white_to_move: nothing, black_to_move: nothing }; 64];
    let pawn_squares = !(Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth));
    // A pawn's moves lead only to results that are known already.
    for pawn in pawn_squares.into_iter().collect::<Vec<_>>().into_iter().rev() {
        loop {
            let before = table[pawn.index()];
            for king in !Bitboard::from(pawn) {
                let white_to_move = after_white_moves(&table, pawn, king);
                let results = &mut table[pawn.index()];
                results.white_to_move[king.index()] = white_to_move;
                results.black_to_move[king.index()] = after_black_moves(white_to_move, pawn, king);
            }
            if table[pawn.index()] == before {
                break;
            }
        }
    }
    table
});

/// Whether White, who has the pawn, wins.
pub fn wins(king: Square, pawn: Square, black_king: Square, white_to_move: bool) -> bool {
    let results = &TABLE[pawn.index()];
    let losses = if white_to_move { &results.white_to_move } else { &results.black_to_move };
    losses[king.index()].contains(black_king)
}

/// White needs one move that wins.
fn after_white_moves(table: &[Results], pawn: Square, king: Square) -> Bitboard {
    let after = |pawn: Square, king: Square| table[pawn.index()].black_to_move[king.index()];
    let mut losses = Bitboard::EMPTY;
    for step in attacks::king(king) {
        losses |= after(pawn, step);
    }
    let ahead = Bitboard::from(pawn).forward(Color::White) & !Bitboard::from(king);
    for push in ahead {
        if push.rank() == Rank::Eighth {
            // Where a queen would stalemate, a rook or a waiting move wins.
            let is_guarded = attacks::king(king).contains(push);
            losses |= if is_guarded { !ahead } else { !(attacks::king(push) | push) };
        }
        losses |= after(push, king);
        for jump in ahead.forward(Color::White) & Bitboard::rank(Rank::Fourth) {
            losses |= after(jump, king) & !ahead;
        }
    }
    losses & free_squares(pawn, king) & !attacks::pawn(Color::White, pawn)
}

/// Black loses if there is a move, and every move loses. Taking the pawn never does.
fn after_black_moves(losses: Bitboard, pawn: Square, king: Square) -> Bitboard {
    let safe = !(attacks::king(king) | attacks::pawn(Color::White, pawn));
    free_squares(pawn, king) & neighbours(safe) & !neighbours(safe & !losses)
}

fn free_squares(pawn: Square, king: Square) -> Bitboard {
    !(attacks::king(king) | king | pawn)
}

/// The squares from which a king can step to any of `squares`.
fn neighbours(squares: Bitboard) -> Bitboard {
    let beside = squares.east() | squares.west();
    beside | (beside | squares).forward(Color::White) | (beside | squares).forward(Color::Black)
}
