//! The sizes at which a board can be drawn.

use linefeud_core::WIDTH;
use ratatui::layout::Rect;

use super::BoardCard;
use super::canvas::{Canvas, centred};
use super::ink::SHOWN_ROWS;
use super::sides::{draw_left, draw_right};
use super::well::draw_well;

const MAX_SCALE: u16 = 10;

/// The size at which one board is drawn. Scale 2 is full size, 1 is half blocks, and 0 is Braille.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BoardSize {
    pub(super) scale: u16,
    pub(super) has_sides: bool,
}

impl BoardSize {
    pub(super) const FULL: Self = Self { scale: 2, has_sides: true };
    pub(super) const SMALLEST: Self = Self { scale: 0, has_sides: false };

    /// Every size, from the best down. Odd scales need half blocks, which need colour.
    pub(super) fn all(canvas: &Canvas<'_>) -> impl Iterator<Item = Self> + Clone + use<> {
        let is_ascii = canvas.theme.is_ascii;
        let scales = move |least| (least..=MAX_SCALE).rev().filter(move |scale| !is_ascii || scale % 2 == 0);
        let with_sides = scales(2).map(|scale| Self { scale, has_sides: true });
        with_sides.chain(scales(0).map(|scale| Self { scale, has_sides: false }))
    }

    /// The largest size with sides that leaves `spare` columns of `area`.
    pub(crate) fn largest(canvas: &Canvas<'_>, area: Rect, spare: u16) -> Option<Self> {
        Self::all(canvas)
            .find(|size| size.has_sides && size.width() + spare <= area.width && size.height() <= area.height)
    }

    /// The best size that fits `columns`, and is no larger than full size.
    pub(crate) fn up_to_full(canvas: &Canvas<'_>, columns: u16) -> Self {
        Self::all(canvas)
            .find(|size| size.scale <= Self::FULL.scale && size.width() <= columns)
            .unwrap_or(Self::SMALLEST)
    }

    pub(crate) fn width(self) -> u16 {
        self.well_width() + 2 * self.side_width()
    }

    pub(crate) fn height(self) -> u16 {
        1 + match self.scale {
            0 => 5,
            1 => 10,
            scale => SHOWN_ROWS * scale / 2,
        }
    }

    /// Whether a board of this size fits into `area`.
    pub(super) fn fits(self, area: Rect) -> bool {
        self.width() <= area.width && self.height() <= area.height
    }

    /// Draws a board in the middle of `area`.
    pub(crate) fn draw(self, canvas: &mut Canvas<'_>, area: Rect, card: &BoardCard<'_>) {
        let area = centred(area, self.width(), self.height());
        draw_well(
            canvas,
            Rect { x: area.x + self.side_width(), width: self.well_width(), ..area },
            self.scale,
            card,
        );
        if self.has_sides {
            let side = Rect { width: 4 * self.scale, ..area };
            draw_left(canvas, side, self.scale, card);
            draw_right(canvas, Rect { x: area.right() - side.width, ..side }, self.scale, card);
        }
    }

    fn well_width(self) -> u16 {
        2 + if self.scale == 0 { WIDTH as u16 / 2 } else { WIDTH as u16 * self.scale }
    }

    fn side_width(self) -> u16 {
        if self.has_sides { 4 * self.scale + u16::from(self.scale > 2) } else { 0 }
    }

    /// The space between boards.
    pub(super) fn gap(self) -> u16 {
        if self.has_sides { 2 * self.scale } else { self.scale.min(2) }
    }
}
