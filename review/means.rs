//! How a line wins its material.

use super::Assessment;
use super::course::{Course, Gain};
use super::motif::{Blow, Motif};
use super::pieces::{Man, Spoils, list};

/// How a side comes by its gain.
pub enum Means {
    Promotion(Man),
    /// It takes a piece at once, and gives these for it.
    Capture(Man, Option<String>),
    Tactic {
        motif: Motif,
        spoils: String,
        detail: String,
    },
    Other {
        spoils: String,
    },
}

impl Means {
    pub fn of(course: &Course, gain: &Gain) -> Self {
        let first = usize::from(course.mover(0) != gain.winner);
        let promoting = course.promotion(gain).map(|ply| course.origin(ply, first));
        if let Some(pawn) = promoting.and_then(|square| Man::at(&course.positions[first], square)) {
            return Self::Promotion(pawn);
        }
        let Some(spoils) = course.spoils(gain) else {
            return Self::Other { spoils: "material".to_owned() };
        };
        if let Some(capture) = Self::capture(course, gain, first, &spoils) {
            return capture;
        }
        let Some(Blow { motif, prize, detail }) = Motif::find(course, gain, &spoils) else {
            return Self::Other { spoils: spoils.described() };
        };
        // A trade on the way may leave a bishop as the gain, where it is a knight that is caught.
        let is_named = spoils.taken.iter().any(|man| man.name() == prize.name());
        let spoils = if is_named { spoils.described() } else { "material".to_owned() };
        Self::Tactic { motif, spoils, detail }
    }

    /// Whether it is nothing that the line forces, but what the other side chooses to give up.
    pub fn is_gift(course: &Course, gain: &Gain, assessment: Assessment) -> bool {
        course.is_gambit(gain, assessment) && matches!(Self::of(course, gain), Self::Other { .. })
    }

    /// The first move takes the best of the spoils, and the exchange on that square is the gain.
    fn capture(course: &Course, gain: &Gain, first: usize, spoils: &Spoils) -> Option<Self> {
        let prize = course.captured(first).filter(|_| gain.plies.contains(&first))?;
        let is_elsewhere = |&ply: &usize| course.moves[ply].to() != course.moves[first].to();
        let end = (first..gain.plies.end).find(is_elsewhere).unwrap_or(gain.plies.end);
        let at_once = course.change(gain.winner, gain.plies.start..end);
        if at_once < 1 || prize.value() != spoils.taken.first()?.value() {
            return None;
        }
        match (spoils.taken.len(), gain.pawns >= prize.value()) {
            (_, true) if at_once >= prize.value() => Some(Self::Capture(prize, None)),
            (1, _) => Some(Self::Capture(prize, Some(list(&spoils.given)?))),
            _ => None,
        }
    }
}
