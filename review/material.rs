//! Material that an error loses or fails to win, and the words for it.

use super::contrast::Contrast;
use super::line::Gain;
use super::motif::Motif;
use super::tactic::Tactic;
use super::{Reason, ReasonKind};

const CERTAIN_PLIES: usize = 5;

/// Material that one line wins and the other does not.
pub struct Claim {
    pub reason: Reason,
    /// The plies that it takes.
    pub plies: usize,
    /// What it is worth, in pawns.
    pub pawns: i32,
    /// By how many it beats the other line.
    pub margin: i32,
}

impl Contrast<'_> {
    pub fn material(self) -> Option<Claim> {
        let (Self { this, other, winner }, line) = (self, self.this.line);
        let from = self.counted_from();
        let gain = line.gain(winner, from)?;
        let tactic = Tactic::of(line, &gain);
        let anyway = other.line.gain(winner, from).map_or(i32::MIN, |gain| gain.pawns);
        let anyway = anyway.max(other.line.change(winner, from..other.plies));
        let margin = gain.pawns - anyway;
        // A piece that falls in the better line too is not lost by this move.
        let prize = match tactic {
            Tactic::Capture(prize, _) => Some(prize).filter(|_| from == 0),
            _ => line.captures_in(&gain).taken.first().copied().filter(|_| anyway > 1),
        };
        let falls_anyway =
            !self.is_missed() && prize.is_some_and(|it| other.line.captures(it, other.plies));
        if margin <= 0 || falls_anyway || Tactic::is_gift(line, &gain, this.assessment) {
            return None;
        }
        // A promotion that comes as soon in the other line is not what sets this one apart.
        let as_long = Gain { plies: 0..gain.plies.end.min(other.line.moves.len()), ..gain };
        let tactic = match tactic {
            Tactic::Promotion(..) if other.line.promotion(&as_long).is_some() => {
                Tactic::Other { material: "material".to_owned() }
            }
            tactic => tactic,
        };
        let reason = if self.is_missed() { self.miss(tactic, &gain) } else { loss(tactic) };
        // A lone pawn may be poisoned, and a long line may have a defence that was not seen.
        let reason = reason.with_certainty(gain.pawns > 1 && gain.plies.end <= CERTAIN_PLIES);
        Some(Claim { reason, plies: gain.plies.end, pawns: gain.pawns, margin })
    }

    fn miss(self, tactic: Tactic, gain: &Gain) -> Reason {
        let (better, played) = (self.this.line, self.other.line);
        // What the move itself takes is not missed, though the better line takes it later.
        let takes_part = gain.plies.start == 0
            && played.captured(0).is_some_and(|piece| better.captures(piece, gain.plies.end));
        let wins_too = (played.gain(gain.winner, gain.plies.start))
            .is_some_and(|own| 2 * own.pawns >= gain.pawns && own.plies.end <= gain.plies.end);
        let more = || ("winning more material".to_owned(), None);
        let hint = match &tactic {
            Tactic::Promotion(pawn, _) => Some(format!("Misses promoting {}", pawn.with_article())),
            Tactic::Capture(prize, price) => {
                Some(format!("Misses taking {}{}", prize.with_article(), in_return(price.clone())))
            }
            _ => None,
        };
        let (claim, detail) = match tactic {
            Tactic::Promotion(pawn, prize) => {
                (format!("promoting {}{}", pawn.described(), besides("winning", prize)), None)
            }
            Tactic::Capture(prize, price) => {
                (format!("taking {}{}", prize.described(), in_return(price)), None)
            }
            Tactic::Motif { motif: Motif::InBetweenMove, detail, .. } if takes_part => {
                ("an in-between move that wins material".to_owned(), Some(detail))
            }
            _ if takes_part => more(),
            Tactic::Motif { motif, material, detail } => {
                (format!("{} that wins {material}", motif.with_article()), Some(detail))
            }
            Tactic::Other { .. } if wins_too => more(),
            Tactic::Other { material } => (format!("winning {material}"), None),
        };
        Reason::new(ReasonKind::MissesMaterial, format!("Misses {claim}"))
            .with_detail(detail)
            .with_hint(hint)
    }
}

fn loss(tactic: Tactic) -> Reason {
    match tactic {
        Tactic::Promotion(pawn, prize) => Reason::new(
            ReasonKind::AllowsPromotion,
            format!("Allows {} to promote{}", pawn.described(), besides("loses", prize)),
        ),
        Tactic::Capture(prize, price) => {
            let claim = format!("Leaves {} to be taken{}", prize.described(), in_return(price));
            Reason::new(ReasonKind::HangsPiece, claim)
        }
        Tactic::Motif { motif, material, detail } => {
            let claim = format!("Loses {material} to {}", motif.with_article());
            Reason::new(motif.kind(), claim).with_detail(Some(detail))
        }
        Tactic::Other { material } => {
            Reason::new(ReasonKind::LosesMaterial, format!("Loses {material}"))
        }
    }
}

fn in_return(price: Option<String>) -> String {
    price.map_or_else(String::new, |price| format!(" for {price}"))
}

fn besides(verb: &str, prize: Option<String>) -> String {
    prize.map_or_else(String::new, |prize| format!(", and {verb} {prize}"))
}
