//! Drawing what stands beside the board: players, clocks, moves, messages and the prompt.

use std::time::Instant;

use lucena::game::Ply;
use lucena::movegen::{Color, Position};
use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::overlay::wrap;
use super::{Action, View};
use crate::terminal::Notice;
use crate::terminal::text::{self, LOW_TIME};

const LEAST_ROWS_OF_MOVES: u16 = 2;

impl View<'_> {
    pub(super) fn draw_panel(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let mut messages = self.message_lines(area.width);
        // Long messages take rows from the list of moves.
        let message_rows = (messages.len() as u16).max(area.height / 5).min(area.height - 6);
        if messages.len() > message_rows.into() {
            messages[usize::from(message_rows) - 1] =
                Line::styled(" Page Down shows it all.", self.theme.quiet());
        }
        let rows = [2, 0, 2, message_rows, 1, 1]
            .map(|rows| if rows == 0 { Constraint::Fill(1) } else { Constraint::Length(rows) });
        let [top, moves, bottom, said, prompt, buttons] = Layout::vertical(rows).areas(area);

        let position = self.shown_position();
        self.draw_player(frame, top, !self.sitting.bottom(), &position);
        self.draw_moves(frame, moves);
        self.draw_player(frame, bottom, self.sitting.bottom(), &position);
        for (line, row) in messages.into_iter().zip(said.rows()) {
            frame.render_widget(line, row);
        }
        self.draw_prompt(frame, prompt);
        let commands = self.sitting.buttons();
        self.draw_buttons(frame, buttons, commands, self.theme.quiet().underlined());
    }

    fn draw_player(&self, frame: &mut Frame<'_>, area: Rect, color: Color, position: &Position) {
        let (game, charset) = (self.sitting.game(), self.theme.charset);
        let is_to_move = if self.sitting.is_reviewing() {
            position.side_to_move() == color
        } else {
            game.outcome().is_none() && game.position().side_to_move() == color
        };
        let clock = game.remaining(color, Instant::now()).map_or_else(Span::default, |time| {
            let style = match (is_to_move, time < LOW_TIME) {
                (true, true) => self.theme.alarm().reversed(),
                (true, false) => self.theme.highlight(),
                (false, _) => Style::new(),
            };
            Span::styled(format!(" {} ", text::clock(time)), style.bold())
        });
        let [first, second] = Layout::vertical([Constraint::Length(1); 2]).areas(area);
        let [name_area, clock_area] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(clock.width() as u16)])
                .areas(first);
        let turn = if is_to_move { charset.pick("▸", ">") } else { " " };
        frame.render_widget(
            Line::from(format!("{turn}{}", charset.clean(&self.sitting.name(color)))).bold(),
            name_area,
        );
        frame.render_widget(clock, clock_area);

        let mut gains = self.captures(color);
        let lead = text::material_lead(position, color);
        if lead > 0 {
            gains += &format!(" +{lead}");
        }
        frame.render_widget(Line::from(gains), second);
        if let Some(checks) = position.checks_remaining(color) {
            let needed = Span::styled(format!(" checks to go: {checks} "), self.theme.quiet());
            frame.render_widget(Line::from(needed).right_aligned(), second);
        }
    }

    /// What a side has taken so far: ` ♜ ♞ ♟3`.
    fn captures(&self, color: Color) -> String {
        let plies = self.sitting.game().plies()[..self.shown_ply()].iter();
        let mut taken: Vec<_> =
            plies.filter(|ply| ply.color == color).filter_map(|ply| ply.captured_type).collect();
        taken.sort_by_key(|piece| (std::cmp::Reverse(piece.value()), piece.letter()));
        let groups = taken.chunk_by(PartialEq::eq).map(|group| match group.len() {
            1 => format!(" {}", self.theme.charset.piece(!color, group[0])),
            count => format!(
                " {}{}{count}",
                self.theme.charset.piece(!color, group[0]),
                self.theme.charset.pick('×', 'x')
            ),
        });
        groups.collect()
    }

    fn draw_moves(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let block = self.theme.frame();
        let mut inner = block.inner(area);
        frame.render_widget(block, area);
        if let Some(opening) = self.sitting.game().opening_at(self.shown_ply()) {
            let name = wrap(&self.theme.charset.clean(opening.name()), inner.width - 2);
            // The moves come first, where there is not room for both.
            let rows = (name.len() as u16).min(inner.height.saturating_sub(LEAST_ROWS_OF_MOVES));
            let [moves, caption] =
                Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(inner);
            for (line, row) in name.into_iter().zip(caption.rows()) {
                frame.render_widget(Line::styled(format!(" {line}"), self.theme.quiet()), row);
            }
            inner = moves;
        }
        let (plies, shown) = (self.sitting.game().plies(), self.shown_ply());
        // A game that Black began leaves White's first place empty.
        let offset = plies.first().map_or(0, |first| first.color.index());
        let row_of = |index: usize| (index + offset) / 2;
        let (visible, rows) = (usize::from(inner.height), row_of(plies.len() + 1));
        let first_row = row_of(shown.saturating_sub(1))
            .saturating_sub(visible / 2)
            .min(rows.saturating_sub(visible));

        let columns = Layout::horizontal([6, 9, 9].map(Constraint::Length));
        for (index, Ply { color, number, san, .. }) in plies.iter().enumerate() {
            let Some(row) =
                row_of(index).checked_sub(first_row).and_then(|row| inner.rows().nth(row))
            else {
                continue;
            };
            let [number_area, places @ ..] = columns.areas::<3>(row);
            frame.render_widget(
                Span::styled(format!("{number:>4}."), self.theme.quiet()),
                number_area,
            );
            let style = if index + 1 == shown { self.theme.highlight() } else { Style::new() };
            frame.render_widget(Span::styled(format!(" {san} "), style), places[color.index()]);
            self.buttons.push((places[color.index()], Action::LookAt(index + 1)));
        }
    }

    /// How the game stands, and then what has been said.
    pub(super) fn paragraphs(&self) -> impl Iterator<Item = (String, Style)> {
        let said = self.messages.iter().filter_map(|notice| match notice {
            Notice::Event(event) => Some((event.to_string(), Style::new())),
            Notice::Remark(text) => Some((text.clone(), Style::new())),
            Notice::Problem(text) => Some((text.clone(), self.theme.alarm())),
            _ => None,
        });
        [(self.status(), Style::new().bold())].into_iter().chain(said)
    }

    fn message_lines(&self, width: u16) -> Vec<Line<'static>> {
        let lines = self.paragraphs().flat_map(|(text, style)| {
            let lines = wrap(&self.theme.charset.clean(&text), width - 1);
            lines.into_iter().map(move |line| Line::styled(format!(" {line}"), style))
        });
        lines.collect()
    }

    fn status(&self) -> String {
        if self.reviewed.is_some() && !self.sitting.is_reviewing() {
            return "Looking back. End returns.".to_owned();
        }
        self.sitting.status()
    }

    fn draw_prompt(&self, frame: &mut Frame<'_>, area: Rect) {
        let typed = self.theme.charset.clean(&self.typed);
        // The end of a long line stays in view.
        let mut tails = typed.char_indices().map(|(start, _)| &typed[start..]);
        let tail = tails.find(|tail| Span::raw(*tail).width() + 4 <= usize::from(area.width));
        let line = Line::from(vec![" > ".bold(), tail.unwrap_or_default().into()]);
        if self.page.is_none() {
            frame.set_cursor_position((area.x + line.width() as u16, area.y));
        }
        frame.render_widget(line, area);
    }

    /// A row of words, each of which is submitted when it is clicked.
    pub(super) fn draw_buttons(
        &mut self,
        frame: &mut Frame<'_>,
        area: Rect,
        words: &[&'static str],
        style: Style,
    ) {
        let gap = if area.width > 30 { 2 } else { 1 };
        let widths = words.iter().map(|word| Constraint::Length(word.len() as u16));
        let places = Layout::horizontal(widths).flex(Flex::Center).spacing(gap).split(area);
        for (&word, &place) in words.iter().zip(places.iter()) {
            frame.render_widget(Span::styled(word, style), place);
            self.buttons.push((place, Action::Submit(word)));
        }
    }
}
