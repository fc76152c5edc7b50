//! From a line of text to a command.

use super::genfens::Genfens;
use super::go::Go;
use super::words::{Words, integer, quoted};
use crate::search::bench::BENCH_DEPTH;

/// The longest game that the fifty-move rule allows takes a sixtieth of this.
pub const LONGEST_LINE_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Debug(bool),
    IsReady,
    Stop,
    PonderHit,
    Quit,
    /// `register`, which an engine with no licence key has no use for.
    Register,
    Brief(Brief),
    Lengthy(Lengthy),
}

/// A command that waits its turn, and is soon done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Brief {
    Uci,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// The words after `position`, which cannot be read without knowing the variant.
    Position(String),
    /// A `position` that was not read to its end, and why.
    LostPosition(String),
    /// A `go` that was not, which is still owed its `bestmove`.
    LostSearch(String),
    Diagram,
    Evaluate,
    /// One that cannot be read, and why.
    Malformed(String),
}

/// A command that waits its turn, and can be stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lengthy {
    Search(Go),
    Perft(u32),
    Bench(u32),
    Genfens(Genfens),
}

impl Command {
    /// Reads from the first word that names a command, as the protocol asks.
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = Words::new(line);
        loop {
            return Some(match words.next()? {
                "debug" => Self::Debug(words.next() != Some("off")),
                "isready" => Self::IsReady,
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "quit" => Self::Quit,
                "register" => Self::Register,
                "uci" => Self::Brief(Brief::Uci),
                "setoption" => Self::Brief(set_option(words)),
                "ucinewgame" => Self::Brief(Brief::NewGame),
                "position" => Self::Brief(Brief::Position(words.rest().to_owned())),
                "d" => Self::Brief(Brief::Diagram),
                "eval" => Self::Brief(Brief::Evaluate),
                "go" => Self::lengthy(go(words)),
                "bench" => Self::lengthy(bench(words)),
                "genfens" => Self::lengthy(Genfens::parse(words).map(Lengthy::Genfens)),
                _ => continue,
            });
        }
    }

    /// What becomes of a line that was cut off after `start`. Half a command would be misread.
    pub fn too_long(start: &str) -> Self {
        let reason = format!("a line may have at most {} MB", LONGEST_LINE_BYTES >> 20);
        match Self::parse(start) {
            Some(Self::Brief(Brief::Position(_))) => {
                Self::Brief(Brief::LostPosition(format!("bad position: {reason}")))
            }
            Some(Self::Lengthy(Lengthy::Search(_))) => Self::Brief(Brief::LostSearch(reason)),
            _ => Self::Brief(Brief::Malformed(reason)),
        }
    }

    fn lengthy(parsed: Result<Lengthy, String>) -> Self {
        parsed.map_or_else(|reason| Self::Brief(Brief::Malformed(reason)), Self::Lengthy)
    }
}

fn set_option(mut words: Words) -> Brief {
    words.next_if(|word| word == "name");
    let name = words.until("value").to_owned();
    Brief::SetOption { name, value: words.rest().to_owned() }
}

fn go(mut words: Words) -> Result<Lengthy, String> {
    if words.next_if(|word| word == "perft").is_none() {
        return Ok(Lengthy::Search(Go::parse(words)));
    }
    depth("go perft", words.next().unwrap_or_default()).map(Lengthy::Perft)
}

fn bench(mut words: Words) -> Result<Lengthy, String> {
    words.next().map_or(Ok(BENCH_DEPTH), |text| depth("bench", text)).map(Lengthy::Bench)
}

fn depth(command: &str, text: &str) -> Result<u32, String> {
    let depth = integer(text).and_then(|depth| depth.try_into().ok());
    depth.ok_or_else(|| format!("{command} needs a depth, not {}", quoted(text)))
}
