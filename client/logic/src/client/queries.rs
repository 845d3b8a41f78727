//! What a client knows, for drawing. All of it is as of the last time that the client was given.

use std::borrow::Cow;

use linefeud_core::Game;
use linefeud_protocol::{
    BoardView, Commentary, Outcome, PlayerId, Roster, RoundInfo, SeatView, Stage, Tactic, Token,
};

use super::link::{Failure, Health};
use super::prediction::Prediction;
use super::{Client, ClientExt};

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

    fn prediction(&self) -> Option<&Prediction> {
        self.round.as_ref()?.prediction.as_ref()
    }
}
