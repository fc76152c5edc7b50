//! The commands that ask the engine's opinion of the position.

use lucena::game::{Outcome, Refusal};

use super::Session;

impl Session {
    pub(super) fn suggest(&mut self) {
        match self.adviser.hint(self.game.history()).filter(|_| self.game.outcome().is_none()) {
            Some((hint, words)) => {
                self.hint = Some(hint);
                self.remark(words);
            }
            None => self.record(Err(Refusal::GameOver)),
        }
    }

    /// A game that was resigned or lost on time still has a position to ask about.
    pub(super) fn evaluate(&mut self) {
        let history = self.focus_history();
        match Outcome::on_board(&history) {
            Some(outcome) => self.remark(format!("{outcome}.")),
            None => self.remark(self.adviser.evaluation(&history)),
        }
    }

    pub(super) fn show_threat(&mut self) {
        let history = self.focus_history();
        if Outcome::on_board(&history).is_some() {
            return self.record(Err(Refusal::GameOver));
        }
        let (threat, words) = self.adviser.threat(&history);
        self.hint = threat;
        self.remark(words);
    }
}
