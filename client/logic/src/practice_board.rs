//! A board that is this client's alone: for practice in a lobby, or taken over from a replay.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::{Action, Bag, Game, Garbage, Kind, Rules, Tick};
use linefeud_protocol::replay::Remainder;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::keys::Playfield;

pub struct PracticeBoard {
    game: Game,
    pieces: VecDeque<Kind>,
    /// The bag deals once the recorded pieces run out.
    bag: Bag,
    rng: ChaCha8Rng,
    garbage: VecDeque<(Tick, Garbage)>,
    /// The time and the tick of the first key; until then the board stands still.
    started: Option<(Duration, Tick)>,
    locked_itself: Option<Tick>,
}

impl PracticeBoard {
    /// An empty board under the modern rules, whose pieces follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self::continuing(Game::new(Rules::MODERN), Remainder::default(), seed)
    }

    /// Plays on from `game` with what its replay still holds. The pieces after those follow from `seed`.
    pub fn continuing(game: Game, Remainder { pieces, dealt, garbage }: Remainder, seed: u64) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        let (bag, pieces) = (Bag::after(&pieces), pieces.into_iter().skip(dealt).collect());
        let mut board =
            Self { game, pieces, bag, rng, garbage: garbage.into(), started: None, locked_itself: None };
        board.deal();
        board
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn has_started(&self) -> bool {
        self.started.is_some()
    }

    pub fn advance(&mut self, now: Duration) {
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

    pub fn next_tick(&self) -> Option<Duration> {
        let (started, from) = self.started.filter(|_| !self.game.is_over())?;
        Some(started + Tick(self.game.tick().since(from) + 1).time())
    }

    fn deal(&mut self) {
        let randomizer = self.game.rules().randomizer;
        let next = || {
            self.pieces
                .pop_front()
                .or_else(|| Some(self.bag.draw(randomizer, |count| self.rng.random_range(0..count))))
        };
        self.game.deal(next, &mut |_| ());
    }
}

impl Playfield for PracticeBoard {
    fn play(&mut self, actions: &[Action], now: Duration) -> bool {
        self.started.get_or_insert((now, self.game.tick()));
        self.advance(now);
        actions.iter().filter(|&&action| self.game.act(action, &mut |_| ())).count() > 0
    }

    fn since_self_lock(&self) -> Option<Duration> {
        self.locked_itself.map(|tick| self.game.tick().back(tick.0).time())
    }
}
