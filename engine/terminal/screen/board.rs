//! Drawing the board.

use lucena::movegen::{Bitboard, Color, File, Move, PieceType, Position, Rank, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::View;
use super::layout::BoardArea;
use super::sprites::Sprite;
use super::theme::Mark;
use crate::terminal::text::{self, Charset};

impl View<'_> {
    pub(super) fn draw_board(&self, buffer: &mut Buffer, area: BoardArea) {
        let position = self.shown_position();
        let marks = self.marks(&position);
        for square in Bitboard::FULL {
            let mark =
                marks.iter().find(|(_, squares)| squares.contains(square)).map(|&(mark, _)| mark);
            let is_dark = Bitboard::DARK_SQUARES.contains(square);
            let (cells, piece) = (area.of(square), text::piece_at(&position, square));
            buffer.set_style(cells, self.theme.square(is_dark, mark));
            if self.theme.has_color {
                self.fill_in_color(buffer, cells, piece, mark);
            } else {
                self.fill_without_color(buffer, cells, piece, mark, is_dark);
            }
        }
        self.draw_coordinates(buffer, area);
    }

    /// Where the piece on `from` can go. Castling may be asked for on the rook's square too.
    pub(super) fn targets(&self, from: Square) -> Bitboard {
        let position = self.sitting.focus_position();
        let moves = position.legal_moves().into_iter().filter(|each| each.from() == from);
        moves.fold(Bitboard::EMPTY, |targets, each| {
            targets
                | each.to()
                | if position.variant().is_chess960() { each.to() } else { each.destination() }
        })
    }

    /// The squares that stand out, the most pressing reason first.
    fn marks(&self, position: &Position) -> Vec<(Mark, Bitboard)> {
        let ends = |each: Move| Bitboard::from(each.from()) | each.destination();
        let mut marks = Vec::new();
        if self.reviewed.is_none() {
            // Typing the square of a piece picks it up as well.
            let typed = self
                .typed
                .get(..2)
                .and_then(Square::from_name)
                .filter(|&square| self.can_pick_up(square));
            if let Some(from) = self.selected.or(typed) {
                marks.extend([(Mark::Selected, from.into()), (Mark::Target, self.targets(from))]);
            }
            marks.extend(self.sitting.hint().map(|hint| (Mark::Hint, ends(hint))));
        }
        if position.is_check() {
            marks.push((Mark::Check, position.king(position.side_to_move()).into()));
        }
        let last_move =
            self.sitting.game().plies()[..self.shown_ply()].last().and_then(|ply| ply.chess_move);
        marks.extend(last_move.map(|each| (Mark::LastMove, ends(each))));
        marks.push((Mark::Hill, position.variant().goal_squares()));
        marks
    }

    fn fill_in_color(
        &self,
        buffer: &mut Buffer,
        cells: Rect,
        piece: Option<(Color, PieceType)>,
        mark: Option<Mark>,
    ) {
        let charset = self.theme.charset;
        let Some((color, piece_type)) = piece else {
            if mark == Some(Mark::Target) {
                buffer[middle(cells)]
                    .set_char(charset.pick('●', '*'))
                    .set_style(self.theme.on_square());
            }
            return;
        };
        let style = self.theme.piece(color);
        let can_draw = self.theme.draws_pieces && charset == Charset::Unicode;
        let sprite = piece_type.orthodox().and_then(|kind| Sprite::new(kind, cells.as_size()));
        if let Some(sprite) = sprite.filter(|_| can_draw) {
            for point in cells.positions() {
                buffer[point]
                    .set_char(sprite.character(point.x - cells.x, point.y - cells.y))
                    .set_style(style);
            }
        } else {
            // The solid symbols take a colour far better than the outlined ones.
            let is_symbol = charset == Charset::Unicode && piece_type.orthodox().is_some();
            let shape = charset.piece(if is_symbol { Color::Black } else { color }, piece_type);
            buffer[middle(cells)].set_char(shape).set_style(style.bold());
        }
    }

    fn fill_without_color(
        &self,
        buffer: &mut Buffer,
        cells: Rect,
        piece: Option<(Color, PieceType)>,
        mark: Option<Mark>,
        is_dark: bool,
    ) {
        let charset = self.theme.charset;
        if is_dark {
            for point in cells.positions() {
                buffer[point].set_char(charset.pick('░', '.'));
            }
        }
        if piece.is_some() || mark.is_some() {
            let [left, right] = mark.map_or([' '; 2], Mark::brackets);
            let (x, y) = middle(cells);
            for (x, character) in (x - 1..).zip([
                left,
                piece.map_or(' ', |(color, piece_type)| charset.piece(color, piece_type)),
                right,
            ]) {
                buffer[(x, y)].set_char(character);
            }
        }
    }

    fn draw_coordinates(&self, buffer: &mut Buffer, area: BoardArea) {
        let board = area.rectangle();
        for rank in Rank::ALL {
            let (_, y) = middle(area.of(Square::new(File::A, rank)));
            buffer[(board.left() - 2, y)].set_char(rank.to_char()).set_style(self.theme.quiet());
        }
        for file in File::ALL {
            let cells = area.of(Square::new(file, Rank::First.relative_to(area.bottom)));
            // With 24 rows the board takes them all, and the letters go in the corners of squares.
            let (point, style) = if board.bottom() < buffer.area.bottom() {
                ((middle(cells).0, board.bottom()), self.theme.quiet())
            } else {
                ((cells.left(), cells.bottom() - 1), self.theme.on_square())
            };
            buffer[point].set_char(file.to_char()).set_style(style);
        }
    }
}

fn middle(cells: Rect) -> (u16, u16) {
    (cells.x + (cells.width - 1) / 2, cells.y + cells.height / 2)
}
