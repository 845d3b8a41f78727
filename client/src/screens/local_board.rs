//! A board that is this client's alone: for practice in a lobby, or taken over from a replay.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::{Action, Bag, Game, Garbage, Kind, Rules, Tick};
use linefeud_protocol::replay::Remainder;

use crate::keys::Playfield;

pub(super) struct LocalBoard {
    pub(super) game: Game,
    pieces: VecDeque<Kind>,
    /// For when the recorded pieces run out.
    bag: Bag,
    garbage: VecDeque<(Tick, Garbage)>,
    /// The time and the tick of the first key; until then it stands still.
    started: Option<(Duration, Tick)>,
    locked_itself: Option<Tick>,
}

impl Default for LocalBoard {
    fn default() -> Self {
        Self::new(Game::new(Rules::MODERN), Remainder::default())
    }
}

impl LocalBoard {
    pub(super) fn new(game: Game, Remainder { pieces, dealt, garbage }: Remainder) -> Self {
        let (bag, pieces) = (Bag::after(&pieces), pieces.into_iter().skip(dealt).collect());
        let mut board =
            Self { game, pieces, bag, garbage: garbage.into(), started: None, locked_itself: None };
        board.deal();
        board
    }

    pub(super) fn has_started(&self) -> bool {
        self.started.is_some()
    }

    pub(super) fn advance(&mut self, now: Duration) {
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

    pub(super) fn next_tick(&self) -> Option<Duration> {
        let (started, from) = self.started.filter(|_| !self.game.is_over())?;
        Some(started + Tick(self.game.tick().since(from) + 1).time())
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

impl Playfield for LocalBoard {
    fn play(&mut self, actions: &[Action], now: Duration) -> bool {
        self.started.get_or_insert((now, self.game.tick()));
        self.advance(now);
        actions.iter().filter(|&&action| self.game.act(action, &mut |_| ())).count() > 0
    }

    fn since_self_lock(&self) -> Option<Duration> {
        self.locked_itself.map(|tick| self.game.tick().back(tick.0).time())
    }
}
