//! Finding the reason for an error by comparing two lines: the one played, and the better one.
//!
//! A reason is read off the lines that are shown with it, so whoever replays them sees it happen.

use super::line::{Gain, ReplayedLine};
use super::motif::Motif;
use super::tactic::Tactic;
use super::{Assessment, Fault, Judgement, Phase, Reason, ReasonKind};
use crate::movegen::{Color, Position, Rules};

/// A longer mate is named only if nothing else is, since a person sees the material go first.
const VISIBLE_MATE: u32 = 5;
/// Each pawn of material accounts for at most so many centipawns of what an error loses.
const MOST_FOR_A_PAWN: i32 = 450;
/// The chances, in percent, from which an ending counts as won, and up to which it no longer does.
const WON_ENDING: f64 = 82.0;
const UNWON_ENDING: f64 = 60.0;

/// Two lines from one position, and what that position is worth after the first move of each.
pub struct Comparison {
    pub played: ReplayedLine,
    pub better: ReplayedLine,
    pub after_played: Assessment,
    pub after_better: Assessment,
}

/// A reason, and the plies of the played or the better line that it takes to show it.
enum Shown {
    InPlayed(Reason, usize),
    InBetter(Reason, usize),
}

/// How much of what an error loses its material has to account for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    Most,
    /// Any, if it is more than a pawn or in an ending. It is then still the first thing to know.
    Part,
}

impl Comparison {
    pub fn fault(&self, judgement: Judgement) -> Fault {
        let mut lengths = self.lengths();
        let reason = match self.explain() {
            Some(Shown::InPlayed(reason, plies)) => {
                lengths[0] = plies;
                reason
            }
            Some(Shown::InBetter(reason, plies)) => {
                lengths[1] = plies;
                reason
            }
            None => Reason::new(ReasonKind::Worsens, "The position gets worse"),
        };
        let punishment = self.played.moves[1..lengths[0]].to_vec();
        Fault { judgement, reason, punishment, better: self.better.moves[..lengths[1]].to_vec() }
    }

    /// How much to show of the played and of the better line, where the reason lies in the other.
    fn lengths(&self) -> [usize; 2] {
        let played = match self.after_played.mate_for(!self.mover()) {
            Some(_) => self.played.moves.len(),
            None => self.played.plain_length(),
        };
        [played, length_to_show(&self.better, self.after_better)]
    }

    fn mover(&self) -> Color {
        self.played.mover(0)
    }

    fn explain(&self) -> Option<Shown> {
        let material = self.material(Share::Most);
        // In a drawn ending one line is as good as another, so only a plain tactic outranks it.
        let is_plain = |shown: &Shown| match shown {
            Shown::InPlayed(reason, _) => reason.kind() != ReasonKind::LosesMaterial,
            Shown::InBetter(_, plies) => *plies <= 4,
        };
        let (plain, other) = if material.as_ref().is_some_and(is_plain) {
            (material, None)
        } else {
            (None, material)
        };
        (self.stalemate())
            .or_else(|| self.mate(VISIBLE_MATE))
            .or(plain)
            .or_else(|| self.thrown_ending())
            .or(other)
            .or_else(|| self.mate(u32::MAX))
            .or_else(|| self.material(Share::Part))
    }

    fn stalemate(&self) -> Option<Shown> {
        let plies = self.played.moves.len();
        let is_drawn_so = self.played.end().is_stalemate()
            && self.played.mover(plies) != self.mover()
            && self.after_played == Assessment::DRAW;
        let missed =
            self.after_better.mate_for(self.mover()).filter(|&moves| moves <= VISIBLE_MATE);
        let claim = match (plies, missed) {
            (1, None) => "Gives stalemate".to_owned(),
            (1, Some(moves)) => format!("Gives stalemate, and misses {}", self.mate_in(moves)),
            (..=7, None) => "Allows stalemate".to_owned(),
            _ => return None,
        };
        is_drawn_so.then(|| Shown::InPlayed(Reason::new(ReasonKind::Stalemate, claim), plies))
    }

    fn mate(&self, longest: u32) -> Option<Shown> {
        let within = |moves: &u32| (1..=longest).contains(moves);
        let allowed = self.after_played.mate_for(!self.mover()).filter(within);
        let missed = self.after_better.mate_for(self.mover()).filter(within);
        let [allowed, missed] =
            [allowed, missed].map(|moves| moves.map(|moves| self.mate_in(moves)));
        let allows = |claim| {
            Shown::InPlayed(Reason::new(ReasonKind::AllowsMate, claim), self.played.moves.len())
        };
        Some(match (allowed, missed) {
            (Some(allowed), Some(missed)) => {
                allows(format!("Allows {allowed}, and misses {missed}"))
            }
            (Some(allowed), None) => allows(format!("Allows {allowed}")),
            (None, missed) => {
                let reason = Reason::new(ReasonKind::MissesMate, format!("Misses {}", missed?));
                Shown::InBetter(reason, self.better.moves.len())
            }
        })
    }

    fn mate_in(&self, moves: u32) -> String {
        format!("{} in {moves}", word_for_mate(&self.played.positions[0]))
    }

    fn thrown_ending(&self) -> Option<Shown> {
        (Phase::of(&self.played.positions[0]) == Phase::Ending
            && self.after_better.chances(self.mover()) >= WON_ENDING
            && self.after_played.chances(self.mover()) <= UNWON_ENDING)
            .then(|| {
                let reason = Reason::new(ReasonKind::ThrowsAwayWin, "Throws away a won ending");
                Shown::InPlayed(reason, self.lengths()[0])
            })
    }

    /// Material that is lost or not won, and by enough more than in the other line to be the cause.
    fn material(&self, share: Share) -> Option<Shown> {
        let (mover, [played_length, better_length]) = (self.mover(), self.lengths());
        // If both moves take the same piece, the difference lies in what follows.
        let is_same_capture =
            self.played.captured(0).is_some() && self.played.captured(0) == self.better.captured(0);
        let from = usize::from(is_same_capture);
        let drop = self.after_better.advantage(mover) - self.after_played.advantage(mover);
        let is_ending = Phase::of(&self.played.positions[0]) == Phase::Ending;
        let accounts_for_it = |gain: &Gain, other: &ReplayedLine, shown: usize| {
            let anyway = other.gain(gain.winner, from).map_or(i32::MIN, |gain| gain.pawns);
            let difference = gain.pawns - anyway.max(other.change(gain.winner, from..shown));
            let is_telling = share == Share::Part && (gain.pawns > 1 || is_ending);
            difference > 0 && (is_telling || difference * MOST_FOR_A_PAWN >= drop)
        };
        // A piece that falls in the better line too is not lost by this move.
        let falls_anyway = |gain: &Gain| match Tactic::of(&self.played, gain) {
            Tactic::Capture(prize, _) => {
                !is_same_capture && self.better.captures(prize, better_length)
            }
            _ => false,
        };
        let lost = self.played.gain(!mover, from).filter(|gain| !falls_anyway(gain));
        let lost = lost.filter(|gain| accounts_for_it(gain, &self.better, better_length));
        let lost = lost.filter(|gain| !Tactic::is_gift(&self.played, gain, self.after_played));
        let missed = self.better.gain(mover, from);
        let missed = missed.filter(|gain| !Tactic::is_gift(&self.better, gain, self.after_better));
        let missed = missed.filter(|gain| accounts_for_it(gain, &self.played, played_length));
        match (lost, missed) {
            (Some(lost), missed) if missed.as_ref().is_none_or(|won| won.pawns <= lost.pawns) => {
                Some(Shown::InPlayed(
                    loss(tactic(&self.played, &lost, &self.better)),
                    lost.plies.end,
                ))
            }
            (_, missed) => missed.map(|won| Shown::InBetter(self.miss(&won), won.plies.end)),
        }
    }

    fn miss(&self, gain: &Gain) -> Reason {
        // What the move itself takes is not missed, though the better line takes it later.
        let takes_part = gain.plies.start == 0
            && self
                .played
                .captured(0)
                .is_some_and(|piece| self.better.captures(piece, gain.plies.end));
        let wins_too = (self.played.gain(gain.winner, gain.plies.start))
            .is_some_and(|own| 2 * own.pawns >= gain.pawns && own.plies.end <= gain.plies.end);
        let more = || ("winning more material".to_owned(), None);
        let (claim, detail) = match tactic(&self.better, gain, &self.played) {
            Tactic::Promotion(pawn) => (format!("promoting {}", pawn.described()), None),
            Tactic::Capture(prize, price) => {
                (format!("taking {}{}", prize.described(), in_return(price)), None)
            }
            _ if takes_part => more(),
            Tactic::Motif { motif, material, detail } => {
                (format!("a {} that wins {material}", motif.name()), Some(detail))
            }
            Tactic::Other { .. } if wins_too => more(),
            Tactic::Other { material } => (format!("winning {material}"), None),
        };
        Reason::new(ReasonKind::MissesMaterial, format!("Misses {claim}")).with_detail(detail)
    }
}

/// How much to show of a good line: up to its mate, or to the material that it wins.
pub fn length_to_show(line: &ReplayedLine, assessment: Assessment) -> usize {
    let mover = line.mover(0);
    if assessment.mate_for(mover).is_some() {
        return line.moves.len();
    }
    line.gain(mover, 0).map_or(0, |gain| gain.plies.end).max(line.plain_length())
}

/// Where a variant has another way to win, a forced win need not end in mate.
pub fn word_for_mate(position: &Position) -> &'static str {
    if matches!(position.variant().rules(), Rules::Standard | Rules::Fairy) {
        "mate"
    } else {
        "a forced win"
    }
}

/// A promotion that comes as soon in the other line is not what sets this one apart.
fn tactic(line: &ReplayedLine, gain: &Gain, other: &ReplayedLine) -> Tactic {
    let as_long = Gain { plies: 0..gain.plies.end.min(other.moves.len()), ..*gain };
    match Tactic::of(line, gain) {
        Tactic::Promotion(_) if other.promotion(&as_long).is_some() => {
            Tactic::Other { material: "material".to_owned() }
        }
        tactic => tactic,
    }
}

fn loss(tactic: Tactic) -> Reason {
    match tactic {
        Tactic::Promotion(pawn) => Reason::new(
            ReasonKind::AllowsPromotion,
            format!("Allows {} to promote", pawn.described()),
        ),
        Tactic::Capture(prize, price) => {
            let claim = format!("Leaves {} to be taken{}", prize.described(), in_return(price));
            Reason::new(ReasonKind::HangsPiece, claim)
        }
        Tactic::Motif { motif, material, detail } => {
            let kind = match motif {
                Motif::Fork => ReasonKind::Fork,
                Motif::Pin => ReasonKind::Pin,
                Motif::Skewer => ReasonKind::Skewer,
                Motif::DiscoveredAttack => ReasonKind::DiscoveredAttack,
            };
            Reason::new(kind, format!("Loses {material} to a {}", motif.name()))
                .with_detail(Some(detail))
        }
        Tactic::Other { material } => {
            Reason::new(ReasonKind::LosesMaterial, format!("Loses {material}"))
        }
    }
}

fn in_return(price: Option<String>) -> String {
    price.map_or_else(String::new, |price| format!(" for {price}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Score;

    #[test]
    fn a_piece_left_to_be_taken_is_named_though_the_better_move_gives_up_nearly_as_much() {
        let fen = "3r1rk1/1R3pp1/B6p/2p2P2/3bRP2/6KP/2P1Q1P1/6q1 b";
        let played = ReplayedLine::of(fen, "Bf2+ Qxf2 Qa1 Bc4 Qc3+ Bd3 Rd7");
        let for_black = |raw| Assessment::new(Score(raw), &played.positions[0]);
        let comparison = Comparison {
            after_played: for_black(-1600),
            after_better: for_black(0),
            better: ReplayedLine::of(fen, "Ra8 Rc7 Rxa6 Qxa6 Qf2+ Kh2 Qg1+"),
            played,
        };
        let reason = comparison.fault(Judgement::Blunder).reason;
        assert_eq!(reason.to_string(), "Leaves the bishop on f2 to be taken.");
    }
}
