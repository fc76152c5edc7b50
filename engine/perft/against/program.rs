//! Asking the other program for its counts.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use lucena::movegen::Variant;

use super::answer::{Answer, read_move, read_total};
use super::process::{Event, Process};
use super::question::{Path, full_fen};
use crate::perft::quote;

/// The time that any count may take, before its size is allowed for.
const PATIENCE: Duration = Duration::from_secs(10);

/// A program may be this many times slower than at its best so far.
const SLACK: f64 = 10.0;

/// The nodes a second that are expected of a program before it has shown more.
const SLOWEST: f64 = 20_000.0;

/// A program that lists the moves of depth 1 and is then silent this long prints no totals.
const PAUSE_BEFORE_TOTAL: Duration = Duration::from_secs(1);

/// No position has a tenth as many moves.
const MOST_MOVES: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    /// One process answers every `go perft`, and ends each answer with a total.
    Uci,
    /// With no total to end an answer, each is given by a process that exits after it.
    UciWithoutTotals,
    /// `ENGINE DEPTH FEN MOVES`.
    Script,
}

pub struct Program {
    name: String,
    arguments: Vec<String>,
    protocol: Protocol,
    timeout: Option<Duration>,
    variant_file: Option<PathBuf>,
    /// The most nodes a second that it has shown.
    speed: f64,
    has_answered: bool,
    /// The words of its options for variants, once it has answered `uci`.
    offered: Option<Vec<String>>,
    /// The process that awaits the next question, and the variant that it is set to.
    waiting: Option<(Process, Variant)>,
}

impl Program {
    /// `command` is split as a shell would, unless all of it names a file.
    pub fn new(command: &str, is_script: bool, timeout: Option<Duration>) -> Result<Self> {
        let mut words = if std::path::Path::new(command).is_file() {
            vec![command.to_owned()]
        } else {
            let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.into() };
            shlex::split(&escaped)
                .with_context(|| format!("a quotation mark is not closed in {}", quote(command)))?
        }
        .into_iter();
        Ok(Self {
            name: words.next().context("--against needs the name of a program")?,
            arguments: words.collect(),
            protocol: if is_script { Protocol::Script } else { Protocol::Uci },
            timeout,
            variant_file: None,
            speed: SLOWEST,
            has_answered: false,
            offered: None,
            waiting: None,
        })
    }

    /// Has it load this file as its `VariantPath`.
    pub fn with_variant_file(self, path: Option<&std::path::Path>) -> Self {
        Self { variant_file: path.map(PathBuf::from), ..self }
    }

    /// Its count after each move. `nodes`, the right total, sets how long it may take.
    pub fn divide(&mut self, path: &Path, depth: u32, nodes: u64) -> Result<Answer> {
        let for_size = (SLACK * nodes as f64 / self.speed).min(u32::MAX.into());
        let limit = self.timeout.unwrap_or(PATIENCE + Duration::from_secs_f64(for_size));
        let started = Instant::now();
        let (mut process, variant) = self.ask(path, depth)?;
        let mut last_words = VecDeque::new();
        let answer = self.listen(&mut process, depth, limit, &mut last_words).map_err(|fault| {
            let mut message = format!("{} {fault}.\nIt was asked:\n", self.name);
            message += &match self.protocol {
                Protocol::Script => format!("  {:?}", script_arguments(path, depth)),
                _ => format!("  {}\n  go perft {depth}", path.uci_command()),
            };
            if !last_words.is_empty() {
                message += "\nThe last that it printed was:";
                message.extend(last_words.iter().map(|line| format!("\n  {}", quote(line))));
            }
            anyhow!(message)
        })?;
        self.speed = self.speed.max(nodes as f64 / started.elapsed().as_secs_f64());
        self.has_answered = true;
        self.waiting = (self.protocol == Protocol::Uci).then_some((process, variant));
        Ok(answer)
    }

    /// Whether its answer to `uci` gives no sign that it knows these rules.
    pub fn lacks(&self, variant: Variant) -> bool {
        let rules = variant.with_chess960(false);
        let is_built_in = rules.name().parse() == Ok(rules);
        let sign = if is_built_in { rules.name() } else { "VariantPath" };
        let is_missing = |words: &Vec<String>| words.iter().all(|word| word != sign);
        rules != Variant::STANDARD && self.offered.as_ref().is_some_and(is_missing)
    }

    fn note_options(&mut self, line: &str) {
        if line.starts_with("option ") || line == "uciok" {
            let offered = self.offered.get_or_insert_default();
            if line.contains("Variant") && !self.has_answered {
                offered.extend(line.split_whitespace().map(str::to_owned));
            }
        }
    }

    fn ask(&mut self, path: &Path, depth: u32) -> Result<(Process, Variant)> {
        let variant = path.start.variant();
        if self.protocol == Protocol::Script {
            let mut process = self.start(&script_arguments(path, depth))?;
            process.close_input();
            return Ok((process, variant));
        }
        let (mut process, earlier) = match self.waiting.take() {
            Some(waiting) => waiting,
            None => {
                let mut process = self.start(&[])?;
                process.send("uci");
                if let Some(path) = &self.variant_file {
                    process.send(&format!("setoption name VariantPath value {}", path.display()));
                }
                (process, Variant::STANDARD)
            }
        };
        let rules = variant.with_chess960(false);
        if rules != earlier.with_chess960(false) {
            process.send(&format!("setoption name UCI_Variant value {rules}"));
        }
        if variant.is_chess960() != earlier.is_chess960() {
            process.send(&format!("setoption name UCI_Chess960 value {}", variant.is_chess960()));
        }
        process.send(&path.uci_command());
        process.send(&format!("go perft {depth}"));
        if self.protocol == Protocol::UciWithoutTotals {
            process.close_input();
        }
        Ok((process, variant))
    }

    fn start(&self, more_arguments: &[String]) -> Result<Process> {
        Process::start(Command::new(&self.name).args(&self.arguments).args(more_arguments))
            .with_context(|| format!("cannot start {}", quote(&self.name)))
    }

    /// Collects one answer. Lines that are no part of it, such as a banner, are passed over, and
    /// the last few are kept in case it goes wrong. An error says what the program did.
    fn listen(
        &mut self,
        process: &mut Process,
        depth: u32,
        limit: Duration,
        last_words: &mut VecDeque<String>,
    ) -> Result<Answer> {
        let deadline = Instant::now() + limit;
        let mut answer = Answer::default();
        loop {
            let may_lack_total =
                self.protocol == Protocol::Uci && depth == 1 && !answer.moves.is_empty();
            let until = if may_lack_total { Instant::now() + PAUSE_BEFORE_TOTAL } else { deadline };
            let line = match process.next(until.min(deadline)) {
                Event::Output(line) => {
                    self.note_options(&line);
                    answer.moves.extend(read_move(&line));
                    // A total before any move is chatter, unless it says that there is no move.
                    answer.total =
                        read_total(&line).filter(|&total| total == 0 || !answer.moves.is_empty());
                    line
                }
                Event::Complaint(line) => line,
                Event::TimedOut if until < deadline => {
                    self.protocol = Protocol::UciWithoutTotals;
                    process.close_input();
                    continue;
                }
                Event::TimedOut => bail!("{}", silence(&answer, limit, last_words.is_empty())),
                Event::End => return self.after_exit(process, answer, deadline),
            };
            if !line.is_empty() {
                last_words.push_back(line);
                last_words.drain(..last_words.len().saturating_sub(3));
            }
            if answer.total.is_some() {
                return Ok(answer);
            }
            ensure!(answer.moves.len() <= MOST_MOVES, "listed moves without end");
        }
    }

    /// Judges a program that closed its output before it gave a total.
    fn after_exit(
        &self,
        process: &mut Process,
        answer: Answer,
        deadline: Instant,
    ) -> Result<Answer> {
        match process.wait(deadline) {
            None => bail!("closed its output before it answered"),
            Some(status) if !status.success() => bail!("died before it answered ({status})"),
            Some(_) if self.protocol == Protocol::Uci => bail!("exited before it answered"),
            // Having answered before, a silent program means that there is no move.
            Some(_) if answer.moves.is_empty() && !self.has_answered => {
                bail!("exited, and printed {NO_MOVES}")
            }
            Some(_) => Ok(answer),
        }
    }
}

const NO_MOVES: &str = r#"no line such as "e2e4: 20" or "e2e4 20""#;

fn silence(answer: &Answer, limit: Duration, printed_nothing: bool) -> String {
    let state = match answer.moves.len() {
        0 if printed_nothing => "printed nothing".to_owned(),
        0 => format!("printed {NO_MOVES}"),
        _ => r#"listed moves but no total, such as "Nodes searched: 400","#.to_owned(),
    };
    format!("timed out: it {state} in {} s. If it is only slow, raise --timeout", limit.as_secs())
}

/// Perftree leaves the last argument out when there are no moves.
fn script_arguments(path: &Path, depth: u32) -> Vec<String> {
    let moves = Some(path.spelled_moves()).filter(|moves| !moves.is_empty());
    [depth.to_string(), full_fen(&path.start)].into_iter().chain(moves).collect()
}
