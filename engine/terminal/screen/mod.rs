//! The front end that fills the terminal.

mod board;
mod events;
mod input;
mod layout;
mod overlay;
mod panel;
mod sprites;
mod terminal;
mod theme;

use std::io;
use std::time::{Duration, Instant};

use lucena::game::Event as GameEvent;
use lucena::movegen::{Position, Square};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Wrap};

use self::events::Events;
use self::layout::{BoardArea, Layout};
use self::overlay::Page;
use self::terminal::FullScreen;
use self::theme::Theme;
use super::text::Charset;
use super::{Notice, Sitting};

/// How often the screen is drawn when only the clocks change.
const FRAME_TIME: Duration = Duration::from_millis(100);

/// The characters of a paste come closer together than this.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

pub fn run(sitting: &mut dyn Sitting, charset: Charset) -> io::Result<()> {
    let mut terminal = FullScreen::enter()?;
    let events = Events::listen()?;
    let mut view = View::new(sitting, Theme::from_environment(charset));
    let mut next_frame = Instant::now();
    while !view.sitting.has_quit() {
        view.sitting.advance(true)?;
        if view.absorb_notices() || Instant::now() >= next_frame {
            terminal.draw(|frame| view.draw(frame))?;
            next_frame = Instant::now() + FRAME_TIME;
        }
        let mut patience = view.sitting.patience().max(SHORTEST_WAIT);
        // A paste is drawn once and not for each character, but the engine may answer each line.
        while let Some(event) = events.wait(patience)? {
            if !terminal.handle(&event)? {
                view.handle(&event);
            }
            (next_frame, patience) = (Instant::now(), SHORTEST_WAIT);
            if view.typed.is_empty() {
                break;
            }
        }
    }
    Ok(())
}

/// What clicking on a part of the screen does.
#[derive(Clone, Copy)]
enum Action {
    /// As if this were typed.
    Submit(&'static str),
    /// Shows the position after so many plies.
    LookAt(usize),
}

/// A sitting, and all that only the screen knows about it.
struct View<'sitting> {
    sitting: &'sitting mut dyn Sitting,
    theme: Theme,
    typed: String,
    /// The piece that the mouse has picked up.
    selected: Option<Square>,
    /// Whether the button went down on that piece again. Unless a drag follows, that puts it down.
    is_second_click: bool,
    /// The ply being looked at, or `None` for the one at which a move would be played.
    reviewed: Option<usize>,
    /// What has been said since the player last did something.
    messages: Vec<Notice>,
    page: Option<Page>,
    /// Where things were last drawn, for the mouse.
    board_area: Option<BoardArea>,
    buttons: Vec<(Rect, Action)>,
}

impl<'sitting> View<'sitting> {
    fn new(sitting: &'sitting mut dyn Sitting, theme: Theme) -> Self {
        let mut view = Self {
            sitting,
            theme,
            typed: String::new(),
            selected: None,
            is_second_click: false,
            reviewed: None,
            messages: Vec::new(),
            page: None,
            board_area: None,
            buttons: Vec::new(),
        };
        view.absorb_notices();
        if view.sitting.awaits_person() {
            view.messages.push(Notice::Remark("Click a piece, or type a move.".to_owned()));
        }
        view
    }

    /// Returns whether there were any.
    fn absorb_notices(&mut self) -> bool {
        let notices = self.sitting.take_notices();
        let has_news = !notices.is_empty();
        for notice in notices {
            match notice {
                Notice::Page(title, text) => self.page = Some(Page::new(title, text)),
                Notice::Help(commands) => self.page = Some(Page::help(commands)),
                Notice::Board | Notice::Heading(_) | Notice::Opening(_) => {}
                Notice::Topic => self.messages.clear(),
                Notice::Afterword(text) => self.messages.push(Notice::Remark(text.to_owned())),
                Notice::Position(ply) => (self.selected, self.reviewed) = (None, ply),
                Notice::NewGame => (self.selected, self.reviewed) = (None, None),
                // The status line has the result.
                Notice::Event(GameEvent::Ended(_)) => self.selected = None,
                Notice::Event(GameEvent::Moved(_)) => {
                    self.selected = None;
                    self.messages
                        .retain(|said| !matches!(said, Notice::Event(GameEvent::Moved(_))));
                    self.messages.push(notice);
                }
                Notice::Event(_) | Notice::Remark(_) | Notice::Problem(_) => {
                    self.messages.push(notice)
                }
            }
        }
        has_news
    }

    /// How many plies lead to the position on the screen.
    fn shown_ply(&self) -> usize {
        self.reviewed.unwrap_or(self.sitting.focus()).min(self.sitting.game().plies().len())
    }

    fn shown_position(&self) -> Position {
        let game = self.sitting.game();
        game.position_at(self.shown_ply()).unwrap_or_else(|| game.position().clone())
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        self.buttons.clear();
        let layout = Layout::fit(frame.area(), self.sitting.bottom());
        self.board_area = layout.map(|layout| layout.board);
        let Some(layout) = layout else {
            let advice = Paragraph::new(
                "The window is too small. Enlarge it, or press Ctrl-C and use --plain.",
            );
            return frame.render_widget(advice.wrap(Wrap { trim: true }), frame.area());
        };
        self.draw_board(frame.buffer_mut(), layout.board);
        self.draw_panel(frame, layout.panel);
        self.draw_question(frame, layout.board.rectangle());
        self.draw_page(frame);
    }
}

#[cfg(test)]
mod tests;
