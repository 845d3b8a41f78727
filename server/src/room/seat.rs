//! A player's place in a room. It outlasts their connection.

use std::time::Duration;

use linefeud_protocol::{Name, PlayerId, Presence, SeatGrant, Token};
use subtle::ConstantTimeEq;

use super::LinkId;

/// Three heartbeats missed.
const LAGGING_AFTER: Duration = Duration::from_millis(500);
const AWAY_AFTER: Duration = Duration::from_millis(1500);
const KEPT_FOR: Duration = Duration::from_secs(120);

pub(super) struct Seat {
    pub(super) player: PlayerId,
    pub(super) name: Name,
    pub(super) is_bot: bool,
    pub(super) clocked: bool,
    pub(super) wins: u32,
    pub(super) marked_ready: bool,
    pub(super) link: Option<LinkId>,
    token: Token,
    heard: Duration,
    kept_until: Duration,
}

impl Seat {
    pub(super) fn new(
        SeatGrant { player, token }: SeatGrant,
        name: Name,
        is_bot: bool,
        now: Duration,
    ) -> Self {
        Self {
            player,
            name,
            is_bot,
            clocked: true,
            wins: 0,
            marked_ready: false,
            link: None,
            token,
            heard: now,
            kept_until: now + KEPT_FOR,
        }
    }

    pub(super) fn grant(&self) -> SeatGrant {
        SeatGrant { player: self.player, token: self.token }
    }

    pub(super) fn opens_with(&self, token: Token) -> bool {
        self.token.0.ct_eq(&token.0).into()
    }

    pub(super) fn is_ready(&self) -> bool {
        self.marked_ready || self.is_bot
    }

    pub(super) fn hear(&mut self, now: Duration) {
        self.heard = now;
        self.keep(now);
    }

    /// Starts the time for which the seat is kept again.
    pub(super) fn keep(&mut self, now: Duration) {
        self.kept_until = now + KEPT_FOR;
    }

    pub(super) fn has_expired(&self, now: Duration) -> bool {
        now >= self.kept_until
    }

    pub(super) fn presence(&self, now: Duration) -> Presence {
        if self.link.is_none() || now >= self.heard + AWAY_AFTER {
            Presence::Away
        } else if now >= self.heard + LAGGING_AFTER {
            Presence::Lagging
        } else {
            Presence::Here
        }
    }

    /// When silence next changes something.
    pub(super) fn deadline(&self, now: Duration) -> Duration {
        match self.presence(now) {
            Presence::Here => self.heard + LAGGING_AFTER,
            Presence::Lagging => self.heard + AWAY_AFTER,
            Presence::Away => self.kept_until,
        }
    }
}
