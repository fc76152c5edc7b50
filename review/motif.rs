//! The motif by which a line wins its material: a fork, a pin, a trapped piece and so on.
//!
//! Each is a pattern of three plies: a blow, a reply that cannot save everything, and the capture.
//! A pattern that merely stands on the board is no reason, so all start from that capture.

use std::iter::once;

use super::ReasonKind;
use super::line::{Gain, ReplayedLine};
use super::pieces::{MaterialWon, PlacedPiece, exchange};
use crate::movegen::{Bitboard, Move, Position};

/// A tactic that pays off after this ply is not the point of a line's first move.
const LATEST_CAPTURE: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    Trap,
    InBetweenMove,
    /// A pawn queens, and a piece has to be given for it.
    Promotion,
    /// Material has to go to stop a mate.
    MateThreat,
}

/// A motif as it occurs in a line.
pub struct Blow {
    pub motif: Motif,
    /// The piece that it wins, if it is aimed at one.
    pub prize: Option<PlacedPiece>,
    /// A clause that points it out.
    pub detail: String,
}

impl Motif {
    pub fn with_article(self) -> &'static str {
        self.describe().0
    }

    /// The kind of error that allows it.
    pub fn kind(self) -> ReasonKind {
        self.describe().1
    }

    fn describe(self) -> (&'static str, ReasonKind) {
        match self {
            Self::Fork => ("a fork", ReasonKind::Fork),
            Self::Pin => ("a pin", ReasonKind::Pin),
            Self::Skewer => ("a skewer", ReasonKind::Skewer),
            Self::DiscoveredAttack => ("a discovered attack", ReasonKind::DiscoveredAttack),
            Self::Trap => ("a trap", ReasonKind::TrappedPiece),
            Self::InBetweenMove => ("an in-between move", ReasonKind::InBetweenMove),
            Self::Promotion => ("a promotion", ReasonKind::AllowsPromotion),
            Self::MateThreat => ("a threat of mate", ReasonKind::LosesMaterial),
        }
    }

    /// The motif that wins the best of the material.
    pub fn find(line: &ReplayedLine, gain: &Gain, material: &MaterialWon) -> Option<Blow> {
        let prize = material.taken.first()?;
        let aimed = (2..gain.plies.end.min(LATEST_CAPTURE + 1)).find_map(|ply| {
            let captured = line.captured(ply)?;
            if captured.color != prize.color || captured.value() != prize.value() {
                return None;
            }
            let pattern =
                Pattern::ending_at(line, ply, captured).filter(|it| !it.is_loose(it.ply))?;
            (pattern.skewer().map(|clause| (Self::Skewer, clause)))
                .or_else(|| pattern.discovery().map(|clause| (Self::DiscoveredAttack, clause)))
                .or_else(|| pattern.fork().map(|clause| (Self::Fork, clause)))
                .or_else(|| pattern.pin().map(|clause| (Self::Pin, clause)))
                .or_else(|| pattern.promotion().map(|clause| (Self::Promotion, clause)))
                .or_else(|| pattern.trap().map(|clause| (Self::Trap, clause)))
                .map(|(motif, detail)| Blow { motif, prize: Some(captured), detail })
        });
        (aimed.or_else(|| Pattern::in_between_move(line, gain)))
            .or_else(|| Pattern::mate_threat(line, gain, *prize))
    }
}

struct Pattern<'line> {
    line: &'line ReplayedLine,
    /// The ply of the blow.
    ply: usize,
    /// The positions on either side of it.
    before: &'line Position,
    after: &'line Position,
    blow: Move,
    reply: Move,
    capture: Move,
    /// The piece that strikes the blow and the one that is captured, where they stand after it.
    striker: PlacedPiece,
    prize: PlacedPiece,
}

impl<'line> Pattern<'line> {
    fn ending_at(line: &'line ReplayedLine, ply: usize, captured: PlacedPiece) -> Option<Self> {
        let [blow, reply, capture] = *line.moves[ply - 2..].first_chunk()?;
        let [before, after] = line.positions[ply - 2..].first_chunk()?;
        let has_moved = reply.destination() == captured.square;
        let prize = PlacedPiece::at(after, if has_moved { reply.from() } else { captured.square })?;
        let striker = PlacedPiece::at(after, blow.destination())?;
        Some(Self { line, ply: ply - 2, before, after, blow, reply, capture, striker, prize })
    }

    /// The moves that lead from the board that the reader sees to the one after `end` plies.
    fn moves_until(&self, end: usize) -> String {
        (self.ply % 2..end).map(|ply| self.line.san(ply)).collect::<Vec<_>>().join(" ")
    }

    /// The blow, with what leads to it: `Ne7+`, or `after Rxc8 Rxc8, Ne7+`.
    fn san(&self) -> String {
        match (self.moves_until(self.ply), self.line.san(self.ply)) {
            (earlier, blow) if earlier.is_empty() => blow,
            (earlier, blow) => format!("after {earlier}, {blow}"),
        }
    }

    /// Whether the prize could have been had for nothing at this ply, with no tactic at all.
    fn is_loose(&self, ply: usize) -> bool {
        let position = &self.line.positions[ply];
        winning_captures(position, self.prize)
            .any(|it| exchange(position, it) >= self.prize.value())
    }

    /// A capture is expected on the square of the last one, and another comes first.
    fn in_between_move(line: &'line ReplayedLine, gain: &Gain) -> Option<Blow> {
        (2..gain.plies.end.min(6)).filter(|&ply| line.mover(ply) == gain.winner).find_map(|ply| {
            let pattern = Self::ending_at(line, ply, line.captured(ply)?)?;
            let Self { before, blow, capture, prize, .. } = pattern;
            let is_expected = match pattern.ply.checked_sub(1) {
                Some(last) => {
                    line.captured(last).is_some() && line.moves[last].to() == prize.square
                }
                None => pattern.is_loose(0),
            };
            let could_take = before.legal_moves().into_iter().any(|it| it.to() == prize.square);
            // It has to win something itself, or the order of the moves made no difference.
            let wins =
                blow.is_capture() && line.change(gain.winner, pattern.ply..pattern.ply + 2) > 0;
            let is_lesser = line.captured(pattern.ply).is_some_and(|it| it.value() < prize.value());
            (is_expected
                && is_lesser
                && could_take
                && wins
                && capture.to() == prize.square
                && blow.to() != prize.square)
                .then(|| {
                    let detail =
                        format!("{} comes before the capture on {}", pattern.san(), prize.square);
                    Blow { motif: Motif::InBetweenMove, prize: None, detail }
                })
        })
    }

    /// The blow threatens mate in one, and the reply leaves or throws a piece to the next move.
    fn mate_threat(line: &'line ReplayedLine, gain: &Gain, prize: PlacedPiece) -> Option<Blow> {
        let plies = 2..gain.plies.end.min(LATEST_CAPTURE + 1);
        plies.filter(|&ply| line.mover(ply) == gain.winner).find_map(|ply| {
            let captured = line.captured(ply).filter(|it| it.value() >= prize.value().min(3))?;
            let pattern = Self::ending_at(line, ply, captured)?;
            let mut passed = pattern.after.clone();
            passed.make_null()?;
            let mate =
                passed.legal_moves().into_iter().find(|&it| passed.after(it).is_checkmate())?;
            let is_paid = line.outlay(ply - 1) > 0 && !pattern.is_loose(pattern.ply);
            is_paid.then(|| {
                let detail = format!("{} threatens {}", pattern.san(), passed.san(mate));
                Blow { motif: Motif::MateThreat, prize: None, detail }
            })
        })
    }

    /// The prize is attacked, and would be lost wherever it went.
    fn trap(&self) -> Option<String> {
        let (after, prize) = (self.after, self.prize);
        let is_safe = |flight: Move| {
            let (fled, taken) = (after.after(flight), PlacedPiece::at(after, flight.to()));
            let recaptures = fled.legal_moves().into_iter().filter(|it| it.to() == flight.to());
            let cost = recaptures.map(|it| exchange(&fled, it)).max().unwrap_or(0);
            cost <= taken.map_or(0, PlacedPiece::value)
        };
        let mut passed = after.clone();
        passed.make_null()?;
        let mut flights = after.legal_moves().into_iter().filter(|it| it.from() == prize.square);
        (prize.value() > 1
            && !self.blow.is_capture()
            && !after.pinned().contains(prize.square)
            && winning_captures(&passed, prize).next().is_some()
            && !flights.any(is_safe))
        .then(|| {
            let moves = self.moves_until(self.ply + 1);
            format!("after {moves}, {} has no safe square", prize.described())
        })
    }

    /// The blow queens a pawn, and the prize falls for taking it.
    fn promotion(&self) -> Option<String> {
        let square = self.blow.to();
        (self.blow.promotion().is_some()
            && self.reply.to() == square
            && self.capture.to() == square)
            .then(|| format!("{} makes a piece that has to be taken", self.san()))
    }

    /// Whether `piece` takes the prize where it stood.
    fn collects(&self, piece: PlacedPiece) -> bool {
        self.capture.from() == piece.square && self.capture.to() == self.prize.square
    }

    /// The enemy pieces that `piece` attacks after the blow, and did not before it.
    fn new_targets(&self, piece: PlacedPiece) -> Bitboard {
        let origin = if piece == self.striker { self.blow.from() } else { piece.square };
        let old = PlacedPiece::at(self.before, origin).map(|piece| piece.targets(self.before));
        piece.targets(self.after) & !old.unwrap_or(Bitboard::EMPTY)
    }

    /// The best piece besides the prize that `piece` newly threatens. A pawn distracts nobody.
    fn distraction(&self, piece: PlacedPiece) -> Option<PlacedPiece> {
        let others = PlacedPiece::all(self.after, self.new_targets(piece))
            .filter(|&other| other != self.prize);
        let threatened =
            others.filter(|other| other.value() > 1 && other.is_prey_to(piece, self.after));
        threatened.max_by_key(|other| other.value())
    }

    fn allies(&self) -> impl Iterator<Item = PlacedPiece> {
        PlacedPiece::all(self.after, self.after.by_color(self.striker.color))
    }

    fn fork(&self) -> Option<String> {
        let other = self.distraction(self.striker)?;
        let targets = self.new_targets(self.striker);
        (self.collects(self.striker) && targets.contains(self.prize.square)).then(|| {
            // A queen that is caught as well is what a reader sees first.
            let greater = PlacedPiece::all(self.after, targets)
                .filter(|&it| it != other && it.value() > self.prize.value());
            let named: Vec<_> = once(other).chain(greater).map(PlacedPiece::described).collect();
            format!("{} attacks {} and {}", self.san(), named.join(", "), self.prize.described())
        })
    }

    fn skewer(&self) -> Option<String> {
        let front = PlacedPiece::at(self.after, self.reply.from())?;
        (self.collects(self.striker)
            && behind(self.after, front, self.striker) == Some(self.prize)
            && front.value() >= self.prize.value())
        .then(|| {
            let [front, back] = [front, self.prize].map(PlacedPiece::described);
            format!("{} attacks {front}, with {back} behind it", self.san())
        })
    }

    /// Either the uncovered piece takes the prize, or its threat leaves the striker time to.
    fn discovery(&self) -> Option<String> {
        // The prize may step in to block the uncovered attack, and be taken there instead.
        let striker_collects = self.capture.from() == self.striker.square
            && self.striker.targets(self.after).contains(self.prize.square);
        let uncovered = self.allies().filter(|&ally| ally != self.striker);
        uncovered.filter(|_| !self.blow.is_castling()).find_map(|ally| {
            let target = if striker_collects {
                self.distraction(ally)?
            } else if self.collects(ally) && self.new_targets(ally).contains(self.prize.square) {
                self.prize
            } else {
                return None;
            };
            // A piece that hops can also gain a target by being given a hurdle.
            let is_uncovered = ally
                .reach(self.after, self.before.occupied() ^ self.blow.from())
                .contains(target.square);
            let [ally, target] = [ally, target].map(PlacedPiece::described);
            is_uncovered.then(|| format!("{} uncovers an attack by {ally} on {target}", self.san()))
        })
    }

    /// The prize cannot run. It waits, slides along the pin, or sells itself for a lesser pinner.
    fn pin(&self) -> Option<String> {
        self.allies().find_map(|pinner| {
            let back = behind(self.after, self.prize, pinner)?;
            let stays = self.reply.from() != self.prize.square
                || (self.reply.to() == pinner.square && pinner.value() < self.prize.value())
                || self.capture.from() == pinner.square;
            let is_pin = back.value() > self.prize.value() && back.is_prey_to(pinner, self.after);
            let ply = self.start_of_pin(pinner, back);
            // A pawn has hardly anywhere to run, pinned or not.
            (stays && is_pin && self.prize.value() > 1 && !self.is_loose(ply)).then(|| {
                let [front, back] = [self.prize, back].map(PlacedPiece::described);
                format!("after {}, {front} is pinned to {back}", self.moves_until(ply + 1))
            })
        })
    }

    /// The ply since which the prize is both pinned and attacked. Checks and trades may come between
    /// that and its capture.
    fn start_of_pin(&self, pinner: PlacedPiece, back: PlacedPiece) -> usize {
        let taker = PlacedPiece::at(self.after, self.capture.from());
        let stands_after = |&ply: &usize| {
            let position = &self.line.positions[ply + 1];
            let is_there =
                |piece: PlacedPiece| PlacedPiece::at(position, piece.square) == Some(piece);
            [pinner, self.prize].into_iter().chain(taker).all(is_there)
                && behind(position, self.prize, pinner) == Some(back)
                && taker.is_some_and(|taker| taker.targets(position).contains(self.prize.square))
        };
        (0..=self.ply).rev().step_by(2).take_while(stands_after).last().unwrap_or(self.ply)
    }
}

fn winning_captures(position: &Position, prize: PlacedPiece) -> impl Iterator<Item = Move> {
    let is_there = PlacedPiece::at(position, prize.square) == Some(prize);
    position.legal_moves().into_iter().filter(move |&it| {
        is_there && it.is_capture() && it.to() == prize.square && exchange(position, it) > 0
    })
}

/// The enemy piece that `front` shields from `piece`.
pub fn behind(position: &Position, front: PlacedPiece, piece: PlacedPiece) -> Option<PlacedPiece> {
    let through = piece.reach(position, position.occupied() ^ front.square);
    let hidden = through & position.by_color(front.color) & !piece.targets(position);
    PlacedPiece::all(position, hidden).find(|_| piece.targets(position).contains(front.square))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is a position, a line in which its first mover loses material, and the motif's clause.
    const LINES: &str = "\
rnbqkb1r/pppp1ppp/8/4N3/4n3/8/PPPPQPPP/RNB1KB1R b KQkq; Nf6 Nc6+ Qe7 Nxe7 Bxe7 d4 d5; \
    Nc6+ uncovers an attack by the queen on e2 on the king
r2q4/pp2kp2/2p1b3/3pQ3/8/8/PPP1PPB1/R4R1K w; Bh3 Qh8 Qc7+ Kf6 Qf4+ Ke7 f3 Bxh3 Rg1 a6 a3; \
    after Qh8, the bishop on h3 is pinned to the king
r1b1kbnr/pppp1ppp/2n5/4P3/8/5N2/PqPBPPPP/RN1QKB1R w KQkq; Bc3 Bb4 Bxb4 Nxb4 Na3 Qxa3 Rb1 a6 h3; none
r1bq1rk1/pppp1ppp/2n2n2/8/4P3/5N2/PPPN1PPP/R2QKB1R w KQ; e5 Re8 Be2 Nxe5 Nxe5 Rxe5 O-O d5 h3; none";

    #[test]
    fn a_motif_is_named_only_where_it_wins_the_material_and_by_the_move_that_sets_it_up() {
        for row in LINES.lines() {
            let [fen, line, clause] = row.split("; ").collect::<Vec<_>>()[..] else { panic!() };
            let line = ReplayedLine::of(fen, line);
            let gain = line.gain(line.mover(1), 0).unwrap();
            let blow = Motif::find(&line, &gain, &line.material_won(&gain).unwrap());
            assert_eq!(blow.map_or("none".to_owned(), |blow| blow.detail), clause);
        }
    }
}
