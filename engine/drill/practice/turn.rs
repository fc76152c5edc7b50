//! One position of a sitting, as it stands on the board.

use lucena::game::Game;
use lucena::internals::drill::{Attempt, Card, Seconds};
use lucena::movegen::{Color, Move, Position};

use crate::drill::list::when;
use crate::drill::now;
use crate::terminal::lesson::{Lesson, lay_out};

pub struct Turn {
    /// The card's number in the deck.
    pub number: usize,
    /// How many are still to be asked, with this one.
    left: usize,
    pub attempt: Attempt,
    /// The game up to the exercise.
    prelude: Game,
    /// That, the moves made since, and then the line that is being talked about.
    pub board: Game,
    /// The plies of the board that lead up to that line.
    pub focus: usize,
    pub bottom: Color,
    pub hint: Option<Move>,
    /// Whether the first answer was right, and when the card is due again.
    pub score: Option<(bool, Seconds)>,
    /// Whether the answer is out.
    pub is_over: bool,
}

impl Turn {
    pub fn new(number: usize, card: &Card, left: usize) -> Self {
        let prelude = Game::from_pgn(&card.exercise.prelude());
        Self {
            number,
            left,
            attempt: Attempt::new(card.exercise.clone()),
            board: prelude.clone(),
            focus: prelude.plies().len(),
            prelude,
            bottom: card.exercise.position.side_to_move(),
            hint: None,
            score: None,
            is_over: false,
        }
    }

    pub fn status(&self) -> String {
        match self.score.filter(|_| self.is_over) {
            Some((true, due)) => format!("Solved. Again {}.", when(due, now())),
            Some((false, _)) => "Missed. It comes back soon.".to_owned(),
            None => format!("Position {}, {} to go.", self.number, self.left),
        }
    }

    /// The position in which a move is wanted.
    pub fn asked(&self) -> Position {
        let made = self.attempt.made().iter();
        made.fold(self.attempt.exercise().position.clone(), |before, &each| before.after(each))
    }

    /// Whether the board goes on past the position that is asked.
    pub fn shows_a_line(&self) -> bool {
        self.board.plies().len() > self.focus
    }

    /// Puts a line on the board, after the moves that have been made.
    pub fn show(&mut self, line: &[Move]) {
        let (lead, made) = (self.prelude.plies().len(), self.attempt.made());
        self.board = lay_out(&self.prelude, lead, &[made, line].concat());
        (self.focus, self.hint) = ((lead + made.len()).min(self.board.plies().len()), None);
    }

    /// Puts the error of the game on the board, with its punishment.
    pub fn show_error(&mut self) -> String {
        let Lesson { words, line } = self.error(true);
        self.focus = self.prelude.plies().len();
        self.board = lay_out(&self.prelude, self.focus, &line);
        self.hint = line.first().copied();
        words
    }

    pub fn error(&self, with_punishment: bool) -> Lesson {
        let asked = self.attempt.exercise();
        let punishment = if with_punishment { &asked.punishment[..] } else { &[] };
        Lesson::error(&asked.position, asked.played, asked.judgement, &asked.reason, punishment)
    }
}
