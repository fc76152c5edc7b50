//! An exercise as a game of PGN, which is a chapter of a Lichess study.

use super::Exercise;
use crate::game::pgn::Record;
use crate::movegen::Color;

impl Exercise {
    /// Its main line is the solution, up to its point. The error is a variation, with its reason.
    pub fn to_pgn(&self) -> Record {
        let (solution, rest) = self.better.split_at(self.point);
        let record = Record::new(self.position.clone(), solution.iter().copied());
        let mut record = record.expect("the moves are legal");
        self.tags.iter().for_each(|(name, value)| record.tags.set(name, value));
        let [white, black] = Color::ALL.map(|color| self.player(color));
        let (number, solver) = (self.position.fullmove_number(), self.position.side_to_move());
        record.tags.set("ChapterName", format!("{white} - {black}, move {number}"));
        record.tags.set("Orientation", solver.to_string().to_lowercase());
        record.spell_for_lichess();

        record.add_variation(0, &[&[self.played], &self.punishment[..]].concat());
        let onward = (!rest.is_empty()).then(|| record.end().san_line(rest));
        let moves = record.moves_mut();
        let error = &mut moves[0].variations[0].moves[0].notes;
        error.nags.push(self.judgement.nag());
        error.comments.push(format!("Played in the game. {}", self.reason));
        let last = &mut moves[self.point - 1].notes;
        last.comments.extend(onward.map(|line| format!("Then comes {line}.")));
        record
    }
}
