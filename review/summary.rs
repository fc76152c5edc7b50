//! One player's results, accuracy and errors over many games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::judgement::Losses;
use super::{Fault, ReasonKind, Review, TimedErrors};
use crate::game::pgn::Record;
use crate::movegen::{Color, PieceKind, Position};

/// With this many pieces or fewer, not counting kings and pawns, it is an ending.
const PIECES_IN_AN_ENDING: u32 = 6;
const LAST_MOVE_OF_THE_OPENING: u32 = 10;

/// A stage of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The first ten moves.
    Opening,
    /// What is neither of the others.
    Middlegame,
    /// At most six pieces are left besides kings and pawns.
    Ending,
}

impl Phase {
    /// In the order of a game.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Ending];

    /// The phase that a position is in.
    pub fn of(position: &Position) -> Self {
        let kings_and_pawns = position.by_kind(PieceKind::King) | position.by_kind(PieceKind::Pawn);
        if (position.occupied() & !kings_and_pawns).count() <= PIECES_IN_AN_ENDING {
            Self::Ending
        } else if position.fullmove_number() <= LAST_MOVE_OF_THE_OPENING {
            Self::Opening
        } else {
            Self::Middlegame
        }
    }

    /// `opening`, `middlegame` or `ending`.
    pub fn name(self) -> &'static str {
        ["opening", "middlegame", "ending"][self as usize]
    }
}

/// The results and the accuracy of some games or moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The games, unfinished ones included.
    pub games: usize,
    /// Those that the player won.
    pub won: usize,
    /// Those that were drawn.
    pub drawn: usize,
    /// Those that the player lost.
    pub lost: usize,
    losses: Losses,
}

impl Tally {
    /// The accuracy of all the moves together, in percent, if there are any.
    pub fn accuracy(&self) -> Option<f64> {
        self.losses.accuracy()
    }

    fn add_result(&mut self, result: &str, color: Color) {
        self.games += 1;
        match (result, color) {
            ("1-0", Color::White) | ("0-1", Color::Black) => self.won += 1,
            ("1-0" | "0-1", _) => self.lost += 1,
            ("1/2-1/2", _) => self.drawn += 1,
            _ => {}
        }
    }
}

/// An error of the player's, and where to find it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Example {
    /// The number that its game was added with.
    pub game: usize,
    /// Its index in that game's [`Review::moves`].
    pub ply: usize,
    /// What is wrong with it.
    pub fault: Fault,
}

/// One player's games, summed up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    overall: Tally,
    colors: [Tally; 2],
    phases: [Tally; 3],
    openings: [BTreeMap<String, Tally>; 2],
    errors: BTreeMap<ReasonKind, Vec<Example>>,
    timed_errors: TimedErrors,
}

impl Summary {
    /// Adds a game in which the player had `color`. Examples refer to it by its `number`.
    pub fn add(&mut self, number: usize, record: &Record, review: &Review, color: Color) {
        let opening = self.openings[color.index()].entry(family(record)).or_default();
        for tally in [&mut self.overall, &mut self.colors[color.index()], opening] {
            tally.add_result(record.result(), color);
            review.moves_of(color).for_each(|(_, reviewed)| tally.losses.add(reviewed.loss));
        }
        self.phases[Phase::of(record.end()) as usize].add_result(record.result(), color);
        for (_, reviewed) in review.moves_of(color) {
            self.phases[Phase::of(&reviewed.before) as usize].losses.add(reviewed.loss);
            self.timed_errors.add(reviewed);
        }
        for (ply, fault) in review.faults(color) {
            let example = Example { game: number, ply, fault: fault.clone() };
            self.errors.entry(fault.reason.kind()).or_default().push(example);
        }
    }

    /// All the games.
    pub fn overall(&self) -> Tally {
        self.overall
    }

    /// The games with one colour.
    pub fn by_color(&self, color: Color) -> Tally {
        self.colors[color.index()]
    }

    /// The results of the games that ended in a phase, and the accuracy of all moves made in it.
    pub fn by_phase(&self, phase: Phase) -> Tally {
        self.phases[phase as usize]
    }

    /// The games with one colour by their family of openings, the most played first.
    pub fn by_opening(&self, color: Color) -> Vec<(&str, Tally)> {
        let openings = self.openings[color.index()].iter();
        let mut openings: Vec<_> = openings.map(|(name, &tally)| (name.as_str(), tally)).collect();
        openings.sort_by_key(|(_, tally)| Reverse(tally.games));
        openings
    }

    /// The errors by kind, the commonest first. Those with no concrete reason come last.
    pub fn errors(&self) -> Vec<(ReasonKind, &[Example])> {
        let mut kinds: Vec<_> = self.errors.iter().map(|(&kind, all)| (kind, &all[..])).collect();
        kinds.sort_by_key(|&(kind, all)| (kind == ReasonKind::Worsens, Reverse(all.len())));
        kinds
    }

    /// The errors by the clock, if any have a clock time.
    pub fn timed_errors(&self) -> Option<TimedErrors> {
        self.timed_errors.if_any()
    }

    /// The opening that a record's tags name: `Opening` with `Variation`, or Chess.com's `ECOUrl`.
    /// Without them, the one that its moves reach.
    pub fn opening_of(record: &Record) -> Option<String> {
        let tag =
            |name| record.tags.get(name).filter(|value| !matches!(value.trim(), "" | "?" | "-"));
        let linked = || {
            let (_, page) = tag("ECOUrl")?.split_once("/openings/")?;
            // The name runs on into moves: `Sicilian-Defense-Canal-Attack-3...Nc6`.
            let name = page.split(|mark: char| mark == '.' || mark.is_ascii_digit()).next()?;
            Some(name.replace('-', " ").trim().to_owned()).filter(|name| !name.is_empty())
        };
        let Some(opening) = tag("Opening").map(str::to_owned).or_else(linked) else {
            return record.opening().map(|opening| opening.name().to_owned());
        };
        Some(tag("Variation").map_or_else(|| opening.clone(), |line| format!("{opening}: {line}")))
    }
}

/// The opening without its variation, or else the first move of each side.
fn family(record: &Record) -> String {
    if let Some(name) = Summary::opening_of(record) {
        let words = name.split([':', ',']).next().unwrap_or_default().split_inclusive(' ');
        let mut family = String::new();
        for word in words {
            family += word;
            if ["Defense", "Defence", "Game", "Opening", "Gambit", "Attack", "System"]
                .contains(&word.trim())
            {
                break;
            }
        }
        return family.trim().to_owned();
    }
    let start = record.start();
    let moves = record.main_line().moves.iter().take(2).map_while(|node| node.chess_move);
    match start.san_line(&moves.collect::<Vec<_>>()) {
        _ if *start != Position::start(start.variant()) => "From a position".to_owned(),
        line if line.is_empty() => "No moves".to_owned(),
        line => line,
    }
}
