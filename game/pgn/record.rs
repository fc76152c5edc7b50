//! A game as PGN has it: tags, and a tree of annotated moves.

use super::{IllegalMove, Notes, Tags};
use crate::game::Outcome;
use crate::movegen::{History, Move, Position, Variant};

/// One game of a PGN file. Every move in it is legal. It displays as PGN, ending in a blank line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The tags. The writer corrects `FEN` and `Variant` if they contradict the moves' start.
    pub tags: Tags,
    pub(super) start: Position,
    pub(super) end: Position,
    pub(super) line: Line,
}

/// The main line of a game, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What stands before the first move.
    pub introduction: Notes,
    /// The moves.
    pub moves: Vec<Node>,
    /// The comments after a variation's closing bracket.
    pub afterword: Vec<String>,
}

/// A move of a [`Line`], with all that is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The move, or `None` for a null move.
    pub chess_move: Option<Move>,
    /// The glyphs and comments that follow it.
    pub notes: Notes,
    /// Lines that could have been played in its place.
    pub variations: Vec<Line>,
}

impl Node {
    pub(super) fn new(chess_move: Option<Move>) -> Self {
        Self { chess_move, notes: Notes::default(), variations: Vec::new() }
    }

    /// Plays the move on a history that has reached the position before it.
    pub fn play(&self, history: &mut History) {
        match self.chess_move {
            Some(chess_move) => Some(history.push(chess_move)),
            None => history.push_null(),
        };
    }
}

impl Record {
    /// A game of these moves. It has the seven required tags, and the result if the board shows one.
    ///
    /// ```
    /// use lucena::game::pgn::Record;
    /// use lucena::movegen::Position;
    ///
    /// let start: Position = "7k/8/6K1/8/8/8/8/1R6 w - - 0 1".parse()?;
    /// let mate = start.parse_move("Rb8")?;
    /// let mut record = Record::new(start.clone(), [mate])?;
    /// record.tags.set("White", "Ada");
    /// assert_eq!(record.tags.get("FEN"), Some("7k/8/6K1/8/8/8/8/1R6 w - - 0 1"));
    /// assert!(record.to_string().ends_with("1. Rb8# 1-0\n\n"));
    ///
    /// assert_eq!(Record::new(start, [mate, mate]).unwrap_err().ply, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        start: Position,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, IllegalMove> {
        let (mut history, mut line) = (History::new(start.clone()), Line::default());
        for (ply, chess_move) in moves.into_iter().enumerate() {
            if !history.position().is_legal(chess_move) {
                return Err(IllegalMove { ply });
            }
            history.push(chess_move);
            line.moves.push(Node::new(Some(chess_move)));
        }
        let mut tags = Tags::roster();
        tags.set("Result", Outcome::on_board(&history).map_or("*", Outcome::result));
        tags.describe(&start);
        Ok(Self { tags, start, end: history.position().clone(), line })
    }

    /// Spells the `Variant` tag as Lichess reads it. The usual spelling is that of Cute Chess, and
    /// neither of them knows the other's.
    ///
    /// ```
    /// use lucena::game::pgn::Record;
    /// use lucena::movegen::{Position, Variant};
    ///
    /// let mut record = Record::new(Position::start(Variant::THREE_CHECK), [])?;
    /// assert!(record.to_string().contains("[Variant \"3check\"]"));
    /// record.spell_for_lichess();
    /// assert!(record.to_string().contains("[Variant \"Three-check\"]"));
    /// # Ok::<(), lucena::game::pgn::IllegalMove>(())
    /// ```
    pub fn spell_for_lichess(&mut self) {
        let name = match self.start.variant() {
            Variant::CHESS960 => "Chess960",
            Variant::THREE_CHECK => "Three-check",
            Variant::KING_OF_THE_HILL => "King of the Hill",
            _ => return,
        };
        self.tags.describe(&self.start);
        self.tags.set("Variant", name);
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position at the end of the main line.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The moves that were played.
    pub fn main_line(&self) -> &Line {
        &self.line
    }

    /// The `Result` tag, or `*`. The reader fills in a missing one from the end of the moves.
    pub fn result(&self) -> &str {
        self.tags.get("Result").unwrap_or("*")
    }

    /// The notes on a move of the main line, counted from 0.
    pub fn notes_mut(&mut self, ply: usize) -> Option<&mut Notes> {
        self.line.moves.get_mut(ply).map(|node| &mut node.notes)
    }

    /// The main line's moves, to annotate. The caller keeps every move in them legal.
    pub(crate) fn moves_mut(&mut self) -> &mut [Node] {
        &mut self.line.moves
    }

    /// Adds an alternative to a move of the main line.
    ///
    /// Returns `false`, and changes nothing, if there is no such ply or a move is illegal.
    pub fn add_variation(&mut self, ply: usize, moves: &[Move]) -> bool {
        let Some((before, [node, ..])) = self.line.moves.split_at_mut_checked(ply) else {
            return false;
        };
        let mut history = History::new(self.start.clone());
        before.iter().for_each(|earlier| earlier.play(&mut history));
        for &chess_move in moves {
            if !history.position().is_legal(chess_move) {
                return false;
            }
            history.push(chess_move);
        }
        let moves = moves.iter().map(|&chess_move| Node::new(Some(chess_move))).collect();
        node.variations.push(Line { moves, ..Line::default() });
        true
    }
}
