//! Where the board and the panel go in a window of any size.

use lucena::movegen::{Color, File, Rank, Square};
use ratatui::layout::{Position as Point, Rect, Size};

/// From the largest down. A character is about twice as tall as it is wide.
const SQUARE_SIZES: [Size; 5] =
    [Size::new(10, 5), Size::new(8, 4), Size::new(6, 3), Size::new(5, 2), Size::new(3, 1)];

/// Columns for the ranks' numbers, and between the board and the panel.
const MARGIN: u16 = 2;

const NARROWEST_PANEL: u16 = 26;
const WIDEST_PANEL: u16 = 40;
const LOWEST_PANEL: u16 = 12;
/// The panel is as tall as the board, but beside a small board it takes up to this.
const USUAL_PANEL: u16 = 24;

#[derive(Clone, Copy)]
pub struct Layout {
    pub board: BoardArea,
    pub panel: Rect,
}

impl Layout {
    /// The largest board that leaves room for the panel, in the middle of the window.
    pub fn fit(window: Rect, bottom: Color) -> Option<Self> {
        let square = SQUARE_SIZES.into_iter().find(|square| {
            8 * square.width + 2 * MARGIN + NARROWEST_PANEL <= window.width
                && (8 * square.height).max(LOWEST_PANEL) <= window.height
        })?;
        let beside = 8 * square.width + 2 * MARGIN;
        let panel_width = (window.width - beside).min(WIDEST_PANEL);
        let height = (8 * square.height + 1).max(USUAL_PANEL).min(window.height);
        let left = (window.width - beside - panel_width) / 2;
        let top = (window.height - height) / 2;
        let corner = Point::new(left + MARGIN, top + (height - 8 * square.height) / 2);
        Some(Self {
            board: BoardArea { corner, square, bottom },
            panel: Rect::new(left + beside, top, panel_width, height),
        })
    }
}

/// The squares' places on the screen.
#[derive(Clone, Copy)]
pub struct BoardArea {
    corner: Point,
    square: Size,
    pub bottom: Color,
}

impl BoardArea {
    pub fn rectangle(self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, 8 * self.square.width, 8 * self.square.height)
    }

    pub fn of(self, square: Square) -> Rect {
        let column = self.mirrored(square.file().index()) as u16;
        let row = 7 - self.mirrored(square.rank().index()) as u16;
        let Size { width, height } = self.square;
        Rect::new(self.corner.x + column * width, self.corner.y + row * height, width, height)
    }

    pub fn square_at(self, point: Point) -> Option<Square> {
        self.rectangle().contains(point).then(|| {
            let column = usize::from((point.x - self.corner.x) / self.square.width);
            let row = usize::from((point.y - self.corner.y) / self.square.height);
            Square::new(File::ALL[self.mirrored(column)], Rank::ALL[self.mirrored(7 - row)])
        })
    }

    fn mirrored(self, index: usize) -> usize {
        if self.bottom == Color::White { index } else { 7 - index }
    }
}
