//! Shows the player's move before the rest of its frame, by painting only the cells that it changed.

use std::borrow::Cow;

use linefeud_core::Tick;
use linefeud_protocol::BoardView;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Position;

use super::BoardCard;
use super::canvas::Canvas;
use super::ink::SHOWN_ROWS;
use super::own_well::{OwnWell, piece};
use super::theme::Theme;
use super::well::{grid, inks};

/// Draws a running game's piece where it is now, and returns the positions that it painted. A new piece
/// changes more than the well, so it waits for the whole frame.
pub(crate) fn draw_moved_piece(
    buffer: &mut Buffer,
    theme: Theme,
    well: &OwnWell,
    view: &BoardView,
) -> Vec<Position> {
    if piece(view) != well.piece {
        return Vec::new();
    }
    let now = inks(&BoardCard::new(Cow::Borrowed(view), "", Tick(0)));
    let grid = grid(well.corner, SHOWN_ROWS, well.scale);
    let (mut canvas, mut touched) = (Canvas::over(buffer, theme), Vec::new());
    for (y, (old, new)) in (0..).zip(well.inks.iter().zip(&now)) {
        for (x, _) in (0..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new) {
            let ink = |x: u16, y: u16| now[usize::from(y)][usize::from(x)];
            touched.extend(grid.repaint(&mut canvas, (x, y), ink).positions());
        }
    }
    touched
}
