//! Colours, and what stands in for them under `NO_COLOR`.
//!
//! Only the 256 indexed colours are used, which every colour terminal has. Text keeps the
//! terminal's own foreground and background, so that it suits both light and dark windows.

use std::env;

use lucena::movegen::Color as Side;
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::widgets::Block;

use crate::terminal::text::Charset;

const ASCII_BORDER: border::Set<'_> = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// Why a square stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Selected,
    /// The selected piece can go here.
    Target,
    Hint,
    Check,
    LastMove,
    /// The goal in King of the Hill.
    Hill,
}

impl Mark {
    /// What stands on both sides of the piece when there is no colour.
    pub fn brackets(self) -> [char; 2] {
        match self {
            Self::Selected => ['[', ']'],
            Self::Target => ['(', ')'],
            Self::Hint => ['?', '?'],
            Self::Check => ['!', '!'],
            Self::LastMove => ['>', '<'],
            Self::Hill => ['^', '^'],
        }
    }
}

#[derive(Clone, Copy)]
pub struct Theme {
    pub charset: Charset,
    pub has_color: bool,
    /// Whether large squares get drawn pieces, and not the font's symbols.
    pub draws_pieces: bool,
}

impl Theme {
    pub fn from_environment(charset: Charset) -> Self {
        Self::new(charset, env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()))
    }

    pub fn new(charset: Charset, has_color: bool) -> Self {
        Self { charset, has_color, draws_pieces: true }
    }

    /// Middle tones all, against which both white and black pieces stand out.
    pub fn square(self, is_dark: bool, mark: Option<Mark>) -> Style {
        let [light, dark] = match mark {
            None => [180, 137],
            Some(Mark::Selected) => [71, 71],
            Some(Mark::Target) => [108, 65],
            Some(Mark::Hint) => [74, 67],
            Some(Mark::Check) => [160, 160],
            Some(Mark::LastMove) => [143, 100],
            Some(Mark::Hill) => [146, 103],
        };
        self.colored(Style::new().bg(Color::Indexed(if is_dark { dark } else { light })))
    }

    pub fn piece(self, side: Side) -> Style {
        self.colored(Style::new().fg(Color::Indexed(if side == Side::White { 231 } else { 16 })))
    }

    /// For coordinates and dots that lie on the squares.
    pub fn on_square(self) -> Style {
        self.colored(Style::new().fg(Color::Indexed(236)))
    }

    pub fn quiet(self) -> Style {
        self.colored(Style::new().fg(Color::Indexed(244)))
    }

    pub fn alarm(self) -> Style {
        self.colored(Style::new().fg(Color::Indexed(167))).bold()
    }

    /// For the running clock, the move on the board, and buttons that ask to be pressed.
    pub fn highlight(self) -> Style {
        let colors = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(180));
        if self.has_color { colors } else { Style::new().reversed() }
    }

    pub fn frame(self) -> Block<'static> {
        Block::bordered()
            .border_set(self.charset.pick(border::ROUNDED, ASCII_BORDER))
            .border_style(self.quiet())
    }

    fn colored(self, style: Style) -> Style {
        if self.has_color { style } else { Style::new() }
    }
}
