//! How a position is put to the other program.

use lucena::movegen::{Bitboard, Color, Move, Position, Rank};

use crate::perft::position::Line;

/// A position, and the moves that the program is to play from it.
#[derive(Clone)]
pub struct Path {
    pub start: Position,
    /// Each with the program's own spelling, which for castling may not be ours.
    pub moves: Vec<(Move, String)>,
    pub end: Position,
}

impl Path {
    pub fn new(start: Position) -> Self {
        Self { end: start.clone(), start, moves: Vec::new() }
    }

    pub fn push(&mut self, chess_move: Move, spelling: String) {
        self.end.make(chess_move);
        self.moves.push((chess_move, spelling));
    }

    /// The path to the same position that keeps only its last `count` moves.
    pub fn tail(&self, count: usize) -> Self {
        let (dropped, kept) = self.moves.split_at(self.moves.len() - count);
        let start = dropped.iter().fold(self.start.clone(), |at, &(played, _)| at.after(played));
        Self { start, moves: kept.to_vec(), end: self.end.clone() }
    }

    pub fn spelled_moves(&self) -> String {
        self.moves.iter().map(|(_, spelling)| spelling.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub fn uci_command(&self) -> String {
        let keyword = if self.moves.is_empty() { "" } else { " moves " };
        format!("position fen {}{keyword}{}", full_fen(&self.start), self.spelled_moves())
    }
}

impl From<&Line> for Path {
    fn from(line: &Line) -> Self {
        let mut path = Self::new(line.start.clone());
        for &chess_move in &line.moves {
            path.push(chess_move, line.start.uci(chess_move));
        }
        path
    }
}

/// FEN that names the square behind every double push. If it were left out where the capture is
/// illegal, a generator that allows the capture would fail only after moves, and we would blame
/// its make. Chess960 castling is named by file, which more programs read than X-FEN.
pub fn full_fen(position: &Position) -> String {
    let mut fields: Vec<String> = position.to_string().split(' ').map(str::to_owned).collect();
    if position.variant().is_chess960() && position.castling_rooks().any() {
        let files = |color| {
            let rooks = position.castling_rooks() & Bitboard::rank(Rank::First.relative_to(color));
            let outer_first = [rooks.last(), rooks.first().filter(|_| rooks.has_several())];
            outer_first.into_iter().flatten().map(|rook| rook.file().to_char()).collect::<String>()
        };
        fields[2] = files(Color::White).to_ascii_uppercase() + &files(Color::Black);
    }
    if let Some(square) = position.skipped_square() {
        fields[3] = square.to_string();
    }
    fields.join(" ")
}
