//! Move numbers, which show where a game begins and whether a move is missing.

use crate::game::pgn::lexer::Number;
use crate::game::pgn::{Flaw, Problem, Tags};
use crate::movegen::{Color, Position};

impl Number {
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
}

impl Numbering {
    /// A game without tags that begins at a later number may be the rest of another.
    pub fn of_game(tags: &Tags) -> Self {
        Self { offset: tags.0.is_empty().then_some(0) }
    }

    /// Whether this is the number of the move that is to be made, whichever side's it is.
    pub fn expects(self, number: Number, position: &Position) -> bool {
        lead(number, position) == self.offset.unwrap_or(0)
    }

    /// Checks the number before a move. Later numbers are expected to run on from it.
    pub fn follow(
        &mut self,
        number: Number,
        position: &Position,
        is_first_move: bool,
    ) -> Result<Option<Flaw>, Problem> {
        let (side, is_expected) = (position.side_to_move(), self.expects(number, position));
        let is_for_other_side = match side {
            Color::White => number.dots >= 3,
            // People also write `1. e4 1. e5`, and begin a puzzle for Black with `1. Kd7`.
            Color::Black => number.dots < 2 && !is_expected && !is_first_move,
        };
        if is_for_other_side {
            return Err(Problem::WrongSide { number: number.value, side });
        }
        let had_numbers = self.offset.replace(lead(number, position)).is_some();
        Ok((had_numbers && !is_expected).then_some(Flaw::Number(number.value)))
    }
}

fn lead(number: Number, position: &Position) -> i64 {
    i64::from(number.value) - i64::from(position.fullmove_number())
}
