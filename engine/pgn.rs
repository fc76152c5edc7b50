//! `lucena pgn`, and the way that every subcommand goes through the games of a PGN file.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Args, Subcommand};
use lucena::game::pgn::{Encoding, Problem, Reader, Record};
pub use lucena::internals::text::printable;
use lucena::movegen::Catalogue;

use crate::encoding::EncodingFlag;
use crate::variants::VariantFlags;

const COLUMNS: [&str; 4] = ["index", "plies", "final_fen", "result"];
/// The tags that follow those.
const TAG_COLUMNS: [&str; 4] = ["White", "Black", "Date", "Event"];

/// The path of the book in an automatic save. It means nothing to whoever is sent the game, so
/// every command drops it on reading.
pub const BOOK_TAG: &str = "LucenaBook";

/// List the games of a PGN file
#[derive(Args)]
#[command(after_help = "Example:\n  lucena pgn list games.pgn")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a header, and a tab-separated row for each game
    ///
    /// The columns are index, plies, final_fen, result, white, black, date and event. A bad game
    /// is reported on standard error, the others are still listed, and the exit code is then 1.
    #[command(after_help = "Example:\n  zstdcat games.pgn.zst | lucena pgn list - | cut -f 1-3")]
    List {
        /// A PGN file; - is standard input
        file: PathBuf,

        #[command(flatten)]
        encoding: EncodingFlag,
    },
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Command::List { file, encoding } = arguments.command;
    let games = Games::open_as(&file, encoding.get())?.with_default_variants()?;
    let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(io::stdout().lock());
    write_row(&mut table, COLUMNS.into_iter().chain(TAG_COLUMNS).map(str::to_lowercase))?;
    let listed = games.for_each(|index, record| Ok(write_row(&mut table, cells(index, &record))?));
    table.flush()?;
    listed
}

fn cells(index: usize, record: &Record) -> impl Iterator<Item = String> {
    let plies = record.main_line().moves.len();
    let tags = TAG_COLUMNS.map(|name| record.tags.get(name).unwrap_or("?"));
    let texts = [record.result()].into_iter().chain(tags).map(text_cell);
    [index.to_string(), plies.to_string(), record.end().to_string()].into_iter().chain(texts)
}

/// A spreadsheet would run a cell that begins like a formula, unless an apostrophe comes first.
fn text_cell(text: &str) -> String {
    let text = printable(text);
    // A lone `-` stands for "unknown", and `+--` for a forfeit: there is nothing in them to run.
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@'])
        && text.contains(|character| !"+-/: ".contains(character));
    if is_formula { format!("'{text}") } else { text }
}

fn write_row(
    table: &mut csv::Writer<impl Write>,
    cells: impl Iterator<Item = String>,
) -> io::Result<()> {
    // The library's error hides its cause, by which `main` knows a closed pipe.
    table.write_record(cells).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })
}

/// Writes a line to standard error. If that is closed, the job goes on without it.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// A file was read to its end, and some of its games were bad.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {bad_games} of {games} games could not be read")]
pub struct Unread {
    name: String,
    bad_games: usize,
    games: usize,
}

/// The games of a file, or of standard input.
pub struct Games {
    name: String,
    reader: Reader<Box<dyn Read>>,
}

impl Games {
    /// Opens a file. `-` is standard input.
    pub fn open_as(path: &Path, encoding: Encoding) -> anyhow::Result<Self> {
        let (name, input): (_, Box<dyn Read>) = if path == "-" {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            (name, Box::new(file))
        };
        Ok(Self { name, reader: Reader::with_encoding(input, encoding) })
    }

    pub fn with_variants(self, catalogue: Catalogue) -> Self {
        Self { reader: self.reader.with_variants(catalogue), ..self }
    }

    /// With those of `LUCENA_VARIANT_FILE`. Without one, no variant's tables are built in advance.
    pub fn with_default_variants(self) -> anyhow::Result<Self> {
        let flags = VariantFlags::default();
        Ok(if flags.file().is_some() { self.with_variants(flags.catalogue()?) } else { self })
    }

    /// Hands `visit` each good game with its number. Warnings and bad games are reported on
    /// standard error as they come, and bad games fail the whole at the end, as [`Unread`].
    pub fn for_each(
        mut self,
        mut visit: impl FnMut(usize, Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut games, mut bad_games) = (0, 0);
        loop {
            let game = self.reader.next();
            for warning in self.reader.warnings() {
                note(format_args!("{}: warning: {warning}", self.name));
            }
            let Some(game) = game else { break };
            games += 1;
            match game {
                Ok(mut record) => {
                    record.tags.remove(BOOK_TAG);
                    visit(games, record)?;
                }
                Err(error) if matches!(error.problem, Problem::Io(_)) => {
                    bail!("cannot read {}: {}", self.name, error.problem);
                }
                Err(error) => {
                    bad_games += 1;
                    note(format_args!("{}: {error}", self.name));
                }
            }
        }
        if games == 0 {
            note(format_args!("{}: there is no game in it", self.name));
        }
        if bad_games > 0 {
            bail!(Unread { name: self.name, bad_games, games });
        }
        Ok(())
    }
}
