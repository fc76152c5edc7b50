//! What draws a person to a move before any calculation: the maxims that beginners are taught, and
//! the appeal of moves that force matters. All values are raw units, of about 200 to a pawn.

use crate::movegen::{Bitboard, File, History, Move, PieceKind, Position, Rank, Rules, Square};

const CASTLING: i32 = 190;
/// Stepping with the king, or with a rook, that could still have castled.
const KING_FORFEITS_CASTLING: i32 = -330;
const ROOK_FORFEITS_CASTLING: i32 = -90;
/// Any other step of the king, with the queens on.
const KING_STEP: i32 = -40;
/// Allowing a check that drives the king from its place before it has castled.
const EXPOSING_THE_KING: i32 = -130;

const DEVELOPING: i32 = 60;
/// Developing a piece that stands between the king and the nearer rook.
const CLEARING_THE_WAY: i32 = 35;
const KNIGHT_ON_THE_RIM: i32 = -60;
const CENTRE_PAWN: i32 = 70;
/// A move of a pawn on the f-, g- or h-file, or of the queen, while pieces are still at home.
const WING_PAWN_TOO_SOON: i32 = -35;
const QUEEN_TOO_SOON: i32 = -25;

const RETREAT: i32 = -35;
const GOING_STRAIGHT_BACK: i32 = -70;

const CAPTURE: i32 = 70;
const RECAPTURE: i32 = 80;
const CHECK: i32 = 40;
const ATTACKING_A_BIGGER_PIECE: i32 = 40;
const UNDERPROMOTION: i32 = -300;

/// How much a legal move appeals at the end of `history`.
pub fn appeal(history: &History, chess_move: Move) -> i32 {
    let position = history.position();
    king_safety(position, chess_move)
        + if exposes_king(position, chess_move) { EXPOSING_THE_KING } else { 0 }
        + development(position, chess_move)
        + direction(history, chess_move)
        + force(history, chess_move)
}

/// The move made so many plies ago, where 1 is the opponent's last.
pub fn earlier_move(history: &History, plies: usize) -> Option<Move> {
    history.plies().iter().nth_back(plies - 1)?.chess_move()
}

fn king_safety(position: &Position, chess_move: Move) -> i32 {
    let us = position.side_to_move();
    let rooks = position.castling_rooks() & position.by_color(us);
    let is_dangerous = position.pieces(!us, PieceKind::Queen).any();
    match position.mover(chess_move).kind() {
        _ if position.variant().rules() == Rules::KingOfTheHill => 0,
        _ if chess_move.is_castling() => CASTLING,
        PieceKind::King if rooks.any() => KING_FORFEITS_CASTLING / if is_dangerous { 1 } else { 2 },
        PieceKind::King if is_dangerous => KING_STEP,
        _ if rooks.contains(chess_move.from()) => ROOK_FORFEITS_CASTLING,
        _ => 0,
    }
}

fn exposes_king(position: &Position, chess_move: Move) -> bool {
    let (us, after) = (position.side_to_move(), position.after(chess_move));
    let drives_king = |check: Move| {
        after.gives_check(check)
            && after.static_exchange(check) >= 0
            && after.after(check).legal_moves().iter().all(|reply| reply.from() == after.king(us))
    };
    (after.castling_rooks() & after.by_color(us)).any()
        && after.legal_moves().into_iter().any(drives_king)
}

fn development(position: &Position, chess_move: Move) -> i32 {
    let (us, from, to) = (position.side_to_move(), chess_move.from(), chess_move.to());
    let minors = position.pieces(us, PieceKind::Knight) | position.pieces(us, PieceKind::Bishop);
    let at_home = minors & Bitboard::rank(Rank::First.relative_to(us));
    // With the queens off, a piece on the first rank has most likely been out already.
    if at_home.is_empty()
        || position.by_kind(PieceKind::Queen).is_empty()
        || chess_move.is_capture()
    {
        return 0;
    }
    let kind = position.mover(chess_move).kind();
    match (kind, from.file()) {
        (PieceKind::Knight, _) if matches!(to.file(), File::A | File::H) => KNIGHT_ON_THE_RIM,
        _ if at_home.contains(from) => {
            let is_in_the_way = from.file().index() > position.king(us).file().index();
            DEVELOPING + if is_in_the_way { CLEARING_THE_WAY } else { 0 }
        }
        (PieceKind::Pawn, File::D | File::E) if from.relative_to(us).rank() == Rank::Second => {
            CENTRE_PAWN
        }
        (PieceKind::Pawn, File::F | File::G | File::H) => WING_PAWN_TOO_SOON,
        (PieceKind::Queen, _) if at_home.has_several() => QUEEN_TOO_SOON,
        _ => 0,
    }
}

fn direction(history: &History, chess_move: Move) -> i32 {
    let us = history.position().side_to_move();
    let height = |square: Square| square.relative_to(us).rank().index();
    let (from, to) = (chess_move.from(), chess_move.to());
    if chess_move.is_capture() {
        0
    } else if earlier_move(history, 2).is_some_and(|last| (last.to(), last.from()) == (from, to)) {
        GOING_STRAIGHT_BACK
    } else if height(to) < height(from) {
        RETREAT
    } else {
        0
    }
}

fn force(history: &History, chess_move: Move) -> i32 {
    let (position, to) = (history.position(), chess_move.to());
    let after = position.after(chess_move);
    // A bishop is no bigger than a knight.
    let size = |kind: PieceKind| if kind == PieceKind::Knight { PieceKind::Bishop } else { kind };
    let own_size = size(position.mover(chess_move).kind());
    let attacks_bigger = after.placement().any(|(square, piece)| {
        piece.color() == after.side_to_move()
            && piece.kind() != PieceKind::King
            && size(piece.kind()) > own_size
            && after.attackers(square, after.occupied()).contains(to)
    });
    let is_recapture =
        earlier_move(history, 1).is_some_and(|last| last.is_capture() && last.to() == to);
    [
        (chess_move.is_capture(), CAPTURE),
        (is_recapture, RECAPTURE),
        (after.is_check(), CHECK),
        (attacks_bigger, ATTACKING_A_BIGGER_PIECE),
        (chess_move.promotion().is_some_and(|kind| kind != PieceKind::Queen), UNDERPROMOTION),
    ]
    .into_iter()
    .filter_map(|(holds, value)| holds.then_some(value))
    .sum()
}
