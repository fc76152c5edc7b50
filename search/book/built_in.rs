//! The book that needs no file.

use once_cell::sync::Lazy;

use super::{Book, BookBuilder};
use crate::movegen::Position;

static BUILT_IN: Lazy<Book> = Lazy::new(|| {
    let mut builder = BookBuilder::default();
    let lines = include_str!("main_lines.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut position = Position::default();
        let moves = line.split_whitespace().map(|text| {
            let chess_move =
                position.parse_move(text).unwrap_or_else(|_| panic!("{text} in {line}"));
            position.make(chess_move);
            chess_move
        });
        builder.add_game(&Position::default(), moves, None);
    }
    builder.build(1).expect("there are main lines")
});

impl Book {
    /// A small book of main lines of standard chess, about eight moves deep.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }
}
