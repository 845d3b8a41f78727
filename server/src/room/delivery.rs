//! What each link may see of a room, and when it gets it.

use std::ops::RangeBounds;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{Message, ServerMessage, Stage};

use super::bulletin::{Bulletin, Lens};
use super::delay::Editions;
use super::phase::Phase;
use super::viewer::{Feed, Outlook, Viewer};
use super::{LinkId, Room};

const FRAME_INTERVAL: Duration = Tick(1).time();
const LARGE_AUDIENCE_INTERVAL: Duration = Tick(6).time();

#[derive(Debug)]
pub struct Transmit {
    pub packet: Vec<u8>,
    /// Close the connection after this packet.
    pub is_last: bool,
}

/// The parts of a room that decide what a viewer sees.
struct Showing<'a> {
    phase: &'a Phase,
    live: &'a Bulletin,
    editions: &'a Editions,
    allows_spectators: bool,
    has_large_audience: bool,
    now: Duration,
}

impl<'a> Showing<'a> {
    fn outlook(&self, viewer: &Viewer) -> Outlook<'a> {
        let round = self.phase.round();
        let contestant = viewer.seat.and_then(|player| round?.contestant(player));
        // A seat is no way round the delay for someone who sits a round out.
        let takes_part =
            contestant.is_some() || viewer.seat.is_some() && !matches!(self.phase, Phase::Playing(_));
        let (feed, bulletin, stage) = match self.editions.on_show(self.now) {
            _ if viewer.seat.is_none() && !self.allows_spectators && !viewer.is_operator => {
                (Feed::None, self.live, Stage::Lobby)
            }
            Some((edition, stage)) if !takes_part => (Feed::Delayed, edition, stage),
            _ => (Feed::Live, self.live, self.phase.stage(self.now)),
        };
        let living = contestant.filter(|each| each.is_alive());
        let in_colour = bulletin.has_thumbnails().then(|| {
            let focus = if viewer.focus.is_empty() { bulletin.suggested_focus() } else { &viewer.focus };
            match living.zip(round) {
                Some((me, round)) => [viewer.seat, round.target_of(me), None],
                None => [viewer.seat, focus.first().copied(), focus.get(1).copied()],
            }
        });
        let lens = Lens {
            predicted: viewer.seat.filter(|_| viewer.clocked),
            has_commentary: living.is_none(),
            in_colour,
        };
        let is_in_crowd = self.has_large_audience && viewer.seat.is_none();
        let interval = if is_in_crowd { LARGE_AUDIENCE_INTERVAL } else { FRAME_INTERVAL };
        let rules = contestant.and(round).map(|round| round.rules());
        Outlook { feed, bulletin, stage, lens, rules, interval, now: self.now }
    }
}

/// Borrows only those fields, so that the viewers can be changed meanwhile.
macro_rules! showing {
    ($room:ident, $now:ident) => {
        Showing {
            phase: &$room.phase,
            live: &$room.bulletin,
            editions: &$room.editions,
            allows_spectators: $room.options.allows_spectators,
            has_large_audience: $room.has_large_audience(),
            now: $now,
        }
    };
}

impl Room {
    /// A link that has something to send; players come before spectators. Each is named once until its
    /// packet has been fetched.
    pub fn poll_ready(&mut self) -> Option<LinkId> {
        self.ready.pop_front()
    }

    /// The link's next packet, as of now.
    pub fn poll_transmit(&mut self, link: LinkId, time: Duration) -> Option<Transmit> {
        let now = self.wake(time);
        if let Some(goodbye) = self.goodbyes.remove(&link) {
            return Some(Transmit { packet: ServerMessage::Goodbye(goodbye).to_packet(), is_last: true });
        }
        let seat = self.viewers.get(&link).filter(|viewer| viewer.is_flagged)?.seat;
        let snapshot =
            seat.and_then(|player| self.phase.round_mut()?.contestant_mut(player)?.take_snapshot(now));
        let showing = showing!(self, now);
        let viewer = self.viewers.get_mut(&link)?;
        viewer.is_flagged = false;
        let packet = viewer.frame(&showing.outlook(viewer), snapshot);
        self.schedule(link..=link, now);
        Some(Transmit { packet, is_last: false })
    }

    /// Flags those of `links` whose frame is due, and sets the alarm for the rest.
    pub(super) fn schedule(&mut self, links: impl RangeBounds<LinkId>, now: Duration) {
        let showing = showing!(self, now);
        for (&link, viewer) in self.viewers.range_mut(links) {
            let outlook = showing.outlook(viewer);
            viewer.follow(&outlook);
            let snapshot_due =
                viewer.seat.and_then(|player| self.phase.round()?.contestant(player)?.snapshot_due());
            let mut due = viewer.due(&outlook, snapshot_due).filter(|_| !viewer.is_flagged);
            if due.take_if(|due| *due <= now).is_some() {
                viewer.is_flagged = true;
                if viewer.seat.is_some() { self.ready.push_front(link) } else { self.ready.push_back(link) }
            }
            // A large audience needs no alarms: its turn comes anyway.
            if viewer.seat.is_some() || !showing.has_large_audience {
                self.uptime.wake_by(due);
                self.uptime.wake_by(Some(viewer.silence_deadline()));
            }
        }
    }
}
