//! The values of those options that nothing else in the engine's state keeps.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crate::search::{Evaluation, Limits, Network, Opponent, Repertoire, Strength};

pub struct Settings {
    pub threads: usize,
    pub lines: usize,
    pub move_overhead: Duration,
    pub show_wdl: bool,
    pub use_network: bool,
    pub network: Network,
    pub analyse_mode: bool,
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
    /// The player that the options describe.
    pub fn opponent(&self, repertoire: Repertoire) -> Opponent {
        Opponent {
            strength: self.strength(),
            depth: (self.max_depth > 0).then_some(self.max_depth),
            variety: self.variety,
            repertoire,
            seed: self.seed,
        }
    }

    /// Adds what the other options say to the limits of a `go`.
    pub fn apply(&self, limits: Limits) -> Limits {
        Limits { move_overhead: self.move_overhead, lines: self.lines, ..limits }
    }

    /// Whether the client wants the engine's opinion of a position, rather than a move to play.
    pub fn is_analysing(&self) -> bool {
        self.analyse_mode || self.lines > 1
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
        self.seed = RandomState::new().hash_one(self.seed);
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
            analyse_mode: false,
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
