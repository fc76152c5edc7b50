//! What the engine and the trainer must agree on: the inputs, the buckets and the scales.

pub use super::format::{
    FIRST_UNITS, HIDDEN_STEP, Head, INPUTS, MOST_BUCKETS, NetworkFile, PlainFile, SECOND_UNITS,
    Shape, THREAT_HIDDEN_STEP, THREAT_INPUTS, Tail, ThreatFile,
};
pub use super::threats::features::{FIRST_THREAT, Perspective};
pub use super::threats::layers::{Activations, FIRST_SCALE, UNIT_SCALE};
pub use super::threats::read_placement;
use crate::movegen::{Color, File, Placed, Square};

/// The file of the network that is built in.
pub static EMBEDDED_FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/network.bin"));

/// A plain network's hidden weight of 1 is stored as this. Activations are clamped between 0 and this.
pub const HIDDEN_SCALE: i16 = 255;
/// Its output weight of 1 is stored as this.
pub const OUTPUT_SCALE: i16 = 64;
/// An output of 1 is this raw score. The expected result is the logistic function of the output.
pub const SCORE_SCALE: i16 = 400;
/// Within this, an activation times an output weight fits in 16 bits.
pub const WEIGHT_LIMIT: f32 = 1.98;

/// The row of the hidden layer's biases.
pub const BIAS_ROW: usize = INPUTS;

/// The board as one side sees it: itself at the bottom, and mirrored to put its king on the left.
/// All that is learnt about one wing then holds for the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    side: Color,
    /// What turns a square's index, by exclusive or.
    turn: u8,
}

impl View {
    /// The view of a side whose king stands on `king`.
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        let mirror = if king.file() >= File::E { 7 } else { 0 };
        Self { side, turn: Square::A1.relative_to(side).index() as u8 | mirror }
    }

    /// The square that this one is seen as.
    #[inline(always)]
    pub fn turned(self, square: usize) -> usize {
        square ^ usize::from(self.turn)
    }

    /// The input that a piece switches on.
    #[inline(always)]
    pub fn input(self, (piece, square): Placed) -> usize {
        (piece.index() ^ self.side.index()) * 64 + self.turned(square.index())
    }
}

impl Shape {
    /// The bucket for a position with this many pieces.
    #[inline(always)]
    pub fn bucket(self, pieces: u32) -> usize {
        (pieces.clamp(1, 32) as usize - 1) * self.buckets() / 32
    }

    /// The output weights of a bucket: the row for the side to move, and the row for the other.
    #[inline(always)]
    pub fn output_rows(bucket: usize) -> [usize; 2] {
        [BIAS_ROW + 1 + 2 * bucket, BIAS_ROW + 2 + 2 * bucket]
    }
}
