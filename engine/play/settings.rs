//! Who plays and how well, from the flags and from the tags of a saved game.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;
use lucena::game::pgn::{Encoding, Tags};
use lucena::movegen::{Catalogue, Color};
use lucena::search::{MAX_DEPTH, Opponent, Strength, Tablebases};

use super::odds::Odds;

/// The version of the tags below. A reader that finds another leaves them alone.
const FORMAT: &str = "1";
const FORMAT_TAG: &str = "LucenaFormat";
const SIDE_TAG: &str = "LucenaPlays";
const DIFFICULTY_TAG: &str = "LucenaStrength";

const ENGINE_NAME: &str = "Lucena";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ColorChoice {
    White,
    Black,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    /// A person has this side, and the engine the other.
    PersonAs(Color),
    TwoPeople,
    TwoEngines,
}

impl Players {
    /// Each with the engine's side, as a saved game names it.
    const NAMED: [(Self, &str); 4] = [
        (Self::PersonAs(Color::Black), "white"),
        (Self::PersonAs(Color::White), "black"),
        (Self::TwoPeople, "neither"),
        (Self::TwoEngines, "both"),
    ];

    pub fn is_engine(self, color: Color) -> bool {
        self == Self::TwoEngines || self == Self::PersonAs(!color)
    }
}

/// How well the engine plays. It displays as `level 3`, `Elo 1500` or `depth 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Level(u32),
    Elo(u32),
    Depth(u32),
}

impl Difficulty {
    /// A game that a casual player can win.
    const FRIENDLY: Self = Self::Level(3);

    pub fn parse_level(text: &str) -> Result<Self, String> {
        number_in(text, 0..=Strength::MAX_LEVEL, "a level").map(Self::Level)
    }

    pub fn parse_elo(text: &str) -> Result<Self, String> {
        number_in(text, Strength::ELO_RANGE, "a rating").map(Self::Elo)
    }

    pub fn parse_depth(text: &str) -> Result<Self, String> {
        number_in(text, 1..=MAX_DEPTH, "a depth").map(Self::Depth)
    }

    pub fn opponent(self, seed: u64) -> Opponent {
        match self {
            Self::Level(level) => Opponent::new(Strength::level(level), seed),
            Self::Elo(elo) => Opponent::new(Strength::elo(elo), seed),
            Self::Depth(depth) => Opponent::at_depth(depth, seed),
        }
    }

    /// What a level or a depth is worth, in a sentence. Few would guess that even depth 1 is no
    /// beginner.
    pub fn worth(self) -> Option<String> {
        let ratings = Opponent::DEPTH_RATINGS;
        Some(match self {
            Self::Elo(_) => return None,
            Self::Level(level) => {
                format!("Level {level} plays at about Elo {}.", Strength::level(level).rating()?)
            }
            Self::Depth(depth) => match ratings.get(depth as usize - 1) {
                Some(rating) => format!("Depth {depth} plays at about Elo {rating}."),
                None => format!("Depth {depth} plays above Elo {}.", ratings.last()?),
            },
        })
    }

    /// The help of `--depth`.
    pub fn depth_help() -> String {
        let rated = (1..).zip(Opponent::DEPTH_RATINGS);
        let (depths, ratings): (String, String) =
            rated.map(|(depth, rating)| (format!("{depth:5}"), format!("{rating:5}"))).unzip();
        format!("Search this many plies for each move\nDepth{depths}\nElo  {ratings}")
    }

    fn from_tag(text: &str) -> Option<Self> {
        match text.split_once(' ')? {
            ("level", number) => Self::parse_level(number).ok(),
            ("Elo", number) => Self::parse_elo(number).ok(),
            ("depth", number) => Self::parse_depth(number).ok(),
            _ => None,
        }
    }
}

fn number_in(text: &str, range: RangeInclusive<u32>, what: &str) -> Result<u32, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!("{what} is a whole number from {} to {}", range.start(), range.end())
    })
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => write!(formatter, "level {level}"),
            Self::Elo(elo) => write!(formatter, "Elo {elo}"),
            Self::Depth(depth) => write!(formatter, "depth {depth}"),
        }
    }
}

/// What the user has asked for. It outranks what a saved game says.
#[derive(Clone, Default)]
pub struct Wishes {
    pub players: Option<Players>,
    pub color: Option<ColorChoice>,
    pub difficulty: Option<Difficulty>,
    /// For new games only.
    pub odds: Option<Odds>,
    pub names: Vec<String>,
    pub book: Option<PathBuf>,
    /// Of the files that are loaded by name.
    pub encoding: Encoding,
    /// The variants that those files may name.
    pub variants: Catalogue,
    pub seed: Option<u64>,
    pub tablebases: Option<Arc<Tablebases>>,
}

impl Wishes {
    /// Fills in what was not asked for. `coin` is the side that a random choice gives.
    pub fn settle(&self, otherwise: Settings, coin: Color) -> Settings {
        let person = self.color.map(|choice| match choice {
            ColorChoice::White => Color::White,
            ColorChoice::Black => Color::Black,
            ColorChoice::Random => coin,
        });
        Settings {
            players: person.map(Players::PersonAs).or(self.players).unwrap_or(otherwise.players),
            difficulty: self.difficulty.unwrap_or(otherwise.difficulty),
        }
    }
}

/// Who plays one game, and how well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub players: Players,
    pub difficulty: Difficulty,
}

impl Settings {
    pub fn friendly(person: Color) -> Self {
        Self { players: Players::PersonAs(person), difficulty: Difficulty::FRIENDLY }
    }

    /// `None` unless the game was saved by `play`, in a format that this release knows.
    pub fn from_tags(tags: &Tags) -> Option<Self> {
        tags.get(FORMAT_TAG).filter(|&format| format == FORMAT)?;
        let side = tags.get(SIDE_TAG)?;
        let (players, _) = Players::NAMED.into_iter().find(|&(_, name)| name == side)?;
        Some(Self { players, difficulty: Difficulty::from_tag(tags.get(DIFFICULTY_TAG)?)? })
    }

    /// A loaded game keeps the names of its people.
    pub fn name_players(self, tags: &mut Tags, names: &[String]) {
        let mut names = names.iter();
        for color in Color::ALL {
            let tag = color.to_string();
            let is_vacant = tags.get(&tag).is_none_or(|name| name == "?" || is_engine_name(name));
            if self.players.is_engine(color) {
                if is_vacant {
                    tags.set(&tag, self.engine_name());
                }
            } else if let Some(name) = names.next() {
                tags.set(&tag, name);
            } else if is_vacant {
                tags.set(&tag, "?");
            }
        }
    }

    pub fn write_tags(self, tags: &mut Tags) {
        tags.set(FORMAT_TAG, FORMAT);
        for (_, side) in Players::NAMED.into_iter().filter(|&(players, _)| players == self.players)
        {
            tags.set(SIDE_TAG, side);
        }
        tags.set(DIFFICULTY_TAG, self.difficulty.to_string());
    }

    pub fn engine_name(self) -> String {
        format!("{ENGINE_NAME} ({})", self.difficulty)
    }
}

pub fn is_engine_name(name: &str) -> bool {
    name.strip_prefix(ENGINE_NAME).is_some_and(|rest| rest.starts_with(" ("))
}
