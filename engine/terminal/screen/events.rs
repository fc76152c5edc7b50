//! Keys and clicks, read on a thread of their own, so that no key can hold up the game.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use ratatui::crossterm::event::Event;

const EVENTS_AHEAD: usize = 256;

pub struct Events(Receiver<io::Result<Event>>);

impl Events {
    pub fn listen() -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(EVENTS_AHEAD);
        thread::Builder::new().spawn(move || while sender.send(read()).is_ok() {})?;
        Ok(Self(receiver))
    }

    /// The next one, if it comes in time.
    pub fn wait(&self, patience: Duration) -> io::Result<Option<Event>> {
        match self.0.recv_timeout(patience) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err(io::Error::other("cannot read the terminal"))
            }
        }
    }
}

#[cfg(not(unix))]
use ratatui::crossterm::event::read;

/// Alt-[ and Alt-O are how longer sequences begin. `crossterm` waits for the rest for ever, and so
/// takes the next key for it; here a pause ends a sequence.
#[cfg(unix)]
fn read() -> io::Result<Event> {
    use std::io::{BufRead, ErrorKind};
    use std::time::Instant;

    const ESCAPE: u8 = 0x1b;
    /// Longer than any gap within a sequence, and shorter than any between two keys.
    const PAUSE: Duration = Duration::from_millis(50);

    let (mut input, mut sequence) = (io::stdin().lock(), Vec::new());
    loop {
        let asked = Instant::now();
        let (byte, has_more) = match input.fill_buf() {
            Ok([]) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok([byte, more @ ..]) => (*byte, !more.is_empty()),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        input.consume(1);
        if byte == ESCAPE || asked.elapsed() > PAUSE {
            sequence.clear();
        }
        sequence.push(byte);
        if byte == ESCAPE && has_more {
            continue;
        }
        let Some(parsed) = terminput::Event::parse_from(&sequence).transpose() else { continue };
        match parsed.map(terminput_crossterm::to_crossterm) {
            Ok(Ok(event)) => return Ok(event),
            _ => sequence.clear(),
        }
    }
}
