//! Whom a room keeps its seats and its lead for, while it is directed.

use std::time::Duration;

use linefeud_protocol::MAX_PLAYERS;

use super::seats::Seats;
use crate::fingerprint::Fingerprint;

#[derive(PartialEq)]
pub(crate) struct Reservation {
    /// The only identity that may lead, unless an operator comes.
    pub(crate) leader: Option<Fingerprint>,
    /// An identity is here once for each seat that is kept for it.
    pub(crate) guests: Vec<Fingerprint>,
}

impl Reservation {
    /// Whether this identity can have a seat in a room of `most`. A guest can also where a seat that they have
    /// dropped away from is in the way.
    pub(super) fn has_seat_for(
        &self,
        identity: Option<Fingerprint>,
        seats: &Seats,
        most: usize,
        now: Duration,
    ) -> bool {
        let kept = self.guests.iter().filter(|&&guest| Some(guest) == identity).count();
        if kept > 0 && kept > seats.present(now).filter(|seat| seat.holder.identity() == identity).count() {
            return seats.len() < MAX_PLAYERS;
        }
        let is_missing =
            |&&guest: &&Fingerprint| !seats.iter().any(|seat| seat.holder.identity() == Some(guest));
        seats.len() < most && seats.len() + self.guests.iter().filter(is_missing).count() < most
    }
}
