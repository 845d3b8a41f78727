//! Everything that a game remembers, as plain data.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell};
use crate::clear::{Clear, Streak};
use crate::falling::Falling;
use crate::field::WIDTH;
use crate::garbage::GarbageQueue;
use crate::piece::Kind;
use crate::tick::Tick;

/// How many pieces a game holds beyond the one in play: enough to play on through a slow round trip.
pub const DEALT_AHEAD: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub tick: Tick,
    pub board: Board,
    /// `None` while the game waits for a piece, and once it has ended.
    pub falling: Option<Falling>,
    pub hold: Option<Kind>,
    pub hold_used: bool,
    pub dealt: ArrayVec<Kind, DEALT_AHEAD>,
    pub garbage: GarbageQueue,
    pub streak: Streak,
    /// The latest lock that cleared or spun.
    pub last_clear: Option<Clear>,
    pub stats: Stats,
    pub end: Option<End>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// The locks so far, which is also the number of the piece in play.
    pub pieces: u32,
    pub lines: u32,
    pub score: u64,
    /// The lines of attack, before cancelling.
    pub attack: u32,
    /// The lines of attack that were spent on the player's own queue.
    pub cancelled: u32,
    /// The lines that were queued against the player.
    pub received: u32,
    /// The queued lines that rose.
    pub risen: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    pub tick: Tick,
    pub how: Ending,
}

/// The ways in which a game ends, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Forfeited,
    ToppedOut,
    ReachedGoal,
}

/// A state that no game can be in. It holds what is wrong with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impossible(&'static str);

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an impossible board, with {}", self.0)
    }
}

impl std::error::Error for Impossible {}

impl State {
    /// Checks all that the game's code takes for granted.
    pub(crate) fn check(&self) -> Result<(), Impossible> {
        let fault = if self.falling.is_some_and(|falling| !self.board.field().fits(falling.piece)) {
            "a piece inside the stack or a wall"
        } else if self.falling.is_some() && self.end.is_some() {
            "a piece in play after the end"
        } else if self.board.rows().iter().any(|row| !row.contains(&Cell::Empty)) {
            "a full row"
        } else if self
            .garbage
            .0
            .iter()
            .any(|garbage| usize::from(garbage.hole) >= WIDTH || garbage.lines == 0)
        {
            "garbage without a hole or without lines"
        } else {
            return Ok(());
        };
        Err(Impossible(fault))
    }
}
