//! `lucena drill`: the player's own errors, asked again until they are learnt.

mod add;
mod list;
mod practice;
mod store;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};
use lucena::internals::drill::{Card, Deck, Seconds};
use lucena::review::Adviser;

use self::practice::Practice;
pub use self::store::Store;
use crate::analyse::{Numbers, open_tablebases};
use crate::pgn::note;
use crate::terminal::TerminalFlags;
use crate::terminal::text::counted;
use crate::{files, text};

const EXAMPLES: &str = "\
Examples:
  lucena drill add games.pgn --player ada --last 20
  lucena drill
  lucena drill list
  lucena drill --kind fork
  lucena drill export --output study.pgn";

const CHAPTERS_IN_A_STUDY: usize = 64;

/// Practise the positions in which you went wrong, until you have learnt them
#[derive(Args)]
#[command(after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    kind: KindFlag,

    /// Folders of Syzygy tablebases, for judging your moves
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<OsString>,

    #[command(flatten)]
    terminal: TerminalFlags,
}

#[derive(Subcommand)]
enum Command {
    Add(add::Arguments),

    /// Show what is due, and your progress by kind of error
    #[command(after_help = "Example:\n  lucena drill list --all --kind fork")]
    List {
        /// Show every position, and not only the first that are due
        #[arg(long)]
        all: bool,

        #[command(flatten)]
        kind: KindFlag,
    },

    /// Never ask these positions again
    #[command(after_help = "Example:\n  lucena drill drop 7 12-15")]
    Drop(Positions),

    /// Ask dropped positions again
    #[command(after_help = "Example:\n  lucena drill restore 7")]
    Restore(Positions),

    /// Write each position as a game with its solution, for a Lichess study
    #[command(after_help = "Example:\n  lucena drill export 1-64 --output study.pgn")]
    Export {
        /// Numbers from the list: 7, 1-20 or 50- [default: all that are not dropped]
        #[arg(value_name = "RANGE", value_delimiter = ',')]
        ranges: Vec<Numbers>,

        #[command(flatten)]
        kind: KindFlag,

        /// Write the games here [default: standard output]
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Args)]
struct Positions {
    /// Numbers from the list: 7, 1-20 or 50-
    #[arg(value_name = "RANGE", value_delimiter = ',', required = true)]
    ranges: Vec<Numbers>,
}

#[derive(Args)]
struct KindFlag {
    /// Only one kind of error, as the list names it
    #[arg(long, value_name = "NAME")]
    kind: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = crate::data_folder().context("there is no home folder to keep the drill in")?;
    let mut store = Store::within(&folder);
    let deck = store.read()?;
    match &arguments.command {
        None => {
            let kind = arguments.kind.within(deck)?;
            let tablebases = arguments.syzygy.as_deref().map(open_tablebases).transpose()?;
            practise(store, kind, Adviser { tablebases }, &arguments.terminal)
        }
        Some(Command::Add(arguments)) => add::run(arguments, &mut store),
        Some(Command::List { all, kind }) => {
            print(&list::listing(deck, kind.within(deck)?.as_deref(), *all, now()))
        }
        Some(Command::Drop(positions)) => set_dropped(&mut store, &positions.ranges, true),
        Some(Command::Restore(positions)) => set_dropped(&mut store, &positions.ranges, false),
        Some(Command::Export { ranges, kind, output }) => {
            let pgn = export(deck, ranges, kind.within(deck)?.as_deref())?;
            write_export(&pgn, output.as_deref().filter(|&path| path != "-"), &store)
        }
    }
}

fn practise(
    mut store: Store,
    kind: Option<String>,
    adviser: Adviser,
    terminal: &TerminalFlags,
) -> Result<()> {
    if let Some(mut practice) = Practice::start(&mut store, kind.as_deref(), adviser)? {
        terminal.show(&mut practice)?;
        terminal.say(&practice.finish()?)?;
    }
    Ok(terminal.say(&list::outlook(store.read()?, kind.as_deref(), now()))?)
}

fn set_dropped(store: &mut Store, ranges: &[Numbers], is_dropped: bool) -> Result<()> {
    let changed = store.change(|deck| {
        let numbers = numbers(deck, ranges)?.into_iter();
        let changes = |&number: &usize| {
            let card = deck.card_mut(number).expect("the numbers are the deck's");
            std::mem::replace(&mut card.dropped, is_dropped) != is_dropped
        };
        Ok(numbers.filter(changes).count())
    })?;
    let verb = if is_dropped { "Dropped" } else { "Restored" };
    print(&format!("{verb} {}.", counted(changed, "position")))
}

fn export(deck: &Deck, ranges: &[Numbers], kind: Option<&str>) -> Result<String> {
    let numbers = numbers(deck, ranges)?;
    let is_chosen = |&(number, card): &(usize, &Card)| {
        !card.dropped && (ranges.is_empty() || numbers.contains(&number))
    };
    let cards = deck.cards(kind).filter(is_chosen);
    let games: Vec<_> = cards.map(|(_, card)| card.exercise.to_pgn().to_string()).collect();
    if games.is_empty() {
        bail!("there is no position to export");
    }
    if games.len() > CHAPTERS_IN_A_STUDY {
        note(format_args!(
            "a Lichess study takes {CHAPTERS_IN_A_STUDY} of these {} games; choose some with --kind, or by their numbers",
            games.len()
        ));
    }
    Ok(games.concat())
}

fn write_export(pgn: &str, output: Option<&Path>, store: &Store) -> Result<()> {
    let Some(path) = output else { return Ok(io::stdout().write_all(pgn.as_bytes())?) };
    if files::are_the_same(path, store.path()) {
        bail!("{} is the drill itself; export it to another file", path.display());
    }
    files::write_result(path, pgn.as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The numbers of the cards in some ranges, each of which has to begin within the deck.
fn numbers(deck: &Deck, ranges: &[Numbers]) -> Result<BTreeSet<usize>> {
    let last = deck.cards(None).count();
    if let Some(Numbers(beyond)) = ranges.iter().find(|range| *range.0.start() > last) {
        bail!("there is no position {}: the drill has {last}", beyond.start());
    }
    Ok((1..=last).filter(|number| ranges.iter().any(|range| range.0.contains(number))).collect())
}

impl KindFlag {
    /// The kind that was asked for, which the deck has to have.
    fn within(&self, deck: &Deck) -> Result<Option<String>> {
        let Some(asked) = &self.kind else { return Ok(None) };
        let wanted = asked.trim().to_lowercase().replace([' ', '_'], "-");
        let kinds: BTreeSet<_> = deck.cards(None).map(|(_, card)| &card.exercise.kind).collect();
        if !kinds.is_empty() && !kinds.contains(&wanted) {
            bail!("the drill has no kind \"{asked}\"; it has {}", text::listed(kinds, "and"));
        }
        Ok(Some(wanted))
    }
}

fn now() -> Seconds {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

fn print(lines: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", text::printable_lines(lines))?)
}
