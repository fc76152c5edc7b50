//! All that commands and options change.

use super::board::Board;
use super::book::OwnBook;
use super::output::Output;
use super::settings::Settings;
use super::syzygy::Syzygy;
use super::variants::Variants;
use crate::search::Searcher;

pub struct State {
    pub searcher: Searcher,
    pub settings: Settings,
    pub board: Board,
    pub book: OwnBook,
    pub syzygy: Syzygy,
    pub variants: Variants,
    pub output: Output,
}

impl State {
    pub fn new(output: Output) -> Self {
        Self {
            searcher: Searcher::new(),
            settings: Settings::default(),
            board: Board::default(),
            book: OwnBook::default(),
            syzygy: Syzygy::default(),
            variants: Variants::default(),
            output,
        }
    }
}
