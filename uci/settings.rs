//! The values of those options that the searcher, the board and the book do not keep themselves.

use std::time::Duration;

use rand::TryRng;
use rand::rngs::SysRng;

use crate::search::{Evaluation, Limits, Network, Strength};

pub struct Settings {
    pub threads: usize,
    pub lines: usize,
    pub move_overhead: Duration,
    pub show_wdl: bool,
    pub use_network: bool,
    pub network: Network,
    /// The folders of the tablebases in use.
    pub syzygy_path: Option<String>,
    pub level: u32,
    pub limit_strength: bool,
    pub elo: u32,
    /// Zero is no limit.
    pub max_depth: u32,
    pub variety: u32,
    /// Decides what is random in this game.
    seed: u64,
}

impl Settings {
    /// Adds what the options say to the limits of a `go`.
    pub fn apply(&self, limits: Limits) -> Limits {
        let max_depth = (self.max_depth > 0).then_some(self.max_depth);
        Limits {
            depth: [limits.depth, max_depth].into_iter().flatten().min(),
            move_overhead: self.move_overhead,
            lines: self.lines,
            strength: self.strength(),
            variety: self.variety,
            seed: self.seed,
            ..limits
        }
    }

    pub fn evaluation(&self) -> Evaluation {
        if self.use_network {
            Evaluation::Network(self.network.clone())
        } else {
            Evaluation::PieceSquare
        }
    }

    /// Makes the next game differ from the last, if it has a book, a weak level or variety.
    pub fn draw_seed(&mut self) {
        self.seed = SysRng.try_next_u64().unwrap_or(self.seed.wrapping_add(1));
    }

    fn strength(&self) -> Strength {
        if self.limit_strength { Strength::elo(self.elo) } else { Strength::level(self.level) }
    }
}

impl Default for Settings {
    fn default() -> Self {
        let mut settings = Self {
            threads: 1,
            lines: 1,
            move_overhead: Duration::from_millis(10),
            show_wdl: false,
            use_network: Evaluation::default() != Evaluation::PieceSquare,
            network: Network::embedded(),
            syzygy_path: None,
            level: Strength::MAX_LEVEL,
            limit_strength: false,
            elo: 1500,
            max_depth: 0,
            variety: 0,
            seed: 0,
        };
        settings.draw_seed();
        settings
    }
}
