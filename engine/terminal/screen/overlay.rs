//! Drawing what lies over the board: questions, and pages of text.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Clear, Padding, Paragraph};

use super::View;
use crate::terminal::Prompt;

const KEYS: &str = "\
Mouse        click a piece and then a square, or drag it
Arrows       look back through the game; End returns
Tab          switch between drawn pieces and the font's symbols";

const QUESTION_WIDTH: u16 = 38;

/// The columns that a frame and its padding take.
const FRAME_WIDTH: u16 = 4;

/// Text that stays over the board until a key is pressed.
pub struct Page {
    title: &'static str,
    text: String,
    pub first_line: u16,
}

impl Page {
    pub fn new(title: &'static str, text: String) -> Self {
        Self { title, text, first_line: 0 }
    }

    pub fn help(commands: &str) -> Self {
        Self::new("Help", format!("{commands}\n\n{KEYS}"))
    }
}

impl View<'_> {
    pub(super) fn draw_question(&mut self, frame: &mut Frame<'_>, board: Rect) {
        let Some(Prompt { question, choices }) = self.sitting.prompt() else { return };
        let row_width: usize = choices.iter().map(|word| word.len() + 2).sum();
        let width = QUESTION_WIDTH.max(row_width as u16 + FRAME_WIDTH);
        let lines = wrap(&self.theme.charset.clean(&question), QUESTION_WIDTH - FRAME_WIDTH);
        let over = if board.width < width { frame.area() } else { board };
        let area =
            over.centered(Constraint::Length(width), Constraint::Length(lines.len() as u16 + 4));
        let block = self.theme.frame().padding(Padding::horizontal(1));
        let last_row = block.inner(area).rows().next_back().unwrap_or_default();
        frame.render_widget(Clear, area);
        frame.render_widget(Paragraph::new(Text::from_iter(lines)).centered().block(block), area);
        self.buttons.clear();
        self.draw_buttons(frame, last_row, &choices, self.theme.highlight());
    }

    pub(super) fn draw_page(&mut self, frame: &mut Frame<'_>) {
        let Some(page) = &mut self.page else { return };
        let window = frame.area();
        let lines = page.text.lines().map(|line| self.theme.charset.clean(line));
        let lines = lines.flat_map(|line| wrap(&line, window.width - FRAME_WIDTH));
        let text = Text::from_iter(lines);
        let hidden_lines =
            (text.height().min(u16::MAX.into()) as u16).saturating_sub(window.height - 2);
        page.first_line = page.first_line.min(hidden_lines);

        let footer = if hidden_lines > 0 { " Arrows scroll, Esc closes " } else { " Esc closes " };
        let width = text.width().max(footer.len()) as u16 + FRAME_WIDTH;
        let height = text.height().min(usize::from(window.height) - 2) as u16 + 2;
        let area = window.centered(Constraint::Length(width), Constraint::Length(height));
        let block = (self.theme.frame().padding(Padding::horizontal(1)))
            .title(format!(" {} ", page.title))
            .title_bottom(Line::from(footer).right_aligned());
        frame.render_widget(Clear, area);
        frame.render_widget(Paragraph::new(text).scroll((page.first_line, 0)).block(block), area);
    }
}

pub fn wrap(text: &str, width: u16) -> Vec<String> {
    let options =
        textwrap::Options::new(width.into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}
