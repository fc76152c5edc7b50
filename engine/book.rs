//! `lucena book`: makes Polyglot opening books.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand, value_parser};
use lucena::movegen::{Color, Rules};
use lucena::search::BookBuilder;

use crate::encoding::EncodingFlag;
use crate::files;
use crate::pgn::{Games, Unread, note};

const EXAMPLE: &str =
    "Example:\n  lucena book make games.pgn --output book.bin --plies 16 --min-games 3";

/// Make opening books in the Polyglot format
#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make a book from the main lines of games, weighing each move by its results
    ///
    /// A bad game is reported on standard error, the book is made from the others, and the exit
    /// code is then 1.
    #[command(after_help = EXAMPLE)]
    Make {
        /// A PGN file, or - for standard input
        games: PathBuf,

        /// The book to write
        #[arg(long, short, value_name = "BOOK")]
        output: PathBuf,

        /// How much of each game to use
        #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u32).range(1..))]
        plies: u32,

        /// Leave out moves that were played in fewer games
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
        min_games: u32,

        #[command(flatten)]
        encoding: EncodingFlag,
    },
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Command::Make { games, output, plies, min_games, encoding } = arguments.command;
    if files::are_the_same(&games, &output) || (games == *"-" && files::is_standard_input(&output))
    {
        bail!("the book would replace its own games, {}", output.display());
    }
    let unwritable = || format!("cannot write {}", output.display());
    // Tried now, so that a bad path is not found only after a long read.
    files::check_result(&output).with_context(unwritable)?;
    let mut builder = BookBuilder::default();
    let (mut used, mut other_rules) = (0, 0);
    let games = Games::open_as(&games, encoding.get())?;
    let reading = games.with_default_variants()?.for_each(|_, record| {
        if record.start().variant().rules() != Rules::Standard {
            other_rules += 1;
            return Ok(());
        }
        let winner = match record.result() {
            "1-0" => Some(Color::White),
            "0-1" => Some(Color::Black),
            _ => None,
        };
        // What follows a null move is not chess.
        let moves = record.main_line().moves.iter().map_while(|node| node.chess_move);
        builder.add_game(record.start(), moves.take(plies as usize), winner);
        used += 1;
        Ok(())
    });

    // Bad games are left out of a book, but a file that broke off would make only a part of one.
    if reading.as_ref().is_err_and(|error| !error.is::<Unread>()) {
        return reading;
    }
    if other_rules > 0 {
        note(format_args!("Games left out because they are won by other rules: {other_rules}"));
    }
    let Some(book) = builder.build(min_games.into()) else {
        reading?;
        bail!("no book was written: no move was played in {min_games} or more of the {used} games");
    };
    files::write_result(&output, book.as_bytes()).with_context(unwritable)?;
    let moves = book.entry_count();
    note(format_args!("Wrote {} (games: {used}, moves: {moves})", output.display()));
    reading
}
