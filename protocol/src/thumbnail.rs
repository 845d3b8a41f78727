//! A board at one bit a cell, for the many of a big round that a viewer does not have in focus.

use linefeud_core::{Board, Cell, End, Game, Stats, WIDTH};
use serde::{Deserialize, Serialize};

use crate::board_view::BoardView;
use crate::ids::PlayerId;
use crate::list::List;
use crate::rows::Rows;

/// A thumbnail leaves out the falling piece, so it changes only with a lock or an attack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thumbnail {
    pub player: PlayerId,
    /// The columns from the left, each with row 0 in its lowest bit.
    pub columns: [u32; WIDTH],
    /// The lines that are queued against the player.
    pub incoming: u32,
    pub end: Option<End>,
}

impl Thumbnail {
    pub fn of(player: PlayerId, game: &Game) -> Self {
        let state = game.state();
        let column = |x: usize| {
            state
                .board
                .rows()
                .iter()
                .rev()
                .fold(0, |bits: u32, row| bits << 1 | u32::from(row[x] != Cell::Empty))
        };
        Self { player, columns: std::array::from_fn(column), incoming: state.garbage.lines(), end: state.end }
    }

    /// The thumbnail as a board, with every cell drawn as garbage.
    pub fn view(&self) -> BoardView {
        let row = |y| self.columns.map(|bits| if bits >> y & 1 == 1 { Cell::Garbage } else { Cell::Empty });
        BoardView {
            player: self.player,
            rows: Rows::pack(&Board::from_rows((0..u32::BITS).map(row))),
            falling: None,
            hold: None,
            hold_used: false,
            previews: List::default(),
            garbage_due: self.incoming,
            garbage_waiting: 0,
            last_clear: None,
            stats: Stats::default(),
            end: self.end,
        }
    }
}
