//! A player's place in a room. It outlasts their connection.

use std::time::Duration;

use linefeud_protocol::{Aim, Name, PlayerId, Presence, Share, Team, Token};
use subtle::ConstantTimeEq;

use crate::budget::Budget;
use crate::player::Holder;
use crate::room::link_id::LinkId;
use crate::round::Participant;

/// A player lags once three heartbeats have been missed.
const LAGGING_AFTER: Duration = Duration::from_millis(500);
const AWAY_AFTER: Duration = Duration::from_millis(1500);
/// A link takes less than this to come back, so a hiccup costs nobody the lead or their place in a set.
pub(super) const GONE_AFTER: Duration = Duration::from_secs(10);
pub(super) const KEPT_FOR: Duration = Duration::from_secs(120);

/// A token passes the server's limits twice as often as a client tries again.
const MAX_PASSES_PER_SECOND: u32 = 4;
/// How long a player may keep the others waiting before a warning, and before they are benched.
const WARNED_AFTER: Duration = Duration::from_secs(45);
const BENCHED_AFTER: Duration = Duration::from_secs(60);

pub(crate) struct Seat {
    pub(crate) player: PlayerId,
    pub(crate) name: Name,
    pub(crate) holder: Holder,
    pub(crate) wins: u32,
    pub(crate) set_wins: u8,
    pub(crate) team: Team,
    pub(crate) share: Share,
    pub(crate) link: Option<LinkId>,
    /// The holder's identity, which a link that reclaims the seat takes on. A seated bot has none.
    pub(super) identity: Option<Token>,
    pub(super) clocked: bool,
    pub(super) aim: Aim,
    pub(super) marked_ready: bool,
    /// Since when the others have been waiting for this player.
    pub(super) idle_since: Option<Duration>,
    pub(super) token: Token,
    /// How often the token takes its holder past the server's limits.
    pub(super) passes: Budget,
    heard: Duration,
    kept_until: Duration,
}

impl Seat {
    pub(super) fn new(player: PlayerId, name: Name, holder: Holder, token: Token, now: Duration) -> Self {
        Self {
            player,
            name,
            holder,
            wins: 0,
            set_wins: 0,
            team: Team::Red,
            share: Share::FULL,
            link: None,
            identity: None,
            clocked: false,
            aim: Aim::Random,
            marked_ready: false,
            idle_since: None,
            token,
            passes: Budget::per_second(MAX_PASSES_PER_SECOND),
            heard: now,
            kept_until: now + KEPT_FOR,
        }
    }

    pub(crate) fn participant(&self, team: Option<Team>) -> Participant {
        let Self { player, clocked, share, set_wins, aim, .. } = *self;
        let (name, holder) = (self.name.clone(), self.holder.clone());
        Participant { player, name, holder, clocked, team, share, set_wins, aim }
    }

    pub(super) fn opens_with(&self, token: Token) -> bool {
        self.token.0.ct_eq(&token.0).into()
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.marked_ready || self.holder.is_bot()
    }

    pub(super) fn hear(&mut self, now: Duration) {
        self.heard = now;
        self.keep(now);
    }

    /// Starts the time for which the seat is kept again.
    pub(super) fn keep(&mut self, now: Duration) {
        self.kept_until = now + KEPT_FOR;
    }

    pub(crate) fn has_expired(&self, now: Duration) -> bool {
        !self.holder.is_seated_bot() && now >= self.kept_until
    }

    pub(super) fn can_lead(&self, now: Duration) -> bool {
        !self.holder.is_bot() && !self.is_gone(now)
    }

    /// Whether the player has been silent for longer than a link takes to come back.
    pub(crate) fn is_gone(&self, now: Duration) -> bool {
        !self.holder.is_seated_bot() && now >= self.heard + GONE_AFTER
    }

    pub(crate) fn is_warned(&self, now: Duration) -> bool {
        self.idle_since.is_some_and(|since| now >= since + WARNED_AFTER)
    }

    pub(crate) fn has_idled_out(&self, now: Duration) -> bool {
        self.idle_since.is_some_and(|since| now >= since + BENCHED_AFTER)
    }

    pub(crate) fn is_present(&self, now: Duration) -> bool {
        self.presence(now) != Presence::Away
    }

    pub(crate) fn presence(&self, now: Duration) -> Presence {
        if self.holder.is_seated_bot() {
            Presence::Here
        } else if self.link.is_none() || now >= self.heard + AWAY_AFTER {
            Presence::Away
        } else if now >= self.heard + LAGGING_AFTER {
            Presence::Lagging
        } else {
            Presence::Here
        }
    }

    /// When time alone next changes something for this seat.
    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        if self.holder.is_seated_bot() {
            return None;
        }
        let silence = [LAGGING_AFTER, AWAY_AFTER, GONE_AFTER].map(|wait| self.heard + wait);
        let idleness =
            self.idle_since.into_iter().flat_map(|since| [since + WARNED_AFTER, since + BENCHED_AFTER]);
        silence.into_iter().chain(idleness).chain([self.kept_until]).filter(|&time| time > now).min()
    }
}
