//! How a line wins its material.

use super::Assessment;
use super::line::{Gain, ReplayedLine};
use super::motif::{Blow, Motif};
use super::pieces::{MaterialWon, PlacedPiece, list};

/// How a side comes by its gain.
pub enum Tactic {
    /// It promotes this pawn, and wins these pieces on the way.
    Promotion(PlacedPiece, Option<String>),
    /// It takes a piece at once, and gives these for it.
    Capture(PlacedPiece, Option<String>),
    Motif {
        motif: Motif,
        material: String,
        detail: String,
    },
    Other {
        material: String,
    },
}

impl Tactic {
    pub fn of(line: &ReplayedLine, gain: &Gain) -> Self {
        let first = usize::from(line.mover(0) != gain.winner);
        let promoting = line.promotion(gain).map(|ply| line.origin(ply, first));
        if let Some(pawn) =
            promoting.and_then(|square| PlacedPiece::at(&line.positions[first], square))
        {
            let won = line.captures_in(gain);
            let pieces: Vec<_> = won.taken.into_iter().filter(|piece| piece.value() > 1).collect();
            return Self::Promotion(pawn, list(&pieces).filter(|_| won.given.is_empty()));
        }
        let Some(material) = line.material_won(gain) else {
            return Self::Other { material: "material".to_owned() };
        };
        if let Some(capture) = Self::capture(line, gain, first, &material) {
            return capture;
        }
        let Some(Blow { motif, prize, detail }) = Motif::find(line, gain, &material) else {
            let counted = line.is_forcing(gain).then(|| material.described());
            return Self::Other { material: counted.unwrap_or_else(|| "material".to_owned()) };
        };
        // A trade on the way may leave a bishop as the gain, where it is a knight that is caught.
        let is_named = prize
            .is_none_or(|prize| material.taken.iter().any(|piece| piece.name() == prize.name()));
        let material = if is_named { material.described() } else { "material".to_owned() };
        Self::Motif { motif, material, detail }
    }

    /// Whether it is nothing that the line forces, but what the other side chooses to give up.
    pub fn is_gift(line: &ReplayedLine, gain: &Gain, assessment: Assessment) -> bool {
        line.is_gambit(gain, assessment) && matches!(Self::of(line, gain), Self::Other { .. })
    }

    /// The first move takes the best of the material, and the exchange on that square is the gain.
    fn capture(
        line: &ReplayedLine,
        gain: &Gain,
        first: usize,
        material: &MaterialWon,
    ) -> Option<Self> {
        let prize = line.captured(first).filter(|_| gain.plies.contains(&first))?;
        let is_elsewhere = |&ply: &usize| line.moves[ply].to() != line.moves[first].to();
        let end = (first..gain.plies.end).find(is_elsewhere).unwrap_or(gain.plies.end);
        let at_once = line.change(gain.winner, gain.plies.start..end);
        let is_first_of_several = prize.value() == 1 && gain.pawns > 1;
        if at_once < 1 || is_first_of_several || prize.value() != material.taken.first()?.value() {
            return None;
        }
        match (material.taken.len(), gain.pawns >= prize.value()) {
            (_, true) if at_once >= prize.value() => Some(Self::Capture(prize, None)),
            (1, _) => Some(Self::Capture(prize, Some(list(&material.given)?))),
            _ => None,
        }
    }
}
