//! A whole core, which only its owner receives.

use linefeud_core::{
    Board, Clear, DEALT_AHEAD, End, Falling, Game, Garbage, GarbageQueue, Impossible, Kind,
    MAX_QUEUED_ATTACKS, Rules, State, Stats, Streak, Tick,
};
use serde::{Deserialize, Serialize};

use crate::ids::Epoch;
use crate::list::List;
use crate::rows::Rows;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnBoard {
    pub epoch: Epoch,
    /// The sequence number of the last actions of this epoch that the core includes; 0 for none.
    pub applied: u32,
    tick: Tick,
    rows: Rows,
    falling: Option<Falling>,
    hold: Option<Kind>,
    hold_used: bool,
    dealt: List<Kind, DEALT_AHEAD>,
    garbage: List<Garbage, MAX_QUEUED_ATTACKS>,
    streak: Streak,
    last_clear: Option<Clear>,
    stats: Stats,
    end: Option<End>,
}

impl OwnBoard {
    pub fn of(game: &Game, epoch: Epoch, applied: u32) -> Self {
        let State {
            tick,
            ref board,
            falling,
            hold,
            hold_used,
            ref dealt,
            ref garbage,
            streak,
            last_clear,
            stats,
            end,
        } = *game.state();
        let rows = Rows::pack(board);
        let dealt = dealt.iter().copied().collect();
        let garbage = garbage.0.iter().copied().collect();
        Self {
            epoch,
            applied,
            tick,
            rows,
            falling,
            hold,
            hold_used,
            dealt,
            garbage,
            streak,
            last_clear,
            stats,
            end,
        }
    }

    pub fn restore(&self, rules: Rules) -> Result<Game, Impossible> {
        let Self { tick, falling, hold, hold_used, streak, last_clear, stats, end, .. } = *self;
        let board = Board::from_rows(self.rows.iter());
        let dealt = self.dealt.iter().copied().collect();
        let garbage = GarbageQueue(self.garbage.iter().copied().collect());
        let state =
            State { tick, board, falling, hold, hold_used, dealt, garbage, streak, last_clear, stats, end };
        Game::restore(rules, state)
    }
}
