//! Static exchange evaluation: what a move wins if both sides keep capturing on its square, each
//! with its cheapest piece, and each free to stop.

use super::fairy;
use crate::movegen::exchange::VALUES;
use crate::movegen::{Bitboard, Move, PieceKind, Position, attacks};

#[inline(always)]
fn value(kind: PieceKind) -> i32 {
    VALUES[kind.index()]
}

/// The material that a move wins before any reply.
#[inline(always)]
pub fn material_gain(position: &Position, chess_move: Move) -> i32 {
    if position.is_fairy() {
        return fairy::material_gain(position, chess_move);
    }
    let victim =
        position.piece_at(chess_move.captured_square()).filter(|_| chess_move.is_capture());
    victim.map_or(0, |victim| value(victim.kind()))
        + chess_move.promotion().map_or(0, |kind| value(kind) - value(PieceKind::Pawn))
}

/// Whether the exchange that a move starts wins at least `threshold`. Pins are not considered.
#[inline(always)]
pub fn wins_at_least(position: &Position, chess_move: Move, threshold: i32) -> bool {
    if position.is_fairy() {
        return fairy::wins_at_least(position, chess_move, threshold);
    }
    // How far the side that captured last is above what it needs.
    let mut surplus = material_gain(position, chess_move) - threshold;
    if surplus < 0 || chess_move.is_castling() {
        return surplus >= 0;
    }
    surplus -= value(chess_move.promotion().unwrap_or(position.mover(chess_move).kind()));
    if surplus >= 0 {
        return true;
    }

    let square = chess_move.to();
    let mut occupied =
        (position.occupied() ^ chess_move.from()) & !Bitboard::from(chess_move.captured_square());
    let mut attackers = position.orthodox_attackers(square, occupied);
    // The side that is short of its aim, and must capture to reach it.
    let mut side = !position.side_to_move();
    loop {
        attackers &= occupied;
        let ours = attackers & position.by_color(side);
        let cheapest = PieceKind::ALL
            .into_iter()
            .find_map(|kind| Some((kind, (ours & position.by_kind(kind)).first()?)));
        let Some((kind, from)) = cheapest else { break };
        if kind == PieceKind::King && (attackers & position.by_color(!side)).any() {
            break;
        }
        side = !side;
        surplus = -surplus - 1 - value(kind);
        if surplus >= 0 {
            break;
        }
        // The capturer may have uncovered a slider behind it.
        occupied ^= from;
        attackers |= (attacks::bishop(square, occupied) & position.diagonal_sliders())
            | (attacks::rook(square, occupied) & position.straight_sliders());
    }
    side != position.side_to_move()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_come_to_what_counting_the_pieces_gives() {
        for (fen, text, gain) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", 100 - 520),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100 - 520),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 100),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7b8q", -100),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w - -", "c3d5", -330),
        ] {
            let position: Position = fen.parse().unwrap();
            let chess_move = position.parse_uci(text).unwrap();
            assert!(wins_at_least(&position, chess_move, gain), "{fen}");
            assert!(!wins_at_least(&position, chess_move, gain + 1), "{fen}");
        }
    }
}
