//! Fits a round's boards into the window, each as large as it can be.

use linefeud_core::WIDTH;
use ratatui::layout::Rect;

use super::canvas::{Canvas, centred};
use super::card::Card;
use super::sides::{draw_left, draw_right};
use super::theme::Tone;
use super::well::{SHOWN_ROWS, draw_well};

const MAX_SCALE: u16 = 10;

/// How one board is drawn. Scale 2 is full size, 1 is half blocks, and 0 is Braille.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Format {
    scale: u16,
    has_sides: bool,
}

impl Format {
    const FULL: Self = Self { scale: 2, has_sides: true };
    const SMALLEST: Self = Self { scale: 0, has_sides: false };

    /// Best first. Odd scales need half blocks, which need colour.
    fn all(canvas: &Canvas<'_>) -> impl Iterator<Item = Self> + Clone + use<> {
        let is_ascii = canvas.theme.is_ascii;
        let scales = move |least| (least..=MAX_SCALE).rev().filter(move |scale| !is_ascii || scale % 2 == 0);
        let with_sides = scales(2).map(|scale| Self { scale, has_sides: true });
        with_sides.chain(scales(0).map(|scale| Self { scale, has_sides: false }))
    }

    /// The largest with sides that leaves `spare` columns of `area`.
    pub(crate) fn largest(canvas: &Canvas<'_>, area: Rect, spare: u16) -> Option<Self> {
        Self::all(canvas).find(|format| {
            format.has_sides && format.width() + spare <= area.width && format.height() <= area.height
        })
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

    /// In the middle of `area`.
    pub(crate) fn draw(self, canvas: &mut Canvas<'_>, area: Rect, card: &Card<'_>) {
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
    fn gap(self) -> u16 {
        if self.has_sides { 2 * self.scale } else { self.scale.min(2) }
    }
}

/// Boards of one format, in rows.
#[derive(Clone, Copy)]
struct Grid {
    format: Format,
    columns: u16,
    rows: u16,
}

impl Grid {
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

    fn width(self) -> u16 {
        (self.columns * (self.format.width() + self.format.gap())).saturating_sub(self.format.gap())
    }

    /// If not all fit, it shows the target and the attackers first, and counts the rest.
    fn draw(self, canvas: &mut Canvas<'_>, area: Rect, cards: &[Card<'_>]) {
        let mut cards: Vec<_> = cards.iter().collect();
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
        }
    }
}

/// The player's own board comes first, and is never smaller than full size.
pub(crate) fn draw_arena(canvas: &mut Canvas<'_>, own: Option<&Card<'_>>, others: &[Card<'_>]) {
    let area = canvas.body();
    let formats = Format::all(canvas);
    let best_grid = |width: u16, largest: u16| {
        let allowed = formats.clone().filter(|format| format.scale <= largest);
        allowed.into_iter().find_map(|format| Grid::holding(format, others.len(), width, area.height))
    };
    let crowd = |width: u16| Grid::filling(Format::SMALLEST, width, area.height - 1);
    let Some(own) = own else {
        return best_grid(area.width, MAX_SCALE).unwrap_or(crowd(area.width)).draw(canvas, area, others);
    };

    let beside = |format: Format| area.width.saturating_sub(format.width() + format.gap());
    let fitting = formats
        .clone()
        .filter(|format| format.has_sides && format.width() <= area.width && format.height() <= area.height);
    let layouts = fitting.filter_map(|format| Some((format, best_grid(beside(format), format.scale)?)));
    // A duel is best with both boards alike; a crowd, with everyone in colour.
    let is_duel_of_equals = |(format, grid): &(Format, Grid)| others.len() == 1 && grid.format == *format;
    let (format, grid) = (layouts.clone().find(is_duel_of_equals))
        .or_else(|| layouts.clone().find(|(_, grid)| grid.format.scale > 0))
        .or_else(|| layouts.clone().next())
        .unwrap_or((Format::FULL, crowd(beside(Format::FULL))));

    let gap = if others.is_empty() { 0 } else { format.gap() };
    let whole = centred(area, format.width() + gap + grid.width(), area.height);
    format.draw(canvas, Rect { width: format.width(), ..whole }, own);
    grid.draw(canvas, Rect { x: whole.x + format.width() + gap, width: grid.width(), ..whole }, others);
}
