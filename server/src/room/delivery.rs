//! What a room shows, and when each link gets it.

use std::ops::RangeBounds;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{BoardView, Message, Roster, SeatView, ServerMessage, Watcher};

use super::seat::Seat;
use super::viewer::Outlook;
use super::{LinkId, Room};

const FRAME_INTERVAL: Duration = Tick(1).time();

/// With more connections than this, those without a seat get ten frames a second.
const LARGE_AUDIENCE: usize = 32;
const LARGE_AUDIENCE_INTERVAL: Duration = Tick(6).time();

/// With more boards than this they are thumbnails on any screen, and get five frames a second.
const BIG_ROUND: usize = 16;
const BIG_ROUND_INTERVAL: Duration = Tick(12).time();

#[derive(Debug)]
pub struct Transmit {
    pub packet: Vec<u8>,
    /// Close the connection after this packet.
    pub is_last: bool,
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
        let intervals = self.intervals();
        let viewer = self.viewers.get_mut(&link).filter(|viewer| viewer.is_flagged)?;
        viewer.is_flagged = false;
        let interval = intervals[usize::from(viewer.seat.is_none())];
        let outlook = Outlook { bulletin: &self.bulletin, stage: self.phase.stage(now), interval, now };
        let snapshot =
            viewer.seat.and_then(|player| self.phase.round_mut()?.contestant_mut(player)?.take_snapshot());
        let packet = viewer.frame(&outlook, snapshot);
        self.schedule(link..=link, now);
        Some(Transmit { packet, is_last: false })
    }

    pub(super) fn publish(&mut self, now: Duration) {
        let seat_view = |seat: &Seat| {
            let contestant = self.phase.round().and_then(|round| round.contestant(seat.player));
            SeatView {
                player: seat.player,
                name: seat.name.clone(),
                is_bot: seat.person.is_none(),
                wins: seat.wins,
                set_wins: seat.set_wins,
                team: self.team_of(seat),
                share: seat.share,
                ready: seat.is_ready(),
                is_warned: seat.is_warned(now),
                presence: seat.presence(now),
                wants_pause: contestant.is_some_and(|each| each.wants_pause),
                place: contestant.and_then(|each| each.place),
            }
        };
        let watchers = self.viewers.values().rev().filter(|viewer| viewer.is_watching());
        let roster = Roster {
            seats: self.seats.iter().map(seat_view).collect(),
            leader: self.leader,
            options: self.options,
            min_players: self.setup.min_players,
            spectators: watchers.clone().count() as u32,
            watchers: watchers
                .map(|viewer| Watcher { player: viewer.id, name: viewer.name.clone() })
                .collect(),
        };
        let tactics = self.phase.round().map(|round| ServerMessage::Tactics(round.tactics()));
        let boards = self
            .phase
            .contestants()
            .iter()
            .map(|each| ServerMessage::Board(BoardView::of(each.entry.player, each.game())));
        self.bulletin.post(
            self.phase.stage(now),
            [ServerMessage::Roster(roster)].into_iter().chain(tactics).chain(boards),
        );
    }

    /// The least time between views: for those with a seat, and for the rest.
    fn intervals(&self) -> [Duration; 2] {
        if self.phase.contestants().len() > BIG_ROUND {
            [BIG_ROUND_INTERVAL; 2]
        } else if self.viewers.len() > LARGE_AUDIENCE {
            [FRAME_INTERVAL, LARGE_AUDIENCE_INTERVAL]
        } else {
            [FRAME_INTERVAL; 2]
        }
    }

    /// Flags those of `links` whose frame is due, and sets the alarm for the rest.
    pub(super) fn schedule(&mut self, links: impl RangeBounds<LinkId>, now: Duration) {
        let intervals = self.intervals();
        let stage = self.phase.stage(now);
        for (&link, viewer) in self.viewers.range_mut(links) {
            self.uptime.wake_by(Some(viewer.silence_deadline()));
            if viewer.is_flagged {
                continue;
            }
            let is_seated = viewer.seat.is_some();
            let interval = intervals[usize::from(!is_seated)];
            let snapshot_due =
                viewer.seat.and_then(|player| self.phase.round()?.contestant(player)?.snapshot_due());
            match viewer.due(&Outlook { bulletin: &self.bulletin, stage, interval, now }, snapshot_due) {
                Some(due) if due <= now => {
                    viewer.is_flagged = true;
                    if is_seated { self.ready.push_front(link) } else { self.ready.push_back(link) }
                }
                later => self.uptime.wake_by(later),
            }
        }
    }
}
