//! What several test modules need.

use std::env;
use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;

/// The program under test.
pub const LUCENA: &str = env!("CARGO_BIN_EXE_lucena");

/// What a program that has ended left behind.
#[derive(Debug)]
pub struct Finished {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.stdout
    }

    /// The standard error of a run that must have ended with this exit code.
    #[track_caller]
    pub fn failure(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self.stderr
    }
}

/// `lucena` with these arguments, not yet started.
pub fn lucena(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = Command::new(LUCENA);
    command.args(arguments);
    command
}

/// Runs `lucena` to its end, with no input.
pub fn run(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Finished {
    finish(&mut lucena(arguments), "")
}

/// Runs any program to its end, with `input` piped to it.
pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Finished {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // The program is free to end without reading everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Finished {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A file or folder of the public test data.
///
/// Mark its test `#[ignore = "needs LUCENA_TEST_DATA"]`: `.ci/run` finds such tests by the reason.
#[allow(dead_code)]
pub fn test_data(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("LUCENA_TEST_DATA").expect("LUCENA_TEST_DATA is not set")).join(path)
}
