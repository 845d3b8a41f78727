//! What one of the game's cells shows, and the colours and characters that a theme gives that.

use linefeud_core::{Kind, WIDTH};
use ratatui_core::style::Color;

use super::Tone;
use super::colour::mixed;
use super::theme::Theme;

pub(super) const FIELD_ROWS: u16 = 20;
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
    Countdown,
    Ghost(Kind),
    Piece(Kind),
    /// A piece that has locked has a light upper edge. A falling one has none, which keeps its moves few bytes.
    Locked(Kind),
    /// Rows of garbage are light and dark in turn, so that they can be counted.
    Garbage {
        is_dark: bool,
    },
    /// The cell is out of play: its board has lost, or it is a held piece that cannot be had yet.
    Spent,
}

impl Ink {
    pub(super) fn is_solid(self) -> bool {
        matches!(self, Self::Piece(_) | Self::Locked(_) | Self::Garbage { .. } | Self::Spent)
    }

    pub(super) fn flat(self, theme: &Theme) -> Color {
        match self {
            Self::Blank => theme.background,
            Self::Empty => theme.well,
            Self::Countdown => theme.colour(Tone::Warning),
            Self::Spent => theme.spent,
            Self::Ghost(kind) => theme.faded(kind).unwrap_or(theme.spent),
            Self::Piece(kind) | Self::Locked(kind) => theme.piece(kind),
            Self::Garbage { is_dark } => theme.garbage[usize::from(is_dark)],
        }
    }

    /// The character in one column of a cell that is `scale` wide, with its colour and any colour behind it.
    pub(super) fn glyph(
        self,
        theme: &Theme,
        (column, scale): (u16, u16),
        is_top: bool,
        is_middle: bool,
    ) -> (char, Color, Option<Color>) {
        let flat = self.flat(theme);
        let glyph = match (self, theme.is_ascii) {
            (Self::Empty, is_ascii) if is_middle => {
                return (if is_ascii { '.' } else { '·' }, theme.grid, None);
            }
            (Self::Blank | Self::Empty, _) => return (' ', theme.grid, None),
            (Self::Piece(_) | Self::Locked(_), true) if column == 0 => '[',
            (Self::Piece(_) | Self::Locked(_), true) => {
                if column == scale - 1 {
                    ']'
                } else {
                    '_'
                }
            }
            (Self::Ghost(_), true) => ':',
            (Self::Garbage { .. }, true) => '#',
            (Self::Spent, true) => 'x',
            (Self::Countdown, true) => '=',
            // A shade tells a ghost from a piece without colour, but there are no half shades.
            (Self::Ghost(kind), false) if scale.is_multiple_of(2) => {
                return ('░', theme.piece(kind), theme.faded(kind));
            }
            (Self::Locked(_), false)
                if is_top
                    && scale.is_multiple_of(2)
                    && let Some(light) = mixed(flat, theme.colour(Tone::Strong), 45) =>
            {
                return ('▇', flat, Some(light));
            }
            // A dark seam does the same for garbage.
            (Self::Garbage { .. }, false) if is_top && scale.is_multiple_of(2) => '▇',
            _ => '█',
        };
        (glyph, flat, None)
    }

    /// The plain theme's character for two cells, one above the other.
    pub(super) fn ascii_halves(upper: Self, lower: Self) -> char {
        match (upper, lower) {
            _ if upper.is_solid() && lower.is_solid() => '8',
            _ if upper.is_solid() => '"',
            _ if lower.is_solid() => 'o',
            (Self::Ghost(_), Self::Ghost(_)) => ':',
            (Self::Ghost(_), _) => '\'',
            (_, Self::Ghost(_)) => '.',
            (Self::Countdown, _) | (_, Self::Countdown) => '=',
            _ => ' ',
        }
    }
}
