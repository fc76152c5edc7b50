//! The rule by which moves are judged: the winning chances that they lose.

use std::fmt;

use lucena::movegen::{Color, Position};
use lucena::search::Score;

/// How steeply chances rise with centipawns. It is the curve that Lichess fitted to human games.
const STEEPNESS: f64 = 0.003_682_08;
/// Ten pawns up is as won as a mate, so a slower win is no error.
const WON: i32 = 1000;
/// A pawn is about 200 of the search's raw units.
const RAW_UNITS_IN_CENTIPAWN: i32 = 2;
/// The typical loss, in percentage points, that divides accuracy by e.
const ACCURACY_SCALE: f64 = 25.0;

/// A position's worth from White's side. It displays as `[%eval]` has it: `-0.35` or `#3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assessment {
    /// The printed score, and the advantage that counts for a person's chances.
    Centipawns { printed: i32, advantage: i32 },
    /// This side wins in so many moves, or with 0 has won.
    Mate(Color, u32),
}

impl Assessment {
    pub const DRAW: Self = Self::Centipawns { printed: 0, advantage: 0 };

    pub fn new(score: Score, position: &Position) -> Self {
        let mover = position.side_to_move();
        let centipawns = score.centipawns(position);
        match score.mate() {
            Some(moves) => {
                Self::Mate(if centipawns > 0 { mover } else { !mover }, moves.unsigned_abs())
            }
            None => {
                // Printed scores shrink with the material, as the engine draws more endings against
                // itself. People go on losing them, so for their chances a pawn stays a pawn.
                let size = centipawns.abs().max(score.raw().abs() / RAW_UNITS_IN_CENTIPAWN);
                let advantage = size * score.raw().signum() * sign(mover);
                Self::Centipawns { printed: centipawns * sign(mover), advantage }
            }
        }
    }

    /// A side's winning chances in percent, in which a draw counts half.
    pub fn chances(self, color: Color) -> f64 {
        let for_white = match self {
            Self::Centipawns { advantage, .. } => advantage.clamp(-WON, WON),
            Self::Mate(winner, _) => WON * sign(winner),
        };
        100.0 / (1.0 + (-STEEPNESS * f64::from(for_white * sign(color))).exp())
    }

    /// For people: `+0.35`, with the sign that `[%eval]` leaves out.
    pub fn signed(self) -> String {
        let is_ahead = matches!(self, Self::Centipawns { printed: 1.., .. });
        format!("{}{self}", if is_ahead { "+" } else { "" })
    }
}

fn sign(color: Color) -> i32 {
    if color == Color::White { 1 } else { -1 }
}

impl fmt::Display for Assessment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns { printed, .. } => {
                write!(formatter, "{:.2}", f64::from(printed) / 100.0)
            }
            Self::Mate(winner, moves) => {
                write!(formatter, "#{}", i64::from(moves) * i64::from(sign(winner)))
            }
        }
    }
}

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The judgement on a move that loses so many percentage points of winning chances.
    pub fn of(loss: f64) -> Option<Self> {
        match loss {
            15.0.. => Some(Self::Blunder),
            10.0.. => Some(Self::Mistake),
            5.0.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    pub fn nag(self) -> u16 {
        [6, 2, 4][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// A player's accuracy in percent, from the loss of each move, if there are any.
///
/// It takes the root mean square, so that forty quiet moves do not hide a blunder.
pub fn accuracy(losses: &[f64]) -> Option<f64> {
    let mean_square = losses.iter().map(|loss| loss * loss).sum::<f64>() / losses.len() as f64;
    (!losses.is_empty()).then(|| 100.0 * (-mean_square.sqrt() / ACCURACY_SCALE).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_pawns_matter_less_the_further_ahead_one_is() {
        let judge = |before, after| {
            let chances =
                |advantage| Assessment::Centipawns { printed: 0, advantage }.chances(Color::Black);
            Judgement::of(chances(before) - chances(after))
        };
        assert_eq!(judge(0, 50), None);
        assert_eq!(judge(0, 60), Some(Judgement::Inaccuracy));
        assert_eq!(judge(0, 120), Some(Judgement::Mistake));
        assert_eq!(judge(0, 180), Some(Judgement::Blunder));
        assert_eq!(judge(-900, -720), None);
        assert_eq!(judge(0, -300), None);
    }

    #[test]
    fn accuracy_falls_from_a_hundred_with_the_root_mean_square_loss() {
        assert_eq!(accuracy(&[]), None);
        assert_eq!(accuracy(&[0.0; 9]), Some(100.0));
        assert_eq!(accuracy(&[50.0, 0.0, 0.0, 0.0]).map(f64::round), Some(37.0));
    }
}
