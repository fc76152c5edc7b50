//! A search's reports and its result, as text.

use crate::movegen::Position;
use crate::search::{Bound, Line, Outcome, Report, Statistics, Wdl};

/// What stands for a move when there is none.
pub const NO_MOVE: &str = "bestmove 0000";

/// Writes about the search of one position.
pub struct Reporter<'search> {
    pub root: &'search Position,
    pub show_wdl: bool,
}

impl Reporter<'_> {
    pub fn info(&self, report: Report) -> Vec<String> {
        match report {
            Report::Lines { lines, statistics } => {
                (1..).zip(lines).map(|(rank, line)| self.line(rank, line, statistics)).collect()
            }
            Report::Progress { depth, current_move, move_number, statistics } => {
                let (current, work) = (self.root.uci(current_move), work(statistics));
                vec![format!(
                    "info depth {depth} currmove {current} currmovenumber {move_number} {work}"
                )]
            }
            Report::ThreadsLacking { wanted, running } => vec![format!(
                "info string the system would start only {running} of {wanted} threads"
            )],
        }
    }

    pub fn best_move(&self, outcome: &Outcome) -> String {
        match [outcome.best_move, outcome.ponder_move].map(|chosen| Some(self.root.uci(chosen?))) {
            [Some(best), Some(reply)] => format!("bestmove {best} ponder {reply}"),
            [Some(best), None] => format!("bestmove {best}"),
            [None, _] => NO_MOVE.into(),
        }
    }

    fn line(&self, rank: usize, line: &Line, statistics: Statistics) -> String {
        let Line { depth, selective_depth, .. } = line;
        let (score, work) = (self.score(line), work(statistics));
        let mut text = format!(
            "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} {work}"
        );
        if !line.moves.is_empty() {
            text += " pv";
            text.extend(line.moves.iter().map(|&played| format!(" {}", self.root.uci(played))));
        }
        text
    }

    fn score(&self, line: &Line) -> String {
        let mut text = match line.score.mate() {
            Some(moves) => format!("mate {moves}"),
            None => format!("cp {}", line.score.centipawns(self.root)),
        };
        text += match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        if self.show_wdl {
            let Wdl { win, draw, loss } = line.score.wdl(self.root);
            text += &format!(" wdl {win} {draw} {loss}");
        }
        text
    }
}

fn work(statistics: Statistics) -> String {
    let Statistics { nodes, hash_full, tablebase_hits, time } = statistics;
    let (speed, time) = (statistics.nodes_per_second(), time.as_millis());
    format!("nodes {nodes} nps {speed} hashfull {hash_full} tbhits {tablebase_hits} time {time}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Score;

    /// Only long searches report bounds, and not on demand, so the program's tests see none.
    #[test]
    fn a_bound_follows_the_score() {
        let reporter = Reporter { root: &Position::default(), show_wdl: false };
        for (bound, text) in [(Bound::Lower, "cp 0 lowerbound"), (Bound::Upper, "cp 0 upperbound")]
        {
            let line = Line {
                depth: 9,
                selective_depth: 9,
                score: Score::default(),
                bound,
                moves: Vec::new(),
            };
            assert_eq!(reporter.score(&line), text);
        }
    }
}
