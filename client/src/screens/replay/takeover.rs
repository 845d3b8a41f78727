//! Plays on from a board of a replay, with the pieces and the garbage that its player really got.

use std::time::Duration;

use linefeud_client_logic::private::{Controller, Handling, PracticeBoard};
use linefeud_core::{Game, Tick};
use linefeud_protocol::replay::Playback;

use crate::input::Input;
use crate::screens::screen::Context;

pub(super) struct Takeover {
    /// The board's index among the entrants.
    pub(super) board: usize,
    pub(super) from: Tick,
    controller: Controller,
    field: PracticeBoard,
    now: Duration,
}

impl Takeover {
    /// Gives `None` if that board is out.
    pub(super) fn new(playback: &Playback, board: usize, now: Duration) -> Option<Self> {
        let game = playback.games().nth(board).filter(|game| !game.is_over())?.clone();
        let (from, field) =
            (game.tick(), PracticeBoard::continuing(game, playback.remainder(board), rand::random()));
        Some(Self { board, from, controller: Controller::default(), field, now })
    }

    pub(super) fn game(&self) -> &Game {
        self.field.game()
    }

    pub(super) fn has_started(&self) -> bool {
        self.field.has_started()
    }

    pub(super) fn handle(&mut self, input: &Input, context: &Context) {
        match *input {
            Input::Key(stroke) => {
                self.controller.take(
                    stroke,
                    &context.settings.keys,
                    &context.settings.handling,
                    context.has_releases,
                    &mut self.field,
                    self.now,
                );
            }
            Input::KeysLost => self.controller.release_all(),
            Input::Paste(_) | Input::Resized | Input::Shrunk => {}
        }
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
