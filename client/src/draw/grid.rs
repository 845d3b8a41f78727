//! Paints a grid of the game's cells at any size.

use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Color, Style};

use super::canvas::Canvas;
use super::colour::mixed;
use super::effects::Glow;
use super::ink::Ink;

/// A faint glow leaves no mark, in a theme that cannot mix colours.
const FAINTEST_MARK: u32 = 20;

/// How large the game's cells are drawn, from the smallest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cells {
    /// A quarter of a character shows a cell and the one above it.
    Tiny,
    /// A cell is a quarter of a character.
    Narrow,
    /// A cell is so many columns wide and half rows high, which is square in most fonts. 2 is full size.
    Scaled(u16),
}

impl Cells {
    /// The columns that so many cells take side by side, and the rows that they take in a pile.
    pub(super) fn size(self, cells: u16) -> (u16, u16) {
        match self {
            Self::Tiny => (cells / 2, cells / 4),
            Self::Narrow => (cells / 2, cells / 2),
            Self::Scaled(scale) => (cells * scale, (cells * scale).div_ceil(2)),
        }
    }
}

/// A grid of [`Cells::Scaled`].
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(crate) corner: Position,
    pub(crate) columns: u16,
    pub(crate) rows: u16,
    pub(crate) scale: u16,
    /// The ink that shows behind glyphs with gaps.
    pub(crate) ground: Ink,
}

impl Grid {
    /// Paints every cell. `ink` takes a column and a row, with rows running up.
    pub(crate) fn paint(self, canvas: &mut Canvas<'_>, ink: impl Fn(u16, u16) -> Ink) {
        self.paint_glowing(canvas, |x, y| (ink(x, y), None));
    }

    pub(super) fn paint_glowing(
        self,
        canvas: &mut Canvas<'_>,
        cell: impl Fn(u16, u16) -> (Ink, Option<Glow>),
    ) {
        for line in 0..(self.rows * self.scale).div_ceil(2) {
            (0..self.columns).for_each(|x| self.paint_line(canvas, x, line, &cell));
        }
    }

    /// Paints one cell again, and returns the characters that it covers.
    pub(super) fn repaint(
        self,
        canvas: &mut Canvas<'_>,
        (x, y): (u16, u16),
        ink: impl Fn(u16, u16) -> Ink,
    ) -> Rect {
        let top = (self.rows - 1 - y) * self.scale;
        let lines = top / 2..(top + self.scale).div_ceil(2);
        lines.clone().for_each(|line| self.paint_line(canvas, x, line, &|x, y| (ink(x, y), None)));
        Rect::new(self.corner.x + x * self.scale, self.corner.y + lines.start, self.scale, lines.len() as u16)
    }

    /// Paints one column's part of one line of the screen.
    fn paint_line(
        self,
        canvas: &mut Canvas<'_>,
        x: u16,
        line: u16,
        cell: &impl Fn(u16, u16) -> (Ink, Option<Glow>),
    ) {
        let (Self { corner, rows, scale, ground, .. }, theme) = (self, canvas.theme);
        let half_rows = [2 * line, 2 * line + 1];
        let [upper, lower] = half_rows
            .map(|half| rows.checked_sub(half / scale + 1).map_or((Ink::Blank, None), |y| cell(x, y)));
        let lit = |colour: Color, glow: Option<Glow>| {
            glow.and_then(|glow| mixed(colour, glow.colour, glow.percent)).unwrap_or(colour)
        };
        let flat =
            |(ink, glow): (Ink, _)| lit(if ink == Ink::Blank { ground } else { ink }.flat(&theme), glow);
        let is_whole = half_rows[0] / scale == half_rows[1] / scale;
        let is_marked = upper.0 == Ink::Empty && lower.0 == Ink::Empty && !theme.mixes();
        let mark = upper.1.or(lower.1).filter(|glow| is_marked && glow.percent >= FAINTEST_MARK);
        for column in 0..scale {
            let (glyph, style) = if let Some(glow) = mark {
                (glow.mark, Style::new().fg(glow.colour).bg(theme.well))
            } else if is_whole {
                let (ink, glow) = upper;
                let is_middle = column == scale / 2 && half_rows.iter().any(|half| half % scale == scale / 2);
                let (glyph, colour, behind) =
                    ink.glyph(&theme, (column, scale), half_rows[0].is_multiple_of(scale), is_middle);
                (
                    glyph,
                    Style::new().fg(lit(colour, glow)).bg(lit(behind.unwrap_or(ground.flat(&theme)), glow)),
                )
            } else if theme.is_ascii {
                (Ink::ascii_halves(upper.0, lower.0), Style::new())
            } else if flat(upper) == flat(lower) {
                (' ', Style::new().fg(theme.grid).bg(flat(upper)))
            } else if upper.0.is_solid() || !lower.0.is_solid() {
                ('▀', Style::new().fg(flat(upper)).bg(flat(lower)))
            } else {
                ('▄', Style::new().fg(flat(lower)).bg(flat(upper)))
            };
            canvas.put(corner.x + x * scale + column, corner.y + line, glyph, style);
        }
    }
}

/// Paints a grid of [`Cells::Narrow`] or [`Cells::Tiny`] into `area`. A character has only one colour for its
/// cells, which is that of the first that is solid.
pub(super) fn paint_quarters(canvas: &mut Canvas<'_>, area: Rect, rows: u16, ink: impl Fn(u16, u16) -> Ink) {
    /// The quarters count from the top left, and the first is the lowest bit.
    const QUARTERS: [char; 16] =
        [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
    let (theme, cells_in_a_quarter) = (canvas.theme, rows / area.height / 2);
    for place in area.positions() {
        let solids = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
            let (x, top) = (
                2 * (place.x - area.x) + right,
                rows - 1 - (2 * (place.y - area.y) + down) * cells_in_a_quarter,
            );
            (0..cells_in_a_quarter).map(|below| ink(x, top - below)).find(|ink| ink.is_solid())
        });
        let quarters =
            solids.iter().rev().fold(0_usize, |bits, solid| bits << 1 | usize::from(solid.is_some()));
        let glyph = if theme.is_ascii {
            [' ', '.', ':', '#', '#'][quarters.count_ones() as usize]
        } else {
            QUARTERS[quarters]
        };
        let colour = solids.into_iter().flatten().next().unwrap_or(Ink::Empty).flat(&theme);
        canvas.put(place.x, place.y, glyph, Style::new().fg(colour).bg(theme.well));
    }
}
