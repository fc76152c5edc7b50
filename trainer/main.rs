//! `lucena-trainer`: self-play data, and the evaluations that are fitted to it.

mod data;
mod datagen;
mod options;
mod progress;

use std::process::ExitCode;

use clap::Parser;

/// Makes Lucena's evaluations from its own games
#[derive(Parser)]
#[command(version)]
enum Command {
    Datagen(datagen::Arguments),
}

fn run(command: Command) -> anyhow::Result<()> {
    lucena::internals::SimdLevel::check_environment()?;
    match command {
        Command::Datagen(arguments) => datagen::run(&arguments),
    }
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            progress::note(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
