//! What keys and the mouse do. Whatever concerns the game goes to the sitting as a typed line.

use lucena::movegen::Square;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position as Point;

use super::overlay::Page;
use super::{Action, View};
use crate::terminal::LONGEST_LINE;

impl View<'_> {
    pub(super) fn handle(&mut self, event: &Event) {
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) {
        // With Alt as well it is AltGr, by which many keyboards type ordinary characters.
        if key.modifiers == KeyModifiers::CONTROL {
            return match key.code {
                KeyCode::Char('c' | 'd') => self.submit("quit"),
                KeyCode::Char('u' | 'w') => self.typed.clear(),
                KeyCode::Char('h') => self.press(KeyCode::Backspace.into()),
                KeyCode::Char('j') => self.press(KeyCode::Enter.into()),
                _ => {}
            };
        }
        match key.code {
            KeyCode::Up | KeyCode::Down if self.page.is_some() => {
                self.scroll(key.code == KeyCode::Down)
            }
            // Any other key closes a page, and all but Esc then have their usual effect.
            code if self.page.take().is_some() && code == KeyCode::Esc => {}
            // One character too many is kept, so that the line is refused and not cut short.
            KeyCode::Char(character) if self.typed.len() <= LONGEST_LINE => {
                self.typed.push(character)
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Enter if !self.typed.trim().is_empty() || self.sitting.awaits_enter() => {
                let line = std::mem::take(&mut self.typed);
                self.submit(&line);
            }
            KeyCode::Esc if self.sitting.prompt().is_some() => self.submit("no"),
            KeyCode::Esc => {
                (self.typed, self.selected, self.reviewed) = (String::new(), None, None)
            }
            KeyCode::Tab => self.theme.draws_pieces = !self.theme.draws_pieces,
            KeyCode::Left => self.look_by(-1),
            KeyCode::Right => self.look_by(1),
            KeyCode::Up => self.look_by(-2),
            KeyCode::Down => self.look_by(2),
            KeyCode::PageDown => {
                let said: Vec<_> = self.paragraphs().map(|(text, _)| text).collect();
                self.page = Some(Page::new("Messages", said.join("\n")));
            }
            KeyCode::Home => self.look_at(0),
            KeyCode::End => self.reviewed = None,
            _ => {}
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let point = Point::new(mouse.column, mouse.row);
        let square = self.board_area.and_then(|area| area.square_at(point));
        match mouse.kind {
            MouseEventKind::ScrollUp => self.scroll(false),
            MouseEventKind::ScrollDown => self.scroll(true),
            MouseEventKind::Down(_) if self.page.is_some() => self.page = None,
            MouseEventKind::Down(MouseButton::Left) => {
                let button = self.buttons.iter().find(|(place, _)| place.contains(point));
                match (button, square) {
                    (Some(&(_, Action::Submit(line))), _) => self.submit(line),
                    (Some(&(_, Action::LookAt(ply))), _) => self.look_at(ply),
                    (None, _) if self.sitting.prompt().is_some() => {}
                    (None, Some(square)) => self.click(square),
                    (None, None) => self.selected = None,
                }
            }
            MouseEventKind::Down(_) => self.selected = None,
            MouseEventKind::Up(MouseButton::Left) => match self.selected.zip(square) {
                // The end of a drag.
                Some((from, to)) if from != to => self.submit(&format!("{from}{to}")),
                Some(_) if self.is_second_click => self.selected = None,
                _ => {}
            },
            _ => {}
        }
    }

    fn click(&mut self, square: Square) {
        // After a try in a review, the click that brings the position back may pick a piece up too.
        if self.reviewed.take().is_some() && !self.sitting.is_reviewing() {
            return;
        }
        self.is_second_click = self.selected == Some(square);
        match self.selected.take() {
            // A refused move is submitted too, so that the player learns why.
            Some(from) if self.targets(from).contains(square) || !self.can_pick_up(square) => {
                self.submit(&format!("{from}{square}"));
            }
            _ => self.selected = self.can_pick_up(square).then_some(square),
        }
    }

    pub(super) fn can_pick_up(&self, square: Square) -> bool {
        let position = self.sitting.focus_position();
        self.sitting.awaits_person() && position.by_color(position.side_to_move()).contains(square)
    }

    fn scroll(&mut self, is_down: bool) {
        let step = if is_down { 1 } else { -1 };
        match &mut self.page {
            Some(page) => page.first_line = page.first_line.saturating_add_signed(step),
            None => self.look_by(step.into()),
        }
    }

    fn look_by(&mut self, plies: isize) {
        self.look_at(self.shown_ply().saturating_add_signed(plies));
    }

    fn look_at(&mut self, ply: usize) {
        self.selected = None;
        let ply = ply.min(self.sitting.game().plies().len());
        self.reviewed = (ply != self.sitting.focus()).then_some(ply);
    }

    fn submit(&mut self, line: &str) {
        self.messages.clear();
        self.selected = None;
        if line != "flip" {
            self.reviewed = None;
        }
        self.sitting.submit(line);
    }
}
