//! What everyone may see of a board: no piece past the preview, and no hole that has not risen.

use linefeud_core::{Clear, End, Game, Kind, MAX_PREVIEWS, Stats};
use serde::{Deserialize, Serialize};

use crate::ids::PlayerId;
use crate::list::List;
use crate::rows::Rows;

/// A view stands alone, and needs no rules to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardView {
    pub player: PlayerId,
    pub rows: Rows,
    pub falling: Option<Shape>,
    pub hold: Option<Kind>,
    pub hold_used: bool,
    pub previews: List<Kind, MAX_PREVIEWS>,
    /// The queued lines that rise at the next lock without a clear.
    pub garbage_due: u32,
    /// The queued lines that are not due yet.
    pub garbage_waiting: u32,
    pub last_clear: Option<Clear>,
    pub stats: Stats,
    pub end: Option<End>,
}

/// The piece in play and its ghost, as (x, y) with y running up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub kind: Kind,
    pub cells: [(i8, i8); 4],
    pub ghost: [(i8, i8); 4],
}

impl BoardView {
    pub fn of(player: PlayerId, game: &Game) -> Self {
        let state = game.state();
        let garbage_due = state.garbage.lines_due(state.tick);
        Self {
            player,
            rows: Rows::pack(&state.board),
            falling: (game.piece().zip(game.ghost())).map(|(piece, ghost)| Shape {
                kind: piece.kind,
                cells: piece.cells(),
                ghost: ghost.cells(),
            }),
            hold: state.hold,
            hold_used: state.hold_used,
            previews: game.previews().iter().copied().collect(),
            garbage_due,
            garbage_waiting: state.garbage.lines() - garbage_due,
            last_clear: state.last_clear,
            stats: state.stats,
            end: state.end,
        }
    }
}
