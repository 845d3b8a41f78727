//! A client takes packets, actions and the time, and gives back packets and what to draw. Times are
//! durations since any fixed moment, by a clock that never goes back.
//!
//! After each call the shell sends what [`Client::poll_transmit`] gives, closes its socket unless
//! [`Client::wants_socket`], starts a new attempt if [`Client::poll_dial`], and calls
//! [`Client::advance`] at [`Client::deadline`].

mod clock;
mod download;
mod ext;
mod link;
mod prediction;
mod receive;
mod round;
mod scene;
mod social;

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::{Action, Tick};
use linefeud_protocol::{
    Aim, ClientMessage, Focus, Heartbeat, Hello, Join, MAX_CLIENT_PACKET, Message, Mismatch, Outcome,
    PlayerId, Roster, Stage, Stamp, Welcome,
};

use self::download::Download;
pub use self::download::NoReplay;
pub use self::ext::ClientExt;
pub use self::link::{Failure, Health};
use self::link::{Link, Socket};
use self::round::Round;
use self::social::Social;

const HEARTBEAT_EVERY: Duration = Tick(10).time();

pub struct Client {
    join: Join,
    /// To be ready as soon as there is a seat.
    is_eager: bool,
    link: Link,
    now: Duration,

    /// Whole packets, then the messages of the next.
    packets: VecDeque<Vec<u8>>,
    draft: Vec<u8>,
    last_sent: Duration,
    last_frame: u32,
    ping: Option<Duration>,

    rules_mismatch: Option<Mismatch>,
    welcome: Option<Welcome>,
    roster: Roster,
    social: Social,
    download: Download,
    stage: Stage,
    stage_heard: Duration,
    round: Option<Round>,
    outcome: Option<Outcome>,
    /// The round that this client has seen under way and not yet seen end, and then its outcome.
    witnessed: Option<u32>,
    unreported: Option<Outcome>,
}

impl Client {
    pub fn new(join: Join) -> Self {
        Self {
            join,
            is_eager: false,
            link: Link::new(),
            now: Duration::ZERO,
            packets: VecDeque::new(),
            draft: Vec::new(),
            last_sent: Duration::ZERO,
            last_frame: 0,
            ping: None,
            rules_mismatch: None,
            welcome: None,
            roster: Roster::default(),
            social: Social::default(),
            download: Download::Idle,
            stage: Stage::Lobby,
            stage_heard: Duration::ZERO,
            round: None,
            outcome: None,
            witnessed: None,
            unreported: None,
        }
    }

    /// A socket has opened.
    pub fn connected(&mut self, now: Duration) {
        self.link.hear(Socket::AwaitingHello, now);
        self.packets = [Hello::OURS.to_packet(), ClientMessage::Join(self.join.clone()).to_packet()].into();
        self.draft.clear();
        self.last_frame = 0;
    }

    pub fn disconnected(&mut self, now: Duration) {
        self.link.lose(now);
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        self.link.advance(now);
        // Without a link there is nothing to predict: the next one starts from a snapshot.
        if let Some(round) = self.round.as_mut().filter(|_| self.link.socket == Socket::Open) {
            round.advance(now);
        }
    }

    /// Plays actions on the piece in play. Returns whether any of them did something.
    pub fn act(&mut self, actions: &[Action], now: Duration) -> bool {
        self.advance(now);
        let can_act = self.can_act();
        let prediction = self.round.as_mut().and_then(|round| round.prediction.as_mut());
        let Some(sent) = prediction.filter(|_| can_act).and_then(|prediction| prediction.act(actions)) else {
            return false;
        };
        self.send(ClientMessage::Actions(sent));
        true
    }

    /// Without a seat, the wish is kept until there is one.
    pub fn set_ready(&mut self, ready: bool) {
        if self.link.socket == Socket::Open && self.me().is_some() {
            self.send(ClientMessage::Ready(ready));
        } else {
            self.is_eager = ready;
        }
    }

    pub fn aim(&mut self, aim: Aim) {
        self.send(ClientMessage::Aim(aim));
    }

    /// Names the boards that this viewer looks at; none leaves that to the director.
    pub fn focus(&mut self, players: &[PlayerId]) {
        let focus: Focus = players.iter().copied().collect();
        if self
            .round
            .as_mut()
            .is_some_and(|round| std::mem::replace(&mut round.focus, focus.clone()) != focus)
        {
            self.send(ClientMessage::Focus(focus));
        }
    }

    /// True asks for a pause. False takes that back, or ends the pause.
    pub fn want_pause(&mut self, wants: bool) {
        self.send(ClientMessage::WantPause(wants));
    }

    /// Gives up the seat; the server answers with a goodbye.
    pub fn leave(&mut self) {
        self.send(ClientMessage::Leave(()));
    }

    pub fn poll_transmit(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.advance(now);
        if !self.wants_socket() {
            return None;
        }
        if let Some(packet) = self.packets.pop_front() {
            return Some(packet);
        }
        if self.draft.is_empty() && self.next_heartbeat().is_none_or(|due| now < due) {
            return None;
        }
        let round = self.round.as_ref();
        let played_to = round
            .and_then(|round| Some(Stamp { epoch: round.prediction.as_ref()?.epoch, tick: round.tick() }));
        let heartbeat = Heartbeat { seen: self.last_frame, clock_ms: now.as_millis() as u32, played_to };
        ClientMessage::Heartbeat(heartbeat).write(&mut self.draft);
        self.last_sent = now;
        Some(std::mem::take(&mut self.draft))
    }

    pub fn wants_socket(&self) -> bool {
        self.link.socket != Socket::None
    }

    /// Whether to start another attempt to connect. Earlier ones may go on; the first to open wins.
    pub fn poll_dial(&mut self, now: Duration) -> bool {
        self.link.poll_dial(now)
    }

    /// The outcome of a round that this client saw under way; each comes once.
    pub fn poll_outcome(&mut self) -> Option<Outcome> {
        self.unreported.take()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.link.deadline().into_iter().chain(self.next_heartbeat()).min()
    }

    fn next_heartbeat(&self) -> Option<Duration> {
        (self.link.socket == Socket::Open).then(|| self.last_sent + HEARTBEAT_EVERY)
    }

    fn send(&mut self, message: ClientMessage) {
        if self.draft.len() > MAX_CLIENT_PACKET / 2 {
            self.packets.push_back(std::mem::take(&mut self.draft));
        }
        if self.wants_socket() {
            message.write(&mut self.draft);
        }
    }
}
