//! Bots that the server plays itself. The room only asks for their moves; the thinking is done elsewhere.

use std::time::Duration;

use linefeud_core::bot::{Level, choose};
use linefeud_core::{Action, Game};
use linefeud_protocol::{Flow, Name, PlayerId, Stage, Token};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tokio::sync::OwnedSemaphorePermit;

use super::Room;
use super::leader::Refusal;
use super::phase::Phase;
use super::seat::Seat;

pub(super) struct HouseBot {
    _permit: OwnedSemaphorePermit,
    level: Level,
    /// `None` while it has nothing to play.
    pub(super) next_thought: Option<Duration>,
}

/// A request to pick a bot's move. It may be dropped: the bot asks again at its next turn.
pub struct Thought {
    round: u32,
    player: PlayerId,
    game: Game,
    level: Level,
    seed: u64,
}

pub struct Decision {
    round: u32,
    player: PlayerId,
    piece: u32,
    actions: Vec<Action>,
}

impl Thought {
    /// Takes up to some milliseconds.
    pub fn think(self) -> Decision {
        let mut noise = ChaCha8Rng::seed_from_u64(self.seed);
        let actions = choose(&self.game, self.level, &mut || noise.next_u32());
        Decision { round: self.round, player: self.player, piece: self.game.piece_number(), actions }
    }
}

impl Room {
    pub fn poll_thought(&mut self) -> Option<Thought> {
        self.thoughts.pop_front()
    }

    pub fn decide(&mut self, decision: &Decision, time: Duration) {
        let now = self.wake(time);
        if let Phase::Playing(round) = &mut self.phase
            && round.id() == decision.round
        {
            round.submit_for(decision.player, decision.piece, &decision.actions, now);
            self.update(now);
        }
    }

    pub(super) fn add_house_bot(&mut self, level: u8, now: Duration) -> Result<(), Refusal> {
        let level = Level::new(level).ok_or("There is no bot of that level.")?;
        if !self.has_free_seat() {
            return Err("All seats are taken; add more in the options.");
        }
        let _permit =
            self.bot_seats.clone().try_acquire_owned().map_err(|_| "The server can seat no more bots.")?;
        let name = self.distinct(&Name::salvage(&format!("bot{}", level.number())));
        let mut seat = Seat::new(self.next_id(), name, None, Token(self.rng.random()), now);
        seat.house_bot = Some(HouseBot { _permit, level, next_thought: None });
        self.add_seat(seat);
        Ok(())
    }

    pub(super) fn review_house_bots(&mut self, now: Duration) {
        let is_running = matches!(self.phase.stage(now), Stage::Round { flow: Flow::Running, .. });
        let round = self.phase.round().filter(|_| is_running);
        for seat in &mut self.seats {
            let Some(bot) = &mut seat.house_bot else { continue };
            let Some((round, contestant)) = round.and_then(|round| {
                Some((round, round.contestant(seat.player).filter(|each| each.is_alive())?))
            }) else {
                bot.next_thought = None;
                continue;
            };
            match bot.next_thought {
                Some(due) if now < due => continue,
                Some(_) => {
                    let game = contestant.game().clone();
                    self.thoughts.push_back(Thought {
                        round: round.id(),
                        player: seat.player,
                        game,
                        level: bot.level,
                        seed: self.rng.random(),
                    });
                }
                None => {}
            }
            let per_piece = Duration::from_secs(60) / bot.level.pieces_per_minute();
            bot.next_thought = Some(now + per_piece * self.rng.random_range(80..=120) / 100);
        }
    }
}
