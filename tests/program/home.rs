//! Running `play` and `drill`, which keep files in a user's home.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use tempfile::TempDir;

use crate::support::{Finished, finish, lucena};

/// A user's home, which is also the working folder.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Words are split at spaces, and `_` stands for a space within one.
    pub fn lucena(&self, words: &str) -> Command {
        let mut command = lucena(words.split_whitespace().map(|word| word.replace('_', " ")));
        command.current_dir(self.0.path()).env_remove("XDG_DATA_HOME");
        command.envs(["HOME", "APPDATA"].map(|name| (name, self.0.path())));
        command
    }

    pub fn command(&self, flags: &str) -> Command {
        self.lucena(&format!("play {flags}"))
    }

    /// The lines of `input` are separated by commas.
    pub fn run(&self, flags: &str, input: &str) -> Finished {
        finish(&mut self.command(flags), input.replace(", ", "\n"))
    }

    pub fn play(&self, flags: &str, input: &str) -> String {
        self.run(flags, input).success()
    }

    pub fn start(&self, flags: &str) -> Live {
        Live::start(self.command(flags))
    }
}

/// A program that is still running, and is killed when this is dropped.
pub struct Live {
    pub child: Child,
    output: BufReader<ChildStdout>,
}

impl Live {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends a last line, and returns the exit code.
    pub fn end_with(mut self, line: &str) -> Option<i32> {
        writeln!(self.child.stdin.take().unwrap(), "{line}").unwrap();
        self.child.wait().unwrap().code()
    }

    /// Sends a line, and returns the next line of output that has `expected` in it.
    #[track_caller]
    pub fn ask(&mut self, line: &str, expected: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        let mut lines = (&mut self.output).lines().map(Result::unwrap);
        lines.find(|line| line.contains(expected)).unwrap_or_else(|| panic!("no {expected:?}"))
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[track_caller]
pub fn assert_says(output: &str, phrases: &[&str]) {
    let mut rest = output;
    for phrase in phrases {
        rest = rest
            .split_once(phrase)
            .unwrap_or_else(|| panic!("no {phrase:?} in turn in\n{output}"))
            .1;
    }
}
