//! Ways to play a client.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_client::{Bot, Client};
use linefeud_core::bot::{Level, choose};
use linefeud_core::{Action, Tick};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Often enough to see every tick.
const GLANCE: Duration = Duration::from_millis(4);

pub(crate) enum Hands {
    Idle,
    Bot(Box<Bot>),
    /// Plays each action at its tick.
    Script(VecDeque<(Tick, Action)>),
    /// Plays the bot's best move every so many ticks, so that two of them play one game.
    Metronome {
        every: u32,
    },
    /// Presses keys one at a time, and often leaves a piece to lock by itself.
    Masher {
        rng: Box<ChaCha8Rng>,
        next: Duration,
    },
}

impl Hands {
    pub(crate) fn bot(level: u8, pieces_per_second: f64, seed: u64) -> Self {
        Self::Bot(Box::new(Bot::new(Level::new(level).unwrap(), Some(pieces_per_second), seed)))
    }

    /// Tops out after a dozen pieces or so.
    pub(crate) fn dropper(from: u32, every: u32) -> Self {
        Self::Script((0..60).map(|piece| (Tick(from + piece * every), Action::HardDrop)).collect())
    }

    pub(crate) fn masher(seed: u64) -> Self {
        Self::Masher { rng: Box::new(ChaCha8Rng::seed_from_u64(seed)), next: Duration::ZERO }
    }

    /// Returns when it wants to play again.
    pub(super) fn play(&mut self, client: &mut Client, now: Duration) -> Option<Duration> {
        client.advance(now);
        if let Self::Bot(bot) = self {
            bot.play(client, now);
            return bot.deadline();
        }
        let game = client.game().filter(|_| client.can_act())?;
        let tick = game.tick();
        match self {
            Self::Idle | Self::Bot(_) => return None,
            Self::Script(script) => {
                if let Some((_, action)) = script.pop_front_if(|(due, _)| *due <= tick) {
                    client.act(&[action], now);
                }
            }
            Self::Metronome { every } if tick.0 >= (game.piece_number() + 1) * *every => {
                client.act(&choose(game, Level::default(), &mut || 0), now);
            }
            Self::Metronome { .. } => {}
            Self::Masher { rng, next } => {
                if now >= *next {
                    let action = *Action::ALL.choose(rng).unwrap();
                    client.act(&[action], now);
                    let longest = if action == Action::DropToFloor { 1100 } else { 400 };
                    *next = now + Duration::from_millis(rng.random_range(10..longest));
                }
                return Some(*next);
            }
        }
        Some(now + GLANCE)
    }
}
