//! A board that is this client's alone: for practice, or taken over from a replay.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::{Action, Bag, Game, Garbage, Gravity, Kind, Locking, Rules, State, Tick};
use linefeud_protocol::replay::Remainder;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::keys::Playfield;

#[derive(Clone)]
pub struct PracticeBoard {
    game: Game,
    has_gravity: bool,
    /// How the ruleset locks a piece while there is gravity.
    locking: Locking,
    pieces: VecDeque<Kind>,
    /// The bag deals once the recorded pieces run out.
    bag: Bag,
    rng: Xoshiro256PlusPlus,
    garbage: VecDeque<(Tick, Garbage)>,
    /// The time and the tick of the first key; until then the board stands still.
    started: Option<(Duration, Tick)>,
    locked_itself: Option<Tick>,
}

impl PracticeBoard {
    /// An empty board, whose pieces follow from `seed`.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self::continuing(Game::new(rules), Remainder::default(), seed)
    }

    /// Plays on from `game` with what its replay still holds. The pieces after those follow from `seed`.
    pub(crate) fn continuing(game: Game, Remainder { pieces, dealt, garbage }: Remainder, seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (bag, pieces) = (Bag::after(&pieces), pieces.into_iter().skip(dealt).collect());
        let (has_gravity, locking) = (true, game.rules().locking);
        let mut board = Self {
            game,
            has_gravity,
            locking,
            pieces,
            bag,
            rng,
            garbage: garbage.into(),
            started: None,
            locked_itself: None,
        };
        board.deal();
        board
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn has_started(&self) -> bool {
        self.started.is_some()
    }

    pub fn advance(&mut self, now: Duration) {
        let Some((started, from)) = self.started else { return };
        while self.game.tick() < from + Tick::at(now - started).0 && !self.game.is_over() {
            let (piece, tick) = (self.game.piece_number(), self.game.tick() + 1);
            if self.has_gravity {
                self.game.advance_to(tick, &mut |_| ());
            } else {
                self.restore(*self.game.rules(), State { tick, ..self.game.state().clone() });
            }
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

    /// A copy that stands still until its next move.
    pub(super) fn stopped(&self) -> Self {
        Self { started: None, locked_itself: None, ..self.clone() }
    }

    /// Level 0 is no gravity at all.
    pub(super) fn set_gravity(&mut self, level: u8) {
        self.has_gravity = level > 0;
        // A piece that waits for a step of gravity has no limit on its moves.
        let locking = if self.has_gravity { self.locking } else { Locking::OnGravityStep };
        let rules =
            Rules { gravity: Gravity::Steady, first_level: level.max(1), locking, ..*self.game.rules() };
        self.restore(rules, self.game.state().clone());
    }

    pub(super) fn queue_garbage(&mut self, garbage: Garbage) {
        self.game.queue_garbage(garbage);
    }

    fn restore(&mut self, rules: Rules, state: State) {
        if let Ok(game) = Game::restore(rules, state) {
            self.game = game;
        }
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

    fn playable(&self) -> Option<&Game> {
        Some(&self.game).filter(|game| !game.is_over())
    }

    fn since_self_lock(&self) -> Option<Duration> {
        self.locked_itself.map(|tick| self.game.tick().back(tick.0).time())
    }
}
