//! What a front end asks of whatever it shows, and what it is told.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use lucena::game::{Event, Game, Opening};
use lucena::internals::text::Line;
use lucena::movegen::{Color, Move, Position};

/// Something to tell the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Event(Event),
    Remark(String),
    Problem(String),
    /// Text that may be long, with a title for it.
    Page(&'static str, String),
    /// The commands. The screen adds its keys.
    Help(&'static str),
    /// The game has come to an opening with another name.
    Opening(Opening),
    /// What to do now that the game is over. It follows the result.
    Afterword(&'static str),
    /// The board was asked for, or has been turned.
    Board,
    /// A review has changed the board. It is to be seen after so many plies, or else at its focus.
    Position(Option<usize>),
    /// What was said before no longer matters.
    Topic,
    /// What the screen says in its status line.
    Heading(String),
    /// Another game has taken the place of the last.
    NewGame,
}

/// What the next line is expected to answer.
pub struct Prompt {
    pub question: String,
    /// The answers, as they can be typed.
    pub choices: Vec<&'static str>,
}

/// One sitting at the board, with no notion of a terminal.
///
/// A front end passes on what is typed, calls [`advance`](Self::advance) as time goes by, and
/// shows the [`Notice`]s that result.
pub trait Sitting {
    /// Takes one line from the player: a move, a command or an answer.
    fn submit(&mut self, line: &str);

    /// Does what needs no input. If it `is_watched`, no faster than the eye can follow.
    fn advance(&mut self, is_watched: bool) -> io::Result<()>;

    /// How long a front end may wait for input before it calls [`advance`](Self::advance).
    fn patience(&self) -> Duration;

    /// Which of the lines that have been read ahead is to be submitted now, if any.
    fn next_due(&self, waiting: &VecDeque<Line>, is_interactive: bool) -> Option<usize>;

    fn take_notices(&mut self) -> Vec<Notice>;

    fn has_quit(&self) -> bool;

    /// The game to show. It may go on past its focus, with a line that is being talked about.
    fn game(&self) -> &Game;

    /// The plies of that game which lead to the position that a move would be played in.
    fn focus(&self) -> usize;

    fn focus_position(&self) -> Position {
        self.game().position_at(self.focus()).unwrap_or_else(|| self.game().position().clone())
    }

    /// The side at the bottom of the board.
    fn bottom(&self) -> Color;

    /// The move last pointed out, until the position changes.
    fn hint(&self) -> Option<Move>;

    /// What to call the player of a side.
    fn name(&self, color: Color) -> String;

    /// How things stand, in a few words.
    fn status(&self) -> String;

    /// The commands that are most wanted now.
    fn buttons(&self) -> &'static [&'static str];

    fn prompt(&self) -> Option<Prompt>;

    /// Whether moves are tries at a position, and not played in a game.
    fn is_reviewing(&self) -> bool;

    /// Whether a person may move.
    fn awaits_person(&self) -> bool;

    /// Whether the engine owes a move or a verdict.
    fn awaits_engine(&self) -> bool;

    /// Whether the engine plays both sides.
    fn is_exhibition(&self) -> bool {
        false
    }

    /// Whether an empty line does something now.
    fn awaits_enter(&self) -> bool {
        false
    }
}
