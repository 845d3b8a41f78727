//! What one connection is owed. A frame is put together only when the connection can take it, so views never
//! queue: the newest wins. Mail is the messages that must arrive, and it does queue.

use std::sync::Arc;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Flow, Focus, Frame, Heartbeat, Message, OwnBoard, PlayerId, ServerMessage, Stage};

use super::download::Download;
use super::pacer::Pacer;
use super::sight::{Feed, Priority, Sight};
use crate::room::views::{Revision, ViewFilter};
use crate::round::millis;

/// The most bytes of mail that may wait for one viewer. A connection that lets more pile up is closed.
const MAX_MAIL_BYTES: usize = 128 * 1024;

/// The longest that a viewer goes without a frame, by which clients set their clocks and notice silence.
const KEEPALIVE: Duration = Tick(30).time();

/// The least time between one viewer's views.
const VIEW_INTERVAL: Duration = Tick(1).time();
const CROWD_VIEW_INTERVAL: Duration = Tick(6).time();
const REPLAY_PART_INTERVAL: Duration = Tick(3).time();

/// A frame of this size holds two boards that are half full.
const USUAL_FRAME_BYTES: usize = 384;

pub(crate) struct Channel {
    /// Whether the shell has been told that there is something to send, and has not fetched it yet.
    pub(super) is_flagged: bool,
    mail: Vec<u8>,
    /// Until the first frame has gone, how many bytes at the start of the mail are welcomes.
    first_welcomes: Option<usize>,
    /// The feed that the viewer follows, and the number of its broadcast.
    feed: Feed,
    broadcast: u32,
    /// The messages about the feed's round that have been mailed.
    introduction: Option<Arc<[u8]>>,
    outcome: Option<Arc<[u8]>>,
    has_rules: bool,
    /// The replay of the last round whose outcome was mailed. The court that it was played on may have closed.
    last_replay: Option<Arc<ReplayFile>>,
    /// The boards that the viewer wants in colour in this round.
    focus: Focus,
    views_seen: (Revision, ViewFilter),
    stage_seen: Revision,
    pacer: Pacer,
    download: Option<Download>,
    last_part: Duration,
    /// When the viewer's last packet came.
    heard: Duration,
    /// The client's clock in its last heartbeat, and when that came.
    echo: Option<(u32, Duration)>,
}

impl Channel {
    pub(super) fn new(now: Duration) -> Self {
        Self {
            is_flagged: false,
            mail: Vec::new(),
            first_welcomes: Some(0),
            feed: Feed::None,
            broadcast: 0,
            last_replay: None,
            introduction: None,
            outcome: None,
            has_rules: false,
            focus: Focus::default(),
            views_seen: Default::default(),
            stage_seen: Revision::default(),
            pacer: Pacer::default(),
            download: None,
            last_part: Duration::ZERO,
            heard: now,
            echo: None,
        }
    }

    pub(crate) fn hear(&mut self, now: Duration) {
        self.heard = now;
    }

    pub(crate) fn take_heartbeat(&mut self, heartbeat: Heartbeat, now: Duration) {
        self.pacer.acknowledge(heartbeat.seen, now);
        self.echo = Some((heartbeat.clock_ms, now));
    }

    pub(crate) fn set_focus(&mut self, focus: Focus) {
        self.focus = focus;
    }

    pub(crate) fn start_download(&mut self, file: Option<ReplayFile>) {
        self.download = Some(Download::new(file));
    }

    pub(crate) fn last_replay(&self) -> Option<&Arc<ReplayFile>> {
        self.last_replay.as_ref()
    }

    pub(super) fn focus(&self) -> &[PlayerId] {
        &self.focus
    }

    pub(super) fn mail(&mut self, message: &[u8]) {
        self.mail.extend_from_slice(message);
    }

    /// A client forgets what it knew at each welcome of its first packet, so there they all go in front.
    pub(super) fn mail_welcome(&mut self, welcome: &[u8]) {
        let position = self.first_welcomes.unwrap_or(self.mail.len());
        self.mail.splice(position..position, welcome.iter().copied());
        self.first_welcomes = self.first_welcomes.map(|length| length + welcome.len());
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.mail.len() > MAX_MAIL_BYTES
    }

    /// Mails what must come before the boards of the round in sight, and what comes after them.
    pub(super) fn follow(&mut self, sight: &Sight<'_>) {
        if (self.feed, self.broadcast) != (sight.feed, sight.broadcast) {
            (self.feed, self.broadcast) = (sight.feed, sight.broadcast);
            (self.introduction, self.outcome, self.views_seen, self.stage_seen) = Default::default();
        }
        if self.feed == Feed::None {
            return;
        }
        if let Some(introduction) = take_up(&mut self.introduction, &sight.views.introduction) {
            self.mail.extend_from_slice(introduction);
            (self.has_rules, self.focus) = Default::default();
        }
        // Rules of a later revision wait until a returning player has said that they know them.
        if let Some(rules) = sight.rules.filter(|_| !self.has_rules) {
            ServerMessage::Rules(rules).write(&mut self.mail);
            self.has_rules = true;
        }
        if let Some(outcome) = take_up(&mut self.outcome, &sight.views.outcome) {
            self.mail.extend_from_slice(outcome);
            self.last_replay.clone_from(&sight.views.replay);
        }
    }

    /// When the next frame is due, as things stand.
    pub(super) fn due(&self, sight: &Sight<'_>) -> Option<Duration> {
        let keepalive = self.pacer.last_frame() + KEEPALIVE;
        // A heartbeat is answered, so outside play no timer is needed to keep a link alive.
        let owes_answer = self.heard >= keepalive;
        if !self.mail.is_empty() || sight.views.stage_changed_since(self.stage_seen) || owes_answer {
            return Some(Duration::ZERO);
        }
        let is_running = matches!(sight.stage, Stage::Round { flow: Flow::Running, .. });
        let has_news = self.news(sight).next().is_some();
        let part = self.download.as_ref().and_then(|_| self.next_part(sight.now));
        let views = self.pacer.next_views(view_interval(sight), sight.now).filter(|_| has_news);
        // A new viewer's first heartbeat takes a whole round trip, and they must not hear silence meanwhile.
        let keepalive =
            (is_running && self.pacer.is_open(sight.now) || self.pacer.is_new()).then_some(keepalive);
        [sight.snapshot_due, views, part, keepalive].into_iter().flatten().min()
    }

    pub(super) fn frame(&mut self, sight: &Sight<'_>, snapshot: Option<OwnBoard>) -> Vec<u8> {
        let Sight { views, stage, now, .. } = *sight;
        self.follow(sight);
        let mut packet = std::mem::take(&mut self.mail);
        self.first_welcomes = None;
        let mail_length = packet.len();
        packet.reserve(USUAL_FRAME_BYTES);
        // Views may ride along a tick early. With mail, which may refer to them, they ride along at any time.
        let interval = if mail_length > 0 {
            Duration::ZERO
        } else {
            view_interval(sight).saturating_sub(Tick(1).time())
        };
        if self.pacer.next_views(interval, now).is_some_and(|time| time <= now) {
            self.news(sight).for_each(|view| packet.extend_from_slice(view));
            self.views_seen = (views.revision(), sight.filter);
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
        self.stage_seen = views.revision();
        packet
    }

    fn news<'a>(&self, sight: &Sight<'a>) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let news = (sight.feed != Feed::None).then(|| sight.views.since(self.views_seen, sight.filter));
        news.into_iter().flatten()
    }

    /// A download goes no faster than the link takes views.
    fn next_part(&self, now: Duration) -> Option<Duration> {
        self.pacer.next_views(Duration::ZERO, now).map(|time| time.max(self.last_part + REPLAY_PART_INTERVAL))
    }
}

fn view_interval(sight: &Sight<'_>) -> Duration {
    if sight.priority == Priority::Crowd { CROWD_VIEW_INTERVAL } else { VIEW_INTERVAL }
}

/// The message that is `posted`, if it is not the one that was last `mailed`.
fn take_up<'a>(mailed: &mut Option<Arc<[u8]>>, posted: &'a Option<Arc<[u8]>>) -> Option<&'a [u8]> {
    let posted =
        posted.as_ref().filter(|posted| mailed.as_ref().is_none_or(|mailed| !Arc::ptr_eq(mailed, posted)))?;
    *mailed = Some(posted.clone());
    Some(posted)
}
