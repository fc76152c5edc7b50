//! A board in the terminal, for `play` and `drill`.
//!
//! A [`Sitting`] carries out what is typed. Two front ends show it: `screen` fills the terminal,
//! and `plain` goes line by line.

pub mod lesson;
mod plain;
mod promotion;
mod screen;
mod sitting;
pub mod task;
pub mod text;

use std::env;
use std::io::{self, IsTerminal};

use clap::Args;

pub use self::promotion::Promotion;
pub use self::sitting::{Notice, Prompt, Sitting};
use self::text::Charset;

/// In bytes. It is longer than any path.
pub const LONGEST_LINE: usize = 4096;

#[derive(Args)]
pub struct TerminalFlags {
    /// Go line by line, as with piped input
    #[arg(long)]
    plain: bool,

    /// Go line by line and draw the board only when asked, for screen readers
    #[arg(long)]
    no_board: bool,

    /// Use letters for the pieces, and nothing but ASCII
    #[arg(long)]
    ascii: bool,
}

impl TerminalFlags {
    /// Shows a sitting until it is over.
    pub fn show(&self, sitting: &mut dyn Sitting) -> io::Result<()> {
        let can_fill_screen = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");
        if can_fill_screen && !self.plain && !self.no_board {
            screen::run(sitting, self.charset())
        } else {
            plain::run(sitting, self.charset(), !self.no_board)
        }
    }

    /// Prints text, which may have several lines or none.
    pub fn say(&self, text: &str) -> io::Result<()> {
        plain::say(&mut io::stdout(), text, self.charset())
    }

    fn charset(&self) -> Charset {
        if self.ascii { Charset::Ascii } else { Charset::Unicode }
    }
}
