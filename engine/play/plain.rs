//! The front end that goes line by line, for pipes, scripts and screen readers.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use lucena::game::{Event, Game};
use lucena::internals::text::{Encoding, Line, Lines};
use lucena::movegen::{Color, File, Position, Rank, Square};

use super::command::{Command, HELP, LONGEST_LINE};
use super::session::{Notice, REVIEW_OFFER, Session};
use super::settings::Players;
use super::text::{self, Charset};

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
            // An error ends the input as its end does.
            let Ok(input) = Lines::new(io::stdin(), Encoding::default()) else { return };
            // One byte more than is allowed shows that a line is too long.
            let mut input = input.cut_at(LONGEST_LINE + 1).map_while(Result::ok);
            let _ = input.try_for_each(|line| sender.send(line));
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
        // What follows in a review refers to what it is about to show.
        if session.is_inquiring() {
            return None;
        }
        let is_scripted = !is_interactive && session.players() != Players::TwoEngines;
        let due = match session.thinking_since().filter(|_| is_scripted) {
            None => 0,
            Some(since) => {
                let is_live = |line: &Line| line.received > since + REACTION_TIME;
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
        let (endings, others): (Vec<_>, Vec<_>) = notices.iter().partition(|notice| {
            matches!(notice, Notice::Event(Event::Ended(_)) | Notice::ReviewOffer)
        });

        others.into_iter().try_for_each(|notice| self.notice(notice, session))?;
        if is_board_wanted || (self.draws_board && has_moved && is_settled) {
            self.board(&session.focus_position(), session)?;
        }
        endings.into_iter().try_for_each(|notice| self.notice(notice, session))?;
        if let Some(question) = session.question() {
            self.line(&format!("{question} ({})", question.choices().join(", ")))?;
        } else if (has_moved || is_new || is_board_wanted)
            && session.awaits_person()
            && !session.is_reviewing()
        {
            self.line(&standing(session.game()))?;
        }
        if self.is_interactive && !session.awaits_engine() && !session.has_quit() {
            write!(self.output, "> ")?;
        }
        self.output.flush()
    }

    fn board(&mut self, position: &Position, session: &Session) -> io::Result<()> {
        self.line(&diagram(position, session.bottom(), self.charset))
    }

    fn notice(&mut self, notice: &Notice, session: &Session) -> io::Result<()> {
        match notice {
            Notice::Event(Event::Ended(outcome)) => {
                self.line(&format!("{outcome}. {}", outcome.result()))
            }
            Notice::Event(event) => self.line(&event.to_string()),
            Notice::Remark(text)
            | Notice::Problem(text)
            | Notice::Heading(text)
            | Notice::Page(_, text) => self.line(text),
            Notice::Opening(opening) => self.line(&format!("Opening: {opening}.")),
            Notice::Help => self.line(HELP),
            Notice::ReviewOffer => self.line(REVIEW_OFFER),
            // After a try the board is left alone, since the next move typed is another try.
            Notice::Position(None) if self.draws_board => {
                self.board(&session.focus_position(), session)
            }
            Notice::Board | Notice::NewGame | Notice::Position(_) | Notice::Topic => Ok(()),
        }
    }
}

fn diagram(position: &Position, bottom: Color, charset: Charset) -> String {
    let (mut files, mut ranks) = (File::ALL, Rank::ALL);
    if bottom == Color::White {
        ranks.reverse()
    } else {
        files.reverse()
    }
    let mut diagram = String::from("\n");
    for rank in ranks {
        diagram.extend([rank.to_char(), ' ']);
        for file in files {
            let piece = text::piece_at(position, Square::new(file, rank));
            diagram.extend([
                ' ',
                piece.map_or(charset.pick('·', '.'), |(color, piece_type)| {
                    charset.piece(color, piece_type)
                }),
            ]);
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
