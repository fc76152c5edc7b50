//! Quick opinions at full strength, whatever the level: hints, evaluations, threats and draws.

use std::sync::Arc;

use lucena::movegen::{Color, History, Move, Position};
use lucena::search::{Control, Limits, Outcome, Searcher, Tablebases};

use super::text;

/// Enough for sound advice, and quick enough to be had without a thread.
const ADVICE_NODES: u64 = 100_000;

/// How much of a line is shown, unless it leads to mate or stops in the middle of an exchange.
const LINE_PLIES: usize = 5;

/// Scores from here up are wins that the tablebases prove.
const PROVEN_WIN: i32 = 19_000;

#[derive(Clone, Default)]
pub struct Adviser {
    pub tablebases: Option<Arc<Tablebases>>,
}

impl Adviser {
    pub fn searcher(&self) -> Searcher {
        let mut searcher = Searcher::new();
        searcher.set_tablebases(self.tablebases.clone());
        searcher
    }

    fn consider(&self, history: &History) -> Outcome {
        self.searcher().search(history, &Limits::nodes(ADVICE_NODES), &Control::new(), |_| {})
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
        let score = outcome.score;
        let for_white = if position.side_to_move() == Color::White { score } else { -score };
        let centipawns = for_white.centipawns(position);
        let leader = if centipawns > 0 { Color::White } else { Color::Black };
        let standing = match (score.mate(), centipawns.abs()) {
            (Some(moves), _) => {
                return format!("{leader} can force {}.", forced_win(position, &outcome, moves));
            }
            (_, PROVEN_WIN..) => {
                return format!("{leader} wins with best play, by the tablebases.");
            }
            (_, 0..50) => "The position is level".to_owned(),
            (_, 50..120) => format!("{leader} is slightly better"),
            (_, 120..300) => format!("{leader} is better"),
            _ => format!("{leader} is winning"),
        };
        format!("{standing} ({:+.2}).", f64::from(centipawns) / 100.0)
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
        let gain = text::material_lead(&end, them) - text::material_lead(turn, them);
        let cost =
            || outcome.score.centipawns(turn) + self.consider(history).score.centipawns(position);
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

    /// Whether the engine, playing `color`, agrees to a draw: when it is losing, or when a long
    /// game is level.
    pub fn accepts_draw(&self, history: &History, color: Color) -> bool {
        const LOSING: i32 = -150;
        const LEVEL: i32 = 25;
        const LONG_GAME: u32 = 25;
        const ENDGAME_PIECES: u32 = 12;

        let position = history.position();
        let score = self.consider(history).score.centipawns(position);
        let score = if position.side_to_move() == color { score } else { -score };
        let is_played_out = position.fullmove_number() >= LONG_GAME
            || position.occupied().count() <= ENDGAME_PIECES;
        score <= if is_played_out { LEVEL } else { LOSING }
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
