//! What a client knows, for drawing. All of it is as of the last time that the client was given.

use std::borrow::Cow;
use std::time::Duration;

use linefeud_core::{Game, Tick};
use linefeud_protocol::{
    BoardView, Commentary, Entrant, Join, Mismatch, Outcome, PlayerId, Roster, RoundInfo, SeatView, Stage,
    Tactic, Token,
};

use super::Client;
use super::link::{Failure, Health, Socket};
use super::prediction::Prediction;

impl Client {
    pub fn health(&self) -> Health {
        self.link.health(self.now)
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.link.failure.as_ref()
    }

    pub fn me(&self) -> Option<PlayerId> {
        self.welcome.as_ref().filter(|welcome| welcome.seat.is_some()).map(|welcome| welcome.you)
    }

    /// Reclaims the seat, also from another process.
    pub fn token(&self) -> Option<Token> {
        self.join.seat
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn seat(&self, player: PlayerId) -> Option<&SeatView> {
        self.roster.seats.iter().find(|seat| seat.player == player)
    }

    /// With the tick by this client's own clock, and waiting times counted down since they were heard.
    pub fn stage(&self) -> Stage {
        match self.stage.aged(self.now - self.stage_heard) {
            Stage::Round { flow, .. } => Stage::Round { tick: self.tick(), flow },
            other => other,
        }
    }

    pub fn round(&self) -> Option<&RoundInfo> {
        self.round.as_ref().map(|round| &round.info)
    }

    /// Of the last round, until the next begins.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The player's own game, as predicted.
    pub fn game(&self) -> Option<&Game> {
        self.prediction().map(|prediction| &prediction.game)
    }

    /// The player's own is predicted, but for its end: only the server can say that.
    pub fn board(&self, player: PlayerId) -> Option<Cow<'_, BoardView>> {
        match self.prediction().filter(|_| self.me() == Some(player)) {
            Some(Prediction { game, confirmed, .. }) => {
                Some(Cow::Owned(BoardView { end: confirmed.state().end, ..BoardView::of(player, game) }))
            }
            None => self.round.as_ref()?.boards.get(&player).map(Cow::Borrowed),
        }
    }

    pub fn can_act(&self) -> bool {
        let is_moving = self.round.as_ref().is_some_and(|round| round.is_moving());
        is_moving && self.health() == Health::Good && self.game().is_some_and(|game| game.piece().is_some())
    }

    pub(crate) fn ping(&self) -> Option<Duration> {
        self.ping
    }

    /// Empty while the player's own board lives.
    pub fn commentary(&self) -> Option<&Commentary> {
        self.round.as_ref().map(|round| &round.commentary)
    }

    pub fn tactics(&self) -> &[Tactic] {
        self.round.as_ref().map_or(&[], |round| &round.tactics)
    }

    pub fn tactic(&self, player: PlayerId) -> Option<&Tactic> {
        self.tactics().iter().find(|tactic| tactic.player == player)
    }

    /// The latest knock-out: of whom, by whom, and how many ticks ago.
    pub(crate) fn knock_out(&self) -> Option<(PlayerId, PlayerId, u32)> {
        let (victim, victor, tick) = self.round.as_ref()?.knock_out?;
        Some((victim, victor, self.tick().since(tick)))
    }

    /// What a new link would ask for.
    pub(crate) fn request(&self) -> &Join {
        &self.join
    }

    pub(crate) fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.round()?.entrants.iter().find(|entrant| entrant.player == player)
    }

    pub(crate) fn my_seat(&self) -> Option<&SeatView> {
        self.seat(self.me()?)
    }

    /// Set if this client's rules differ from the server's, so that it can only watch.
    pub(crate) fn rules_mismatch(&self) -> Option<Mismatch> {
        self.rules_mismatch
    }

    pub(crate) fn tick(&self) -> Tick {
        self.round.as_ref().map_or(Tick(0), |round| round.tick())
    }

    /// When the boards next move by themselves.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        self.round.as_ref().filter(|_| self.link.socket == Socket::Open)?.next_tick()
    }

    /// When a piece last locked without a hard drop.
    pub(crate) fn locked_itself(&self) -> Option<Tick> {
        self.prediction()?.locked_itself
    }

    fn prediction(&self) -> Option<&Prediction> {
        self.round.as_ref()?.prediction.as_ref()
    }
}
