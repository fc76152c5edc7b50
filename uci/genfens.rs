//! `genfens`: random openings, for self-play under OpenBench.

use std::path::Path;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::error::CommandError;
use super::output::Output;
use super::words::Words;
use crate::movegen::{Position, Variant};
use crate::search::opening::{random_opening, read_openings};
use crate::search::{Control, Searcher};

const USAGE: &str = "the form is: genfens COUNT [seed NUMBER] [book None|FILE.epd]";

/// How many lines of a book in a row may lead to no opening, before the book is given up.
const MOST_FAILURES: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genfens {
    count: u64,
    seed: u64,
    /// The book's path, and whatever OpenBench has been told to send after it.
    book_and_extras: Option<String>,
}

impl Genfens {
    pub fn parse(mut words: Words) -> Result<Self, String> {
        let number = |word: Option<&str>| word.and_then(|word| word.parse().ok()).ok_or(USAGE);
        let count = number(words.next())?;
        let seed = words.next_if(|word| word == "seed").map_or(Ok(0), |_| number(words.next()))?;
        words.until("book");
        let has_book = words.clone().next().is_some_and(|word| !word.eq_ignore_ascii_case("none"));
        Ok(Self { count, seed, book_and_extras: has_book.then(|| words.rest().to_owned()) })
    }

    pub fn run(
        &self,
        variant: Variant,
        control: &Control,
        output: &Output,
    ) -> Result<(), CommandError> {
        let starts = match &self.book_and_extras {
            Some(text) => read_openings(book_path(text), variant).map_err(CommandError::Refused)?,
            None => vec![Position::start(variant)],
        };
        // Its own searcher, so that the openings follow from the seed alone.
        let mut searcher = Searcher::new();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        for _ in 0..self.count {
            let mut attempts = (0..MOST_FAILURES).take_while(|_| !control.is_stopped());
            let opening = attempts.find_map(|_| {
                random_opening(starts.choose(&mut random)?, &mut searcher, &mut random)
            });
            match opening {
                Some(opening) => output.note(format_args!("genfens {opening}"))?,
                None if control.is_stopped() => {
                    return Err(CommandError::refused("stopped genfens"));
                }
                None => return Err(CommandError::refused("the book leads to no playable opening")),
            }
        }
        Ok(())
    }
}

/// Nothing marks where the path ends, so it is the fewest words that name something.
fn book_path(text: &str) -> &Path {
    const MOST_WORDS: usize = 64;
    let candidates = text.match_indices(' ').take(MOST_WORDS).map(|(end, _)| &text[..end]);
    candidates.map(Path::new).find(|path| path.is_file()).unwrap_or(Path::new(text))
}
