//! The `lucena` program: a UCI engine when run bare, and a subcommand for everything else.

mod bench;
mod completions;
mod perft;
mod uci;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// A chess engine. With no arguments it speaks UCI, for Arena, Cute Chess and other GUIs.
#[derive(Parser)]
#[command(name = "lucena", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Perft(perft::Arguments),
    Bench(bench::Arguments),
    Completions(completions::Arguments),
}

fn run() -> anyhow::Result<()> {
    lucena::internals::SimdLevel::check_environment()?;
    if let Some(commands) = uci::commands_in_arguments() {
        return Ok(lucena::uci::run_script(&commands, io::stdout())?);
    }
    match Arguments::parse().command {
        None => uci::run(),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments, Arguments::command()),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
    }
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
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
