//! `lucena pgn`, and the way that every subcommand goes through the games of a PGN file.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Args, Subcommand};
use lucena::game::pgn::{Problem, Reader, Record};

/// The tags that follow the first four columns.
const TAG_COLUMNS: [&str; 4] = ["White", "Black", "Date", "Event"];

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
    #[command(after_help = "Example:\n  zstdcat games.pgn.zst | lucena pgn list - | cut -f 4-6")]
    List {
        /// A PGN file; - is standard input
        file: PathBuf,
    },
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Command::List { file } = arguments.command;
    let games = Games::open(&file)?;
    let mut output = BufWriter::new(io::stdout().lock());
    writeln!(output, "index\tplies\tfinal_fen\tresult\t{}", TAG_COLUMNS.join("\t").to_lowercase())?;
    let listed = games.for_each(|index, record| Ok(write_row(&mut output, index, &record)?));
    output.flush()?;
    listed
}

fn write_row(output: &mut impl Write, index: usize, record: &Record) -> io::Result<()> {
    write!(output, "{index}\t{}\t{}", record.main_line().moves.len(), record.end())?;
    let tags = TAG_COLUMNS.map(|name| record.tags.get(name).unwrap_or("?"));
    for cell in [record.result()].into_iter().chain(tags) {
        write!(output, "\t{}", printable(cell))?;
    }
    writeln!(output)
}

/// Text from a file without the tabs and escapes that would upset a table or a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The games of a file, or of standard input.
pub struct Games {
    name: String,
    reader: Reader<Box<dyn Read>>,
}

impl Games {
    /// Opens a file. `-` is standard input.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let (name, input): (_, Box<dyn Read>) = if path == "-" {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            (name, Box::new(file))
        };
        Ok(Self { name, reader: Reader::new(input) })
    }

    /// Hands `visit` each good game with its number. Bad games are reported on standard error as
    /// they come, and fail the whole at the end.
    pub fn for_each(
        self,
        mut visit: impl FnMut(usize, Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut games, mut bad_games) = (0, 0);
        for game in self.reader {
            games += 1;
            match game {
                Ok(record) => visit(games, record)?,
                Err(error) if matches!(error.problem, Problem::Io(_)) => {
                    bail!("cannot read {}: {}", self.name, error.problem);
                }
                Err(error) => {
                    bad_games += 1;
                    writeln!(io::stderr(), "{}: {error}", self.name)?;
                }
            }
        }
        if games == 0 {
            writeln!(io::stderr(), "{}: there is no game in it", self.name)?;
        }
        if bad_games > 0 {
            bail!("{}: {bad_games} of {games} games could not be read", self.name);
        }
        Ok(())
    }
}
