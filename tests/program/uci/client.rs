//! A UCI client for tests.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::lucena;

/// How long an answer may take before the engine counts as hung, on however busy a machine.
pub const PATIENCE: Duration = Duration::from_secs(45);

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// Rb8 mates.
pub const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/1R6 w - - 0 1";
/// Kh7 is all that Black can do.
pub const ONE_MOVE: &str = "7k/8/8/8/8/8/8/K5R1 b - - 0 1";

pub struct Client {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Client {
    pub fn start() -> Self {
        let mut command = lucena([""; 0]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = stdout.split(b'\n').map(|line| String::from_utf8(line.unwrap()));
            lines.try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { stdin: child.stdin.take(), child, lines }
    }

    pub fn at(fen: &str) -> Self {
        let mut client = Self::start();
        client.send(format!("position fen {fen}"));
        client
    }

    #[cfg(target_os = "linux")]
    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    /// Sends one or more lines, in one write.
    pub fn send(&mut self, lines: impl AsRef<[u8]>) -> &mut Self {
        self.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    /// Sets an option, which must draw no comment.
    #[track_caller]
    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> &mut Self {
        assert_eq!(self.ask(format!("setoption name {name} value {value}")), [""; 0]);
        self
    }

    /// The lines up to and including the first that is wanted.
    #[track_caller]
    pub fn read_until(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        let mut lines = Vec::<String>::new();
        while !lines.last().is_some_and(|line| is_wanted(line)) {
            match self.next_line(deadline) {
                Ok(line) => lines.push(line),
                Err(error) => panic!("{error}, after {lines:#?}"),
            }
        }
        lines
    }

    #[track_caller]
    pub fn read_to(&mut self, start: &str) -> Vec<String> {
        self.read_until(|line| line.starts_with(start))
    }

    /// Sends the lines and `isready`, and returns what comes before `readyok`.
    #[track_caller]
    pub fn ask(&mut self, lines: impl AsRef<[u8]>) -> Vec<String> {
        let mut answer = self.send(lines).send("isready").read_to("readyok");
        answer.pop();
        answer
    }

    /// Sends `go` with these words, and waits for its move.
    #[track_caller]
    pub fn go(&mut self, words: &str) -> Answer {
        self.send(format!("go {words}")).answer()
    }

    #[track_caller]
    pub fn answer(&mut self) -> Answer {
        Answer(self.read_to("bestmove"))
    }

    /// The position, as `d` shows it.
    #[track_caller]
    pub fn fen(&mut self) -> String {
        let lines = self.ask("d");
        let fen = lines.iter().find_map(|line| line.strip_prefix("Fen: "));
        fen.unwrap_or_else(|| panic!("{lines:#?}")).to_owned()
    }

    /// The legal moves, sorted, as `go perft 1` shows them.
    pub fn moves(&mut self) -> Vec<String> {
        let lines = self.send("go perft 1").read_to("Nodes searched");
        lines.iter().filter_map(|line| line.strip_suffix(": 1")).map(String::from).collect()
    }

    /// Ends the input, and then does as [`Self::exit`].
    #[track_caller]
    pub fn close(&mut self) -> Vec<String> {
        self.stdin = None;
        self.exit()
    }

    /// Waits for a successful exit, and returns the lines that were not yet read.
    #[track_caller]
    pub fn exit(&mut self) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        let mut lines = Vec::new();
        loop {
            match self.next_line(deadline) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("no exit, after {lines:#?}"),
            }
        }
        assert!(self.child.wait().unwrap().success(), "{lines:#?}");
        lines
    }

    fn next_line(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let left = deadline.checked_duration_since(Instant::now());
        let line = self.lines.recv_timeout(left.ok_or(RecvTimeoutError::Timeout)?)?;
        assert_eq!(line, line.trim_end(), "a line ends in white space");
        Ok(line)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The lines that answer a `go`, of which the last is `bestmove`.
#[derive(Debug)]
pub struct Answer(pub Vec<String>);

impl Answer {
    pub fn best(&self) -> &str {
        field(self.0.last().unwrap(), "bestmove").unwrap()
    }

    pub fn ponder(&self) -> Option<&str> {
        field(self.0.last().unwrap(), "ponder")
    }

    /// The `info` lines that carry a score.
    pub fn scored(&self) -> Vec<&str> {
        let lines = self.0.iter().map(String::as_str);
        lines.filter(|line| line.starts_with("info depth") && line.contains(" score ")).collect()
    }

    #[track_caller]
    pub fn last_scored(&self) -> &str {
        self.scored().pop().unwrap_or_else(|| panic!("no score in {self:#?}"))
    }

    /// The last score, such as `cp 20` or `mate -1`.
    #[track_caller]
    pub fn score(&self) -> String {
        after(self.last_scored(), "score").take(2).collect::<Vec<_>>().join(" ")
    }

    /// A number in the last line with a score.
    #[track_caller]
    pub fn number(&self, name: &str) -> i64 {
        number(self.last_scored(), name)
    }

    pub fn notes(&self) -> Vec<&str> {
        self.0.iter().filter_map(|line| line.strip_prefix("info string ")).collect()
    }
}

/// The words of a line that follow `name`.
pub fn after<'line>(line: &'line str, name: &str) -> impl Iterator<Item = &'line str> {
    line.split(' ').skip_while(move |&word| word != name).skip(1)
}

pub fn field<'line>(line: &'line str, name: &str) -> Option<&'line str> {
    after(line, name).next()
}

#[track_caller]
pub fn number(line: &str, name: &str) -> i64 {
    field(line, name).unwrap_or_else(|| panic!("no {name} in {line}")).parse().unwrap()
}

pub fn best_moves(lines: &[String]) -> Vec<&str> {
    let lines = lines.iter().filter(|line| line.starts_with("bestmove "));
    lines.filter_map(|line| field(line, "bestmove")).collect()
}

/// Asserts that the lines are one `info string`, which contains `text`.
#[track_caller]
pub fn assert_note(lines: &[String], text: &str) {
    let is_note = |line: &str| line.starts_with("info string ") && line.contains(text);
    assert!(matches!(lines, [line] if is_note(line)), "no note of {text:?}: {lines:#?}");
}

/// The oracle's board after these moves, each of which must be legal there.
#[track_caller]
pub fn replay<'a>(fen: &str, moves: impl IntoIterator<Item = &'a str>) -> cozy_chess::Board {
    let mut board: cozy_chess::Board = fen.parse().unwrap();
    for text in moves {
        let chess_move = cozy_chess::util::parse_uci_move(&board, text).unwrap();
        assert!(board.try_play(chess_move).is_ok(), "{text} is illegal in {board}");
    }
    board
}
