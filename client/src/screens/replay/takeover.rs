//! Plays on from a board of a replay, with the pieces and the garbage that its player really got.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::{Action, Bag, Game, Garbage, Kind, Tick};
use linefeud_protocol::replay::{Playback, Remainder};

use crate::home::Handling;
use crate::keys::{Controller, Motion, Playfield};
use crate::screens::Context;
use crate::terminal::Input;

pub(super) struct Takeover {
    /// Its place among the entrants.
    pub(super) board: usize,
    pub(super) from: Tick,
    controller: Controller,
    field: Field,
    now: Duration,
}

struct Field {
    game: Game,
    pieces: VecDeque<Kind>,
    /// For when the recorded pieces run out.
    bag: Bag,
    garbage: VecDeque<(Tick, Garbage)>,
    /// The time and the tick of the first key; until then it stands still.
    started: Option<(Duration, Tick)>,
    locked_itself: Option<Tick>,
}

impl Takeover {
    /// `None` if that board is out.
    pub(super) fn new(playback: &Playback, board: usize, now: Duration) -> Option<Self> {
        let game = playback.games().nth(board).filter(|game| !game.is_over())?.clone();
        let Remainder { pieces, dealt, garbage } = playback.remainder(board);
        let bag = Bag::after(&pieces);
        let (pieces, garbage) = (pieces.into_iter().skip(dealt).collect(), garbage.into());
        let (from, controller) = (game.tick(), Controller::default());
        Some(Self {
            board,
            from,
            controller,
            field: Field { game, pieces, bag, garbage, started: None, locked_itself: None },
            now,
        })
    }

    pub(super) fn game(&self) -> &Game {
        &self.field.game
    }

    pub(super) fn has_started(&self) -> bool {
        self.field.started.is_some()
    }

    pub(super) fn handle(&mut self, input: &Input, context: &Context) {
        let (handling, now) = (&context.settings.handling, self.now);
        match input {
            Input::Key(stroke) if stroke.motion == Motion::Release => {
                self.controller.release(stroke.key, handling, now)
            }
            Input::Key(stroke) => {
                match context.settings.keys.control(*stroke).filter(|control| control.moves_the_piece()) {
                    Some(control) if context.has_releases => self.controller.key(
                        (stroke.key, control, stroke.motion),
                        handling,
                        &mut self.field,
                        now,
                    ),
                    Some(control) => self.controller.tap(control, handling, &mut self.field, now),
                    None => {}
                }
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
        let (started, from) = self.field.started.filter(|_| !self.game().is_over())?;
        let next_tick = started + Tick(self.game().tick().since(from) + 1).time();
        self.controller.deadline(self.now).into_iter().chain([next_tick]).min()
    }
}

impl Field {
    fn advance(&mut self, now: Duration) {
        let Some((started, from)) = self.started else { return };
        while self.game.tick() < from + Tick::at(now - started).0 && !self.game.is_over() {
            let (piece, tick) = (self.game.piece_number(), self.game.tick() + 1);
            self.game.advance_to(tick, &mut |_| ());
            if self.game.piece_number() != piece {
                self.locked_itself = Some(tick);
            }
            while let Some((_, garbage)) = self.garbage.pop_front_if(|(queued, _)| *queued <= tick) {
                self.game.queue_garbage(garbage);
            }
            self.deal();
        }
    }

    fn deal(&mut self) {
        let randomizer = self.game.rules().randomizer;
        let next = || {
            self.pieces
                .pop_front()
                .or_else(|| Some(self.bag.draw(randomizer, |count| rand::random_range(0..count))))
        };
        self.game.deal(next, &mut |_| ());
    }
}

impl Playfield for Field {
    fn play(&mut self, actions: &[Action], now: Duration) -> bool {
        self.started.get_or_insert((now, self.game.tick()));
        self.advance(now);
        actions.iter().filter(|&&action| self.game.act(action, &mut |_| ())).count() > 0
    }

    fn since_self_lock(&self) -> Option<Duration> {
        self.locked_itself.map(|tick| self.game.tick().back(tick.0).time())
    }
}
