//! The front end that goes line by line, for pipes, scripts and screen readers.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use lucena::game::{Event, Game};
use lucena::internals::text::{Encoding, Line, Lines};
use lucena::movegen::{Color, File, Position, Rank, Square};

use super::text::{self, Charset};
use super::{LONGEST_LINE, Notice, Prompt, Sitting};

/// How far piped input is read ahead.
const LINES_AHEAD: usize = 4096;

pub fn run(sitting: &mut dyn Sitting, charset: Charset, draws_board: bool) -> io::Result<()> {
    let is_interactive = io::stdin().is_terminal();
    let mut printer = Printer { output: io::stdout().lock(), charset, draws_board, is_interactive };
    let mut input = Input::from_stdin()?;
    printer.line("Type a move, such as e4 or Nf3, or help for the commands.")?;
    printer.report(sitting, true)?;
    while !sitting.has_quit() {
        sitting.advance(is_interactive && io::stdout().is_terminal())?;
        printer.report(sitting, false)?;
        let due = sitting.next_due(&input.waiting, is_interactive);
        if let Some(line) = due.and_then(|due| input.waiting.remove(due)) {
            sitting.submit(&line.text);
            printer.report(sitting, true)?;
        } else if input.has_ended
            && input.waiting.is_empty()
            && (is_interactive || !sitting.awaits_engine())
        {
            break;
        } else {
            input.wait(sitting.patience());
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
    fn report(&mut self, sitting: &mut dyn Sitting, follows_input: bool) -> io::Result<()> {
        let notices = sitting.take_notices();
        if notices.is_empty() && !follows_input {
            return Ok(());
        }
        let has_moved = notices
            .iter()
            .any(|notice| matches!(notice, Notice::Event(Event::Moved(_) | Event::Undone(_))));
        let is_new = notices.contains(&Notice::NewGame);
        let is_board_wanted = notices.contains(&Notice::Board) || (is_new && self.draws_board);
        // Against the engine, one board after its reply is enough.
        let is_settled = !sitting.awaits_engine() || sitting.is_exhibition();
        // The result comes last, under the board.
        let (endings, others): (Vec<_>, Vec<_>) = notices.iter().partition(|notice| {
            matches!(notice, Notice::Event(Event::Ended(_)) | Notice::Afterword(_))
        });

        others.into_iter().try_for_each(|notice| self.notice(notice, sitting))?;
        if is_board_wanted || (self.draws_board && has_moved && is_settled) {
            self.board(&sitting.focus_position(), sitting)?;
        }
        endings.into_iter().try_for_each(|notice| self.notice(notice, sitting))?;
        if let Some(Prompt { question, choices }) = sitting.prompt() {
            self.line(&format!("{question} ({})", choices.join(", ")))?;
        } else if (has_moved || is_new || is_board_wanted)
            && sitting.awaits_person()
            && !sitting.is_reviewing()
        {
            self.line(&standing(sitting.game()))?;
        }
        if self.is_interactive && !sitting.awaits_engine() && !sitting.has_quit() {
            write!(self.output, "> ")?;
        }
        self.output.flush()
    }

    fn board(&mut self, position: &Position, sitting: &dyn Sitting) -> io::Result<()> {
        self.line(&diagram(position, sitting.bottom(), self.charset))
    }

    fn notice(&mut self, notice: &Notice, sitting: &dyn Sitting) -> io::Result<()> {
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
            Notice::Help(text) | Notice::Afterword(text) => self.line(text),
            // After a try the board is left alone, since the next move typed is another try.
            Notice::Position(None) if self.draws_board => {
                self.board(&sitting.focus_position(), sitting)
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
