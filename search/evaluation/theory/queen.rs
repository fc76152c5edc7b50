//! The queen against a pawn, a piece or a fortress.

use super::ending::{Ending, Force, distance, file, from_centre, only, rank};
use super::{DRAWISH, KnownWin, Ruling, WON};
use crate::movegen::{Color, File, Rank, Square, attacks};

const APPROACH_WEIGHT: i32 = 60;
const ZIGZAG_WEIGHT: i32 = 10;
const RANK_WEIGHT: i32 = 40;

/// Beating a rook takes up to 31 moves of exact play, so any other win is to be preferred.
const ROOK_RESISTANCE: i32 = 900;

/// About the plies of checks that gain the king one step against a pawn on the seventh.
const ZIGZAG_PLIES: i32 = 7;

/// Against a piece, the win would take no time at all at this height of the slope.
const TOP_OF_SLOPE: i32 = 700;

/// The queen wins by forcing the king in front of its pawn, which gains a move for her own king
/// each time. Against a rook or bishop pawn on the seventh, stalemate spoils that.
pub fn queen_against_pawn(ending: &Ending) -> Ruling {
    let Ending { attacker, defender, .. } = ending;
    let pawn = only(defender.pawns);
    let queening = Square::new(pawn.file(), Rank::First);
    let is_blocked = attacker.queens.contains(queening) || attacker.king == queening;
    let has_stalemate = matches!(pawn.file(), File::A | File::C);
    let is_supported = distance(defender.king, pawn) <= 3 - ending.tempo();
    let queen = only(attacker.queens);
    let is_held_up =
        defender.king == queening || attacks::between(queen, defender.king).contains(pawn);
    // The moves that the pawn still needs once it is the queen's turn.
    let moves =
        rank(pawn) - 2 + i32::from(ending.attacker_to_move || (is_held_up && !has_stalemate));
    let steps = distance(attacker.king, pawn);
    let approach = 7 - steps;
    if is_blocked || moves >= 2 || (moves == 1 && !(has_stalemate && is_supported)) {
        // The queen zigzags closer until the king must block, which is half a step of her own king.
        let zigzag = ZIGZAG_WEIGHT * (7 - distance(queen, pawn));
        let block = if defender.king == queening { APPROACH_WEIGHT / 2 } else { 0 };
        Ruling::Won(KnownWin {
            worth: WON + ending.lead() + RANK_WEIGHT * rank(pawn),
            slope: APPROACH_WEIGHT * approach + zigzag + block,
            plies: steps * if rank(pawn) == 2 { ZIGZAG_PLIES } else { 2 },
        })
    } else {
        Ruling::Unclear(10 * DRAWISH * (approach + 1) / 8)
    }
}

/// Philidor's method: king and queen press the king to the edge, until zugzwang parts it from its
/// piece and a fork picks that up.
pub fn queen_against_piece(ending: &Ending) -> Ruling {
    let Ending { attacker, defender, .. } = ending;
    let (king, own_king, queen) = (defender.king, attacker.king, only(attacker.queens));
    let apart = (file(king) - file(own_king)).abs() + (rank(king) - rank(own_king)).abs();
    // The weights follow a regression on the length of the win against a rook.
    let slope = 40 * from_centre(king)
        + 10 * (21 - apart - distance(king, own_king))
        + 14 * (6 - from_centre(own_king))
        + 6 * (13 - distance(king, queen) - from_centre(queen))
        + 6 * distance(king, only(defender.pieces()));
    let resistance = if defender.force() == Force::Rook { ROOK_RESISTANCE } else { 0 };
    let pawn = RANK_WEIGHT * attacker.pawns.last().map_or(0, rank);
    // The plies that the piece holds out for, on average, at the foot of the slope.
    let longest = match defender.force() {
        _ if attacker.pawns.any() => 0,
        Force::Rook => 72,
        Force::Knight => 38,
        _ => 28,
    };
    let plies = longest * (TOP_OF_SLOPE - slope) / TOP_OF_SLOPE;
    Ruling::Won(KnownWin { worth: WON + ending.lead() - resistance + pawn, slope, plies })
}

/// The fortress that Philidor found: the rook swings between the squares that its pawn guards, and
/// the attacking king never crosses its rank. It holds with a pawn at home, but for a rook pawn,
/// and with a knight pawn anywhere. Checks drive rook and king a move from their posts, which is no
/// breach: only the king's crossing is.
pub fn rook_and_pawn_fortress(ending: &Ending) -> Option<Ruling> {
    let Ending { attacker, defender, .. } = ending;
    let (rook, king) = (only(defender.rooks), defender.king);
    let in_reach = attacks::rook(rook, ending.occupied()) | rook;
    let holds = |pawn: Square| {
        let is_sound = match pawn.file() {
            File::A | File::H => false,
            File::B | File::G => true,
            _ => rank(pawn) == 7,
        };
        is_sound
            && (attacks::pawn(Color::Black, pawn) & in_reach).any()
            && (file(king) - file(pawn)).abs() <= 1
            && (0..=2).contains(&(rank(king) - rank(pawn)))
            && rank(attacker.king) < rank(pawn) - 1
    };
    defender.pawns.into_iter().any(holds).then_some(Ruling::AtMost(DRAWISH))
}
