//! A client takes packets, actions and the time, and gives back packets and what to draw. Times are
//! durations since any fixed moment, by a clock that never goes back.
//!
//! After each call the shell sends what [`Client::poll_transmit`] gives, closes its socket unless
//! [`Client::wants_socket`], starts a new attempt if [`Client::poll_dial`], and calls
//! [`Client::advance`] at [`Client::deadline`].
//!
//! This file holds those calls. `commands`, `queries`, `receive`, `ext`, `playfield` and `tournament` hold the other
//! methods of [`Client`], and each remaining file is a part that owns its own state.

mod chat;
mod clock;
mod commands;
mod download;
mod ext;
mod link;
mod membership;
mod options;
mod outbox;
mod playfield;
mod prediction;
mod queries;
mod receive;
mod round;
mod stage;
#[cfg(test)]
mod tests;
mod tournament;

use std::collections::BTreeMap;
use std::time::Duration;

use linefeud_protocol::private::OlderClients;
use linefeud_protocol::replay::Replay;
use linefeud_protocol::{ClientMessage, Join, Outcome, Rivals, Roster, ServerId, Tables, Token};

use self::chat::ChatLog;
use self::download::Download;
pub use self::download::NoReplay;
pub use self::ext::ClientExt;
use self::link::Link;
pub use self::link::{Failure, Health};
use self::membership::Membership;
use self::options::OptionsTracker;
use self::outbox::Outbox;
use self::round::Round;
use self::stage::StageTracker;
pub use self::tournament::TournamentExt;
use self::tournament::TournamentTracker;

pub struct Client {
    now: Duration,
    link: Link,
    outbox: Outbox,
    membership: Membership,
    options: OptionsTracker,
    stage: StageTracker,
    chat: ChatLog,
    download: Download,
    /// The message that asked for the download. A new connection has to send it again.
    replay_request: ClientMessage,
    tournament: TournamentTracker,
    // Each of these is the newest message of its kind.
    roster: Roster,
    tables: Tables,
    rivals: Rivals,
    older_clients: OlderClients,
}

impl Client {
    pub fn new(join: Join) -> Self {
        Self {
            now: Duration::ZERO,
            link: Link::default(),
            outbox: Outbox::default(),
            membership: Membership::new(join),
            options: OptionsTracker::default(),
            stage: StageTracker::default(),
            chat: ChatLog::default(),
            download: Download::Idle,
            replay_request: ClientMessage::WantReplay(()),
            tournament: TournamentTracker::default(),
            roster: Roster::default(),
            tables: Tables::default(),
            rivals: Rivals::default(),
            older_clients: OlderClients::default(),
        }
    }

    /// Gives the client the identities that servers have issued to this player before.
    pub fn with_identities(mut self, identities: BTreeMap<ServerId, Token>) -> Self {
        self.membership.set_identities(identities);
        self
    }

    /// Tells the client that a socket has opened.
    pub fn connected(&mut self, now: Duration) {
        self.link.connect(now);
        self.outbox.greet(self.membership.request());
        self.options.reconnect();
    }

    pub fn disconnected(&mut self, now: Duration) {
        self.link.lose(now);
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        self.link.advance(now);
        // Without a link there is nothing to predict: the next one starts from a snapshot.
        if let Some(round) = self.stage.round_mut().filter(|_| self.link.is_open()) {
            round.advance(now);
        }
    }

    pub fn poll_transmit(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.advance(now);
        if !self.wants_socket() {
            return None;
        }
        let is_heartbeat_due = self.next_heartbeat().is_some_and(|due| due <= now);
        self.outbox.poll(is_heartbeat_due, self.stage.round().and_then(Round::played_to), now)
    }

    pub fn wants_socket(&self) -> bool {
        self.link.wants_socket()
    }

    /// Whether to start another attempt to connect. Earlier ones may go on; the first to open wins.
    pub fn poll_dial(&mut self, now: Duration) -> bool {
        self.link.poll_dial(now)
    }

    /// The outcome of a round that this client saw under way. Each outcome is given once.
    pub fn poll_outcome(&mut self) -> Option<Outcome> {
        self.stage.poll_outcome()
    }

    /// The answer to [`Self::want_replay`]. Each answer is given once.
    pub fn poll_replay(&mut self) -> Option<Result<Replay, NoReplay>> {
        Some(self.download.poll()?.and_then(|file| Ok(Replay::decode(&file)?)))
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.link.deadline().into_iter().chain(self.next_heartbeat()).min()
    }

    fn next_heartbeat(&self) -> Option<Duration> {
        self.link.is_open().then(|| self.outbox.next_heartbeat())
    }

    /// A message is dropped while there is no socket.
    fn send(&mut self, message: ClientMessage) {
        if self.wants_socket() {
            self.outbox.push(&message);
        }
    }
}
