//! `lucena completions`: a script that completes subcommands and flags in a shell.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;

/// Print a script that completes subcommands and flags in a shell
#[derive(Args)]
#[command(after_help = "Example:
  lucena completions bash > ~/.local/share/bash-completion/completions/lucena")]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut program: Command) -> anyhow::Result<()> {
    // The generator panics if a write fails, so it is not given the pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "lucena", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
