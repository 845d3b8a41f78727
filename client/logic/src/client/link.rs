//! The state of the connection, and when to give it up or try for another.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{Goodbye, Lock, MAX_TRAIL, Mismatch, Sentence};

/// Past this the server has moved the board on, so keys would only be corrected away.
const KEYS_IGNORED_AFTER: Duration = Tick(MAX_TRAIL).time();
const GIVEN_UP_AFTER: Duration = Duration::from_millis(1500);
const GREETING_TIME: Duration = Duration::from_secs(4);

const RETRY_EVERY: Duration = Duration::from_millis(500);
const RETRY_SLOWLY_AFTER: Duration = Duration::from_secs(60);
const RETRY_SLOWLY_EVERY: Duration = Duration::from_secs(2);

/// Why a client has stopped for good.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    #[error("it is not a Linefeud server; check the address and the port")]
    NotLinefeud,
    #[error("it speaks another protocol version; {0}")]
    Version(Mismatch),
    #[error("{0}")]
    Dismissed(Sentence),
    /// A password was missing or wrong.
    #[error("{1}")]
    Locked(Lock, Sentence),
    #[error("the server sent {0}; check that both sides run an unmodified Linefeud")]
    Garbled(String),
}

impl From<Goodbye> for Failure {
    fn from(Goodbye { reason, locked, .. }: Goodbye) -> Self {
        match locked {
            Some(lock) => Self::Locked(lock, reason),
            None => Self::Dismissed(reason),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Health {
    Good,
    /// Still connected, but nothing has come for a second, and keys are ignored.
    Silent,
    /// `reason` is the server's, if it gave one.
    Reconnecting {
        down_for: Duration,
        reason: Option<Sentence>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Socket {
    None,
    AwaitingHello,
    AwaitingFrame,
    Open,
}

pub(super) struct Link {
    pub(super) socket: Socket,
    pub(super) failure: Option<Failure>,
    pub(super) reason: Option<Sentence>,
    heard: Duration,
    lost: Duration,
    next_dial: Duration,
}

impl Link {
    pub(super) fn new() -> Self {
        let never = Duration::ZERO;
        Self {
            socket: Socket::None,
            failure: None,
            reason: None,
            heard: never,
            lost: never,
            next_dial: never,
        }
    }

    pub(super) fn hear(&mut self, socket: Socket, now: Duration) {
        self.socket = socket;
        self.heard = now;
        if socket == Socket::Open {
            self.reason = None;
        }
    }

    pub(super) fn lose(&mut self, now: Duration) {
        if std::mem::replace(&mut self.socket, Socket::None) == Socket::Open {
            self.lost = now;
        }
    }

    pub(super) fn advance(&mut self, now: Duration) {
        if self.socket != Socket::None && self.deadline().is_some_and(|deadline| now >= deadline) {
            self.lose(now);
        }
    }

    pub(super) fn poll_dial(&mut self, now: Duration) -> bool {
        let is_due = self.socket == Socket::None && self.deadline().is_some_and(|deadline| now >= deadline);
        if is_due {
            self.next_dial =
                now + if now - self.lost < RETRY_SLOWLY_AFTER { RETRY_EVERY } else { RETRY_SLOWLY_EVERY };
        }
        is_due
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.failure.is_none().then(|| match self.socket {
            Socket::None => self.next_dial,
            Socket::AwaitingHello | Socket::AwaitingFrame => self.heard + GREETING_TIME,
            Socket::Open => self.heard + GIVEN_UP_AFTER,
        })
    }

    pub(super) fn health(&self, now: Duration) -> Health {
        if self.socket != Socket::Open {
            Health::Reconnecting { down_for: now - self.lost, reason: self.reason.clone() }
        } else if now >= self.heard + KEYS_IGNORED_AFTER {
            Health::Silent
        } else {
            Health::Good
        }
    }
}
