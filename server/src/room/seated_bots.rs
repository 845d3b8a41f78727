//! The bots that the server plays itself, by the same driver as a client's bot. The room only asks for their
//! moves: the thinking is done elsewhere.

use std::time::Duration;

use linefeud_core::bot::Level;
use linefeud_core::private::{BotDriver, BotStep};
use linefeud_protocol::{Flow, Name, PlayerId, Stage};
use rand::{Rng, RngExt};

use super::event::Event;
use super::members::{Members, Seats};
use super::outbox::Outbox;
use super::rounds::Arena;
use super::thought::{Decision, Thought};
use crate::quota::{Permit, Quota};
use crate::round::Round;

pub(super) struct SeatedBots {
    bots: Vec<SeatedBot>,
    /// The server's limit on the bots that leaders seat, which all its rooms share.
    quota: Quota,
}

struct SeatedBot {
    player: PlayerId,
    driver: BotDriver,
    /// A permanent room's own bots need none.
    permit: Option<Permit>,
}

impl SeatedBots {
    pub(super) fn new(quota: Quota) -> Self {
        Self { bots: Vec::new(), quota }
    }

    /// `None` if the server can seat no more bots.
    pub(super) fn take_permit(&self) -> Option<Permit> {
        self.quota.take()
    }

    pub(super) fn seat(
        &mut self,
        (level, name): (Level, Option<&Name>),
        permit: Option<Permit>,
        members: &mut Members,
        rng: &mut impl Rng,
        now: Duration,
    ) {
        let usual_name = Name::salvage(&format!("bot{}", level.number()));
        let player = members.add_seated_bot(name.unwrap_or(&usual_name), rng, now);
        self.bots.push(SeatedBot { player, driver: BotDriver::new(level, None), permit });
    }

    /// The bots that a leader has seated, as opposed to a permanent room's own.
    pub(super) fn invited(&self) -> impl Iterator<Item = PlayerId> {
        self.bots.iter().filter(|bot| bot.permit.is_some()).map(|bot| bot.player)
    }

    pub(super) fn level(&self, player: PlayerId) -> Option<Level> {
        self.bots.iter().find(|bot| bot.player == player).map(|bot| bot.driver.level())
    }

    /// Forgets the bots whose seats have gone.
    pub(super) fn follow_seats(&mut self, seats: &Seats) {
        self.bots.retain(|bot| seats.of(bot.player).is_some());
    }

    /// Gives each bot its turn in its round. Returns whether any has made a move.
    pub(super) fn play(
        &mut self,
        arena: &mut Arena,
        rng: &mut impl Rng,
        outbox: &mut Outbox,
        now: Duration,
    ) -> bool {
        let mut has_moved = false;
        let is_running =
            |round: &&mut Round| matches!(round.stage(now), Stage::Round { flow: Flow::Running, .. });
        for SeatedBot { player, driver, .. } in &mut self.bots {
            let mut round = arena.playing_mut(*player).filter(is_running);
            let contestant = round.as_ref().and_then(|round| round.contestant(*player));
            let game = contestant.map(|each| each.game()).filter(|game| game.piece().is_some());
            let step = driver.poll(game, now, &mut || rng.next_u32());
            let (Some(step), Some(game)) = (step, game) else { continue };
            let game = game.clone();
            let Some(round) = &mut round else { continue };
            match step {
                BotStep::Play(actions) => {
                    round.submit_for(*player, game.piece_number(), &actions, now);
                    has_moved = true;
                }
                BotStep::Search => {
                    let (round, player, level, seed) = (round.id(), *player, driver.level(), rng.random());
                    outbox.emit(Event::Think(Box::new(Thought { round, player, game, level, seed })));
                }
            }
        }
        has_moved
    }

    pub(super) fn follow_decision(&mut self, decision: &Decision, round: &mut Round, now: Duration) {
        let Decision { player, piece, ref actions, .. } = *decision;
        if let Some(bot) =
            self.bots.iter_mut().find(|bot| bot.player == player && round.id() == decision.round)
        {
            round.submit_for(player, piece, &bot.driver.follow(piece, actions.clone()), now);
        }
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.bots.iter().filter_map(|bot| bot.driver.deadline()).min()
    }
}
