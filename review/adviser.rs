//! Quick opinions at full strength, whatever the level: hints, evaluations, threats and draws.

use std::sync::Arc;

use super::Assessment;
use super::pieces::balance;
use super::standing::Standing;
use crate::movegen::{Color, History, Move, Position};
use crate::search::{Control, Limits, Outcome, Searcher, Tablebases};

/// Enough for sound advice, and quick enough to be had without a thread.
const ADVICE_NODES: u64 = 100_000;

/// How much of a line is shown, unless it leads to mate or stops in the middle of an exchange.
const LINE_PLIES: usize = 5;

/// Scores from here up are wins that the tablebases prove.
const PROVEN_WIN: i32 = 19_000;

/// Gives advice on a position, in words. Each call makes a search or two, of a fixed small size.
#[derive(Clone, Default)]
pub struct Adviser {
    /// The tablebases that its searches use.
    pub tablebases: Option<Arc<Tablebases>>,
}

impl Adviser {
    /// A new searcher that has the tablebases.
    pub fn searcher(&self) -> Searcher {
        let mut searcher = Searcher::new();
        searcher.set_tablebases(self.tablebases.clone());
        searcher
    }

    fn consider(&self, history: &History) -> Outcome {
        self.searcher().search(history, &Limits::nodes(ADVICE_NODES), &Control::new(), |_| {})
    }

    fn assess(&self, history: &History) -> Assessment {
        Assessment::new(self.consider(history).score, history.position())
    }

    /// A good move, and the words that suggest it.
    pub fn hint(&self, history: &History) -> Option<(Move, String)> {
        let (outcome, position) = (self.consider(history), history.position());
        let (best, line) = (outcome.best_move?, shown_line(&outcome));
        let mut words = format!("Hint for {}: {}.", position.side_to_move(), position.san(best));
        if line.len() > 1 {
            words += &format!(" The line is {}.", position.san_line(line));
        }
        Some((best, words))
    }

    /// Who stands better, and by how much. It gives no move away.
    pub fn evaluation(&self, history: &History) -> String {
        let (outcome, position) = (self.consider(history), history.position());
        let assessment = Assessment::new(outcome.score, position);
        let leader =
            if assessment.advantage(Color::White) > 0 { Color::White } else { Color::Black };
        if let Some(moves) = outcome.score.mate() {
            return format!("{leader} can force {}.", forced_win(position, &outcome, moves));
        }
        if outcome.score.centipawns(position).abs() >= PROVEN_WIN {
            return format!("{leader} wins with best play, by the tablebases.");
        }
        match Standing::of(assessment, leader) {
            Standing::Level => format!("The position is level ({}).", assessment.signed()),
            standing => format!("{leader} {standing} ({}).", assessment.signed()),
        }
    }

    /// What the waiting side would do if it could move again, with that move if it is a threat.
    pub fn threat(&self, history: &History) -> (Option<Move>, String) {
        /// A line that wins a pawn is a threat only if passing costs this much.
        const LEAST_COST: i32 = 50;

        let (position, mut passed) = (history.position(), history.clone());
        let (us, them) = (position.side_to_move(), !position.side_to_move());
        if passed.push_null().is_none() {
            return (None, format!("{us} is in check, and must answer that."));
        }
        let (outcome, turn) = (self.consider(&passed), passed.position());
        let line = shown_line(&outcome);
        let end = line.iter().fold(turn.clone(), |before, &each| before.after(each));
        let gain = balance(&end, them) - balance(turn, them);
        let if_passed = Assessment::new(outcome.score, turn);
        let cost = || if_passed.advantage(them) - self.assess(history).advantage(them);
        let takes_for_nothing =
            outcome.best_move.filter(|&best| best.is_capture() && turn.static_exchange(best) > 0);
        let aim = match outcome.score.mate() {
            Some(moves @ 1..) => forced_win(turn, &outcome, moves),
            None if gain > 1 || (gain == 1 && cost() >= LEAST_COST) => "to win material".to_owned(),
            // Winning it back later takes some finding, so a player still wants to be told.
            None if let Some(capture) = takes_for_nothing => format!("to take on {}", capture.to()),
            _ => {
                let plan = outcome.best_move.map(|best| turn.san(best));
                let plan = plan.map(|san| format!(" With a free move, {them} would play {san}."));
                return (None, format!("{them} has no direct threat.{}", plan.unwrap_or_default()));
            }
        };
        // The moves have no numbers, since they are played out of turn.
        let moves = line.iter().scan(turn.clone(), |before, &each| {
            let san = before.san(each);
            before.make(each);
            Some(san)
        });
        let moves = moves.collect::<Vec<_>>().join(" ");
        (outcome.best_move, format!("{them} threatens {aim}: {moves}."))
    }

    /// Whether the engine, playing `color`, agrees to a draw: when it is worse, or when a long
    /// game is level.
    pub fn accepts_draw(&self, history: &History, color: Color) -> bool {
        const LONG_GAME: u32 = 25;
        const ENDGAME_PIECES: u32 = 12;

        let position = history.position();
        let is_played_out = position.fullmove_number() >= LONG_GAME
            || position.occupied().count() <= ENDGAME_PIECES;
        Standing::of(self.assess(history), color)
            <= if is_played_out { Standing::Level } else { Standing::Worse }
    }
}

fn shown_line(outcome: &Outcome) -> &[Move] {
    let moves = &outcome.lines[0].moves;
    if outcome.score.mate().is_some() {
        return moves;
    }
    let exchange = moves.iter().skip(LINE_PLIES).take_while(|each| each.is_capture()).count();
    &moves[..moves.len().min(LINE_PLIES + exchange)]
}

/// `mate in 2`, or `a win in 2` where a variant's own rule ends the line.
fn forced_win(position: &Position, outcome: &Outcome, moves: i32) -> String {
    let line = outcome.lines[0].moves.iter();
    let end = line.fold(position.clone(), |before, &each| before.after(each));
    format!("{} in {}", if end.variant_winner().is_some() { "a win" } else { "mate" }, moves.abs())
}
