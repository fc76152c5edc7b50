//! A running program, whose lines can be awaited for a limited time.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// A longer line is handed over in pieces, so a program that never ends one fills no memory.
const LONGEST_LINE: u64 = 4096;

/// How long a program has to exit once it is told to, or has closed its output.
const GRACE: Duration = Duration::from_millis(500);

pub enum Event {
    Output(String),
    /// A line of standard error.
    Complaint(String),
    /// Both streams are closed.
    End,
    TimedOut,
}

pub struct Process {
    child: Child,
    events: Receiver<Event>,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (sender, events) = mpsc::sync_channel(256);
        let mut process = Self { child: child.spawn()?, events };
        forward(process.child.stdout.take(), Event::Output, sender.clone())?;
        forward(process.child.stderr.take(), Event::Complaint, sender)?;
        Ok(process)
    }

    /// If the program has gone, [`Self::next`] says so, along with its last words.
    pub fn send(&mut self, line: &str) {
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    pub fn next(&self, deadline: Instant) -> Event {
        let Some(wait) = deadline.checked_duration_since(Instant::now()) else {
            return Event::TimedOut;
        };
        self.events.recv_timeout(wait).unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => Event::TimedOut,
            RecvTimeoutError::Disconnected => Event::End,
        })
    }

    /// How the program ended, or `None` if it is still running at the deadline.
    pub fn wait(&mut self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.close_input();
        if self.wait(Instant::now() + GRACE).is_none() {
            // These fail only if it has ended meanwhile.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// Reads lines on a thread of their own, which ends when the stream or the receiver does.
fn forward(
    stream: Option<impl Read + Send + 'static>,
    event: fn(String) -> Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let mut stream = BufReader::new(stream.expect("the stream is piped"));
    let read_lines = move || {
        let mut line = Vec::new();
        while let Ok(1..) = stream.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            if sender.send(event(String::from_utf8_lossy(&line).trim().to_owned())).is_err() {
                break;
            }
            line.clear();
        }
    };
    thread::Builder::new().spawn(read_lines).map(drop)
}
