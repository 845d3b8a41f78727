//! A record of the player's own well as it was last drawn.

use linefeud_protocol::BoardView;
use ratatui_core::layout::Position;

use super::ink::Inks;

pub(crate) struct OwnWell {
    pub(super) corner: Position,
    pub(super) scale: u16,
    pub(super) inks: Inks,
    /// Which piece was falling, as [`piece`] names it.
    pub(super) piece: (u32, bool),
}

/// The number of the falling piece, and whether it came out of the hold.
pub(super) fn piece(view: &BoardView) -> (u32, bool) {
    (view.stats.pieces, view.hold_used)
}
