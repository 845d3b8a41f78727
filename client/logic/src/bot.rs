//! Plays a [`Client`] by real actions, at a person's kind of pace.

use std::time::Duration;

use linefeud_core::bot::{Level, choose};
use linefeud_core::private::{BotDriver, BotStep};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::client::Client;

pub struct Bot {
    driver: BotDriver,
    rng: ChaCha8Rng,
}

impl Bot {
    /// `pieces_per_second` must be positive; without it the pace suits the level.
    pub fn new(level: Level, pieces_per_second: Option<f64>, seed: u64) -> Self {
        let per_piece = pieces_per_second.map(|pace| Duration::from_secs_f64(pace.recip()));
        Self { driver: BotDriver::new(level, per_piece), rng: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// Makes the moves that are due. Call it after each packet, and at [`Self::deadline`].
    pub fn play(&mut self, client: &mut Client, now: Duration) {
        let drops = self.is_due(client, now);
        self.step(client, now);
        // The drop has brought a new piece, which a slow bot steers at once.
        if drops && client.can_act() {
            self.step(client, now);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.driver.deadline()
    }

    /// Whether it is time to place a piece. With [`Self::rest`], it paces moves that are chosen elsewhere.
    pub fn is_due(&mut self, client: &mut Client, now: Duration) -> bool {
        client.advance(now);
        self.driver.is_due(client.can_act(), now, &mut || self.rng.next_u32())
    }

    /// Starts the wait for the next move.
    pub fn rest(&mut self, now: Duration) {
        self.driver.rest(now, &mut || self.rng.next_u32());
    }

    fn step(&mut self, client: &mut Client, now: Duration) {
        let Some(game) = client.game().filter(|_| client.can_act()) else { return };
        let noise = &mut || self.rng.next_u32();
        let actions = match self.driver.poll(Some(game), now, noise) {
            None => return,
            Some(BotStep::Play(actions)) => actions,
            Some(BotStep::Search) => {
                let found = choose(game, self.driver.level(), noise);
                self.driver.follow(game.piece_number(), found)
            }
        };
        client.act(&actions, now);
    }
}
