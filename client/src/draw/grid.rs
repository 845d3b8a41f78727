//! Paints a grid of the game's cells at any scale. A cell of scale N is N columns wide and N half rows
//! high, which is square in most fonts.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::canvas::Canvas;
use super::ink::Ink;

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
        for line in 0..(self.rows * self.scale).div_ceil(2) {
            (0..self.columns).for_each(|x| self.paint_line(canvas, x, line, &ink));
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
        lines.clone().for_each(|line| self.paint_line(canvas, x, line, &ink));
        Rect::new(self.corner.x + x * self.scale, self.corner.y + lines.start, self.scale, lines.len() as u16)
    }

    /// Paints one column's part of one line of the screen.
    fn paint_line(self, canvas: &mut Canvas<'_>, x: u16, line: u16, ink: &impl Fn(u16, u16) -> Ink) {
        let (Self { corner, rows, scale, ground, .. }, theme) = (self, canvas.theme);
        let flat = |ink: Ink| if ink == Ink::Blank { ground } else { ink }.flat(&theme);
        let half_rows = [2 * line, 2 * line + 1];
        let [upper, lower] =
            half_rows.map(|half| rows.checked_sub(half / scale + 1).map_or(Ink::Blank, |y| ink(x, y)));
        let is_middle_row = half_rows.iter().any(|half| half % scale == scale / 2);
        for column in 0..scale {
            let (glyph, style) = if upper == lower {
                let (glyph, colour) = upper.glyph(&theme, scale, column, is_middle_row);
                let behind = match upper {
                    Ink::Ghost(kind) => theme.faded(kind),
                    Ink::Garbage => Some(theme.watermark),
                    _ => None,
                };
                (glyph, Style::new().fg(colour).bg(behind.unwrap_or(flat(ground))))
            } else if upper.is_solid() || !lower.is_solid() {
                ('▀', Style::new().fg(flat(upper)).bg(flat(lower)))
            } else {
                ('▄', Style::new().fg(flat(lower)).bg(flat(upper)))
            };
            canvas.put(corner.x + x * scale + column, corner.y + line, glyph, style);
        }
    }
}

/// Paints one character for each two columns and four rows, in Braille or by density.
pub(super) fn paint_dots(
    canvas: &mut Canvas<'_>,
    corner: Position,
    size: (u16, u16),
    ink: impl Fn(u16, u16) -> Ink,
) {
    /// The place of each of Braille's eight dots, from the top left.
    const DOTS: [(u16, u16); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let theme = canvas.theme;
    for line in 0..size.1 / 4 {
        for column in 0..size.0 / 2 {
            let inks = DOTS.map(|(x, down)| ink(2 * column + x, size.1 - 1 - 4 * line - down));
            let dots = inks.iter().rev().fold(0, |dots, ink| dots << 1 | u32::from(ink.is_solid()));
            let glyph = if theme.is_ascii || dots == 0 {
                [' ', '.', '.', ':', ':', ':', '#', '#', '#'][dots.count_ones() as usize]
            } else {
                char::from_u32(0x2800 + dots).unwrap_or(' ')
            };
            let colour = inks.into_iter().find(|ink| ink.is_solid()).unwrap_or(Ink::Empty).flat(&theme);
            canvas.put(corner.x + column, corner.y + line, glyph, Style::new().fg(colour).bg(theme.well));
        }
    }
}
