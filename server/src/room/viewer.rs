//! One connection, and what it is owed. A frame is put together only when the connection can take it,
//! so views never queue: the newest wins.

use std::sync::Arc;
use std::time::Duration;

use linefeud_core::{Rules, Tick};
use linefeud_protocol::{
    Flow, Focus, Frame, Heartbeat, Join, Message, Name, OwnBoard, PlayerId, Role, ServerMessage, Stage, Token,
};

use super::bulletin::{Bulletin, Lens, Revision};
use super::pacer::Pacer;
use super::replays::Download;
use super::seat::Seat;
use crate::budget::Budget;
use crate::round::millis;

const MAX_MESSAGES_PER_SECOND: u32 = 600;
const MAX_CHAT_PER_SECOND: u32 = 2;

/// Of messages that must arrive. A connection that lets more pile up is closed.
const MAX_MAIL_BYTES: usize = 128 * 1024;

/// The longest that a viewer goes without a frame, by which clients set their clocks and notice silence.
const KEEPALIVE: Duration = Tick(30).time();

/// Two boards that are half full.
const USUAL_FRAME_BYTES: usize = 384;
const REPLAY_PART_INTERVAL: Duration = Tick(3).time();
const CLOSED_AFTER_SILENCE: Duration = Duration::from_secs(10);

pub(super) struct Viewer {
    pub(super) id: PlayerId,
    /// In this room, and as asked for.
    pub(super) name: Name,
    pub(super) asked_name: Name,
    /// `None` until the client has said who it is.
    pub(super) identity: Option<Token>,
    pub(super) is_bot: bool,
    pub(super) is_operator: bool,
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
    pub(super) focus: Focus,
    pub(super) download: Option<Download>,
    /// How many of the room's lines of chat there were when this viewer began to miss the held ones.
    pub(super) held_since: Option<u64>,
    mail: Vec<u8>,
    feed: Feed,
    /// What of its feed's round it has been mailed.
    introduction: Option<Arc<[u8]>>,
    outcome: Option<Arc<[u8]>>,
    views_seen: (Revision, Lens),
    stage_seen: Revision,
    pacer: Pacer,
    last_part: Duration,
    heard: Duration,
    /// The client's clock in its last heartbeat, and when that came.
    echo: Option<(u32, Duration)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Feed {
    Live,
    Delayed,
    /// In a room without spectators, until the viewer has a seat.
    None,
}

/// The room as it bears on one viewer's next frame.
pub(super) struct Outlook<'a> {
    pub(super) feed: Feed,
    pub(super) bulletin: &'a Bulletin,
    pub(super) lens: Lens,
    /// For a viewer who plays in the round.
    pub(super) rules: Option<Rules>,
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
            is_operator: join.operator_secret.is_some(),
            wants_seat: join.role != Role::Spectator,
            former_seat: None,
            chat_budget: Budget::per_second(MAX_CHAT_PER_SECOND),
            arrived: now,
            clocked: join.clocked,
            seat: None,
            budget: Budget::per_second(MAX_MESSAGES_PER_SECOND),
            is_flagged: false,
            mail: Vec::new(),
            focus: Focus::default(),
            download: None,
            held_since: None,
            feed: Feed::None,
            introduction: None,
            outcome: None,
            views_seen: Default::default(),
            stage_seen: Revision::default(),
            pacer: Pacer::default(),
            last_part: Duration::ZERO,
            heard: now,
            echo: None,
        }
    }

    pub(super) fn mail(&mut self, message: &[u8]) {
        self.mail.extend_from_slice(message);
    }

    /// Mails what must come before the boards of the round that it is shown, and after them.
    pub(super) fn follow(&mut self, outlook: &Outlook<'_>) {
        if std::mem::replace(&mut self.feed, outlook.feed) != outlook.feed {
            (self.introduction, self.outcome, self.views_seen, self.stage_seen) = Default::default();
        }
        if self.feed == Feed::None {
            return;
        }
        if let Some(introduction) = take_up(&mut self.introduction, &outlook.bulletin.introduction) {
            self.mail.extend_from_slice(introduction);
            outlook.rules.into_iter().for_each(|rules| ServerMessage::Rules(rules).write(&mut self.mail));
            self.focus = Focus::default();
        }
        if let Some(outcome) = take_up(&mut self.outcome, &outlook.bulletin.outcome) {
            self.mail.extend_from_slice(outcome);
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
        let has_news = self.news(outlook).next().is_some();
        let part = self.download.as_ref().and_then(|_| self.next_part(outlook.now));
        let views = self.pacer.next_views(outlook.interval, outlook.now).filter(|_| has_news);
        let keepalive = (is_running && self.pacer.is_open(outlook.now)).then_some(keepalive);
        [snapshot_due, views, part, keepalive].into_iter().flatten().min()
    }

    pub(super) fn frame(&mut self, outlook: &Outlook<'_>, snapshot: Option<OwnBoard>) -> Vec<u8> {
        let Outlook { bulletin, stage, now, .. } = *outlook;
        self.follow(outlook);
        let mut packet = std::mem::take(&mut self.mail);
        let mail_length = packet.len();
        packet.reserve(USUAL_FRAME_BYTES);
        // Views ride along a tick early; and with what must arrive, which may refer to them, at any time.
        let interval =
            if mail_length > 0 { Duration::ZERO } else { outlook.interval.saturating_sub(Tick(1).time()) };
        if self.pacer.next_views(interval, now).is_some_and(|time| time <= now) {
            self.news(outlook).for_each(|view| packet.extend_from_slice(view));
            self.views_seen = (bulletin.revision(), outlook.lens);
        }
        if self.next_part(now).is_some_and(|time| time <= now)
            && let Some(mut download) = self.download.take()
        {
            let (part, has_more) = download.next_part();
            ServerMessage::ReplayPart(part).write(&mut packet);
            (self.download, self.last_part) = (has_more.then_some(download), now);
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

    fn news<'a>(&self, outlook: &Outlook<'a>) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let news =
            (outlook.feed != Feed::None).then(|| outlook.bulletin.since(self.views_seen, outlook.lens));
        news.into_iter().flatten()
    }

    /// A download goes no faster than the link takes views.
    fn next_part(&self, now: Duration) -> Option<Duration> {
        self.pacer.next_views(Duration::ZERO, now).map(|time| time.max(self.last_part + REPLAY_PART_INTERVAL))
    }
}

/// The message that is `posted`, if it is not the one that was last `mailed`.
fn take_up<'a>(mailed: &mut Option<Arc<[u8]>>, posted: &'a Option<Arc<[u8]>>) -> Option<&'a [u8]> {
    let posted =
        posted.as_ref().filter(|posted| mailed.as_ref().is_none_or(|mailed| !Arc::ptr_eq(mailed, posted)))?;
    *mailed = Some(posted.clone());
    Some(posted)
}
