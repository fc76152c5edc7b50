//! "Try again": the verdict on another move in a position of a reviewed game.

use std::fmt;

use super::effort::Effort;
use super::explain::{length_to_show, word_for_mate};
use super::line::ReplayedLine;
use super::refine::Care;
use super::report::Finding;
use super::reviewer::{after_move, is_obscure};
use super::standing::Standing;
use super::tactic::Tactic;
use super::{Assessment, Fault, Judgement, Reason, Review, ReviewedMove, Reviewer};
use crate::movegen::{History, Move, Position};

/// A move that loses less than this, in percentage points, cannot be told from the search's own choice.
const NEGLIGIBLE_LOSS: f64 = 0.5;

/// How a tried move fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It is the search's own choice, or mates as quickly.
    Best,
    /// It is no error.
    Good,
    /// It is an error too.
    Bad,
}

impl Verdict {
    /// `best`, `good` or `bad`.
    pub fn name(self) -> &'static str {
        ["best", "good", "bad"][self as usize]
    }
}

/// The answer to a tried move. It displays as the verdict and why, and never names the best move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Retry {
    /// The move that was tried.
    pub chess_move: Move,
    /// How it fares.
    pub verdict: Verdict,
    /// The worth of the position after it.
    pub assessment: Assessment,
    /// Why it is bad, if it is.
    pub reason: Option<Reason>,
    /// The best play after it. That after a bad move stops short of the best move.
    pub line: Vec<Move>,
    words: String,
}

impl fmt::Display for Retry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.words)
    }
}

impl Reviewer<'_> {
    /// Judges another move in place of the one at `ply`, with at most two searches and a few
    /// smaller ones. It is `None` if there is no such ply or the move is illegal there.
    pub fn retry(&mut self, review: &Review, ply: usize, chess_move: Move) -> Option<Retry> {
        self.retry_with_tolerance(review, ply, chess_move, 0.0)
    }

    /// The same, but a loss under `tolerance` is no error, unless a mate is missed or allowed.
    pub(super) fn retry_with_tolerance(
        &mut self,
        review: &Review,
        ply: usize,
        chess_move: Move,
        tolerance: f64,
    ) -> Option<Retry> {
        review.moves.get(ply).filter(|reviewed| reviewed.before.is_legal(chess_move))?;
        let setting = Setting { tolerance, ..self.setting(review, ply)? };
        setting.judge(self, chess_move, &[Effort::Full], Care::FULL.searches)
    }

    /// Judges every legal move at `ply`, for a front end that cannot ask later.
    ///
    /// Each gets a few searches of a sixteenth the size, and one of a quarter if it is not plainly bad.
    pub fn retries(&mut self, review: &Review, ply: usize) -> Option<Vec<Retry>> {
        let moves = review.moves.get(ply)?.before.legal_moves();
        let setting = self.setting(review, ply)?;
        let efforts = [Effort::Glance, Effort::Quarter];
        moves.into_iter().map(|chess_move| setting.judge(self, chess_move, &efforts, 1)).collect()
    }

    fn setting<'review>(
        &mut self,
        review: &'review Review,
        ply: usize,
    ) -> Option<Setting<'review>> {
        let (reviewed, history) = (&review.moves[ply], review.history_before(ply));
        let mut best = reviewed.best.clone();
        self.avoid_mate(&history, &mut best)?;
        Some(Setting { reviewed, history, best, tolerance: 0.0 })
    }
}

/// The position in which moves are tried, and what they are measured against.
struct Setting<'review> {
    reviewed: &'review ReviewedMove,
    history: History,
    best: Finding,
    tolerance: f64,
}

impl Setting<'_> {
    /// Searches with each effort in turn, until the move is plainly bad.
    fn judge(
        &self,
        reviewer: &mut Reviewer,
        tried: Move,
        efforts: &[Effort],
        searches: usize,
    ) -> Option<Retry> {
        let Self { reviewed, history, best, tolerance } = self;
        let mover = reviewed.mover();
        if let Some(fault) = reviewed.fault.as_ref().filter(|_| reviewed.played == Some(tried)) {
            return Some(Retry::bad(&reviewed.before, tried, reviewed.assessment, fault.clone()));
        }
        let (mut after, mut loss) = (Finding::DRAW, 0.0);
        let onward = after_move(history, tried);
        if best.line.first() == Some(&tried) {
            after.line = best.line[1..].to_vec();
            after.assessment = match best.assessment.mate_for(mover) {
                Some(moves) => Assessment::mate(mover, moves - 1),
                None => best.assessment,
            };
        } else {
            for &effort in efforts {
                after = reviewer.examine_last(&onward, effort)?;
                loss = reviewer.loss(history, best, tried, &after);
                if Judgement::of(loss) == Some(Judgement::Blunder) {
                    break;
                }
            }
        }
        let care = Care { searches, effort: efforts[0].max(Effort::Quarter) };
        let comparison = reviewer.compare(history, best, tried, &mut after, care)?;
        let assessment = comparison.after_played;
        let has_mate = best.assessment.mate_for(mover).or(assessment.mate_for(!mover)).is_some();
        let retry = match Judgement::of(loss).filter(|_| has_mate || loss >= *tolerance) {
            Some(judgement) => {
                let line = &comparison.played;
                let is_down = line.change(mover, 0..line.moves.len()) < 0;
                let fault = reviewer.challenge(comparison, care)?.fault(judgement);
                // A hasty line may break off before it shows what is lost.
                if is_down && is_obscure(&fault) && searches < Care::FULL.searches {
                    return self.judge(reviewer, tried, &[Effort::Quarter], Care::FULL.searches);
                }
                Retry::bad(&reviewed.before, tried, assessment, fault)
            }
            None => {
                let quickest = best.assessment.mate_for(mover);
                let is_as_quick =
                    assessment.mate_for(mover).is_some_and(|moves| Some(moves) < quickest);
                // In a decided game a slower win loses no chances, but is not as good.
                let is_close = loss < NEGLIGIBLE_LOSS
                    && Standing::of(best.assessment, mover) != Standing::Winning;
                let (verdict, praise) = match () {
                    () if best.line.first() == Some(&tried) || is_as_quick => {
                        (Verdict::Best, "That is best.")
                    }
                    () if is_close => {
                        (Verdict::Good, "That is good enough, and close to the best.")
                    }
                    () => (Verdict::Good, "That is good enough, though not the best."),
                };
                Retry::good(&comparison.played, assessment, verdict, praise)
            }
        };
        reviewer.unless_stopped(retry)
    }
}

impl Retry {
    fn bad(before: &Position, chess_move: Move, assessment: Assessment, fault: Fault) -> Self {
        let reason = fault.reason.without_spoiler();
        let words = format!("That is {}. {reason}", fault.judgement.with_article());
        let line = short_of(fault.better[0], before.after(chess_move), &fault.punishment).to_vec();
        Self { chess_move, verdict: Verdict::Bad, assessment, reason: Some(reason), line, words }
    }

    fn good(line: &ReplayedLine, assessment: Assessment, verdict: Verdict, praise: &str) -> Self {
        let words = format!("{praise} {}.", merit(line, assessment));
        let chess_move = line.moves[0];
        let line = line.moves[1..length_to_show(line, assessment)].to_vec();
        Self { chess_move, verdict, assessment, reason: None, line, words }
    }
}

/// The punishment of an error from the `position` that it left, up to where the solver would play
/// the `better` move after all. A way out of check gives nothing away.
pub fn short_of(better: Move, mut position: Position, punishment: &[Move]) -> &[Move] {
    let solver = !position.side_to_move();
    let spoiler = punishment.iter().position(|&each| {
        let is_free_choice = position.side_to_move() == solver && !position.is_check();
        position.make(each);
        is_free_choice && each == better
    });
    &punishment[..spoiler.unwrap_or(punishment.len())]
}

/// What a good move achieves.
fn merit(line: &ReplayedLine, assessment: Assessment) -> String {
    let mover = line.mover(0);
    match assessment.mate_for(mover) {
        Some(0) => return "It wins at once".to_owned(),
        Some(moves) => {
            return format!("It is {} in {}", word_for_mate(&line.positions[0]), moves + 1);
        }
        None => {}
    }
    let outlook = Standing::of(assessment, mover);
    let gain = line.gain(mover, 0).filter(|gain| !Tactic::is_gift(line, gain, assessment));
    let deed = gain.map(|gain| match Tactic::of(line, &gain) {
        Tactic::Promotion(pawn, None) => format!("promotes {}", pawn.described()),
        Tactic::Promotion(pawn, Some(prize)) => {
            format!("wins {prize}, promotes {}", pawn.described())
        }
        Tactic::Capture(prize, _) => format!("takes {}", prize.described()),
        Tactic::Motif { motif, material, .. } => {
            format!("wins {material} with {}", motif.with_article())
        }
        Tactic::Other { material } => format!("wins {material}"),
    });
    match deed {
        Some(deed) => format!("It {deed}, and {mover} {outlook}"),
        None => format!("{mover} {outlook}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::pgn::Reader;
    use crate::search::{Control, Limits, Searcher};

    #[test]
    fn a_tolerance_forgives_a_loss_of_chances_but_no_mate() {
        let game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
        let record = Reader::new(game.as_bytes()).next().unwrap().unwrap();
        let mut searcher = Searcher::new();
        let mut reviewer = Reviewer::new(&mut searcher, &Limits::depth(5), &Control::new());
        let review = reviewer.review(&record, |_, _| {}).unwrap();
        for (ply, tried, tolerance, verdict) in [
            (2, "Ba6", 0.0, Verdict::Bad),
            (2, "Ba6", 100.0, Verdict::Good),
            (5, "a6", 100.0, Verdict::Bad),
            (6, "a3", 100.0, Verdict::Bad),
        ] {
            let chess_move = review.moves[ply].before.parse_move(tried).unwrap();
            let retry = reviewer.retry_with_tolerance(&review, ply, chess_move, tolerance);
            assert_eq!(retry.unwrap().verdict, verdict, "{tried}");
        }
    }

    #[test]
    fn a_punishment_stops_before_the_better_move_played_a_turn_late_by_choice() {
        let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR b KQkq";
        for (played, better, plies) in
            [("a6 Bc4 Nf6 d3", "Nf6", 1), ("a6 Bc4 Nc6 d3", "Nf6", 3), ("f6 Qh5+ g6 Qd1", "g6", 3)]
        {
            let line = ReplayedLine::of(fen, played);
            let better = line.positions[0].parse_move(better).unwrap();
            assert_eq!(short_of(better, line.positions[1].clone(), &line.moves[1..]).len(), plies);
        }
    }
}
