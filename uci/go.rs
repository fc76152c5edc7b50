//! The words after `go`.

use std::time::Duration;

use super::words::{Words, integer, quoted};
use crate::movegen::{Color, Position};
use crate::search::{Clock, Limits};

const KEYWORDS: [&str; 12] = [
    "binc",
    "btime",
    "depth",
    "infinite",
    "mate",
    "movestogo",
    "movetime",
    "nodes",
    "ponder",
    "searchmoves",
    "winc",
    "wtime",
];

/// A request to search. Times are in milliseconds, and a negative number counts as zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub infinite: bool,
    pub ponder: bool,
    search_moves: Vec<String>,
    remaining: [Option<u64>; 2],
    increment: [Option<u64>; 2],
    moves_to_go: Option<u64>,
    move_time: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
    mate: Option<u64>,
    /// The keywords that came without a number.
    incomplete: Vec<String>,
}

impl Go {
    /// Never fails, since every `go` is owed a move.
    pub fn parse(mut words: Words) -> Self {
        let is_value = |word: &str| !KEYWORDS.contains(&word);
        let mut go = Self::default();
        while let Some(keyword) = words.next() {
            match keyword {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    let moves = std::iter::from_fn(|| words.next_if(is_value));
                    go.search_moves.extend(moves.map(String::from));
                }
                _ => {
                    let Some(limit) = go.limit_named(keyword) else { continue };
                    match words.next_if(is_value).and_then(integer) {
                        Some(number) => *limit = Some(number.try_into().unwrap_or(0)),
                        None => go.incomplete.push(keyword.to_owned()),
                    }
                }
            }
        }
        if go.infinite {
            go = Self {
                infinite: true,
                ponder: go.ponder,
                search_moves: go.search_moves,
                ..Self::default()
            };
        }
        go
    }

    fn limit_named(&mut self, keyword: &str) -> Option<&mut Option<u64>> {
        Some(match keyword {
            "wtime" => &mut self.remaining[Color::White.index()],
            "btime" => &mut self.remaining[Color::Black.index()],
            "winc" => &mut self.increment[Color::White.index()],
            "binc" => &mut self.increment[Color::Black.index()],
            "movestogo" => &mut self.moves_to_go,
            "movetime" => &mut self.move_time,
            "depth" => &mut self.depth,
            "nodes" => &mut self.nodes,
            "mate" => &mut self.mate,
            _ => return None,
        })
    }

    /// Whether it has a limit, and so ends without being stopped.
    pub fn is_bounded(&self) -> bool {
        let [white, black] = self.remaining;
        [white, black, self.move_time, self.depth, self.nodes, self.mate]
            .iter()
            .any(Option::is_some)
    }

    /// Whether it asks for any good move, rather than for analysis.
    pub fn is_for_play(&self) -> bool {
        self.is_bounded() && self.mate.is_none() && self.search_moves.is_empty()
    }

    /// What the search leaves out of the request, in words.
    pub fn complaints(&self, position: &Position) -> impl Iterator<Item = String> {
        let limits =
            self.incomplete.iter().map(|name| format!("{name} needs a number, and is ignored"));
        limits.chain(self.search_moves.iter().filter_map(|text| {
            let error = position.parse_uci(text).err()?;
            Some(format!("searchmoves: {} is {error}, and is ignored", quoted(text)))
        }))
    }

    /// The limits for the side to move, when the request has `waited` for earlier commands.
    pub fn limits(&self, position: &Position, waited: Duration) -> Limits {
        let count = |number: u64| u32::try_from(number.max(1)).unwrap_or(u32::MAX);
        let search_moves =
            self.search_moves.iter().filter_map(|text| position.parse_uci(text).ok());
        Limits {
            depth: self.depth.map(count),
            mate: self.mate.map(count),
            nodes: self.nodes,
            move_time: self.move_time.map(Duration::from_millis),
            clock: self.clock(position.side_to_move(), waited),
            search_moves: search_moves.collect(),
            ..Limits::default()
        }
    }

    fn clock(&self, color: Color, waited: Duration) -> Option<Clock> {
        // The other side's time is a better guess at ours than having no limit.
        let remaining = self.remaining[color.index()].or(self.remaining[(!color).index()])?;
        Some(Clock {
            remaining: Duration::from_millis(remaining).saturating_sub(waited),
            increment: Duration::from_millis(self.increment[color.index()].unwrap_or(0)),
            moves_to_go: self.moves_to_go.and_then(|moves| moves.try_into().ok()),
        })
    }
}
