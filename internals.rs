//! What Lucena's own trainer, benchmarks and tests need. **Unstable**: any release may change it.

pub use crate::movegen::fairy::{default_variant_file, variant_names};
use crate::movegen::perft::{self, Perft};
pub use crate::movegen::setup::Setup;
pub use crate::movegen::simd::SimdLevel;
pub use crate::review::retry::short_of;
pub use crate::search::bench::{BENCH_DEPTH, bench};
pub use crate::search::evaluation::network::architecture as network;
pub use crate::search::evaluation::piece_square::{
    FULL_PHASE, PHASE_WEIGHTS, PieceSquareTables, TEMPO,
};
pub use crate::search::evaluation::replay::evaluations_along;
pub use crate::search::evaluation::scale::material_share;
pub use crate::search::evaluation::theory::{Ruling, ruling};
pub use crate::search::evaluation::tuned_values::TUNED_VALUES;
pub use crate::search::evaluation::win_rate::WinRateModel;
pub use crate::search::evaluation::{KNOWN_WIN, Scale};
pub use crate::search::opening::{MOST_UNEVEN, random_opening, read_openings};
#[cfg(feature = "tune")]
pub use crate::search::parameters::{PARAMETERS, Parameter};
use crate::search::{Evaluation, Searcher};

/// The drill of one's own errors.
#[cfg(feature = "serde")]
pub mod drill {
    pub use crate::review::drill::*;
}

/// Writing files whole or not at all.
#[cfg(feature = "files")]
pub mod files {
    pub use crate::system::files::*;
}

/// Decoding users' text, and making it safe to show.
pub mod text {
    pub use crate::text::*;
}

/// The scale of the network that is built in.
pub fn embedded_scale() -> Scale {
    Evaluation::default().scale()
}

/// A perft counter that uses the vector instructions of `level`.
pub fn perft_at_level(level: SimdLevel) -> Perft {
    perft::perft_at_level(level)
}

/// Makes a searcher use a lower vector level.
pub fn set_simd_level(searcher: &mut Searcher, level: SimdLevel) {
    searcher.set_simd_level(level);
}
