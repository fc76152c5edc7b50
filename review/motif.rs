//! The tactic by which a line wins its material: a fork, pin, skewer or discovered attack.
//!
//! Each is a pattern of three plies: a blow, a reply that cannot save everything, and the capture.
//! A pattern that merely stands on the board is no reason, so all start from that capture.

use super::course::{Course, Gain};
use super::pieces::{Man, Spoils};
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

impl Motif {
    pub fn name(self) -> &'static str {
        ["fork", "pin", "skewer", "discovered attack"][self as usize]
    }

    /// The motif that wins the best of the spoils, and a clause that points it out.
    pub fn find(course: &Course, gain: &Gain, spoils: &Spoils) -> Option<(Self, String)> {
        let prize = spoils.taken.first()?;
        (2..gain.plies.end.min(LATEST_CAPTURE + 1)).find_map(|ply| {
            let captured = course.captured(ply)?;
            if captured.color != prize.color || captured.value() != prize.value() {
                return None;
            }
            let pattern = Pattern::ending_at(course, ply, captured)?;
            (pattern.skewer().map(|clause| (Self::Skewer, clause)))
                .or_else(|| pattern.discovery().map(|clause| (Self::DiscoveredAttack, clause)))
                .or_else(|| pattern.fork().map(|clause| (Self::Fork, clause)))
                .or_else(|| pattern.pin().map(|clause| (Self::Pin, clause)))
        })
    }
}

struct Pattern<'course> {
    /// The positions on either side of the blow.
    before: &'course Position,
    after: &'course Position,
    blow: Move,
    reply: Move,
    capture: Move,
    /// The piece that strikes the blow and the one that is captured, where they stand after it.
    striker: Man,
    prize: Man,
}

impl<'course> Pattern<'course> {
    fn ending_at(course: &'course Course, ply: usize, captured: Man) -> Option<Self> {
        let [blow, reply, capture] = *course.moves[ply - 2..].first_chunk()?;
        let [before, after] = course.positions[ply - 2..].first_chunk()?;
        let has_moved = reply.destination() == captured.square;
        let prize = Man::at(after, if has_moved { reply.from() } else { captured.square })?;
        let striker = Man::at(after, blow.destination())?;
        Some(Self { before, after, blow, reply, capture, striker, prize })
    }

    fn san(&self) -> String {
        self.before.san(self.blow)
    }

    /// Whether `man` takes the prize where it stood.
    fn collects(&self, man: Man) -> bool {
        self.capture.from() == man.square && self.capture.to() == self.prize.square
    }

    /// The enemy pieces that `man` attacks after the blow, and did not before it.
    fn new_targets(&self, man: Man) -> Bitboard {
        let origin = if man == self.striker { self.blow.from() } else { man.square };
        let old = Man::at(self.before, origin).map(|man| man.targets(self.before));
        man.targets(self.after) & !old.unwrap_or(Bitboard::EMPTY)
    }

    /// The best piece besides the prize that `man` newly threatens. A pawn distracts nobody.
    fn distraction(&self, man: Man) -> Option<Man> {
        let others =
            Man::all(self.after, self.new_targets(man)).filter(|&other| other != self.prize);
        let threatened =
            others.filter(|other| other.value() > 1 && other.is_prey_to(man, self.after));
        threatened.max_by_key(|other| other.value())
    }

    /// The enemy piece that `front` shields from `man`.
    fn behind(&self, front: Man, man: Man) -> Option<Man> {
        let through = man.reach(self.after, self.after.occupied() ^ front.square);
        let hidden = through & self.after.by_color(front.color) & !man.targets(self.after);
        Man::all(self.after, hidden).find(|_| man.targets(self.after).contains(front.square))
    }

    fn allies(&self) -> impl Iterator<Item = Man> {
        Man::all(self.after, self.after.by_color(self.striker.color))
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
        let front = Man::at(self.after, self.reply.from())?;
        (self.collects(self.striker)
            && self.behind(front, self.striker) == Some(self.prize)
            && front.value() >= self.prize.value())
        .then(|| {
            let [front, back] = [front, self.prize].map(Man::described);
            format!("{} attacks {front}, with {back} behind it", self.san())
        })
    }

    /// Either the uncovered piece takes the prize, or its threat leaves the striker time to.
    fn discovery(&self) -> Option<String> {
        let uncovered = self.allies().filter(|&ally| ally != self.striker);
        uncovered.filter(|_| !self.blow.is_castling()).find_map(|ally| {
            let target = if self.collects(self.striker) {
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
            let [ally, target] = [ally, target].map(Man::described);
            is_uncovered.then(|| format!("{} uncovers an attack by {ally} on {target}", self.san()))
        })
    }

    /// The prize cannot run. It waits, slides along the pin, or sells itself for the pinner.
    fn pin(&self) -> Option<String> {
        self.allies().find_map(|pinner| {
            let back = self.behind(self.prize, pinner)?;
            let stays = self.reply.from() != self.prize.square
                || self.reply.to() == pinner.square
                || self.capture.from() == pinner.square;
            (stays && back.value() > self.prize.value() && back.is_prey_to(pinner, self.after))
                .then(|| {
                    let [front, back] = [self.prize, back].map(Man::described);
                    format!("after {}, {front} is pinned to {back}", self.san())
                })
        })
    }
}
