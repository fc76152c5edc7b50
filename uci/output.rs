//! Lines to the client, from either thread.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use crate::text::is_control;

#[derive(Clone)]
pub struct Output(Arc<Mutex<dyn Write + Send>>);

impl Output {
    pub fn new(sink: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(sink)))
    }

    /// Sends a line whole, at once.
    pub fn line(&self, line: impl Display) -> io::Result<()> {
        self.lines([line])
    }

    /// Sends lines in one piece, so that nothing from the other thread comes between them.
    pub fn lines(&self, lines: impl IntoIterator<Item: Display>) -> io::Result<()> {
        let text: String = lines.into_iter().map(|line| format!("{line}\n")).collect();
        let mut sink = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        sink.write_all(text.as_bytes())?;
        sink.flush()
    }

    /// Sends an `info string`. It stays one line, whatever path or word of the client's it quotes.
    pub fn note(&self, message: impl Display) -> io::Result<()> {
        let is_break = |character: char| is_control(character) || character.is_whitespace();
        let line = format!("info string {message}").replace(is_break, " ");
        self.line(line.trim_end())
    }
}
