//! The screen, drawn into memory and driven by made-up events.

use lucena::movegen::{Bitboard, Color, Square, Variant};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position as Point;
use ratatui::style::Color as Paint;

use super::View;
use super::theme::{Mark, Theme};
use crate::play::archive::Archive;
use crate::play::autosave::Autosave;
use crate::play::session::{Session, Start};
use crate::play::settings::{Players, Wishes};
use crate::terminal::Notice;
use crate::terminal::text::Charset;

/// Runs a test on the view of a game for two.
fn with_view(fen: Option<&str>, test: impl FnOnce(&mut View<'_>)) {
    let folder = tempfile::tempdir().unwrap();
    let clock = Some("5+3".parse().unwrap());
    let start = fen.map_or(Start::Variant(Variant::STANDARD, clock), |fen| {
        Start::Position(Box::new(fen.parse().unwrap()), clock)
    });
    let names = vec!["Zoë 棋士 \u{1b}[31m".repeat(4)];
    let wishes = Wishes { players: Some(Players::TwoPeople), names, ..Wishes::default() };
    let mut session =
        Session::start(wishes, start, Autosave::new(Archive::within(folder.path()))).unwrap();
    test(&mut View::new(&mut session, Theme::new(Charset::Unicode, true)));
}

impl View<'_> {
    fn render(&mut self, width: u16, height: u16) -> Buffer {
        self.absorb_notices();
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.draw(frame)).unwrap().buffer.clone()
    }

    fn rows(&mut self) -> Vec<String> {
        let buffer = self.render(80, 24);
        buffer
            .content
            .chunks(80)
            .map(|row| row.iter().map(|cell| cell.symbol()).collect())
            .collect()
    }

    fn shows(&mut self, text: &str) -> bool {
        self.rows().iter().any(|row| row.contains(text))
    }

    fn enter(&mut self, lines: &str) {
        for line in lines.split(' ') {
            line.chars()
                .map(KeyCode::Char)
                .chain([KeyCode::Enter])
                .for_each(|key| self.press_key(key));
        }
    }

    fn press_key(&mut self, key: KeyCode) {
        self.handle(&Event::Key(key.into()));
        self.absorb_notices();
    }

    fn drag(&mut self, from: Point, to: Point) {
        for (kind, point) in [
            (MouseEventKind::Down(MouseButton::Left), from),
            (MouseEventKind::Up(MouseButton::Left), to),
        ] {
            self.handle(&Event::Mouse(MouseEvent {
                kind,
                column: point.x,
                row: point.y,
                modifiers: KeyModifiers::NONE,
            }));
        }
    }

    fn point_of(&mut self, square: Square) -> Point {
        self.render(80, 24);
        self.board_area.unwrap().of(square).as_position()
    }

    fn click_on(&mut self, squares: &[Square]) {
        for &square in squares {
            let point = self.point_of(square);
            self.drag(point, point);
        }
    }

    fn click_word(&mut self, word: &str) {
        let rows = self.rows();
        let find = |(y, row): (u16, &String)| {
            Some(Point::new(row[..row.find(word)?].chars().count() as u16, y))
        };
        let point = (0..).zip(&rows).find_map(find).unwrap();
        self.drag(point, point);
    }

    /// The squares that are painted with a mark's colours.
    fn painted(&mut self, mark: Mark) -> Vec<Square> {
        let (buffer, area) = (self.render(80, 24), self.board_area.unwrap());
        let paints = [false, true].map(|is_dark| self.theme.square(is_dark, Some(mark)).bg);
        let squares = Bitboard::FULL.into_iter();
        squares
            .filter(|&square| paints.contains(&Some(buffer[area.of(square).as_position()].bg)))
            .collect()
    }

    fn played(&self) -> Vec<&str> {
        self.sitting.game().plies().iter().map(|ply| ply.san.as_str()).collect()
    }
}

#[test]
fn pieces_move_by_click_and_by_drag_either_way_up() {
    with_view(None, |view| {
        view.click_on(&[Square::G1, Square::E2]);
        assert_eq!(view.painted(Mark::Selected), [Square::E2]);
        assert_eq!(view.painted(Mark::Target), [Square::E3, Square::E4]);
        view.click_on(&[Square::E5]);
        assert!(view.shows("Illegal move"));
        view.click_on(&[Square::D2, Square::D2]);
        assert_eq!(view.painted(Mark::Selected), []);
        view.click_on(&[Square::E2, Square::E4]);
        assert_eq!(view.painted(Mark::LastMove), [Square::E2, Square::E4]);

        view.click_word("flip");
        assert_eq!(view.sitting.bottom(), Color::Black);
        assert!(view.point_of(Square::H1) == Point::new(2, 0));
        let (from, to) = (view.point_of(Square::G8), view.point_of(Square::F6));
        view.click_on(&[Square::G8]);
        view.drag(from, to);
        assert_eq!(view.played(), ["e4", "Nf6"]);
    });
}

#[test]
fn the_mouse_castles_and_is_asked_for_a_promotion() {
    with_view(Some("r3k3/6P1/8/8/8/8/8/4K2R w Kq - 0 1"), |view| {
        view.click_on(&[Square::E1, Square::G1, Square::E8, Square::A8, Square::G7, Square::G8]);
        assert!(view.shows("Promote to which piece?"));
        view.click_word("knight");
        assert_eq!(view.played(), ["O-O", "O-O-O", "g8=N"]);
    });
}

#[test]
fn checks_captures_and_the_past_are_shown() {
    with_view(None, |view| {
        view.enter("e4 d5 exd5 Nf6 Bb5");
        assert_eq!(view.painted(Mark::Check), [Square::E8]);
        assert!(view.shows("Check! Black to move.") && view.shows("♟ +1") && view.shows("exd5"));

        view.press_key(KeyCode::Left);
        view.press_key(KeyCode::Up);
        assert_eq!(view.painted(Mark::LastMove), [Square::D5, Square::D7]);
        assert!(view.shows("Looking back") && !view.shows("♟ +1"));
        view.click_word("Nf6");
        assert_eq!(view.painted(Mark::LastMove), [Square::F6, Square::G8]);
        view.enter("c6");
        assert_eq!((view.reviewed, view.played().len()), (None, 6));
    });
}

#[test]
fn an_error_is_retried_with_the_mouse_and_the_game_is_left_as_it_was() {
    let wait = |view: &mut View<'_>| {
        while view.sitting.awaits_engine() {
            std::thread::sleep(view.sitting.patience());
            view.sitting.advance(false).unwrap();
        }
    };
    with_view(Some("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1"), |view| {
        view.enter("h3 h6 resign");
        view.click_word("review new");
        wait(view);
        assert!(view.shows("Error 1 of") && view.shows("Misses mate in 1."));
        assert_eq!(view.painted(Mark::Hint), [Square::H2, Square::H3]);

        view.click_on(&[Square::A1, Square::A8]);
        wait(view);
        assert!(view.shows("That is best"));
        assert_eq!(view.painted(Mark::Check), [Square::G8]);
        view.click_word("answer done");
        assert_eq!(view.painted(Mark::Hint), [Square::A1, Square::A8]);
        view.enter("done");
        assert_eq!(view.played(), ["h3", "h6"]);
    });
}

#[test]
fn ascii_and_no_color_are_honoured() {
    with_view(None, |view| {
        view.theme = Theme::new(Charset::Ascii, false);
        view.enter("e4 d5 exd5");
        assert!(view.shows(">P<"));
        for page in ["board", "help"] {
            view.enter(page);
            for cell in view.render(80, 24).content {
                assert!(cell.symbol().is_ascii() && !cell.symbol().contains('\u{1b}'), "{cell:?}");
                assert_eq!((cell.fg, cell.bg), (Paint::Reset, Paint::Reset));
            }
        }
    });
}

#[test]
fn every_size_of_window_is_drawn() {
    with_view(Some("4k3/8/8/8/8/8/6p1/4K3 b - - 0 4294967295"), |view| {
        for line in ["g1", "help", &"x".repeat(300)] {
            view.enter(line);
            view.typed = "棋".repeat(60);
            for width in [0, 1, 20, 53, 54, 69, 70, 77, 78, 80, 94, 110, 250] {
                for height in [0, 1, 11, 12, 16, 17, 23, 24, 25, 32, 33, 40, 41, 70] {
                    view.render(width, height);
                    assert_eq!(view.board_area.is_some(), width >= 54 && height >= 12);
                }
            }
            view.typed.clear();
        }
    });
}

#[test]
fn the_opening_of_the_position_shown_is_named() {
    with_view(None, |view| {
        view.enter("d4 f5 c4 Nf6");
        assert!(view.shows("Dutch Defense"));
        view.press_key(KeyCode::Home);
        assert!(!view.shows("Dutch Defense"));
    });
}

#[test]
fn messages_that_do_not_fit_can_be_read_on_a_page() {
    with_view(None, |view| {
        assert!(!view.shows("Page Down"));
        view.messages.push(Notice::Remark("Many words. ".repeat(60) + "Finis."));
        assert!(view.shows("Page Down") && !view.shows("Finis."));
        view.press_key(KeyCode::PageDown);
        assert!(view.shows("Finis."));
    });
}
