//! What one of the game's cells shows, and the colours and characters that a theme gives that.

use linefeud_core::{Kind, WIDTH};
use ratatui::style::Color;

use super::theme::Theme;

/// The rows of a well that are drawn: the field, and the two rows above it in which pieces enter.
pub(super) const SHOWN_ROWS: u16 = 22;

/// The ink of each cell of a well, from the bottom row up.
pub(super) type Inks = [[Ink; WIDTH]; SHOWN_ROWS as usize];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    /// The cell is outside any well.
    Blank,
    Empty,
    /// The cell is empty, and is part of a countdown's digit.
    Watermark,
    Ghost(Kind),
    Piece(Kind),
    Garbage,
    /// The cell is out of play: its board has lost, or it is a held piece that cannot be had yet.
    Spent,
}

impl Ink {
    pub(super) fn is_solid(self) -> bool {
        matches!(self, Self::Piece(_) | Self::Garbage | Self::Spent)
    }

    pub(super) fn flat(self, theme: &Theme) -> Color {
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
    pub(super) fn glyph(self, theme: &Theme, scale: u16, column: u16, is_middle_row: bool) -> (char, Color) {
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
            // Shades tell a ghost and garbage from a piece without colour, but there are no half shades.
            (Self::Ghost(kind), false) if scale.is_multiple_of(2) => ('░', theme.piece(kind)),
            (Self::Garbage, false) if scale.is_multiple_of(2) => ('▒', flat),
            _ => ('█', flat),
        }
    }
}
