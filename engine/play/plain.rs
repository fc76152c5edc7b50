//! The front end that goes line by line, for pipes, scripts and screen readers.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use lucena::game::{Event, Game};
use lucena::movegen::{Color, File, Rank, Square};

use super::command::{Command, HELP};
use super::session::{Notice, Session};
use super::settings::Players;
use super::text::{self, Charset};

/// Longer than any path. The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 8192;

/// How far piped input is read ahead.
const LINES_AHEAD: usize = 4096;

/// A line that comes this soon after the engine began to think was sent without seeing that.
const REACTION_TIME: Duration = Duration::from_millis(50);

/// How long a script's command waits for the engine's reply before it interrupts.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(2);

pub fn run(session: &mut Session, charset: Charset, draws_board: bool) -> io::Result<()> {
    let is_interactive = io::stdin().is_terminal();
    let mut printer = Printer { output: io::stdout().lock(), charset, draws_board, is_interactive };
    let mut input = Input::from_stdin()?;
    printer.line("Type a move, such as e4 or Nf3, or help for the commands.")?;
    printer.report(session, true)?;
    while !session.has_quit() {
        session.advance(is_interactive && io::stdout().is_terminal())?;
        printer.report(session, false)?;
        if let Some(line) = input.next_due(session, is_interactive) {
            session.submit(&line);
            printer.report(session, true)?;
        } else if input.has_ended
            && input.waiting.is_empty()
            && (is_interactive || !session.awaits_engine())
        {
            break;
        } else {
            input.wait(session.patience());
        }
    }
    Ok(())
}

/// Writes text, which may have several lines or none.
pub fn say(output: &mut impl Write, text: &str, charset: Charset) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(output, "{}", charset.clean(line)))
}

struct Line {
    text: String,
    arrived: Instant,
}

/// Standard input, read on a thread so that clocks and the engine run while nothing is typed.
struct Input {
    lines: Receiver<Line>,
    waiting: VecDeque<Line>,
    has_ended: bool,
}

impl Input {
    fn from_stdin() -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(LINES_AHEAD);
        thread::Builder::new().spawn(move || {
            let mut stdin = BufReader::new(io::stdin());
            let mut arrived = Instant::now();
            loop {
                // Lines that were read together arrived together, however late this thread runs.
                let is_new = stdin.buffer().is_empty();
                let Some(text) = read_line(&mut stdin) else { break };
                if is_new {
                    arrived = Instant::now();
                }
                let mut lines = text.trim_end().split('\r');
                if lines.any(|text| sender.send(Line { text: text.to_owned(), arrived }).is_err()) {
                    break;
                }
            }
        })?;
        Ok(Self { lines, waiting: VecDeque::new(), has_ended: false })
    }

    fn wait(&mut self, patience: Duration) {
        if self.has_ended || self.waiting.len() >= LINES_AHEAD {
            return thread::sleep(patience);
        }
        match self.lines.recv_timeout(patience) {
            Ok(line) => self.waiting.push_back(line),
            Err(error) => self.has_ended = error == RecvTimeoutError::Disconnected,
        }
    }

    /// The next line, unless it should wait for the engine's reply.
    ///
    /// A script sends all of its lines at once, and means each to follow the reply to the one
    /// before. Whoever sends a command in the middle of a thought means it now.
    fn next_due(&mut self, session: &Session, is_interactive: bool) -> Option<String> {
        let is_scripted = !is_interactive && session.players() != Players::TwoEngines;
        let due = match session.thinking_since().filter(|_| is_scripted) {
            None => 0,
            Some(since) => {
                let is_live = |line: &Line| line.arrived > since + REACTION_TIME;
                let first = self.waiting.front()?;
                let is_move = session.question().is_none()
                    && matches!(Command::parse(&first.text), Ok(Command::Move(_)));
                if !is_move && (is_live(first) || since.elapsed() > SCRIPT_PATIENCE) {
                    0
                } else {
                    let is_quit = |line: &Line| Command::parse(&line.text) == Ok(Command::Quit);
                    // Only in a long thought: a slow script's last line must not overtake its moves.
                    let is_stuck = since.elapsed() > SCRIPT_PATIENCE;
                    self.waiting
                        .iter()
                        .position(|line| is_stuck && is_live(line) && is_quit(line))?
                }
            }
        };
        self.waiting.remove(due).map(|line| line.text)
    }
}

/// `None` at the end of the input, which an error is too.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

struct Printer<Output> {
    output: Output,
    charset: Charset,
    draws_board: bool,
    is_interactive: bool,
}

impl<Output: Write> Printer<Output> {
    fn line(&mut self, text: &str) -> io::Result<()> {
        say(&mut self.output, text, self.charset)
    }

    /// Says what has happened, and then how the game stands.
    fn report(&mut self, session: &mut Session, follows_input: bool) -> io::Result<()> {
        let notices = session.take_notices();
        if notices.is_empty() && !follows_input {
            return Ok(());
        }
        let has_moved = notices
            .iter()
            .any(|notice| matches!(notice, Notice::Event(Event::Moved(_) | Event::Undone(_))));
        let is_new = notices.contains(&Notice::NewGame);
        let is_board_wanted = notices.contains(&Notice::Board) || (is_new && self.draws_board);
        // Against the engine, one board after its reply is enough.
        let is_settled = !session.awaits_engine() || session.players() == Players::TwoEngines;
        // The result comes last, under the board.
        let (endings, others): (Vec<_>, Vec<_>) =
            notices.iter().partition(|notice| matches!(notice, Notice::Event(Event::Ended(_))));

        others.into_iter().try_for_each(|notice| self.notice(notice))?;
        if is_board_wanted || (self.draws_board && has_moved && is_settled) {
            self.line(&diagram(session, self.charset))?;
        }
        endings.into_iter().try_for_each(|notice| self.notice(notice))?;
        if let Some(question) = session.question() {
            self.line(&format!("{question} ({})", question.choices().join(", ")))?;
        } else if (has_moved || is_new || is_board_wanted) && session.awaits_person() {
            self.line(&standing(session.game()))?;
        }
        if self.is_interactive && !session.awaits_engine() && !session.has_quit() {
            write!(self.output, "> ")?;
        }
        self.output.flush()
    }

    fn notice(&mut self, notice: &Notice) -> io::Result<()> {
        match notice {
            Notice::Event(Event::Ended(outcome)) => {
                self.line(&format!("{outcome}. {}", outcome.result()))
            }
            Notice::Event(event) => self.line(&event.to_string()),
            Notice::Remark(text) | Notice::Problem(text) | Notice::Page(_, text) => self.line(text),
            Notice::Help => self.line(HELP),
            Notice::Board | Notice::NewGame => Ok(()),
        }
    }
}

fn diagram(session: &Session, charset: Charset) -> String {
    let (mut files, mut ranks) = (File::ALL, Rank::ALL);
    if session.bottom() == Color::White {
        ranks.reverse()
    } else {
        files.reverse()
    }
    let mut diagram = String::from("\n");
    for rank in ranks {
        diagram.extend([rank.to_char(), ' ']);
        for file in files {
            let piece = session.game().position().piece_at(Square::new(file, rank));
            diagram
                .extend([' ', piece.map_or(charset.pick('·', '.'), |piece| charset.piece(piece))]);
        }
        diagram.push('\n');
    }
    diagram.push_str("  ");
    diagram.extend(files.into_iter().flat_map(|file| [' ', file.to_char()]));
    diagram + "\n\n"
}

/// `White to move, in check. Time: White 4:58, Black 5:00.`
fn standing(game: &Game) -> String {
    let position = game.position();
    let check = if position.is_check() { ", in check" } else { "" };
    let mut standing = format!("{} to move{check}.", position.side_to_move());
    if let [Some(white), Some(black)] = Color::ALL.map(|color| position.checks_remaining(color)) {
        standing += &format!(" Checks still needed: White {white}, Black {black}.");
    }
    let clocks = Color::ALL.map(|color| game.remaining(color, Instant::now()).map(text::clock));
    if let [Some(white), Some(black)] = clocks {
        standing += &format!(" Time: White {white}, Black {black}.");
    }
    standing
}
