//! Whoever is at the other end of one connection, with or without a seat.

use std::time::Duration;

use linefeud_core::{RULES_REVISION, Rules};
use linefeud_protocol::private::{OlderClient, Watch, normal_name};
use linefeud_protocol::{Join, Name, PlayerId, Role, Support, Token};

use super::seat::Seat;
use crate::budget::Budget;
use crate::fingerprint::Fingerprint;
use crate::player::{Holder, Person};

const MAX_MESSAGES_PER_SECOND: u32 = 600;
const MAX_CHAT_PER_SECOND: u32 = 2;
const CLOSED_AFTER_SILENCE: Duration = Duration::from_secs(10);

pub(crate) struct Viewer {
    pub(crate) id: PlayerId,
    /// Their name in this room, which is numbered if someone had the one that they asked for.
    pub(crate) name: Name,
    asked_name: Name,
    pub(crate) is_operator: bool,
    /// Whether the client stamps its actions, and so predicts its own board.
    pub(crate) clocked: bool,
    pub(crate) is_bot: bool,
    /// `None` until the client has said who it is.
    pub(super) identity: Option<Token>,
    pub(crate) fingerprint: Option<Fingerprint>,
    /// `None` until the client has said what it wants to see of the courts.
    pub(super) watch: Option<Watch>,
    /// `None` until the client's first message after its join has shown what it supports.
    pub(super) support: Option<Support>,
    /// Whether the client would predict wrongly under the room's rules, and so cannot have a seat.
    pub(crate) is_outdated: bool,
    pub(super) place: Place,
    pub(super) wants_seat: bool,
    /// The seat is kept while they watch, so that its wins are there when they play again.
    pub(super) former_seat: Option<Box<Seat>>,
    pub(super) chat_budget: Budget,
    message_budget: Budget,
    arrived: Duration,
    heard: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Watching,
    /// The viewer has shown the token of a seat that another link holds.
    Claiming,
    Seated,
}

impl Viewer {
    pub(super) fn new(id: PlayerId, name: Name, join: &Join, now: Duration) -> Self {
        Self {
            id,
            name,
            asked_name: normal_name(&join.name),
            is_operator: join.operator_secret.is_some(),
            clocked: join.clocked,
            is_bot: join.role == Role::Bot,
            identity: None,
            fingerprint: None,
            watch: None,
            support: None,
            is_outdated: false,
            place: Place::Watching,
            wants_seat: join.role != Role::Spectator,
            former_seat: None,
            chat_budget: Budget::per_second(MAX_CHAT_PER_SECOND),
            message_budget: Budget::per_second(MAX_MESSAGES_PER_SECOND),
            arrived: now,
            heard: now,
        }
    }

    pub(super) fn claiming(seat: &Seat, join: &Join, now: Duration) -> Self {
        let viewer = Self::new(seat.player, seat.name.clone(), join, now);
        Self {
            identity: seat.identity,
            fingerprint: seat.holder.identity(),
            place: Place::Claiming,
            ..viewer
        }
    }

    /// The player whose seat this viewer sits in, which is always their own id.
    pub(crate) fn seat(&self) -> Option<PlayerId> {
        (self.place == Place::Seated).then_some(self.id)
    }

    /// The player whose seat this viewer sits in or claims. It decides what they may see.
    pub(crate) fn player(&self) -> Option<PlayerId> {
        (self.place != Place::Watching).then_some(self.id)
    }

    pub(crate) fn is_claiming(&self) -> bool {
        self.place == Place::Claiming
    }

    pub(crate) fn is_identified(&self) -> bool {
        self.identity.is_some()
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.is_identified() && self.place == Place::Watching
    }

    /// Whether they have a seat, or get one as soon as it is free.
    pub(crate) fn asks_for_seat(&self) -> bool {
        self.wants_seat && !self.is_outdated
    }

    /// `None` until the client has said who it is.
    pub(crate) fn holder(&self) -> Option<Holder> {
        let identity = self.identity?;
        Some(if self.is_bot {
            Holder::ConnectedBot(Fingerprint::of_identity(identity))
        } else {
            Holder::Person(Person::new(identity, &self.asked_name))
        })
    }

    pub(crate) fn watch(&self) -> Watch {
        self.watch.unwrap_or(if self.place == Place::Watching { Watch::Featured } else { Watch::Lobby })
    }

    pub(crate) fn has_shown_support(&self) -> bool {
        self.support.is_some()
    }

    pub(crate) fn support(&self) -> Support {
        self.support.unwrap_or(Support::RELEASED)
    }

    /// A client without a clock predicts nothing, so it plays under any rules.
    pub(super) fn can_play(&self, rules: &Rules) -> bool {
        !self.clocked || self.support.is_none_or(|support| support.knows(rules))
    }

    /// `None` unless they have or want a seat, and some rules would keep them from it.
    pub(crate) fn as_older_client(&self) -> Option<OlderClient> {
        let would_play =
            self.is_identified() && (self.seat().is_some() || self.is_watching() && self.wants_seat);
        let revision = self.support?.rules_revision;
        (would_play && self.clocked && revision < RULES_REVISION)
            .then(|| OlderClient::new(self.name.clone(), revision))
    }

    /// Notes a packet of so many messages. Returns false if the client sends too fast.
    pub(super) fn hear(&mut self, messages: usize, now: Duration) -> bool {
        self.heard = now;
        self.message_budget.spend(messages.max(1), now)
    }

    /// When the link is closed unless something comes. Heartbeats alone do not keep in someone who never
    /// says who they are, or never proves their claim.
    pub(crate) fn silence_deadline(&self) -> Duration {
        CLOSED_AFTER_SILENCE
            + if self.is_identified() && !self.is_claiming() { self.heard } else { self.arrived }
    }
}
