//! A handicap: the engine starts without one of its pieces.

use std::fmt;

use anyhow::{Context, Result};
use clap::ValueEnum;
use lucena::game::pgn::Tags;
use lucena::movegen::{Color, File, PieceKind, PieceType, Position, Rank, Square};

const TAG: &str = "LucenaOdds";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Odds {
    Pawn,
    Knight,
    Rook,
    Queen,
}

impl Odds {
    /// The piece, and where custom takes it from: the f-pawn, or the queen's side.
    fn custom(self) -> (PieceKind, File, Rank) {
        match self {
            Self::Pawn => (PieceKind::Pawn, File::F, Rank::Second),
            Self::Knight => (PieceKind::Knight, File::B, Rank::First),
            Self::Rook => (PieceKind::Rook, File::A, Rank::First),
            Self::Queen => (PieceKind::Queen, File::D, Rank::First),
        }
    }

    /// The position without the giver's piece that stands nearest to the customary square, of those
    /// that can go. A rook takes its right to castle with it.
    pub fn give(self, start: &Position, giver: Color) -> Result<Position> {
        let (kind, file, rank) = self.custom();
        let is_of_kind = |&square: &Square| {
            start.piece_type_at(square).and_then(PieceType::orthodox) == Some(kind)
        };
        let mut squares: Vec<_> = start.by_color(giver).into_iter().filter(is_of_kind).collect();
        squares.sort_by_key(|square| {
            square.file().index().abs_diff(file.index())
                + square.rank().relative_to(giver).index().abs_diff(rank.index())
        });
        // Taking a piece away must put no king in check.
        let without = |&square: &Square| {
            let position = start.to_builder().remove(square).build().ok();
            position.filter(|position| position.checkers() == start.checkers())
        };
        (squares.iter().find_map(without)).with_context(|| {
            format!("the engine, as {giver}, has no {self} that it can give as odds")
        })
    }

    pub fn from_tags(tags: &Tags) -> Option<Self> {
        Self::from_str(tags.get(TAG)?, true).ok()
    }

    pub fn write_tag(self, tags: &mut Tags) {
        tags.set(TAG, self.to_string());
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.custom().0.fmt(formatter)
    }
}
