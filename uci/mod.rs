//! The Universal Chess Interface, by which GUIs and match runners drive the engine.
//!
//! ```
//! use std::io::{self, Read};
//!
//! let commands = "position fen 7k/8/6K1/8/8/8/8/1R6 w - - 0 1\ngo depth 3\n";
//! let (mut from_engine, output) = io::pipe()?;
//! lucena::uci::run(commands.as_bytes(), output)?;
//!
//! let mut answers = String::new();
//! from_engine.read_to_string(&mut answers)?;
//! assert!(answers.ends_with("bestmove b1b8\n"));
//! # Ok::<(), io::Error>(())
//! ```
//!
//! Two threads share the work. The *dispatcher* never stops reading, and acts at once on `stop`,
//! `ponderhit`, `isready` and `quit`. It queues everything else for the *engine*, which carries out
//! one command at a time, searches included, so that they take effect in order.

mod board;
mod book;
mod command;
mod dispatcher;
mod engine;
mod error;
mod genfens;
mod go;
mod info;
mod job;
mod options;
mod output;
mod settings;
mod state;
mod syzygy;
mod variants;
mod words;

use std::io::{self, Cursor, Read, Write};
use std::sync::mpsc;
use std::{panic, thread};

use self::dispatcher::Dispatcher;
use self::engine::Engine;
use self::error::CommandError;
use self::output::Output;

/// Speaks UCI until `quit` or the end of the input. Commands that cannot be carried out are
/// answered with an `info string`.
///
/// # Errors
///
/// When reading or writing fails, or a thread cannot be started. After a failed write, a thread
/// stays behind until its read of `input` returns.
pub fn run(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    converse(input, output, |reason, output| output.note(reason))
}

/// Carries out commands as [`run`] would, but fails at the first one that is refused.
#[doc(hidden)]
pub fn run_script(commands: &[String], output: impl Write + Send + 'static) -> io::Result<()> {
    converse(Cursor::new(commands.join("\n")), output, |reason, _| {
        Err(io::Error::new(io::ErrorKind::InvalidInput, reason))
    })
}

fn converse(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
    on_refusal: fn(String, &Output) -> io::Result<()>,
) -> io::Result<()> {
    let output = Output::new(output);
    let (queue, tasks) = mpsc::channel();
    let dispatcher = Dispatcher::new(queue, output.clone());
    thread::Builder::new().name("uci input".into()).spawn(|| dispatcher.run(input))?;

    let engine = thread::Builder::new().name("uci engine".into()).spawn(move || {
        let mut engine = Engine::new(output.clone())?;
        tasks.into_iter().try_for_each(|task| match engine.carry_out(task) {
            Ok(()) => Ok(()),
            Err(CommandError::Refused(reason)) => on_refusal(reason, &output),
            Err(CommandError::Io(error)) => Err(error),
        })
    })?;
    engine.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
