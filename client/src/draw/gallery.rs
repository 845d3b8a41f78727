//! Lays out boards of one size in rows.

use linefeud_protocol::PlayerId;
use ratatui_core::layout::Rect;

use super::BoardCard;
use super::Tone;
use super::board_size::BoardSize;
use super::canvas::{Canvas, centred};
use super::grid::Cells;

/// Where each board was drawn.
pub(super) type BoardAreas = Vec<(PlayerId, Rect)>;

#[derive(Clone, Copy)]
pub(super) struct Gallery {
    pub(super) size: BoardSize,
    columns: u16,
    rows: u16,
}

impl Gallery {
    /// The gallery of the largest boards, with cells up to the `largest`, that holds `count` boards.
    pub(super) fn best(
        sizes: impl Iterator<Item = BoardSize>,
        largest: Cells,
        count: usize,
        width: u16,
        height: u16,
    ) -> Option<Self> {
        sizes.filter(|size| size.cells <= largest).find_map(|size| Self::holding(size, count, width, height))
    }

    /// A gallery of as many of the smallest boards as fit above a line that counts the rest.
    pub(super) fn crowd(width: u16, height: u16) -> Self {
        Self::filling(BoardSize::SMALLEST, width, height - 1)
    }

    fn filling(size: BoardSize, width: u16, height: u16) -> Self {
        Self {
            size,
            columns: (width + size.gap()) / (size.width() + size.gap()),
            rows: height / size.height(),
        }
    }

    /// A gallery for `count` boards, in as few rows as will do and no more columns than those need.
    fn holding(size: BoardSize, count: usize, width: u16, height: u16) -> Option<Self> {
        let (most, count) = (Self::filling(size, width, height), count as u16);
        (most.columns * most.rows >= count).then(|| {
            let rows = count.div_ceil(most.columns.max(1));
            Self { size, columns: count.div_ceil(rows.max(1)), rows }
        })
    }

    /// The characters that so many of its boards cover.
    pub(super) fn area(self, boards: usize) -> u32 {
        u32::from(self.size.width() * self.size.height())
            * (boards as u32).min((self.columns * self.rows).into())
    }

    pub(super) fn width(self) -> u16 {
        (self.columns * (self.size.width() + self.size.gap())).saturating_sub(self.size.gap())
    }

    /// Draws the boards. If not all fit, the target and the attackers come first, and the rest are counted.
    pub(super) fn draw(
        self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        mut cards: Vec<&BoardCard<'_>>,
    ) -> BoardAreas {
        let mut areas = BoardAreas::new();
        let mut area = area;
        let shown = usize::from(self.columns * self.rows);
        if cards.len() > shown {
            cards.sort_by_key(|card| (!card.is_target, !card.is_attacker, card.is_out(), !card.is_ally));
            let (hidden, out) =
                (cards.len() - shown, cards[shown..].iter().filter(|card| card.is_out()).count());
            area.height -= 1;
            let count = canvas.line(format!("+{} in, {out} out", hidden - out), Tone::Plain);
            canvas.write(Rect { y: area.bottom(), ..area }, count.centered());
        }
        let (width, height) = (self.size.width(), self.size.height());
        let row_gap = u16::from(self.rows * (height + 1) <= area.height + 1);
        let area = centred(area, self.width(), (self.rows * (height + row_gap)).saturating_sub(row_gap));
        for (index, card) in (0..self.columns * self.rows).zip(cards) {
            let x = area.x + index % self.columns * (width + self.size.gap());
            let y = area.y + index / self.columns * (height + row_gap);
            self.size.draw(canvas, Rect { x, y, width, height }, card);
            areas.push((card.view.player, Rect { x, y, width, height }));
        }
        areas
    }
}
