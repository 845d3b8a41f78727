//! The state of the connection, and when to give it up or try for another.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{Goodbye, Hello, Lock, MAX_TRAIL, Mismatch, Sentence};

/// After this much silence the server has moved the board on, so keys would only be corrected away.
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
    /// The socket is open, but nothing has come for a second, and keys are ignored.
    Silent,
    /// The client is trying for a new connection. `reason` is the server's, if it gave one.
    Reconnecting {
        down_for: Duration,
        reason: Option<Sentence>,
    },
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Down,
    AwaitingHello,
    AwaitingFrame,
    Open,
}

#[derive(Default)]
pub(super) struct Link {
    phase: Phase,
    failure: Option<Failure>,
    /// Why the server closed the last connection, if it said.
    reason: Option<Sentence>,
    rules_mismatch: Option<Mismatch>,
    ping: Option<Duration>,
    heard: Duration,
    /// When the link was last lost, or else when it was first tried.
    lost: Option<Duration>,
    next_dial: Duration,
}

impl Link {
    pub(super) fn connect(&mut self, now: Duration) {
        (self.phase, self.heard) = (Phase::AwaitingHello, now);
    }

    pub(super) fn hear_hello(&mut self, packet: &[u8], now: Duration) -> Result<(), Failure> {
        let server = Hello::read(packet).ok_or(Failure::NotLinefeud)?;
        Hello::OURS.can_talk_to(server).map_err(Failure::Version)?;
        self.rules_mismatch = Hello::OURS.can_play_on(server).err();
        (self.phase, self.heard) = (Phase::AwaitingFrame, now);
        Ok(())
    }

    /// `echo_ms` is the time on one of this client's heartbeats, as the frame gives it back.
    pub(super) fn hear_frame(&mut self, echo_ms: Option<u32>, now: Duration) {
        (self.phase, self.heard, self.reason) = (Phase::Open, now, None);
        if let Some(echo_ms) = echo_ms {
            let millis = (now.as_millis() as u32).wrapping_sub(echo_ms) as i32;
            let sample = Duration::from_millis(millis.max(0) as u64);
            self.ping = Some(self.ping.map_or(sample, |ping| (ping * 3 + sample) / 4));
        }
    }

    pub(super) fn lose(&mut self, now: Duration) {
        if std::mem::take(&mut self.phase) == Phase::Open {
            self.lost = Some(now);
        }
    }

    pub(super) fn lose_because(&mut self, reason: Sentence, now: Duration) {
        self.lose(now);
        self.reason = Some(reason);
    }

    /// Ends the link for good.
    pub(super) fn fail(&mut self, failure: Failure, now: Duration) {
        self.lose(now);
        self.failure = Some(failure);
    }

    pub(super) fn advance(&mut self, now: Duration) {
        if self.phase != Phase::Down && self.deadline().is_some_and(|deadline| now >= deadline) {
            self.lose(now);
        }
    }

    pub(super) fn poll_dial(&mut self, now: Duration) -> bool {
        let is_due = self.phase == Phase::Down && self.deadline().is_some_and(|deadline| now >= deadline);
        if is_due {
            let lost = *self.lost.get_or_insert(now);
            self.next_dial =
                now + if now - lost < RETRY_SLOWLY_AFTER { RETRY_EVERY } else { RETRY_SLOWLY_EVERY };
        }
        is_due
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.failure.is_none().then(|| match self.phase {
            Phase::Down => self.next_dial,
            Phase::AwaitingHello | Phase::AwaitingFrame => self.heard + GREETING_TIME,
            Phase::Open => self.heard + GIVEN_UP_AFTER,
        })
    }

    pub(super) fn phase(&self) -> Phase {
        self.phase
    }

    pub(super) fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }

    pub(super) fn wants_socket(&self) -> bool {
        self.phase != Phase::Down
    }

    pub(super) fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    pub(super) fn rules_mismatch(&self) -> Option<Mismatch> {
        self.rules_mismatch
    }

    pub(super) fn ping(&self) -> Option<Duration> {
        self.ping
    }

    pub(super) fn health(&self, now: Duration) -> Health {
        if self.phase != Phase::Open {
            Health::Reconnecting {
                down_for: now.saturating_sub(self.lost.unwrap_or(now)),
                reason: self.reason.clone(),
            }
        } else if now >= self.heard + KEYS_IGNORED_AFTER {
            Health::Silent
        } else {
            Health::Good
        }
    }
}
