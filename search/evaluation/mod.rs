//! Judging a position without searching it.

pub mod correction;
mod endgame;
pub mod fairy;
pub mod frozen_values;
pub mod network;
pub mod piece_square;
pub mod replay;
mod rout;
pub mod theory;
pub mod tuned_values;
mod variant;

use fearless_simd::Simd;

use super::score::MAX_EVALUATION;
use crate::movegen::{Changes, Position, Rules, Variant};
pub use endgame::KNOWN_WIN;
pub use fairy::resembles_chess;
use network::Network;
pub use variant::nears_variant_win;

/// Which evaluation a search uses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// A neural network. The embedded one is the default.
    Network(Network),
    /// Tapered piece-square tables: faster, and far weaker.
    PieceSquare,
}

impl Evaluation {
    /// What takes its place in a variant. Only the frozen network is known to read nothing but where
    /// the pieces stand, and even that one is lost among pieces unlike their stand-ins.
    pub(super) fn suited_to(&self, variant: Variant) -> Self {
        match self {
            Self::Network(_) if variant.rules() != Rules::Fairy => self.clone(),
            Self::Network(_) if resembles_chess(variant) => {
                Self::Network(Network::frozen().clone())
            }
            _ => Self::PieceSquare,
        }
    }
}

impl Default for Evaluation {
    fn default() -> Self {
        Self::Network(Network::embedded())
    }
}

/// An evaluation that follows the search down the tree and back, and so never starts from scratch.
pub trait Evaluator {
    /// Follows a move.
    fn push(&mut self, changes: Changes);

    /// Follows the taking back of a move.
    fn pop(&mut self);

    /// Does a part of the next estimate ahead of time, if it has one that is seldom wasted.
    #[inline(always)]
    fn get_ready<S: Simd>(&mut self, _simd: S, _position: &Position) {}

    /// The value for the side to move in `position`, to which the pushed moves have led.
    fn estimate<S: Simd>(&mut self, simd: S, position: &Position) -> i32;

    /// The estimate, off by a deliberate `error`, with what is known about endings and variants.
    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, simd: S, position: &Position, error: i32) -> i32 {
        let estimate = self.estimate(simd, position) + error;
        let value = match position.variant().rules() {
            Rules::Standard => endgame::refine(position, estimate),
            _ => variant::refine(position, estimate),
        };
        value.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
