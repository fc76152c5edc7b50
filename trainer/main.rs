//! `lucena-trainer`: self-play data, and the evaluations that are fitted to it.

mod data;
mod datagen;
mod files;
mod fitting;
mod improve;
mod options;
mod progress;
mod train;
mod tune;
mod win_rate;

use std::process::ExitCode;

use clap::Parser;

/// Makes Lucena's evaluations from its own games
#[derive(Parser)]
#[command(version)]
enum Command {
    Datagen(datagen::Arguments),
    Improve(improve::Arguments),
    Tune(tune::Arguments),
    Train(train::Arguments),
    WinRate(win_rate::Arguments),
}

fn run(command: Command) -> anyhow::Result<()> {
    lucena::internals::SimdLevel::check_environment()?;
    match command {
        Command::Datagen(arguments) => datagen::run(&arguments),
        Command::Improve(arguments) => improve::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::WinRate(arguments) => win_rate::run(&arguments),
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
