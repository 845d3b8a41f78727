//! Plays a [`Client`] by real actions, at a person's kind of pace.

use std::time::Duration;

use linefeud_core::bot::{Level, choose};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::client::Client;

pub struct Bot {
    level: Level,
    per_piece: Duration,
    rng: ChaCha8Rng,
    /// `None` while there is nothing to play.
    next_move: Option<Duration>,
}

impl Bot {
    /// `pieces_per_second` must be positive; without it the pace suits the level.
    pub fn new(level: Level, pieces_per_second: Option<f64>, seed: u64) -> Self {
        let pace = pieces_per_second.unwrap_or(f64::from(level.pieces_per_minute()) / 60.0);
        let per_piece = Duration::from_secs_f64(pace.recip());
        Self { level, per_piece, rng: ChaCha8Rng::seed_from_u64(seed), next_move: None }
    }

    /// Call it after each packet, and at [`Self::deadline`].
    pub fn play(&mut self, client: &mut Client, now: Duration) {
        client.advance(now);
        let Some(game) = client.game().filter(|_| client.can_act()) else {
            self.next_move = None;
            return;
        };
        let from = match self.next_move {
            Some(due) if now < due => return,
            Some(due) => {
                let actions = choose(game, self.level, &mut || self.rng.next_u32());
                client.act(&actions, now);
                // From when it was due, or late timers would slow the pace; but a long wait is not made up.
                due.max(now.saturating_sub(self.per_piece / 2))
            }
            None => now,
        };
        self.next_move = Some(from + self.per_piece * self.rng.random_range(80..=120) / 100);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.next_move
    }
}
