//! Move numbers, which show where a game begins and whether a move is missing.

use crate::game::pgn::lexer::MoveNumber;
use crate::game::pgn::parser::Parser;
use crate::game::pgn::{Flaw, Problem, Tags};
use crate::movegen::Color;

impl MoveNumber {
    /// Whether it is `1.`, with which a game begins.
    pub(super) fn is_first(self) -> bool {
        self.value == 1 && self.dots < 2
    }
}

/// How a line's numbers run.
#[derive(Clone, Copy)]
pub struct Numbering {
    /// How far they are ahead of the position's own count, once one has been seen.
    offset: Option<i64>,
    pub is_used: bool,
    /// The number that waits for its move. Without one, it says nothing.
    pub waiting: Option<MoveNumber>,
}

impl Numbering {
    /// A game without tags that begins at a later number may be the rest of another.
    pub fn of_game(tags: &Tags) -> Self {
        Self { offset: tags.0.is_empty().then_some(0), is_used: false, waiting: None }
    }

    /// Whether this is the number of a move, whichever side's it is.
    pub fn expects(&self, number: MoveNumber, fullmove: u32) -> bool {
        i64::from(number.value) - i64::from(fullmove) == self.offset.unwrap_or(0)
    }

    /// Checks the number of the move just played. Later numbers are expected to run on from it.
    pub fn confirm(&mut self, parser: &Parser) -> Result<Option<Flaw>, Problem> {
        let Some(number) = self.waiting.take() else { return Ok(None) };
        let side = !parser.position().side_to_move();
        let fullmove = parser.position().fullmove_number() - u32::from(side == Color::Black);
        let is_expected = self.expects(number, fullmove);
        let is_first = parser.plies() == 1 && (parser.is_main() || number.is_first());
        let is_for_other_side = match side {
            Color::White => number.dots >= 3,
            // People also write `1. e4 1. e5`, and begin a puzzle for Black with `1. Kd7`.
            Color::Black => number.dots < 2 && !is_expected && !is_first,
        };
        if is_for_other_side {
            return Err(Problem::WrongSide { number: number.value, side });
        }
        let had_numbers =
            self.offset.replace(i64::from(number.value) - i64::from(fullmove)).is_some();
        Ok((had_numbers && !is_expected && parser.is_main()).then_some(Flaw::Number(number.value)))
    }
}
