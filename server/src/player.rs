//! Who a player is beyond one room, and whose side they are on in a round.

use linefeud_protocol::{Name, PlayerId, Team, Token};

use crate::fingerprint::Fingerprint;

/// Whoever holds a seat.
#[derive(Clone)]
pub(crate) enum Holder {
    Person(Person),
    /// A program that has connected as a bot, with its identity.
    ConnectedBot(Fingerprint),
    /// A bot that the server plays itself.
    SeatedBot,
}

/// Someone who can have a record in the standings.
#[derive(Clone)]
pub(crate) struct Person {
    pub(crate) identity: Fingerprint,
    /// The name that they asked for, which a room may have numbered.
    pub(crate) name: Name,
}

/// Those who stand or fall together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Team(Team),
    Alone(PlayerId),
}

impl Holder {
    pub(crate) fn is_bot(&self) -> bool {
        self.person().is_none()
    }

    pub(crate) fn is_seated_bot(&self) -> bool {
        matches!(self, Self::SeatedBot)
    }

    pub(crate) fn person(&self) -> Option<&Person> {
        match self {
            Self::Person(person) => Some(person),
            Self::ConnectedBot(_) | Self::SeatedBot => None,
        }
    }

    pub(crate) fn identity(&self) -> Option<Fingerprint> {
        match *self {
            Self::Person(Person { identity, .. }) | Self::ConnectedBot(identity) => Some(identity),
            Self::SeatedBot => None,
        }
    }
}

impl Person {
    pub(crate) fn new(token: Token, name: &Name) -> Self {
        Self { identity: Fingerprint::of_identity(token), name: name.clone() }
    }
}
