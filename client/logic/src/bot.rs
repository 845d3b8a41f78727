//! Plays a [`Client`] by real actions, at a person's kind of pace.

use std::time::Duration;

use linefeud_core::bot::{Level, choose};
use linefeud_core::{Action, Game};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::client::Client;

pub struct Bot {
    level: Level,
    per_piece: Duration,
    rng: ChaCha8Rng,
    /// `None` while there is nothing to play.
    next_move: Option<Duration>,
    aim: Option<Aim>,
}

/// What is left to do with a piece that has been steered.
struct Aim {
    piece: u32,
    descent: Vec<Action>,
}

impl Bot {
    /// `pieces_per_second` must be positive; without it the pace suits the level.
    pub fn new(level: Level, pieces_per_second: Option<f64>, seed: u64) -> Self {
        let pace = pieces_per_second.unwrap_or(f64::from(level.pieces_per_minute()) / 60.0);
        let per_piece = Duration::from_secs_f64(pace.recip());
        Self { level, per_piece, rng: ChaCha8Rng::seed_from_u64(seed), next_move: None, aim: None }
    }

    /// Call it after each packet, and at [`Self::deadline`].
    pub fn play(&mut self, client: &mut Client, now: Duration) {
        if self.is_due(client, now) {
            let actions = self.take_aim(client).unwrap_or_else(|| self.choose(client));
            client.act(&actions, now);
            self.rest(now);
        }
        // At the pace of the lowest levels a fast piece would land before it had been steered.
        if self.level.number() < Level::default().number() && client.can_act() {
            self.aim(client, now);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.next_move
    }

    /// Whether it is time to place a piece. With [`Self::rest`], it paces moves that are chosen elsewhere.
    pub fn is_due(&mut self, client: &mut Client, now: Duration) -> bool {
        client.advance(now);
        if !client.can_act() {
            (self.next_move, self.aim) = (None, None);
        } else if self.next_move.is_none() {
            self.rest(now);
        }
        self.next_move.is_some_and(|due| due <= now)
    }

    /// Starts the wait for the next move.
    pub fn rest(&mut self, now: Duration) {
        // From when it was due, or late timers would slow the pace; but a long wait is not made up.
        let from = self.next_move.map_or(now, |due| due.max(now.saturating_sub(self.per_piece / 2)));
        self.next_move = Some(from + self.per_piece * self.rng.random_range(80..=120) / 100);
    }

    fn choose(&mut self, client: &Client) -> Vec<Action> {
        client.game().map_or(Vec::new(), |game| choose(game, self.level, &mut || self.rng.next_u32()))
    }

    /// Steers a new piece over its place, and leaves the way down for when the move is due.
    fn aim(&mut self, client: &mut Client, now: Duration) {
        let Some(game) = client.game() else { return };
        let piece = game.piece_number();
        match &mut self.aim {
            Some(aim) if aim.piece == piece => {
                // A tuck cannot wait for a piece that is about to lock by itself.
                if is_landing(game) {
                    let tuck = aim.descent.len().saturating_sub(1);
                    client.act(aim.descent.drain(..tuck).as_slice(), now);
                }
                return;
            }
            // Gravity has locked the last one, which counts as its move.
            Some(_) => {
                self.next_move = None;
                self.rest(now);
            }
            None => {}
        }
        let mut actions = self.choose(client);
        let is_level = |action: &&Action| !matches!(action, Action::DropToFloor | Action::HardDrop);
        let descent = actions.split_off(actions.iter().take_while(is_level).count());
        client.act(&actions, now);
        self.aim = Some(Aim { piece, descent });
    }

    fn take_aim(&mut self, client: &Client) -> Option<Vec<Action>> {
        let piece = client.game()?.piece_number();
        self.aim.take().filter(|aim| aim.piece == piece).map(|aim| aim.descent)
    }
}

fn is_landing(game: &Game) -> bool {
    game.piece().zip(game.ghost()).is_some_and(|(piece, ghost)| piece.y - ghost.y <= 2)
}
