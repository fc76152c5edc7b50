//! Which games of a file are analysed: `--games`, `--player` and `--last`.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};
use lucena::game::pgn::{Record, Tags};
use lucena::movegen::Color;

use super::known_tag;
use crate::pgn::{Games, Unread, printable};

/// How many names are offered to someone whose `--player` matches none.
const SUGGESTIONS: usize = 5;

#[derive(Args)]
pub struct Selection {
    /// Only this player's games, seen from their side; any case will do
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    player: Option<String>,

    /// Only these games, counted from the top of the file: 7, 1-20, 50- or 1-3,9
    #[arg(long = "games", value_name = "RANGE", value_delimiter = ',')]
    ranges: Vec<Numbers>,

    /// Only the last N in the file, of the games that the other options choose
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    last: Option<usize>,
}

/// A game that is to be analysed.
pub struct Chosen {
    pub number: usize,
    pub record: Record,
    /// The side that `--player` had.
    pub side: Option<Color>,
}

/// Ends the reading of a file once the last wanted game has gone by.
#[derive(Debug, thiserror::Error)]
#[error("no later game is wanted")]
struct Enough;

/// What the reading came to, once every chosen game has been visited.
pub enum Reading {
    Clean,
    /// Some games were left out.
    Flawed(anyhow::Error),
}

impl Selection {
    pub fn for_each(
        &self,
        games: Games,
        mut visit: impl FnMut(Chosen) -> Result<()>,
    ) -> Result<Reading> {
        let final_number = self.ranges.iter().map(|range| *range.0.end()).max();
        let (mut previous, mut unread, mut chosen) = (0, 0, 0);
        let (mut waiting, mut others) = (VecDeque::new(), BTreeMap::new());
        let read = games.for_each(|number, record| {
            unread += (previous + 1..number).filter(|&skipped| self.is_in_range(skipped)).count();
            previous = number;
            let side = self.player.as_ref().and_then(|player| side_of(player, &record.tags));
            if self.is_in_range(number) && side.is_some() == self.player.is_some() {
                chosen += 1;
                waiting.push_back(Chosen { number, record, side });
                match self.last {
                    Some(last) => drop(waiting.drain(..waiting.len().saturating_sub(last))),
                    None => waiting.drain(..).try_for_each(&mut visit)?,
                }
            } else if self.is_in_range(number) && chosen == 0 {
                for name in ["White", "Black"].into_iter().filter_map(|tag| known_tag(&record, tag))
                {
                    *others.entry(name.to_owned()).or_insert(0) += 1;
                }
            }
            if final_number.is_some_and(|last| number >= last) { bail!(Enough) } else { Ok(()) }
        });
        let reading = match read {
            Ok(()) => Reading::Clean,
            Err(error) if error.is::<Unread>() => Reading::Flawed(error),
            Err(error) if !error.is::<Enough>() => return Err(error),
            Err(_) if unread == 0 => Reading::Clean,
            Err(_) => {
                Reading::Flawed(anyhow::anyhow!("{unread} of the chosen games could not be read"))
            }
        };
        if chosen == 0 && previous > 0 && unread == 0 {
            bail!(self.why_none(previous, others));
        }
        waiting.into_iter().try_for_each(visit)?;
        Ok(reading)
    }

    fn is_in_range(&self, number: usize) -> bool {
        self.ranges.is_empty() || self.ranges.iter().any(|range| range.0.contains(&number))
    }

    fn why_none(&self, games: usize, names: BTreeMap<String, usize>) -> String {
        let is_any_in_range = (1..=games).any(|number| self.is_in_range(number));
        let Some(player) = self.player.as_ref().filter(|_| is_any_in_range) else {
            return format!("--games chooses nothing: the last game is number {games}");
        };
        let mut names: Vec<_> = names.into_iter().collect();
        let wanted = folded(player);
        names.sort_by_cached_key(|(name, count)| {
            (!folded(name).contains(&wanted), usize::MAX - count)
        });
        let names: Vec<_> =
            names.iter().take(SUGGESTIONS).map(|(name, _)| format!("\"{name}\"")).collect();
        let hint = match names.is_empty() {
            true => "the games name no players".to_owned(),
            false => format!("among the players are {}", names.join(", ")),
        };
        printable(&format!("no game was played by \"{player}\"; {hint}"))
    }
}

/// The side that a player had in a game.
pub fn side_of(player: &str, tags: &Tags) -> Option<Color> {
    let has = |color: &Color| {
        tags.get(&color.to_string()).is_some_and(|name| folded(name) == folded(player))
    };
    Color::ALL.into_iter().find(has)
}

/// A name without its case and spaces, which differ from one export to the next.
fn folded(name: &str) -> String {
    name.to_lowercase().to_uppercase().split_whitespace().collect()
}

/// `7`, `1-20` or `50-`.
#[derive(Clone)]
pub struct Numbers(pub RangeInclusive<usize>);

impl FromStr for Numbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().map_err(|_| "write it as 7, 1-20 or 50-");
        let (first, last) = match text.split_once(['-', '–']) {
            Some((first, last)) if last.trim().is_empty() => (number(first)?, usize::MAX),
            Some((first, last)) => (number(first)?, number(last)?),
            None => (number(text)?, number(text)?),
        };
        match first {
            0 => Err("they are counted from 1"),
            _ if first > last => Err("the smaller number comes first"),
            _ => Ok(Self(first..=last)),
        }
    }
}
