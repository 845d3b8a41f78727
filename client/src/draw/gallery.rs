//! Boards of one format, in rows.

use linefeud_protocol::PlayerId;
use ratatui::layout::Rect;

use super::canvas::{Canvas, centred};
use super::card::Card;
use super::format::Format;
use super::theme::Tone;

/// Where each board was drawn.
pub(super) type Places = Vec<(PlayerId, Rect)>;

#[derive(Clone, Copy)]
pub(super) struct Gallery {
    pub(super) format: Format,
    columns: u16,
    rows: u16,
}

impl Gallery {
    /// The largest, up to `max_scale`, that holds `count` boards.
    pub(super) fn best(
        formats: impl Iterator<Item = Format>,
        max_scale: u16,
        count: usize,
        width: u16,
        height: u16,
    ) -> Option<Self> {
        formats
            .filter(|format| format.scale <= max_scale)
            .find_map(|format| Self::holding(format, count, width, height))
    }

    /// As many of the smallest as fit above a line that counts the rest.
    pub(super) fn crowd(width: u16, height: u16) -> Self {
        Self::filling(Format::SMALLEST, width, height - 1)
    }

    fn filling(format: Format, width: u16, height: u16) -> Self {
        Self {
            format,
            columns: (width + format.gap()) / (format.width() + format.gap()),
            rows: height / format.height(),
        }
    }

    /// In as few rows as will do, and no more columns than those need.
    fn holding(format: Format, count: usize, width: u16, height: u16) -> Option<Self> {
        let (most, count) = (Self::filling(format, width, height), count as u16);
        (most.columns * most.rows >= count).then(|| {
            let rows = count.div_ceil(most.columns.max(1));
            Self { format, columns: count.div_ceil(rows.max(1)), rows }
        })
    }

    pub(super) fn width(self) -> u16 {
        (self.columns * (self.format.width() + self.format.gap())).saturating_sub(self.format.gap())
    }

    /// If not all fit, it shows the target and the attackers first, and counts the rest.
    pub(super) fn draw(self, canvas: &mut Canvas<'_>, area: Rect, mut cards: Vec<&Card<'_>>) -> Places {
        let mut places = Places::new();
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
        let (width, height) = (self.format.width(), self.format.height());
        let row_gap = u16::from(self.rows * (height + 1) <= area.height + 1);
        let area = centred(area, self.width(), (self.rows * (height + row_gap)).saturating_sub(row_gap));
        for (index, card) in (0..self.columns * self.rows).zip(cards) {
            let x = area.x + index % self.columns * (width + self.format.gap());
            let y = area.y + index / self.columns * (height + row_gap);
            self.format.draw(canvas, Rect { x, y, width, height }, card);
            places.push((card.view.player, Rect { x, y, width, height }));
        }
        places
    }
}
