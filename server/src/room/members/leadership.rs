//! Who leads a room: an operator, or else whichever player came first.

use std::time::Duration;

use linefeud_protocol::PlayerId;

use super::reservation::Reservation;
use super::seat::{GONE_AFTER, KEPT_FOR, Seat};
use super::seats::Seats;
use super::viewers::Viewers;
use crate::fingerprint::Fingerprint;
use crate::room::link_id::LinkId;

pub(super) struct Leadership {
    leader: Option<PlayerId>,
    /// The identity of the last player who led, or of the one who is expected back.
    identity: Option<Fingerprint>,
    /// In a room that has been restored, the time since which its leader is expected back.
    expected_since: Option<Duration>,
    /// The operators who are connected, in the order in which they came.
    operators: Vec<(LinkId, PlayerId)>,
    /// Whether only an operator may lead, as in a permanent room.
    is_reserved: bool,
    is_led_by_a_watcher: bool,
}

impl Leadership {
    pub(super) fn new(is_reserved: bool) -> Self {
        Self {
            leader: None,
            identity: None,
            expected_since: None,
            operators: Vec::new(),
            is_reserved,
            is_led_by_a_watcher: false,
        }
    }

    pub(super) fn leader(&self) -> Option<PlayerId> {
        self.leader
    }

    pub(super) fn identity(&self) -> Option<Fingerprint> {
        self.identity
    }

    /// Keeps the role for this identity, as for a leader whose link has dropped. After that someone else
    /// leads, but gives way if the leader returns within the time for which a seat is kept.
    pub(super) fn expect(&mut self, identity: Option<Fingerprint>, now: Duration) {
        (self.identity, self.expected_since) = (identity, identity.and(Some(now)));
    }

    /// When the role stops being kept, or stops being lent.
    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        let since = self.expected_since?;
        [since + GONE_AFTER, since + KEPT_FOR].into_iter().find(|&time| time > now)
    }

    pub(super) fn has_operator(&self) -> bool {
        !self.operators.is_empty()
    }

    pub(super) fn add_operator(&mut self, link: LinkId, id: PlayerId) {
        self.operators.push((link, id));
    }

    pub(super) fn forget(&mut self, link: LinkId) {
        self.operators.retain(|&(each, _)| each != link);
    }

    /// Where a tournament is played its leader need not play, so the role stays with them while they watch. In
    /// a reserved room it also stays while they are away. Returns whether either has settled who leads.
    pub(super) fn review_watcher(
        &mut self,
        reservation: Option<&Reservation>,
        seats: &Seats,
        viewers: &Viewers,
        now: Duration,
    ) -> bool {
        if self.has_operator() || self.is_reserved {
            return false;
        }
        self.identity = reservation.map_or(self.identity, |reservation| reservation.leader);
        let is_theirs = |identity: Option<Fingerprint>| identity.is_some() && identity == self.identity;
        let seat = seats.iter().find(|seat| is_theirs(seat.holder.identity()) && seat.can_lead(now));
        let watcher =
            viewers.iter().find(|(_, viewer)| viewer.is_watching() && is_theirs(viewer.fingerprint));
        let (seat, watcher) = (seat.map(|seat| seat.player), watcher.map(|(_, viewer)| viewer.id));
        let is_settled = reservation.is_some() || seat.is_none() && watcher.is_some();
        if is_settled {
            (self.leader, self.expected_since) = (seat.or(watcher), None);
        } else if std::mem::take(&mut self.is_led_by_a_watcher) {
            // A watcher has no seat to be kept for them while their link is down.
            self.expect(self.identity, now);
        }
        self.is_led_by_a_watcher = is_settled && seat.is_none() && watcher.is_some();
        is_settled
    }

    /// Passes the role on if its holder is gone. Returns the heir if they take over from someone.
    pub(super) fn review<'a>(&mut self, seats: &'a Seats, now: Duration) -> Option<&'a Seat> {
        if self.has_operator() || self.is_reserved {
            self.leader = self.operators.first().map(|&(_, id)| id);
            return None;
        }
        let candidates = || seats.present(now).filter(|seat| seat.can_lead(now));
        let returned = self
            .expected_since
            .and_then(|_| candidates().find(|seat| seat.holder.identity() == self.identity));
        self.expected_since.take_if(|since| returned.is_some() || now >= *since + KEPT_FOR);
        let is_kept = self.expected_since.is_some_and(|since| now < since + GONE_AFTER);

        let holder = self.leader.and_then(|leader| seats.of(leader));
        let heir = || candidates().filter(|_| !is_kept).min_by_key(|seat| seat.player);
        // With nobody to take over, a leader who is away stays one.
        let next = returned.or(holder.filter(|seat| seat.can_lead(now))).or_else(heir).or(holder);
        if let Some(seat) = next.filter(|_| self.expected_since.is_none()) {
            self.identity = seat.holder.identity();
        }
        let former = std::mem::replace(&mut self.leader, next.map(|seat| seat.player));
        next.filter(|seat| former.is_some_and(|former| former != seat.player))
    }

    /// Returns false if the holder of that seat cannot lead.
    pub(super) fn hand_over(&mut self, seat: &Seat, now: Duration) -> bool {
        if seat.can_lead(now) {
            (self.leader, self.is_led_by_a_watcher) = (Some(seat.player), false);
            if self.expected_since.is_none() {
                self.identity = seat.holder.identity();
            }
        }
        seat.can_lead(now)
    }
}
