//! Paints a grid of the game's cells at any scale. A cell of scale N is N columns wide and N half rows
//! high, which is square in most fonts.

use linefeud_core::Kind;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::canvas::Canvas;
use super::theme::Theme;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    /// Outside any well.
    Blank,
    Empty,
    /// Marks an empty cell, for a countdown or a cleared row.
    Watermark,
    Ghost(Kind),
    Piece(Kind),
    Garbage,
    /// Out of play: a board that has lost, or a held piece that cannot be had yet.
    Spent,
}

impl Ink {
    fn is_solid(self) -> bool {
        matches!(self, Self::Piece(_) | Self::Garbage | Self::Spent)
    }

    fn flat(self, theme: &Theme) -> Color {
        match self {
            Self::Blank => theme.background,
            Self::Empty => theme.well,
            Self::Watermark | Self::Spent => theme.watermark,
            Self::Ghost(kind) => theme.faded(kind).unwrap_or(theme.watermark),
            Self::Piece(kind) => theme.piece(kind),
            Self::Garbage => theme.garbage,
        }
    }

    /// The character at a place within a cell.
    fn glyph(self, theme: &Theme, scale: u16, column: u16, is_middle_row: bool) -> (char, Color) {
        let flat = self.flat(theme);
        let has_dot = is_middle_row && column == scale / 2 && scale > 1;
        match (self, theme.is_ascii) {
            (Self::Empty, is_ascii) if has_dot => (if is_ascii { '.' } else { '·' }, theme.grid),
            (Self::Blank | Self::Empty, _) => (' ', theme.grid),
            (Self::Piece(_), true) if column == 0 => ('[', flat),
            (Self::Piece(_), true) => (if column == scale - 1 { ']' } else { '_' }, flat),
            (Self::Ghost(_), true) => (':', flat),
            (Self::Garbage, true) => ('#', flat),
            (Self::Spent, true) => ('x', flat),
            (Self::Watermark, true) => ('=', flat),
            // Shades tell a ghost and garbage from a piece without colour, but come in no halves.
            (Self::Ghost(kind), false) if scale.is_multiple_of(2) => ('░', theme.piece(kind)),
            (Self::Garbage, false) if scale.is_multiple_of(2) => ('▒', flat),
            _ => ('█', flat),
        }
    }
}

/// `ink` takes a column and a row, with rows running up. `ground` lies behind glyphs with gaps.
pub(crate) fn paint_grid(
    canvas: &mut Canvas<'_>,
    corner: Position,
    (columns, rows): (u16, u16),
    (scale, ground): (u16, Ink),
    ink: impl Fn(u16, u16) -> Ink,
) {
    let theme = canvas.theme;
    let ink_at =
        |x: u16, half_row: u16| rows.checked_sub(half_row / scale + 1).map_or(Ink::Blank, |y| ink(x, y));
    let flat = |ink: Ink| if ink == Ink::Blank { ground } else { ink }.flat(&theme);
    for line in 0..(rows * scale).div_ceil(2) {
        let is_middle_row = [2 * line % scale, (2 * line + 1) % scale].contains(&(scale / 2));
        for x in 0..columns {
            let (upper, lower) = (ink_at(x, 2 * line), ink_at(x, 2 * line + 1));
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
