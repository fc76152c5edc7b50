//! Judging a position without searching it. An evaluator gives an estimate, and [`static_score`]
//! adds all else that is known.

pub mod correction;
mod fairy;
pub mod network;
pub mod piece_square;
pub mod replay;
pub mod scale;
mod static_score;
pub mod theory;
pub mod tuned_values;
mod variant;
pub mod win_rate;

use fearless_simd::{Simd, dispatch};

use crate::movegen::{AttackMaps, Changes, Position, Rules, SimdLevel, Variant};
pub use fairy::resembles_chess;
use network::Network;
use piece_square::PieceSquareEvaluator;
pub use scale::Scale;
pub use static_score::{Basis, Knowledge, StaticScore, races_the_clock, static_score};
pub use theory::KNOWN_WIN;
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

    pub(crate) fn scale(&self) -> Scale {
        match self {
            Self::Network(network) => network.scale(),
            Self::PieceSquare => PieceSquareEvaluator::scale(),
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

    /// The value for the side to move in `position`, to which the pushed moves have led. It
    /// depends on the position alone, so the hash table may keep it.
    fn estimate<S: Simd>(&mut self, simd: S, position: &Position, maps: &AttackMaps) -> i32;

    fn knowledge(&self) -> Knowledge;

    #[inline(always)]
    fn static_score(&self, position: &Position, estimate: i32, correction: i32) -> StaticScore {
        static_score(position, estimate, correction, self.knowledge())
    }

    /// The estimate outside a search.
    fn estimate_alone(&mut self, simd: SimdLevel, position: &Position) -> i32 {
        let mut maps = AttackMaps::default();
        maps.update(position);
        dispatch!(simd.level(), simd => self.estimate(simd, position, &maps))
    }

    /// The static score outside a search.
    fn evaluate(&mut self, simd: SimdLevel, position: &Position) -> i32 {
        let estimate = self.estimate_alone(simd, position);
        self.static_score(position, estimate, 0).value
    }
}
