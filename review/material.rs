//! Material that an error loses or fails to win, and the words for it.

use super::contrast::Contrast;
use super::line::Gain;
use super::motif::Motif;
use super::tactic::Tactic;
use super::{Reason, ReasonKind};

/// A gain with no tactic and no forcing line may be the search's whim. So it has to be large, and
/// the two lines so many centipawns apart.
const LEAST_UNFORCED_SWING: i32 = 150;

/// Material that one line wins and the other does not.
pub struct Claim {
    pub reason: Reason,
    /// The plies that it takes.
    pub plies: usize,
    /// What it is worth, in pawns.
    pub pawns: i32,
    /// Whether it takes a piece, or sets the lines more than a pawn apart.
    pub is_large: bool,
}

impl Contrast<'_> {
    /// The claim of this line's first gain, and then of each larger one that follows it.
    pub fn material(self) -> impl Iterator<Item = Claim> {
        let (line, from) = (self.this.line, self.counted_from());
        let first = line.gain(self.winner, from);
        let least = first.as_ref().map_or(0, |first| first.pawns);
        let larger = line.gains(self.winner, from).into_iter().filter(move |it| it.pawns > least);
        first.into_iter().chain(larger).filter_map(move |gain| self.claim(gain))
    }

    fn claim(self, gain: Gain) -> Option<Claim> {
        let (Self { this, other, winner }, line) = (self, self.this.line);
        let from = gain.plies.start;
        let tactic = Tactic::of(line, &gain);
        let anyway = other.line.gain(winner, from).map_or(i32::MIN, |gain| gain.pawns);
        let anyway = anyway.max(other.line.change(winner, from..other.plies));
        let margin = gain.pawns - anyway;
        let won = line.captures_in(&gain);
        let prize = match tactic {
            Tactic::Capture(prize, _) => Some(prize).filter(|_| from == 0),
            _ => won.taken.first().copied(),
        };
        // A piece that the better line gives up too, and for little, is not lost by this move.
        let shared = prize.filter(|&it| !self.is_missed() && other.line.captures(it, other.plies));
        let falls_anyway = shared.is_some_and(|it| it.value() > 1 && 2 * anyway > it.value());
        // Nor is it missed, if it is all that the better line wins and the move's own line takes it.
        let is_taken_too = prize.is_some_and(|it| {
            self.is_missed() && gain.pawns <= it.value() && other.line.captures(it, other.plies)
        });
        let is_large = margin > 1 || gain.pawns > 2 || line.wins_piece(&gain);
        let swing = this.assessment.advantage(winner) - other.assessment.advantage(winner);
        let is_whim = matches!(tactic, Tactic::Other { .. })
            && !line.is_forcing(&gain)
            && (!is_large || swing < LEAST_UNFORCED_SWING);
        let is_no_difference = margin <= 0 || falls_anyway || is_taken_too;
        if is_no_difference || is_whim || Tactic::is_gift(line, &gain, this.assessment) {
            return None;
        }
        // A capture or a promotion that comes in the other line too does not set this one apart.
        let as_long = Gain { plies: 0..gain.plies.end.min(other.line.moves.len()), ..gain };
        let tactic = match tactic {
            Tactic::Promotion(..) if other.line.promotion(&as_long).is_some() => {
                Tactic::Other { material: "material".to_owned() }
            }
            Tactic::Capture(..) if shared.is_some() && anyway > 0 => {
                Tactic::Other { material: won.described() }
            }
            tactic => tactic,
        };
        let reason = if self.is_missed() { self.miss(tactic, &gain) } else { loss(tactic) };
        Some(Claim { reason, plies: gain.plies.end, pawns: gain.pawns, is_large })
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
