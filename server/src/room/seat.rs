//! A player's place in a room. It outlasts their connection.

use std::time::Duration;

use linefeud_protocol::{Aim, Name, PlayerId, Presence, Share, Team, Token};
use subtle::ConstantTimeEq;

use super::LinkId;
use super::house_bots::HouseBot;
use crate::budget::Budget;
use crate::round::Entry;
use crate::standings::Person;

/// Three heartbeats missed.
const LAGGING_AFTER: Duration = Duration::from_millis(500);
const AWAY_AFTER: Duration = Duration::from_millis(1500);
/// Longer than a link takes to come back, so that a hiccup does not cost the leader their role.
const GONE_AFTER: Duration = Duration::from_secs(10);
const KEPT_FOR: Duration = Duration::from_secs(120);

/// Twice as often as a client tries again.
const MAX_PASSES_PER_SECOND: u32 = 4;
/// Of keeping the others waiting.
const WARNED_AFTER: Duration = Duration::from_secs(45);
const BENCHED_AFTER: Duration = Duration::from_secs(60);

pub(super) struct Seat {
    pub(super) player: PlayerId,
    pub(super) name: Name,
    /// Of whoever holds it, unless that is the server.
    pub(super) identity: Option<Token>,
    /// `None` for a bot.
    pub(super) person: Option<Person>,
    /// For a bot that the server plays itself.
    pub(super) house_bot: Option<HouseBot>,
    pub(super) clocked: bool,
    pub(super) wins: u32,
    pub(super) set_wins: u8,
    pub(super) team: Team,
    pub(super) share: Share,
    pub(super) aim: Aim,
    pub(super) marked_ready: bool,
    /// Since when the others have been waiting for them.
    pub(super) idle_since: Option<Duration>,
    pub(super) link: Option<LinkId>,
    pub(super) token: Token,
    /// How often the token takes its holder past the server's limits.
    pub(super) passes: Budget,
    heard: Duration,
    kept_until: Duration,
}

impl Seat {
    pub(super) fn new(
        player: PlayerId,
        name: Name,
        person: Option<Person>,
        token: Token,
        now: Duration,
    ) -> Self {
        Self {
            player,
            name,
            person,
            identity: None,
            house_bot: None,
            clocked: false,
            wins: 0,
            set_wins: 0,
            team: Team::Red,
            share: Share::FULL,
            aim: Aim::Random,
            marked_ready: false,
            idle_since: None,
            link: None,
            token,
            passes: Budget::per_second(MAX_PASSES_PER_SECOND),
            heard: now,
            kept_until: now + KEPT_FOR,
        }
    }

    pub(super) fn entry(&self, team: Option<Team>) -> Entry {
        let Self { player, clocked, share, set_wins, aim, .. } = *self;
        Entry {
            player,
            name: self.name.clone(),
            person: self.person.clone(),
            clocked,
            team,
            share,
            set_wins,
            aim,
        }
    }

    pub(super) fn opens_with(&self, token: Token) -> bool {
        self.token.0.ct_eq(&token.0).into()
    }

    pub(super) fn is_ready(&self) -> bool {
        self.marked_ready || self.person.is_none()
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
        self.house_bot.is_none() && now >= self.kept_until
    }

    pub(super) fn can_lead(&self, now: Duration) -> bool {
        self.person.is_some() && now < self.heard + GONE_AFTER
    }

    pub(super) fn is_warned(&self, now: Duration) -> bool {
        self.idle_since.is_some_and(|since| now >= since + WARNED_AFTER)
    }

    pub(super) fn has_idled_out(&self, now: Duration) -> bool {
        self.idle_since.is_some_and(|since| now >= since + BENCHED_AFTER)
    }

    pub(super) fn is_present(&self, now: Duration) -> bool {
        self.presence(now) != Presence::Away
    }

    pub(super) fn presence(&self, now: Duration) -> Presence {
        if self.house_bot.is_some() {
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
        if let Some(bot) = &self.house_bot {
            return bot.next_thought;
        }
        let silence = [LAGGING_AFTER, AWAY_AFTER, GONE_AFTER].map(|wait| self.heard + wait);
        let idleness =
            self.idle_since.into_iter().flat_map(|since| [since + WARNED_AFTER, since + BENCHED_AFTER]);
        silence.into_iter().chain(idleness).chain([self.kept_until]).filter(|&time| time > now).min()
    }
}
