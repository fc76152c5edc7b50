//! What a position is worth, as a score and as a person's winning chances.

use std::fmt;

use crate::movegen::{Color, Position};
use crate::search::Score;

/// How steeply chances rise with centipawns. It is the curve that Lichess fitted to human games.
const STEEPNESS: f64 = 0.003_682_08;
/// Ten pawns up is as won as a mate, so a slower win is no error.
const WON: i32 = 1000;

/// A position's worth. It displays from White's side, as `[%eval]` has it: `-0.35` or `#3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assessment(Worth);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Worth {
    /// White's printed score, and the advantage that counts for a person's chances.
    Centipawns { printed: i32, advantage: i32 },
    /// This side wins in so many moves, or with 0 has won.
    Mate(Color, u32),
}

impl Assessment {
    pub(super) const DRAW: Self = Self(Worth::Centipawns { printed: 0, advantage: 0 });

    /// The assessment of a position that a search gave this score.
    pub fn new(score: Score, position: &Position) -> Self {
        let mover = position.side_to_move();
        let centipawns = score.centipawns(position);
        if let Some(moves) = score.mate() {
            return Self::mate(if centipawns > 0 { mover } else { !mover }, moves.unsigned_abs());
        }
        // Printed scores shrink with the material, as the engine draws more endings against
        // itself. People go on losing them, so for their chances a pawn stays a pawn.
        let in_material = (100.0 * score.pawns()) as i32;
        let advantage =
            std::cmp::max_by_key(centipawns, in_material, |size| size.abs()) * sign(mover);
        Self(Worth::Centipawns { printed: centipawns * sign(mover), advantage })
    }

    #[cfg(test)]
    pub(super) fn of_advantage(color: Color, centipawns: i32) -> Self {
        let advantage = centipawns * sign(color);
        Self(Worth::Centipawns { printed: advantage, advantage })
    }

    pub(super) fn mate(winner: Color, moves: u32) -> Self {
        Self(Worth::Mate(winner, moves))
    }

    /// The moves in which a side mates or wins by a variant's rule, if it does. With 0 it has.
    pub fn mate_for(self, color: Color) -> Option<u32> {
        match self.0 {
            Worth::Mate(winner, moves) if winner == color => Some(moves),
            _ => None,
        }
    }

    /// A side's advantage in centipawns, up to where it is simply won.
    pub(super) fn advantage(self, color: Color) -> i32 {
        let for_white = match self.0 {
            Worth::Centipawns { advantage, .. } => advantage.clamp(-WON, WON),
            Worth::Mate(winner, _) => WON * sign(winner),
        };
        for_white * sign(color)
    }

    /// A side's winning chances in percent, in which a draw counts half.
    pub fn chances(self, color: Color) -> f64 {
        100.0 / (1.0 + (-STEEPNESS * f64::from(self.advantage(color))).exp())
    }

    /// For people: `+0.35`, with the sign that `[%eval]` leaves out.
    pub fn signed(self) -> String {
        let is_ahead = matches!(self.0, Worth::Centipawns { printed: 1.., .. });
        format!("{}{self}", if is_ahead { "+" } else { "" })
    }
}

fn sign(color: Color) -> i32 {
    if color == Color::White { 1 } else { -1 }
}

impl fmt::Display for Assessment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Worth::Centipawns { printed, .. } => {
                write!(formatter, "{:.2}", f64::from(printed) / 100.0)
            }
            Worth::Mate(winner, moves) => {
                write!(formatter, "#{}", i64::from(moves) * i64::from(sign(winner)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::Judgement;

    #[test]
    fn the_same_pawns_matter_less_the_further_ahead_one_is() {
        let judge = |before, after| {
            let chances = |advantage| {
                Assessment(Worth::Centipawns { printed: 0, advantage }).chances(Color::Black)
            };
            Judgement::of(chances(before) - chances(after))
        };
        assert_eq!(judge(0, 50), None);
        assert_eq!(judge(0, 60), Some(Judgement::Inaccuracy));
        assert_eq!(judge(0, 120), Some(Judgement::Mistake));
        assert_eq!(judge(0, 180), Some(Judgement::Blunder));
        assert_eq!(judge(-900, -720), None);
        assert_eq!(judge(0, -300), None);
    }
}
