//! The sizes at which a board can be drawn.

use linefeud_core::WIDTH;
use ratatui_core::layout::Rect;

use super::canvas::{Canvas, centred};
use super::grid::Cells;
use super::ink::{FIELD_ROWS, SHOWN_ROWS};
use super::sides::{draw_left, draw_right};
use super::well::draw_well;
use super::{BoardCard, plate};

const MAX_SCALE: u16 = 10;
/// The words beside a board need this many columns at any scale.
const NARROWEST_SIDE: u16 = 8;

/// The size at which one board is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BoardSize {
    pub(super) cells: Cells,
    pub(super) has_sides: bool,
    /// The rows of the well that are drawn. Only a board that someone may play on has those above the field.
    rows: u16,
    floor_rows: u16,
}

impl BoardSize {
    pub(super) const SMALLEST: Self =
        Self { cells: Cells::Tiny, has_sides: false, rows: FIELD_ROWS, floor_rows: 1 };

    /// Every size that this window has a use for, from the best down.
    pub(super) fn all(canvas: &Canvas<'_>) -> impl Iterator<Item = Self> + Clone + use<> {
        let (is_ascii, least_played) = (canvas.theme.is_ascii, Self::least_played_scale(canvas));
        let size = move |has_sides, scale| Self {
            cells: Cells::Scaled(scale),
            has_sides,
            rows: if scale >= least_played { SHOWN_ROWS } else { FIELD_ROWS },
            floor_rows: if scale > 2 && !is_ascii { plate::LARGE_ROWS } else { 1 },
        };
        // The plain theme's half blocks are poor, so it has them only at the smallest scale.
        let scales = move |least| {
            (least..=MAX_SCALE).rev().filter(move |&scale| !is_ascii || scale % 2 == 0 || scale == 1)
        };
        let small = [Self { cells: Cells::Narrow, ..Self::SMALLEST }, Self::SMALLEST];
        scales(least_played)
            .map(move |scale| size(true, scale))
            .chain(scales(1).map(move |scale| size(false, scale)))
            .chain(small)
    }

    /// A player's board is full size, unless the window is too short for that.
    fn least_played_scale(canvas: &Canvas<'_>) -> u16 {
        if canvas.body().height > SHOWN_ROWS { 2 } else { 1 }
    }

    /// The largest size to play on that leaves `spare` columns of `area`. In a short window it may lack sides.
    pub(crate) fn largest(canvas: &Canvas<'_>, area: Rect, spare: u16) -> Option<Self> {
        let is_short = Self::least_played_scale(canvas) == 1;
        Self::all(canvas)
            .filter(|size| size.has_sides || is_short && size.is_playable())
            .find(|size| size.width() + spare <= area.width && size.height() <= area.height)
    }

    /// The best size that fits `columns`, and is no larger than full size.
    pub(crate) fn up_to_full(canvas: &Canvas<'_>, columns: u16) -> Self {
        let area = Rect { width: columns, ..canvas.body() };
        Self::all(canvas)
            .find(|size| size.cells <= Cells::Scaled(2) && size.fits(area))
            .unwrap_or(Self::SMALLEST)
    }

    pub(crate) fn width(self) -> u16 {
        self.well_width() + 2 * self.side_width()
    }

    pub(crate) fn height(self) -> u16 {
        self.cells.size(self.rows).1 + self.floor_rows
    }

    /// Whether this ASCII text fits between the walls.
    pub(crate) fn has_room_for(self, text: &str) -> bool {
        text.len() + 2 <= self.well_width().into()
    }

    pub(super) fn is_playable(self) -> bool {
        self.rows == SHOWN_ROWS
    }

    /// Whether a board of this size fits into `area`.
    pub(super) fn fits(self, area: Rect) -> bool {
        self.width() <= area.width && self.height() <= area.height
    }

    /// Draws a board in the middle of `area`.
    pub(crate) fn draw(self, canvas: &mut Canvas<'_>, area: Rect, card: &BoardCard<'_>) {
        let area = centred(area, self.width(), self.height());
        let well = Rect {
            x: area.x + self.side_width(),
            width: self.well_width(),
            height: self.height() - self.floor_rows,
            ..area
        };
        draw_well(canvas, well, (self.cells, self.rows), card);
        plate::draw(canvas, Rect { y: well.bottom(), height: self.floor_rows, ..well }, card);
        if let (true, Cells::Scaled(scale)) = (self.has_sides, self.cells) {
            let side = Rect { x: area.x, width: NARROWEST_SIDE.max(4 * scale), ..well };
            draw_left(canvas, side, scale, card);
            draw_right(canvas, Rect { x: area.right() - side.width, ..side }, scale, card);
        }
    }

    fn well_width(self) -> u16 {
        2 + self.cells.size(WIDTH as u16).0
    }

    fn side_width(self) -> u16 {
        match self.cells {
            Cells::Scaled(scale) if self.has_sides => NARROWEST_SIDE.max(4 * scale) + u16::from(scale > 2),
            _ => 0,
        }
    }

    /// The space between boards.
    pub(super) fn gap(self) -> u16 {
        match self.cells {
            Cells::Scaled(scale) if self.has_sides => 2 * (scale - 1).max(1),
            _ => 1,
        }
    }
}
