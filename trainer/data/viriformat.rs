//! Viriformat: whole games with a score for each move, in a form that other trainers read too.
//!
//! A game is a board of 32 bytes, then four bytes for each move and its score, then four zeros.

use anyhow::{Context, Result, bail, ensure};
use lucena::internals::Setup;
use lucena::movegen::{Bitboard, Color, Move, Piece, PieceKind, Position, Square, Variant};

use super::{GameResult, MOST_PIECES, ScoredGame};

const BOARD_BYTES: usize = 32;
const TERMINATOR: [u8; 4] = [0; 4];
/// The piece code of a rook that may still castle.
const UNMOVED_ROOK: u8 = 6;
const NO_EN_PASSANT: u8 = 64;

/// Appends a game to `bytes`.
pub fn encode(game: &ScoredGame, bytes: &mut Vec<u8>) -> Result<()> {
    let start = &game.start;
    ensure!(start.occupied().count() <= MOST_PIECES, "viriformat holds at most 32 pieces: {start}");
    let mut pieces = 0_u128;
    for (index, (square, piece)) in start.placement().enumerate() {
        let may_castle = start.castling_rooks().contains(square);
        let kind = if may_castle { UNMOVED_ROOK } else { piece.kind() as u8 };
        pieces |= u128::from(kind | (piece.color() as u8) << 3) << (4 * index);
    }
    let en_passant = start.en_passant().map_or(NO_EN_PASSANT, |square| square.index() as u8);

    bytes.extend(start.occupied().0.to_le_bytes());
    bytes.extend(pieces.to_le_bytes());
    bytes.push(en_passant | (start.side_to_move() as u8) << 7);
    bytes.push(start.halfmove_clock().try_into().unwrap_or(u8::MAX));
    bytes.extend(start.fullmove_number().try_into().unwrap_or(u16::MAX).to_le_bytes());
    bytes.extend([0, 0, game.result as u8, 0]);
    for &(chess_move, score) in &game.moves {
        bytes.extend(encode_move(chess_move).to_le_bytes());
        bytes.extend(score.to_le_bytes());
    }
    bytes.extend(TERMINATOR);
    Ok(())
}

fn encode_move(chess_move: Move) -> u16 {
    let (kind, promotion) = match chess_move.promotion() {
        Some(piece) => (3, piece as u16 - PieceKind::Knight as u16),
        None if chess_move.is_castling() => (2, 0),
        None => (u16::from(chess_move.is_en_passant()), 0),
    };
    chess_move.from().index() as u16
        | (chess_move.to().index() as u16) << 6
        | promotion << 12
        | kind << 14
}

/// The length of the first game in `bytes`, or `None` if they end before it does.
pub fn game_length(bytes: &[u8]) -> Option<usize> {
    let (entries, _) = bytes.get(BOARD_BYTES..)?.as_chunks::<4>();
    let moves = entries.iter().position(|&entry| entry == TERMINATOR)?;
    Some(BOARD_BYTES + 4 * (moves + 1))
}

/// Reads one whole game, and checks that its moves are legal.
pub fn decode(game: &[u8]) -> Result<ScoredGame> {
    let (board, entries) =
        game.split_first_chunk::<BOARD_BYTES>().context("the board is cut off")?;
    let result = match board[30] {
        0 => GameResult::BlackWins,
        1 => GameResult::Draw,
        2 => GameResult::WhiteWins,
        other => bail!("{other} is not a result"),
    };
    let start = decode_board(board)?;

    let mut position = start.clone();
    let mut moves = Vec::with_capacity(entries.len() / 4);
    for &[low, high, score_low, score_high] in
        entries.as_chunks().0.iter().take_while(|&&entry| entry != TERMINATOR)
    {
        let chess_move = decode_move(&position, u16::from_le_bytes([low, high]))
            .with_context(|| format!("move {} is illegal in {position}", moves.len() + 1))?;
        position.make(chess_move);
        moves.push((chess_move, i16::from_le_bytes([score_low, score_high])));
    }
    Ok(ScoredGame { start, moves, result })
}

fn decode_board(board: &[u8; BOARD_BYTES]) -> Result<Position> {
    let occupied = Bitboard(u64::from_le_bytes(board[..8].try_into()?));
    ensure!(occupied.count() <= MOST_PIECES, "the board has more than 32 pieces");
    // Chess960's castling includes the standard kind, and the format does not tell them apart.
    let mut setup = Setup::empty(Variant::CHESS960);
    for (index, square) in occupied.into_iter().enumerate() {
        let code = board[8 + index / 2] >> (4 * (index % 2)) & 15;
        let kind = if code & 7 == UNMOVED_ROOK {
            setup.castling_rooks |= square;
            PieceKind::Rook
        } else {
            *PieceKind::ALL.get(usize::from(code & 7)).context("7 is not a kind of piece")?
        };
        setup.squares[square.index()] = Some(Piece::new(Color::ALL[usize::from(code >> 3)], kind));
    }
    setup.side_to_move = Color::ALL[usize::from(board[24] >> 7)];
    setup.skipped_square = Square::from_index(usize::from(board[24] & 127));
    setup.halfmove_clock = board[25].into();
    setup.fullmove_number = u16::from_le_bytes([board[26], board[27]]).into();
    Ok(setup.into_position()?)
}

fn decode_move(position: &Position, bits: u16) -> Option<Move> {
    let square = |shift: u16| Square::from_index(usize::from(bits >> shift & 63));
    let promotion = (bits >> 14 == 3).then(|| PieceKind::ALL[usize::from(bits >> 12 & 3) + 1]);
    position.find_move(square(0)?, square(6)?, promotion)
}
