//! What a client knows, for drawing. All of it is as of the last time that the client was given.

use std::borrow::Cow;
use std::time::Duration;

use linefeud_core::Game;
use linefeud_protocol::{
    BoardView, ChatLine, Commentary, Outcome, PlayerId, Roster, RoundInfo, SeatView, ServerId, Stage, Tactic,
    Token,
};

use super::Client;
use super::link::{Failure, Health};
use super::round::Round;

impl Client {
    pub fn health(&self) -> Health {
        self.link.health(self.now)
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.link.failure()
    }

    /// This client's id, if it has a seat.
    pub fn me(&self) -> Option<PlayerId> {
        self.membership.seated_id()
    }

    /// This client's id, whether or not it has a seat.
    pub fn id(&self) -> Option<PlayerId> {
        self.membership.id()
    }

    /// The token that reclaims the seat, also from another process.
    pub fn token(&self) -> Option<Token> {
        self.membership.request().seat
    }

    /// The player's identity on this server, once the server has accepted or issued one.
    pub fn identity(&self) -> Option<(ServerId, Token)> {
        self.membership.identity()
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn seat(&self, player: PlayerId) -> Option<&SeatView> {
        self.roster.seats.iter().find(|seat| seat.player == player)
    }

    /// The chat from its oldest line on. A line has an age if it was said while this client was here.
    pub fn chat(&self) -> impl DoubleEndedIterator<Item = (&ChatLine, Option<Duration>)> {
        self.chat.aged(self.now)
    }

    /// The room's stage, with the tick of this client's own clock and with waiting times counted down.
    pub fn stage(&self) -> Stage {
        self.stage.at(self.now)
    }

    pub fn round(&self) -> Option<&RoundInfo> {
        self.stage.round().map(|round| &round.info)
    }

    /// The outcome of the last round, until the next round begins.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.stage.outcome()
    }

    /// The player's own game, as predicted.
    pub fn game(&self) -> Option<&Game> {
        self.stage.round()?.prediction().map(|prediction| prediction.game())
    }

    /// A player's board. This client's own is predicted, except for its end, which only the server decides.
    pub fn board(&self, player: PlayerId) -> Option<Cow<'_, BoardView>> {
        let round = self.stage.round()?;
        match round.prediction().filter(|_| self.me() == Some(player)) {
            Some(prediction) => Some(Cow::Owned(prediction.view(player))),
            None => round.board(player).map(Cow::Borrowed),
        }
    }

    pub fn can_act(&self) -> bool {
        let is_moving = self.stage.round().is_some_and(Round::is_moving);
        is_moving && self.health() == Health::Good && self.game().is_some_and(|game| game.piece().is_some())
    }

    /// The director's commentary, which is empty while the player's own board lives.
    pub fn commentary(&self) -> Option<&Commentary> {
        self.stage.round().map(|round| &round.commentary)
    }

    pub fn tactics(&self) -> &[Tactic] {
        self.stage.round().map_or(&[], Round::tactics)
    }

    pub fn tactic(&self, player: PlayerId) -> Option<&Tactic> {
        self.tactics().iter().find(|tactic| tactic.player == player)
    }
}
