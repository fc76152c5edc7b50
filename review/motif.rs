//! The tactic by which a line wins its material: a fork, pin, skewer or discovered attack.
//!
//! Each is a pattern of three plies: a blow, a reply that cannot save everything, and the capture.
//! A pattern that merely stands on the board is no reason, so all start from that capture.

use super::line::{Gain, ReplayedLine};
use super::pieces::{MaterialWon, PlacedPiece};
use crate::movegen::{Bitboard, Move, Position};

/// A tactic that pays off after this ply is not the point of a line's first move.
const LATEST_CAPTURE: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
}

/// A motif as it occurs in a line.
pub struct Blow {
    pub motif: Motif,
    /// The piece that it wins.
    pub prize: PlacedPiece,
    /// A clause that points it out.
    pub detail: String,
}

impl Motif {
    pub fn name(self) -> &'static str {
        ["fork", "pin", "skewer", "discovered attack"][self as usize]
    }

    /// The motif that wins the best of the material.
    pub fn find(line: &ReplayedLine, gain: &Gain, material: &MaterialWon) -> Option<Blow> {
        let prize = material.taken.first()?;
        (2..gain.plies.end.min(LATEST_CAPTURE + 1)).find_map(|ply| {
            let captured = line.captured(ply)?;
            if captured.color != prize.color || captured.value() != prize.value() {
                return None;
            }
            let pattern = Pattern::ending_at(line, ply, captured)?;
            (pattern.skewer().map(|clause| (Self::Skewer, clause)))
                .or_else(|| pattern.discovery().map(|clause| (Self::DiscoveredAttack, clause)))
                .or_else(|| pattern.fork().map(|clause| (Self::Fork, clause)))
                .or_else(|| pattern.pin().map(|clause| (Self::Pin, clause)))
                .map(|(motif, detail)| Blow { motif, prize: captured, detail })
        })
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

    fn san(&self) -> String {
        self.before.san(self.blow)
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
        (self.collects(self.striker) && self.new_targets(self.striker).contains(self.prize.square))
            .then(|| {
                format!(
                    "{} attacks {} and {}",
                    self.san(),
                    other.described(),
                    self.prize.described()
                )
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
            // A pawn could go no other way than along its file.
            let is_held =
                self.prize.value() > 1 || pinner.square.file() != self.prize.square.file();
            let is_pin = back.value() > self.prize.value() && back.is_prey_to(pinner, self.after);
            (stays && is_held && is_pin).then(|| {
                let ply = self.start_of_pin(pinner, back);
                let san = self.line.positions[ply].san(self.line.moves[ply]);
                let [front, back] = [self.prize, back].map(PlacedPiece::described);
                format!("after {san}, {front} is pinned to {back}")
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

/// The enemy piece that `front` shields from `piece`.
fn behind(position: &Position, front: PlacedPiece, piece: PlacedPiece) -> Option<PlacedPiece> {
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
