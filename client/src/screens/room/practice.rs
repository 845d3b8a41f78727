//! A board to play on while waiting in the lobby. It is this client's alone; the server never hears of it.

use std::time::Duration;

use linefeud_core::{Action, Bag, Game, Rules, Tick};

use crate::keys::Playfield;

pub(super) struct Practice {
    pub(super) game: Game,
    bag: Bag,
    /// `None` until the first key, so that an idle lobby stands still.
    started: Option<Duration>,
    locked_itself: Option<Tick>,
}

impl Default for Practice {
    fn default() -> Self {
        let mut practice =
            Self { game: Game::new(Rules::MODERN), bag: Bag::default(), started: None, locked_itself: None };
        practice.deal();
        practice
    }
}

impl Practice {
    pub(super) fn has_started(&self) -> bool {
        self.started.is_some()
    }

    pub(super) fn advance(&mut self, now: Duration) {
        let Some(started) = self.started else { return };
        let piece = self.game.piece_number();
        self.game.advance_to(Tick::at(now - started), &mut |_| ());
        if self.game.piece_number() != piece {
            self.locked_itself = Some(self.game.tick());
        }
        self.deal();
        if self.game.is_over() {
            *self = Self::default();
        }
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        Some(self.started? + (self.game.tick() + 1).time())
    }

    fn deal(&mut self) {
        let randomizer = self.game.rules().randomizer;
        self.game.deal(|| Some(self.bag.draw(randomizer, |count| rand::random_range(0..count))), &mut |_| ());
    }
}

impl Playfield for Practice {
    fn play(&mut self, actions: &[Action], now: Duration) -> bool {
        self.started.get_or_insert(now);
        self.advance(now);
        actions.iter().filter(|&&action| self.game.act(action, &mut |_| ())).count() > 0
    }

    fn since_self_lock(&self) -> Option<Duration> {
        self.locked_itself.map(|tick| self.game.tick().back(tick.0).time())
    }
}
