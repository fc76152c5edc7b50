//! The reading thread: it acts on what cannot wait, and queues the rest.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::command::{Brief, Command, LONGEST_LINE_BYTES};
use super::job::{Job, Phase};
use super::output::Output;
use super::words::quoted;
use crate::text::{Encoding, Lines};

/// Scripts send `go perft 6` or `bench` with `quit` right behind it, and want the result. A `quit`
/// that comes later than this is from someone who has given up waiting.
const SCRIPTED_QUIT: Duration = Duration::from_millis(50);

/// An entry in the engine's queue.
pub enum Task {
    Brief(Brief),
    Lengthy(Arc<Job>),
    /// An `isready` that no search holds up.
    Ping,
    /// Reading or writing has failed on this thread.
    Fail(io::Error),
}

pub struct Dispatcher {
    queue: Sender<Task>,
    output: Output,
    /// The jobs that may still need stopping, oldest first. Only the newest can be endless.
    jobs: VecDeque<Arc<Job>>,
    debug: bool,
}

impl Dispatcher {
    pub fn new(queue: Sender<Task>, output: Output) -> Self {
        Self { queue, output, jobs: VecDeque::new(), debug: false }
    }

    /// Reads to the end. The queue then closes, and the engine leaves once it has emptied it.
    pub fn run(mut self, input: impl Read) {
        if let Err(error) = self.read(input) {
            self.stop_all();
            let _ = self.enqueue(Task::Fail(error));
        }
    }

    fn read(&mut self, input: impl Read) -> io::Result<()> {
        for line in Lines::new(input, Encoding::default())?.cut_at(LONGEST_LINE_BYTES) {
            let line = line?;
            while self.jobs.pop_front_if(|job| job.is_finished()).is_some() {}
            let command = if line.is_cut {
                Some(Command::too_long(&line.text))
            } else {
                Command::parse(&line.text)
            };
            if self.debug {
                self.trace(line.text.trim(), command.as_ref())?;
            }
            match command {
                None | Some(Command::Register) => {}
                Some(Command::Debug(debug)) => self.debug = debug,
                Some(Command::IsReady) => self.ping()?,
                Some(Command::Stop) => self.stop_all(),
                Some(Command::PonderHit) => self.ponder_hit(),
                Some(Command::Brief(command)) => self.enqueue(Task::Brief(command))?,
                Some(Command::Lengthy(command)) => self.begin(Job::new(command, line.received))?,
                Some(Command::Quit) => {
                    self.quit(line.received);
                    return Ok(());
                }
            }
        }
        self.stop_endless();
        Ok(())
    }

    /// Tells a client in debug mode what becomes of a line.
    fn trace(&self, text: &str, command: Option<&Command>) -> io::Result<()> {
        let fate = match command {
            None if !text.is_empty() => "is not a command",
            Some(Command::Brief(_) | Command::Lengthy(_)) if !self.jobs.is_empty() => {
                "waits for the search to end"
            }
            Some(Command::Brief(_) | Command::Lengthy(_)) => "is received",
            _ => return Ok(()),
        };
        self.output.note(format_args!("{} {fate}", quoted(text)))
    }

    /// Fails if the engine has left, which it does only after a failure of its own.
    fn enqueue(&self, task: Task) -> io::Result<()> {
        self.queue.send(task).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn begin(&mut self, job: Job) -> io::Result<()> {
        self.stop_endless();
        let job = Arc::new(job);
        self.jobs.push_back(Arc::clone(&job));
        self.enqueue(Task::Lengthy(job))
    }

    /// `readyok` waits for earlier commands, such as one that allocates, but never for a search.
    fn ping(&self) -> io::Result<()> {
        match self.jobs.iter().map(|job| job.ping()).find(|&phase| phase != Phase::Finished) {
            Some(Phase::Running) => self.output.line("readyok"),
            Some(_) => Ok(()),
            None => self.enqueue(Task::Ping),
        }
    }

    fn ponder_hit(&self) {
        if let Some(job) = self.jobs.back() {
            job.ponder_hit();
        }
    }

    fn stop_all(&mut self) {
        self.jobs.drain(..).for_each(|job| job.stop());
    }

    fn stop_endless(&mut self) {
        if let Some(job) = self.jobs.pop_back_if(|job| job.is_endless()) {
            job.stop();
        }
    }

    fn quit(&mut self, received: Instant) {
        if self.jobs.back().is_some_and(|job| received - job.received < SCRIPTED_QUIT) {
            self.jobs.retain(|job| job.is_search());
        }
        self.stop_all();
    }
}
