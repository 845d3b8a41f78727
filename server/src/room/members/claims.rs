//! A connection that shows a seat's token while the seat's own link still answers. It may be a player's
//! second window, or an attempt that its client gave up long ago and that has only now arrived. Only the
//! first can acknowledge a frame, so the seat stays where it is until the claimant has done that.

use std::time::Duration;

use linefeud_protocol::{ClientMessage, Goodbye};

use super::seats::Seats;
use super::viewer::Viewer;
use super::viewers::Viewers;
use crate::room::link_id::LinkId;

/// The viewers who claim a seat that another link holds. The oldest claim comes first.
#[derive(Default)]
pub(super) struct Claimants(Vec<LinkId>);

impl Claimants {
    pub(super) fn add(&mut self, link: LinkId) {
        self.0.push(link);
    }

    pub(super) fn remove(&mut self, link: LinkId) {
        self.0.retain(|&each| each != link);
    }

    /// The newest claim that the state of its seat has settled.
    pub(super) fn settled(
        &self,
        viewers: &Viewers,
        seats: &Seats,
        now: Duration,
    ) -> Option<(LinkId, Settlement)> {
        let settle = |&link: &LinkId| Some((link, Settlement::by_seat(viewers.of(link)?, seats, now)?));
        self.0.iter().rev().find_map(settle)
    }
}

/// Why a claim is settled.
#[derive(Clone, Copy)]
pub(crate) enum Settlement {
    /// The claimant has acknowledged a frame.
    Proven,
    /// The seat's own link has gone, or has stopped answering.
    Unopposed,
    /// The seat itself has gone.
    Void,
}

impl Settlement {
    pub(crate) fn by_packet(messages: &[ClientMessage]) -> Option<Self> {
        let acknowledges = |message: &_| matches!(message, ClientMessage::Heartbeat(beat) if beat.seen > 0);
        messages.iter().any(acknowledges).then_some(Self::Proven)
    }

    pub(super) fn by_seat(claimant: &Viewer, seats: &Seats, now: Duration) -> Option<Self> {
        match seats.of(claimant.id) {
            Some(seat) => (!seat.is_present(now)).then_some(Self::Unopposed),
            None => Some(Self::Void),
        }
    }

    /// The goodbye for the link that loses.
    pub(super) fn goodbye(self) -> Goodbye {
        match self {
            Self::Proven => Goodbye::for_good("a newer connection has taken this seat; play on there"),
            Self::Unopposed => goodbye_for_silence(),
            Self::Void => Goodbye::for_now("the seat that this link came back for has gone"),
        }
    }
}

/// A link that was only silent may be the real one, so it may return.
pub(crate) fn goodbye_for_silence() -> Goodbye {
    Goodbye::for_now("the server closed this link, which had stopped answering")
}
