//! The player's own well as it was last drawn, so that a move can be shown before the rest of its frame.

use std::borrow::Cow;

use linefeud_core::Tick;
use linefeud_protocol::BoardView;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::canvas::Canvas;
use super::card::Card;
use super::grid::Grid;
use super::theme::Theme;
use super::well::{Inks, inks};

pub(crate) struct OwnWell {
    grid: Grid,
    inks: Inks,
    /// The piece's number, and whether it came out of the hold.
    piece: (u32, bool),
}

impl OwnWell {
    pub(super) fn new(grid: Grid, inks: Inks, view: &BoardView) -> Self {
        Self { grid, inks, piece: piece(view) }
    }

    /// Draws a running game's piece where it is now, and returns the characters that took. Another piece
    /// changes more than the well, so it waits for the whole frame.
    pub(crate) fn follow(self, buffer: &mut Buffer, theme: Theme, view: &BoardView) -> Vec<Position> {
        if piece(view) != self.piece {
            return Vec::new();
        }
        let now = inks(&Card::new(Cow::Borrowed(view), "", Tick(0)));
        let (mut canvas, mut touched) = (Canvas::over(buffer, theme), Vec::new());
        for (y, (old, new)) in (0..).zip(self.inks.iter().zip(&now)) {
            for (x, _) in (0..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new) {
                let ink = |x: u16, y: u16| now[usize::from(y)][usize::from(x)];
                touched.extend(self.grid.repaint(&mut canvas, (x, y), ink).positions());
            }
        }
        touched
    }
}

fn piece(view: &BoardView) -> (u32, bool) {
    (view.stats.pieces, view.hold_used)
}
