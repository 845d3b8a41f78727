//! Plays on from a board of a replay, with the pieces and the garbage that its player really got.

use std::time::Duration;

use linefeud_core::{Game, Tick};
use linefeud_protocol::replay::Playback;

use crate::keys::{Button, Controller, Handling, Keyboard, Keystroke};
use crate::practice_board::PracticeBoard;

pub struct Takeover {
    /// The board's index among the entrants.
    pub(super) board: usize,
    pub(super) from: Tick,
    controller: Controller,
    field: PracticeBoard,
    now: Duration,
}

impl Takeover {
    /// Gives `None` if that board is out.
    pub(super) fn new(playback: &Playback, board: usize, seed: u64, now: Duration) -> Option<Self> {
        let game = playback.games().nth(board).filter(|game| !game.is_over())?.clone();
        let (from, field) = (game.tick(), PracticeBoard::continuing(game, playback.remainder(board), seed));
        Some(Self { board, from, controller: Controller::default(), field, now })
    }

    pub(super) fn game(&self) -> &Game {
        self.field.game()
    }

    pub(super) fn has_started(&self) -> bool {
        self.field.has_started()
    }

    pub(super) fn play(&mut self, stroke: Keystroke, keyboard: Keyboard<'_>) {
        self.controller.take(stroke, keyboard, &mut self.field, self.now);
    }

    pub(super) fn push(&mut self, button: Button, handling: &Handling) {
        self.controller.push(button, handling, &mut self.field, self.now);
    }

    pub(super) fn release_all(&mut self) {
        self.controller.release_all();
    }

    pub(super) fn update(&mut self, handling: &Handling, now: Duration) {
        self.now = now;
        self.field.advance(now);
        self.controller.repeat(handling, &mut self.field, now);
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.controller.deadline(self.now).into_iter().chain([self.field.next_tick()?]).min()
    }
}
