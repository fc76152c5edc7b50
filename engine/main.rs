//! The `lucena` program: a UCI engine when run bare, and a subcommand for everything else.

mod analyse;
mod bench;
mod book;
mod completions;
mod drill;
mod encoding;
mod perft;
mod pgn;
mod play;
mod terminal;
mod uci;
mod variants;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use lucena::internals::{files, text};

const AFTER_HELP: &str = "\
Examples:
  lucena play
  lucena perft 6
  echo 'go depth 12' | lucena

Exit codes: 0 for success, 1 for bad input or a failed check, 2 for bad usage.";

/// A chess engine. With no arguments it speaks UCI, for Arena, Cute Chess and other GUIs.
#[derive(Parser)]
#[command(name = "lucena", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Perft(perft::Arguments),
    Book(book::Arguments),
    Bench(bench::Arguments),
    Completions(completions::Arguments),
    Analyse(analyse::Arguments),
    Drill(drill::Arguments),
    Pgn(pgn::Arguments),
}

fn run() -> anyhow::Result<()> {
    let script = uci::commands_in_arguments();
    let command = if script.is_some() { None } else { Arguments::parse().command };
    lucena::internals::SimdLevel::check_environment()?;
    match command {
        None => uci::run(script),
        Some(Command::Analyse(arguments)) => analyse::run(&arguments),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Book(arguments)) => book::run(arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments, Arguments::command()),
        Some(Command::Drill(arguments)) => drill::run(&arguments),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Pgn(arguments)) => pgn::run(arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
    }
}

/// Where games and the drill are kept, if the user has a home folder.
fn data_folder() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.data_dir().join("lucena"))
}

/// Whether the reader of our output went away, as `head` does. That is no fault.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed too, the exit code is all that is left to say.
            let _ =
                writeln!(io::stderr(), "error: {}", text::printable_lines(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}
