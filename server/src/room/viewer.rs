//! One connection, and what it is owed. A frame is put together only when the connection can take it,
//! so views never queue: the newest wins.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{
    Flow, Frame, Heartbeat, Join, Message, Name, OwnBoard, PlayerId, Role, ServerMessage, Stage, Token,
};

use super::bulletin::{Bulletin, Revision};
use super::pacer::Pacer;
use super::seat::Seat;
use crate::budget::Budget;
use crate::round::{Round, millis};

const MAX_MESSAGES_PER_SECOND: u32 = 600;
const MAX_CHAT_PER_SECOND: u32 = 2;

/// Of messages that must arrive. A connection that lets more pile up is closed.
const MAX_MAIL_BYTES: usize = 64 * 1024;

/// The longest that a viewer goes without a frame, by which clients set their clocks and notice silence.
const KEEPALIVE: Duration = Tick(30).time();

const CLOSED_AFTER_SILENCE: Duration = Duration::from_secs(10);

pub(super) struct Viewer {
    pub(super) id: PlayerId,
    /// In this room, and as asked for.
    pub(super) name: Name,
    pub(super) asked_name: Name,
    /// `None` until the client has said who it is.
    pub(super) identity: Option<Token>,
    pub(super) is_bot: bool,
    pub(super) wants_seat: bool,
    /// Kept while they watch, so that its wins are there when they play again.
    pub(super) former_seat: Option<Box<Seat>>,
    pub(super) chat_budget: Budget,
    arrived: Duration,
    pub(super) clocked: bool,
    pub(super) seat: Option<PlayerId>,
    pub(super) budget: Budget,
    /// The shell has been told that there is something to send, and has not fetched it yet.
    pub(super) is_flagged: bool,
    mail: Vec<u8>,
    views_seen: Revision,
    stage_seen: Revision,
    pacer: Pacer,
    heard: Duration,
    /// The client's clock in its last heartbeat, and when that came.
    echo: Option<(u32, Duration)>,
}

/// The room as it bears on one viewer's next frame.
pub(super) struct Outlook<'a> {
    pub(super) bulletin: &'a Bulletin,
    pub(super) stage: Stage,
    /// The least time between this viewer's views.
    pub(super) interval: Duration,
    pub(super) now: Duration,
}

impl Viewer {
    pub(super) fn new(id: PlayerId, name: Name, join: &Join, now: Duration) -> Self {
        Self {
            name,
            id,
            asked_name: join.name.clone(),
            identity: None,
            is_bot: join.role == Role::Bot,
            wants_seat: join.role != Role::Spectator,
            former_seat: None,
            chat_budget: Budget::per_second(MAX_CHAT_PER_SECOND),
            arrived: now,
            clocked: join.clocked,
            seat: None,
            budget: Budget::per_second(MAX_MESSAGES_PER_SECOND),
            is_flagged: false,
            mail: Vec::new(),
            views_seen: Revision::default(),
            stage_seen: Revision::default(),
            pacer: Pacer::default(),
            heard: now,
            echo: None,
        }
    }

    pub(super) fn mail(&mut self, message: &[u8]) {
        self.mail.extend_from_slice(message);
    }

    /// Mails what must come before the boards of a round.
    pub(super) fn introduce(&mut self, round: &Round) {
        ServerMessage::Round(round.info()).write(&mut self.mail);
        if self.seat.is_some_and(|player| round.contestant(player).is_some()) {
            ServerMessage::Rules(round.rules()).write(&mut self.mail);
        }
    }

    pub(super) fn is_watching(&self) -> bool {
        self.identity.is_some() && self.seat.is_none()
    }

    pub(super) fn hear(&mut self, now: Duration) {
        self.heard = now;
    }

    pub(super) fn take_heartbeat(&mut self, heartbeat: Heartbeat, now: Duration) {
        self.pacer.acknowledge(heartbeat.seen, now);
        self.echo = Some((heartbeat.clock_ms, now));
    }

    pub(super) fn silence_deadline(&self) -> Duration {
        // Heartbeats alone do not keep in someone who never says who they are.
        CLOSED_AFTER_SILENCE + if self.identity.is_some() { self.heard } else { self.arrived }
    }

    pub(super) fn is_lost(&self, now: Duration) -> bool {
        now >= self.silence_deadline() || self.mail.len() > MAX_MAIL_BYTES
    }

    /// When this viewer's next frame is due, as things stand.
    pub(super) fn due(&self, outlook: &Outlook<'_>, snapshot_due: Option<Duration>) -> Option<Duration> {
        let keepalive = self.pacer.last_frame() + KEEPALIVE;
        // A heartbeat is answered, so outside play no timer is needed to keep a link alive.
        let owes_answer = self.heard >= keepalive;
        if !self.mail.is_empty() || outlook.bulletin.stage_changed_since(self.stage_seen) || owes_answer {
            return Some(Duration::ZERO);
        }
        let is_running = matches!(outlook.stage, Stage::Round { flow: Flow::Running, .. });
        let has_news = self.news(outlook.bulletin).next().is_some();
        let views = self.pacer.next_views(outlook.interval, outlook.now).filter(|_| has_news);
        let keepalive = (is_running && self.pacer.is_open(outlook.now)).then_some(keepalive);
        [snapshot_due, views, keepalive].into_iter().flatten().min()
    }

    pub(super) fn frame(&mut self, outlook: &Outlook<'_>, snapshot: Option<OwnBoard>) -> Vec<u8> {
        let Outlook { bulletin, stage, now, .. } = *outlook;
        let mut packet = std::mem::take(&mut self.mail);
        let mail_length = packet.len();
        // Views ride along a tick early; and with what must arrive, which may refer to them, at any time.
        let interval =
            if mail_length > 0 { Duration::ZERO } else { outlook.interval.saturating_sub(Tick(1).time()) };
        if self.pacer.next_views(interval, now).is_some_and(|time| time <= now) {
            self.news(bulletin).for_each(|view| packet.extend_from_slice(view));
            self.views_seen = bulletin.revision();
        }
        let number = self.pacer.send(packet.len() > mail_length, now);
        if let Some(snapshot) = snapshot {
            ServerMessage::OwnBoard(snapshot).write(&mut packet);
        }
        let echo_ms = self.echo.take().map(|(clock_ms, heard)| clock_ms.wrapping_add(millis(now - heard)));
        ServerMessage::Frame(Frame { number, echo_ms, stage }).write(&mut packet);
        self.stage_seen = bulletin.revision();
        packet
    }

    fn news<'a>(&self, bulletin: &'a Bulletin) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        // A client that predicts draws its own board from its core.
        bulletin.since(self.views_seen, self.seat.filter(|_| self.clocked))
    }
}
