//! Who leads a room: an operator, or else whichever player came first.

use std::time::Duration;

use linefeud_protocol::PlayerId;

use super::seat::Seat;
use super::seats::Seats;
use crate::room::link_id::LinkId;

pub(super) struct Leadership {
    leader: Option<PlayerId>,
    /// The operators who are connected, in the order in which they came.
    operators: Vec<(LinkId, PlayerId)>,
    /// Whether only an operator may lead, as in a permanent room.
    is_reserved: bool,
}

impl Leadership {
    pub(super) fn new(is_reserved: bool) -> Self {
        Self { leader: None, operators: Vec::new(), is_reserved }
    }

    pub(super) fn leader(&self) -> Option<PlayerId> {
        self.leader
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

    /// Passes the role on if its holder is gone. Returns the heir if they take over from someone.
    pub(super) fn review<'a>(&mut self, seats: &'a Seats, now: Duration) -> Option<&'a Seat> {
        if self.has_operator() || self.is_reserved {
            self.leader = self.operators.first().map(|&(_, id)| id);
            return None;
        }
        let seat = self.leader.and_then(|leader| seats.of(leader));
        if seat.is_some_and(|seat| seat.can_lead(now)) {
            return None;
        }
        let heir = seats.present(now).filter(|seat| seat.can_lead(now)).min_by_key(|seat| seat.player);
        // With nobody to take over, a leader who is away stays one.
        let former = std::mem::replace(&mut self.leader, heir.or(seat).map(|seat| seat.player));
        former.and(heir)
    }

    /// Returns false if the holder of that seat cannot lead.
    pub(super) fn hand_over(&mut self, seat: &Seat, now: Duration) -> bool {
        if seat.can_lead(now) {
            self.leader = Some(seat.player);
        }
        seat.can_lead(now)
    }
}
