//! Plays on from a board of a replay, with the pieces and the garbage that its player really got.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::replay::Playback;

use crate::practice::{PracticeBoard, Sandbox};

pub struct Takeover {
    /// The board's index among the entrants.
    pub(super) board: usize,
    pub(super) from: Tick,
    pub(super) sandbox: Sandbox,
}

impl Takeover {
    /// Gives `None` if that board is out.
    pub(super) fn new(playback: &Playback, board: usize, seed: u64, now: Duration) -> Option<Self> {
        let game = playback.games().nth(board).filter(|game| !game.is_over())?.clone();
        let (from, field) = (game.tick(), PracticeBoard::continuing(game, playback.remainder(board), seed));
        Some(Self { board, from, sandbox: Sandbox::new(field, now) })
    }
}
