//! `lucena` with no subcommand: the UCI engine.

use std::env;
use std::io::{self, IsTerminal, Write};

/// Takes its commands from `script`, or else from standard input.
pub fn run(script: Option<Vec<String>>) -> anyhow::Result<()> {
    if let Some(commands) = script {
        return Ok(lucena::uci::run_script(&commands, io::stdout())?);
    }
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        let version = env!("CARGO_PKG_VERSION");
        writeln!(
            io::stdout(),
            "Lucena {version} is waiting for UCI commands. To play, quit and see lucena --help."
        )?;
    }
    Ok(lucena::uci::run(io::stdin(), io::stdout())?)
}

/// The arguments, if they are UCI commands, as in OpenBench's `lucena "genfens 8 seed 1" quit`.
pub fn commands_in_arguments() -> Option<Vec<String>> {
    let arguments: Vec<String> =
        env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    let (first_word, _) = arguments.first()?.split_once(' ')?;
    ["genfens", "setoption"].contains(&first_word).then_some(arguments)
}
